"""The pages and the socket, and who is asking for them."""

import html
import secrets
from pathlib import Path

from commands import digest
from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from rooms import Hall
from store import Store
from table import Refusal

STATIC = Path(__file__).parent / "static"
# Stated here, because the system's own list can be wrong: Windows may call a script text/plain.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}
NO_SUCH_PAGE = "There is no table at this link. Ask your friend to send it again."


def make_app(store: Store) -> FastAPI:
    app, hall = FastAPI(openapi_url=None), Hall(store)
    files = {path.name: path for path in STATIC.iterdir() if path.suffix in TYPES}

    # Every route is async, so that the store is only ever used from the event loop.
    @app.get("/")
    async def home() -> Response:
        return FileResponse(STATIC / "index.html", headers=HEADERS, media_type="text/html")

    @app.get("/static/{name}")
    async def static(name: str) -> Response:
        if name not in files:
            return _sorry(NO_SUCH_PAGE, 404)
        return FileResponse(files[name], headers=HEADERS, media_type=TYPES[files[name].suffix])

    @app.exception_handler(404)
    async def no_such_page(request: Request, error: Exception) -> Response:
        return _sorry(NO_SUCH_PAGE, 404)

    @app.post("/tables")
    async def open_table(request: Request) -> Response:
        if _from_another_site(request):
            return _sorry("Open a table from this site's own page.", 403)
        try:
            return RedirectResponse(f"/t/{store.create(in_use=hall.rooms)}", 303)
        except Refusal as refusal:
            return _sorry(str(refusal), 503)

    @app.get("/t/{table_id}")
    async def table_page(request: Request, table_id: str) -> Response:
        try:
            store.load(table_id)
        except Refusal as refusal:
            is_missing = refusal.code == "no_table"
            return _sorry(NO_SUCH_PAGE, 404) if is_missing else _sorry(str(refusal), 500)
        page = FileResponse(STATIC / "table.html", headers=HEADERS, media_type="text/html")
        page.set_cookie(
            "seat",
            _token(request) or secrets.token_urlsafe(32),
            max_age=30 * 24 * 3_600,
            path=f"/t/{table_id}",
            secure=request.url.scheme == "https",
            httponly=True,
            samesite="lax",
        )
        return page

    @app.websocket("/t/{table_id}/socket")
    async def table_socket(socket: WebSocket, table_id: str) -> None:
        if _from_another_site(socket):
            await socket.close()  # Before the handshake, so it is an HTTP 403.
            return
        await socket.accept()
        token = _token(socket)
        await hall.serve(socket, table_id, token and digest(token))

    return app


def _sorry(why: str, status: int) -> Response:
    page = (STATIC / "sorry.html").read_text("utf-8").replace("{why}", html.escape(why))
    return HTMLResponse(page, status, HEADERS)


def _token(connection: HTTPConnection) -> str | None:
    token = connection.cookies.get("seat", "")
    return token if len(token) >= 32 else None


def _from_another_site(connection: HTTPConnection) -> bool:
    """Browsers send cookies with any page's socket, but they always say whose page it is."""
    origin, host = connection.headers.get("origin"), connection.headers.get("host")
    return origin not in (None, f"http://{host}", f"https://{host}")

"""The pages and the socket, and who is asking for them."""

import hashlib
import secrets
from pathlib import Path

from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.responses import FileResponse, PlainTextResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from rooms import Hall
from store import Store
from table import Refusal

STATIC = Path(__file__).parent / "static"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}


def make_app(store: Store) -> FastAPI:
    app, hall = FastAPI(openapi_url=None), Hall(store)
    app.mount("/static", StaticFiles(directory=STATIC))

    # Every route is async, so that the store is only ever used from the event loop.
    @app.get("/")
    async def home() -> Response:
        return FileResponse(STATIC / "index.html", headers=HEADERS)

    @app.post("/tables")
    async def open_table(request: Request) -> Response:
        if _from_another_site(request):
            return PlainTextResponse("Open a table from this site's own page.", 403)
        try:
            return RedirectResponse(f"/t/{store.create()}", 303)
        except Refusal as refusal:
            return PlainTextResponse(str(refusal), 503)

    @app.get("/t/{table_id}")
    async def table_page(request: Request, table_id: str) -> Response:
        if not store.exists(table_id):
            return PlainTextResponse("There is no such table. Check the link.", 404)
        page = FileResponse(STATIC / "table.html", headers=HEADERS)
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
        await hall.serve(socket, table_id, token and hashlib.sha256(token.encode()).hexdigest())

    return app


def _token(connection: HTTPConnection) -> str | None:
    token = connection.cookies.get("seat", "")
    return token if len(token) >= 32 else None


def _from_another_site(connection: HTTPConnection) -> bool:
    """Browsers send cookies with any page's socket, but they always say whose page it is."""
    origin, host = connection.headers.get("origin"), connection.headers.get("host")
    return origin not in (None, f"http://{host}", f"https://{host}")

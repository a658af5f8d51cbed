"""The sheets and the board that the desk writes beside its database."""

from pathlib import Path

import classic_bingo as bingo
from classic_bingo import render


def write(path: Path, text: str, remedy: str = "again") -> None:
    draft = path.with_name(f"{path.name}.new")  # So that a failure leaves no half of a file.
    try:
        draft.write_text(text, "utf-8")
        draft.replace(path)
    except OSError as fault:
        raise OSError(f"{path} was not written: {fault.strerror}. Try {remedy}.") from None


def draw_board(folder: Path, called: tuple[bingo.Ball, ...]) -> list[str]:
    """Gives its fault as a line to print, since that must hide no result."""
    try:
        write(folder / "board.svg", render.board_svg(called), remedy="status")
    except OSError as fault:
        return [f"But: {fault}"]
    return []

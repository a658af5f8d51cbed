"""The files that the desk writes beside its database."""

import contextlib
import errno
import os
from pathlib import Path


class Drafts:
    """A file is written under another name, and takes its own once the command is stored.

    So no sheet is printed of cards that are not stored, and a refused command leaves no file.
    But a copy of old data must be whole, and under its own name, before the old data goes.
    """

    def __init__(self) -> None:
        self._paths: list[Path] = []
        self._copies: dict[Path, bytes] = {}

    def keep(self, path: Path, old_data: bytes) -> None:
        self._copies[path] = old_data

    def write_copies(self) -> None:
        for path, old_data in self._copies.items():
            try:
                with path.open("wb") as copy:
                    copy.write(old_data)
                    copy.flush()
                    os.fsync(copy.fileno())
            except OSError as fault:
                raise OSError(_not_written(path, fault)) from None

    def write(self, path: Path, content: str | bytes) -> None:
        self._paths.append(path)
        try:
            _draft(path).write_bytes(content.encode() if isinstance(content, str) else content)
        except OSError as fault:
            _remove(_draft(self._paths.pop()))
            raise OSError(_not_written(path, fault)) from None

    def publish(self) -> list[str]:
        """Gives any fault as a line to print, since that must hide no result."""
        said = []
        for path in self._paths:
            try:
                _draft(path).replace(path)
            except OSError as fault:
                said.append(f"But: {_not_written(path, fault)}")
        return said

    def discard(self, is_stored: bool = False) -> None:
        for path in self._paths:
            _remove(_draft(path))
        for path in [] if is_stored else self._copies:
            _remove(path)


def unused(folder: Path, name: str) -> Path:
    """For `pack-{}.csv`, the first of `pack-1.csv`, `pack-2.csv` and so on that is free."""
    count = 1
    while (folder / name.format(count)).exists():
        count += 1
    return folder / name.format(count)


def _draft(path: Path) -> Path:
    return path.with_name(f"{path.name}.new")


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def _not_written(path: Path, fault: OSError) -> str:
    cause = "the disk is full" if fault.errno == errno.ENOSPC else fault.strerror
    return f"{path} was not written: {cause}."

"""A game's events, as a sequence that shares its past with the games before it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeAlias, overload

import attrs

from .events import Event

# The full pages of events, and the open one. One more event copies only the open page. A flat
# tuple would be copied whole at every move, and a linked list is too deep to compare or pickle.
Pages: TypeAlias = tuple[tuple[tuple[Event, ...], ...], tuple[Event, ...]]

BLANK: Pages = (), ()
_PAGE = 32


def with_event(pages: Pages, event: Event) -> Pages:
    full, page = pages
    page += (event,)
    return (full, page) if len(page) < _PAGE else (full + (page,), ())


def last_event(pages: Pages) -> Event:
    full, page = pages
    return (page or full[-1])[-1]


@attrs.frozen(eq=False, repr=False)
class Log(Sequence[Event]):
    """Reads like a tuple of events, and equals one."""

    _full_pages: tuple[tuple[Event, ...], ...]
    _open_page: tuple[Event, ...]

    @overload
    def __getitem__(self, index: int) -> Event:
        """One event."""

    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]:
        """A run of events."""

    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        if isinstance(index, slice):
            return tuple(self[i] for i in range(len(self))[index])
        if not -len(self) <= index < len(self):
            raise IndexError("log index out of range")
        page, line = divmod(index % len(self), _PAGE)
        return (
            self._full_pages[page][line] if page < len(self._full_pages) else self._open_page[line]
        )

    def __iter__(self) -> Iterator[Event]:
        return chain(*self._full_pages, self._open_page)

    def __len__(self) -> int:
        return len(self._full_pages) * _PAGE + len(self._open_page)

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, Log | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

"""A line of text, which is split once into its numbers and the gaps around them."""

import re

from .._card.cells import NUMBER, Cell, letters, read_cell

ROW_OR_COLUMN = re.compile(r"BI.?GO|NN.?NN|B{5}|I{5}|G{5}|O{5}")  # Among a line's `letters`.

_ROW_OF_CSV = re.compile(  # 6,28,39,60,65
    r"""
    (?<![^,;\t])
    (?: [1-9] | 1[0-5] )            [,;\t]
    (?: 1[6-9] | 2[0-9] | 30 )      [,;\t]
    (?: 3[1-9] | 4[0-5] | 0 | FREE ) [,;\t]
    (?: 4[6-9] | 5[0-9] | 60 )      [,;\t]
    (?: 6[1-9] | 7[0-5] )
    (?![^,;\t])
    """,
    re.VERBOSE,
)


class Line:
    """`B: 06, 3` has the numbers 6 and 3, and the gaps `B: `, `, ` and an empty one at its end.

    It is split when it is first asked, since most records of a table never need to be.
    """

    __slots__ = ("_letters", "_numbers", "_pieces", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self._pieces: list[str] = []  # A gap, a number, a gap and so on.

    @property
    def gaps(self) -> list[str]:
        """What stands before each number, and after the last."""
        return (self._pieces or self._split())[0::2]

    @property
    def spellings(self) -> list[str]:
        """Each number as it was written."""
        return (self._pieces or self._split())[1::2]

    @property
    def numbers(self) -> list[Cell]:
        if not self._pieces:
            self._split()
        return self._numbers

    @property
    def letters(self) -> str:
        """The column that each number belongs in."""
        if not self._pieces:
            self._split()
        return self._letters

    @property
    def is_bare(self) -> bool:
        """Whether it has only numbers, separators and `FREE`, and so no label or daub."""
        return not self.text.replace("FREE", "").strip("0123456789 \t,;|")

    @property
    def has_a_row_of_csv(self) -> bool:
        """Whether it is plain to see, with no need to split it, that it holds a row of a card."""
        return _ROW_OF_CSV.search(self.text) is not None

    def _split(self) -> list[str]:
        self._pieces = NUMBER.split(self.text)
        self._numbers = list(map(read_cell, self._pieces[1::2]))
        self._letters = letters(self._numbers)
        return self._pieces


def count(*texts: str) -> int:
    """How many numbers these fields hold."""
    return len(NUMBER.findall(" ".join(texts)))

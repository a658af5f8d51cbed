"""What a heading, a key or a title's word says of the number that goes with it."""

import re

NOUNS = "card|ticket|serial|face|board|boleto|cart.n|cartela|carte|karte"
LETTER = r"(?:[^\W\d_]|\ufffd)"  # What an old code page has outside ASCII is decoded as U+FFFD.

_NUMBER_WORD = re.compile(r"number|num|n.mero|n.?|id|key|#")
_OTHER_WORDS = frozenset(
    """
    price cost amount fee paid prize sold phone tel mobile zip age year date time timestamp at
    created updated page of row line game round hall room table seat pack batch series version v
    count size total balls free centre center user owner player holder buyer customer name seed
    call called drawn winner
    """.split()  # noqa: SIM905
)
_WORDS = re.compile(r"[A-Z]?(?:[^\W\d_A-Z]|\ufffd)+|[A-Z]+(?![a-z])|#")  # card, Number, ID
_AFTERTHOUGHT = re.compile(r" (?:in |per |\().*")  # Card # in batch, Price per card, Card (new)


def names_a_card(name: str) -> bool:
    """Whether it is such as `Game card no`, and not `card price` or a bare `id`."""
    words = _telling_words(name)
    return bool(words) and re.fullmatch(NOUNS, words[-1]) is not None


def names_its_number(name: str) -> bool:
    """Whether it names a card, or is no more than `id`, `No.` or the like."""
    return names_a_card(name) or (_WORDS.search(name) is not None and not _telling_words(name))


def names_something_else(name: str) -> bool:
    """Whether it is such as `price` or `user_id`."""
    return not names_a_card(name) and not _OTHER_WORDS.isdisjoint(_telling_words(name))


def _telling_words(name: str) -> list[str]:
    words = [word.lower() for word in _WORDS.findall(_AFTERTHOUGHT.sub("", name[:64]))]
    return [word for word in words if not _NUMBER_WORD.fullmatch(word)]

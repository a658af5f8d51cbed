"""What a heading, a key or a title's word says of the number that goes with it."""

import re
from functools import lru_cache

NOUNS = "card|ticket|serial|face|board|boleto|cart.n|cartela|carte|karte"
LETTER = r"(?:[^\W\d_]|\ufffd)"  # What an old code page has outside ASCII is decoded as U+FFFD.

# The manual lists these.
OTHER_WORDS = frozenset(
    """
    price cost amount fee paid prize sold phone tel mobile zip age year date time timestamp at
    created updated page of row line game round hall room table seat pack batch version v count
    size total balls user owner player holder buyer customer seed call called drawn winner
    """.split()  # noqa: SIM905
)
_WHERE_NUMBERS_ARE_PRINTED = frozenset(["centre", "center", "free", "series", "name"])

_LONGEST_NAME = 64
_NOUN = re.compile(NOUNS)
_NUMBER_WORD = re.compile(r"number|num|n.mero|n.?|id|pk|key|#")
_WORD = re.compile(r"[A-Z]?(?:[^\W\d_A-Z]|\ufffd)+|[A-Z]+(?![a-z])|#")  # card, Number, ID
_AFTERTHOUGHT = re.compile(r" (?:in |per |\().*")  # Card # in batch, Price per card, Card (new)


def names_a_card(name: str) -> bool:
    """Whether it ends with a card, as `Game card no` does, or opens with a card and its number."""
    telling = _telling_words(name)
    if telling and _NOUN.fullmatch(telling[-1]):
        return True
    match _words(name):
        case [first, second, *_]:  # Card No Hall A
            return bool(_NOUN.fullmatch(first) and _NUMBER_WORD.fullmatch(second))
    return False


@lru_cache(maxsize=256)  # Each object in a list has the same keys.
def names_its_number(name: str) -> bool:
    """Whether it names a card, or is no more than `id`, `No.` or the like."""
    is_bare = _WORD.search(name) is not None and not _telling_words(name)
    return is_bare or names_a_card(name)


def names_something_else(name: str) -> bool:
    """Whether it is such as `price`, `user_id` or `Card price`."""
    has_another_word = not OTHER_WORDS.isdisjoint(_telling_words(name))
    return has_another_word and not names_a_card(name) and not _hints_at_the_number(name)


def may_name_the_number(name: str) -> bool:
    """Whether it is such as `Center number`, `name` or `Ticket for game 2`. Often it does not."""
    words = _telling_words(name)
    if OTHER_WORDS.isdisjoint(words):
        return not _WHERE_NUMBERS_ARE_PRINTED.isdisjoint(words)
    return _hints_at_the_number(name)


def _hints_at_the_number(name: str) -> bool:
    """Whether it has a card, or opens with a printed place, that the next word does not explain."""
    words = _words(name)
    for index, (word, following) in enumerate(zip(words, [*words[1:], ""], strict=False)):
        is_a_hint = _NOUN.fullmatch(word) or (index == 0 and word in _WHERE_NUMBERS_ARE_PRINTED)
        if is_a_hint and following not in OTHER_WORDS:
            return True
    return False


def _telling_words(name: str) -> list[str]:
    """Its words, less those that only say "number"."""
    return [word for word in _words(name) if not _NUMBER_WORD.fullmatch(word)]


def _words(name: str) -> tuple[str, ...]:
    return tuple(map(str.lower, _WORD.findall(_AFTERTHOUGHT.sub("", name[:_LONGEST_NAME]))))

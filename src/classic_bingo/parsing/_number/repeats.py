"""A lone card that only says a listed one again, as in `{"cards": [A, B], "winner": A}`."""

from .._card.cells import balls
from .._card.drafts import Draft
from . import card_numbers


def without_repeats(drafts: list[Draft], number_from: str | None) -> list[Draft]:
    """Less each lone card whose face and number are both those of a listed card."""
    listed = [draft for draft in drafts if not draft.repeats_a_face]
    if len(listed) == len(drafts):
        return drafts
    try:  # No two cards have one position, so only the file's own numbers can show a repeat.
        source = card_numbers(listed, None if number_from == "position" else number_from).source
    except ValueError:
        return drafts

    numbered = list(zip(card_numbers(drafts, source).numbers, drafts, strict=True))
    in_the_list = {(n, balls(draft.cells)) for n, draft in numbered if not draft.repeats_a_face}
    kept = []
    for number, draft in numbered:
        if draft.repeats_a_face:
            own = number if isinstance(number, int) or source in draft.fields else _alone(draft)
            if isinstance(own, int) and (own, balls(draft.cells)) in in_the_list:
                continue
        kept.append(draft)
    return kept


def _alone(draft: Draft) -> int | str:
    """Its number under another key than the list's, or else why it has none."""
    try:
        return card_numbers([draft], None).numbers[0]
    except ValueError as doubt:
        return str(doubt)

"""The commands that judge a card, pay it and cancel its payment. Each gives the lines to print."""

from typing import NamedTuple, assert_never

import classic_bingo as bingo
from classic_bingo import render
from classic_bingo.packs import Pack

from .games import HallGame, Payment
from .journal import Check, Unpay, latest_game
from .reports import status
from .store import Store
from .typing_in import listed, numbers_in
from .verdicts import Standing, Verdict, completed, lines_left, standing, unclaimed, verdict

_ABOVE_A_BINGO = {
    Standing.TIE: "TIE: it shares one prize with these cards, which were paid",
    Standing.FURTHER_PRIZE: "FURTHER PRIZE: these cards were paid for another prize",
    Standing.PAID_IN_ERROR: "PAID IN ERROR: it does not share with these cards, which have no line",
}


class _Ruling(NamedTuple):
    shown: list[str]  # Which card it is, and its picture.
    said: list[str]  # The last of these is the verdict.
    lines_to_pay: list[str]


def check(store: Store, number: int, game_number: int | None) -> list[str]:
    """The last line is the verdict."""
    game = store.game(game_number)
    shown, said, lines = _judge(store, game, number, is_by_number=game_number is not None)
    is_a_dispute = game.number < latest_game(store.journal)
    which = f" against game {game.number}, for a dispute" if is_a_dispute else ""
    what = f"Checked card {number}{which}. {' '.join(said)}"
    store.record(Check(number, bool(lines), is_a_dispute, lines), what, game.number)
    return shown + said


def look(store: Store, number: int, game_number: int | None) -> list[str]:
    game = store.game(game_number)
    shown, said, lines = _judge(store, game, number, is_by_number=game_number is not None)
    if lines:
        said[-1] = f"Do not pay for a look. If there is a shout, check would say {said[-1]}"
    return shown + said


def unpay(store: Store, number: int, game_number: int | None) -> list[str]:
    game = store.game(game_number)
    if not (payments := game.payments_of(number)):
        advice = " For an earlier game, add --game and its number." if game.number > 1 else ""
        raise ValueError(f"Card {number} has no payment in game {game.number}.{advice}")
    what = " ".join(
        f"Cancelled the payment of card {each.card}. It had won {_how(each)}." for each in payments
    )
    store.record(Unpay(number), what, game.number)
    return [what, *status(store, game_number)]


def _judge(store: Store, game: HallGame, number: int, is_by_number: bool) -> _Ruling:
    [number] = numbers_in([str(number)], store.pack)
    card = store.pack[number]
    result = verdict(game, number, card)
    is_a_win = result is Verdict.BINGO
    lines = list(bingo.called_lines(card, game.called, last_ball=game.last_ball and is_a_win))

    said = _other_winners(store, game, number) if is_a_win else []
    if payment := game.payment_of(number):
        lines = lines_left(game, payment, card)
        if payment.card != number:
            said.append(f"Its face was paid as card {payment.card}, before the pack was replaced.")
        if not lines:
            said.append("Today's calls no longer give the line that was paid for.")
    said.append(_in_words(result, game, number, card, lines))

    shown = [f"Card {number}, in game {game.number}."]
    if is_by_number:
        shown.append("The game is as it stood at its last call or check.")
        shown += [f"{each.time}  {each.what}" for each in game.rulings.get(number, []) if each.what]
    shown.append(render.card_text(card, game.called, lines))
    is_the_latest = game.number == latest_game(store.journal)
    if is_the_latest and game.number > 1 and not game.called:
        shown.append("This game has no call yet. For a shout in the last one, type reopen first.")
    if result is Verdict.NO_BINGO and (balls := Pack([card]).needs(game.called)):
        shown.append(f"It lacks only one ball: {' or '.join(map(str, balls))}.")
        if is_the_latest:
            shown.append(
                "If it came out and was missed, enter it with call BALL --before BALL, naming the "
                "ball that came next, if any. If another ball was typed in its place, use correct."
            )
    return _Ruling(shown, said, [line.name for line in lines if is_a_win])


def _other_winners(store: Store, game: HallGame, number: int) -> list[str]:
    paid: dict[Standing, list[Payment]] = {each: [] for each in Standing}
    for payment in game.payments:
        paid[standing(game, payment, store.pack)].append(payment)
    said = [
        f"{words}: {listed(each.card for each in paid[kind])}."
        for kind, words in _ABOVE_A_BINGO.items()
        if paid[kind]
    ]
    said += [_calls_changed(game, each, store.pack) for each in paid[Standing.CALLS_CHANGED]]
    if others := set(unclaimed(game, store.pack)) - {number}:
        said.append(f"TIE only if they shout: not claimed, but with a line: {listed(others)}.")
    return said


def _calls_changed(game: HallGame, payment: Payment, pack: Pack) -> str:
    """Only facts, since the desk cannot know what happened in the hall."""
    lines = completed(game, pack[payment.card]) if payment.card in pack else []
    when = " and ".join(f"{line.name} on call {count}" for count, line in lines)
    also = "" if game.last_ball else " So does a payment with no new ball drawn since."
    return (
        f"CALLS CHANGED: card {payment.card} was paid for {_lines_of(payment)}, "
        f"and the calls have been changed since. It now has {when or 'left the pack'}. "
        f"This claim is on call {len(game.called)}. "
        f"The same call as its winning line means a tie.{also}"
    )


def _lines_of(payment: Payment) -> str:
    return ", ".join(payment.lines) or "a line"


def _how(payment: Payment) -> str:
    calls, lines = len(payment.called), _lines_of(payment)
    return f"on call {calls}, with {lines}. It was paid at {payment.entry.time}"


def _in_words(
    result: Verdict, game: HallGame, number: int, card: bingo.Card, lines: list[bingo.Pattern]
) -> str:
    match result:
        case Verdict.ALREADY_WON:
            payment = game.payment_of(number)
            assert payment
            return f"ALREADY WON: {_how(payment)}, and takes no further prize."
        case Verdict.NOT_SOLD:
            return "NOT SOLD: this card is not among the sales."
        case Verdict.SOLD_LATE:
            return "SOLD LATE: it was sold after this game's first ball, and plays from the next."
        case Verdict.NO_BINGO:
            return "No bingo."
        case Verdict.LATE:
            calls, _ = completed(game, card)[0]
            ball = game.called[calls - 1]
            return f"LATE: it was complete on call {calls}, {ball}, before the last."
        case Verdict.BINGO:
            return f"BINGO: {', '.join(line.name for line in lines)}"
        case _:
            assert_never(result)

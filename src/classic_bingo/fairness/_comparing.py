"""Holding a view to its promise. Each function gives the things that differ, in words."""

from collections.abc import Iterator

import classic_bingo as bingo
from classic_bingo._core.deal import card_for, key_for, order_for
from classic_bingo._core.inputs import show

from ._reading import Promised, Seen, Viewer, Winner


def first_difference(seen: Seen, promised: Promised, sha256: str, seed: str) -> str | None:
    """Each comparison may count on those before it, since none is made after one has failed."""
    return next(_differences(seen, promised, sha256, key_for(seed)), None)


def _differences(seen: Seen, promised: Promised, sha256: str, key: bytes) -> Iterator[str]:
    if sha256 != promised.sha256:
        yield "The secret is not the one whose hash was promised."
    if seen.game != promised.game:
        yield f"This is game {seen.game}, but game {promised.game} was promised."
    for rule, setting in promised.rules.items():
        if seen.rules[rule] != setting:
            yield f"The rule {rule} is not as it was promised."
    order = order_for(key, promised.game)
    for count, (ball, due) in enumerate(zip(seen.called, order, strict=False), 1):
        if ball != due:
            yield f"Call {count} is {show(ball)}, but the seed gives {due}."
    if seen.viewer:
        yield from _of_the_viewer(seen.viewer, promised, key)
    yield from _of_the_winners(seen, promised, key)
    yield from _of_the_seats(seen.players, promised)


def _of_the_viewer(viewer: Viewer, promised: Promised, key: bytes) -> Iterator[str]:
    name, seat = show(viewer.name), promised.seats.get(viewer.name)
    if seat is None:  # A latecomer was promised nothing.
        if viewer.seat <= len(promised.seats):
            yield f"{name} has seat {show(viewer.seat)}, which was promised to somebody else."
    elif viewer.seat != seat.number:
        yield f"{name} has seat {show(viewer.seat)}, but was promised seat {seat.number}."
    elif len(viewer.cards) != seat.cards:
        yield f"The count of cards of {name} is {len(viewer.cards)}, but {seat.cards} was promised."
    else:
        for index, card in enumerate(viewer.cards):
            if card != card_for(key, promised.game, seat.number, index):
                yield f"Card {index + 1} of {name} is not the one that the seed deals."


def _of_the_winners(seen: Seen, promised: Promised, key: bytes) -> Iterator[str]:
    # The log may hold only the latest events, so the calls at each win are counted from its end.
    calls, calls_at_win = len(seen.called), {}
    for kind, player in reversed(seen.log):
        if kind == "call":
            calls -= 1
        elif kind == "win":
            calls_at_win[player] = calls
    for name in sorted(calls_at_win.keys() - {winner.name for winner in seen.winners}):
        yield f"The log has a win by {show(name)}, but the view shows no card for it."

    for winner in seen.winners:
        yield from _of_the_winning_card(winner, promised, key)
        is_timed = winner.name in calls_at_win or not promised.rules["play_on"]
        called = seen.called[: max(calls_at_win.get(winner.name, calls), 0)]
        last_ball = promised.rules["last_ball"] and is_timed
        yield from _of_the_lines(winner, promised, called, last_ball)


def _of_the_winning_card(winner: Winner, promised: Promised, key: bytes) -> Iterator[str]:
    seat = promised.seats.get(winner.name)
    if seat is None:
        yield f"{show(winner.name)} won, but was promised no seat."
    elif winner.card not in (
        card_for(key, promised.game, seat.number, n) for n in range(seat.cards)
    ):
        yield f"{show(winner.name)} won with a card that was not promised to that seat."


def _of_the_lines(
    winner: Winner, promised: Promised, called: list[int], last_ball: bool
) -> Iterator[str]:
    sound = [
        (line.name, [list(cell) for cell in line.cells])
        for line in bingo.called_lines(winner.card, called, last_ball=last_ball)
        if line.name in promised.rules["patterns"]
    ]
    if not winner.lines:
        yield f"{show(winner.name)} won with no line."
    for name, cells in winner.lines:
        if (name, cells) not in sound:
            yield f"{show(winner.name)} won with {show(name)}, which the calls or rules deny."


def _of_the_seats(players: list[str], promised: Promised) -> Iterator[str]:
    """Some may have left, and latecomers sit after the rest."""
    latest = 0
    for name in players:
        seat = promised.seats[name].number if name in promised.seats else len(promised.seats) + 1
        if seat < latest:
            yield f"{show(name)} does not sit in the promised order."
        latest = seat

"""The commands that change the calls, the rule or the game. Each gives the lines to print."""

import classic_bingo as bingo

from . import journal
from .games import HallGame, game_in
from .reports import status
from .store import Store
from .typing_in import balls_in, listed
from .verdicts import unclaimed

CALLER = "Desk"
# The players hold paper, so nobody sits at the table. The game records what the cage gives.
RULES = bingo.Rules(min_players=0, caller_plays=False, physical_cage=True)


def call(store: Store, ball: list[str], before: list[str] | None) -> list[str]:
    game, [drawn] = store.game(), balls_in(ball, 1)
    if before is None:
        _require_a_prize_to_play_for(game)
        if game.latest_play_on and drawn in game.called:
            raise ValueError(
                f"{drawn} has already been called. After play-on, this is still game "
                f"{game.number}, the old game.\nIf a new game has begun, use take-back on each "
                "ball that you have entered for it, and unpay on each card that was paid in it. "
                "Then type new-game, and enter its balls again. "
                "Check each of those cards straight after the ball that it won on."
            )
        bingo.call(_table(game), CALLER, drawn)  # This refuses a ball that is out.
        return _change(store, game, journal.Call(drawn), f"Called {drawn}")
    [following] = balls_in(before, 1)
    if drawn in game.called:
        advice = f"To move it, take it back first: take-back {drawn}"
        raise ValueError(f"{drawn} has already been called. {advice}")
    if following not in game.called:
        raise ValueError(f"{following} has not been called.")
    what = f"Called {drawn}, missed before {following}"
    return _change(store, game, journal.Call(drawn, following), what)


def correct(store: Store, balls: list[str]) -> list[str]:
    game, (wrong, right) = store.game(), balls_in(balls, 2)
    bingo.correct_call(_table(game), wrong, right)  # This refuses what cannot be so.
    return _change(store, game, journal.Correction(wrong, right), f"Corrected {wrong} to {right}")


def take_back(store: Store, ball: list[str]) -> list[str]:
    game, [wrong] = store.game(), balls_in(ball, 1)
    bingo.correct_call(_table(game), wrong)
    return _change(store, game, journal.Correction(wrong), f"Took back {wrong}")


def last_ball(store: Store, setting: str) -> list[str]:
    game, is_on = store.game(), setting == "on"
    following = game_in(store.journal, game.number + 1)  # It has its own rule after a `reopen`.
    if game.last_ball == following.last_ball == is_on:
        return [f"The last-ball rule is {setting} already."]
    store.record(journal.Rule(is_on), f"Turned the last-ball rule {setting}")
    return [f"The last-ball rule is now {setting}, for this game and later ones."]


def play_on(store: Store) -> list[str]:
    if not store.game().has_ended:
        raise ValueError("A prize is still to be won, so call takes the next ball as it is.")
    store.record(journal.PlayOn(), "Played on, for a further prize")
    return status(store)


def new_game(store: Store) -> list[str]:
    last = store.game()
    store.record(journal.Turn(), f"New game, of {len(store.pack)} cards", last.number + 1)
    said = status(store)
    if not last.payments and (able := unclaimed(last, store.pack)):
        said.append(f"Nobody was paid in game {last.number}, but these could be: {listed(able)}.")
        said.append("If there was a shout, type reopen, and then check the card.")
    return said


def reopen(store: Store) -> list[str]:
    new = store.game()
    if new.number == 1:
        raise ValueError("This is game 1, so there is no earlier game to reopen.")
    if new.called:
        advice = f"To look at the last one, use status --game {new.number - 1}."
        raise ValueError(f"Game {new.number} has a call, so no game can be reopened. {advice}")
    store.record(journal.Turn(), f"Reopened game {new.number - 1}", new.number - 1)
    return status(store)


def undo(store: Store) -> list[str]:
    for entry in reversed(journal.standing(store.journal)):
        match entry.event:
            case journal.NewPack() | journal.Settled():
                break
            case journal.Undo() | journal.Note() | journal.Check(is_a_win=False):
                continue
            case journal.Check(card):
                raise ValueError(
                    f"undo stops at the payment of card {card}, at {entry.time}. If no money was "
                    f"handed over, type unpay {card} --game {entry.game}. "
                    "undo cannot go further back even then: it would only cancel the unpay. "
                    "To mend or remove an earlier ball, use correct or take-back."
                )
        what = f"Undid the entry of {entry.time}: {entry.what}"
        return [what, *_change(store, store.game(), journal.Undo(entry.moment), what)]
    raise ValueError("There is nothing to undo since the pack was printed, imported or upgraded.")


def _require_a_prize_to_play_for(game: HallGame) -> None:
    if game.has_ended:
        cards = listed(each.card for each in game.payments)
        raise ValueError(
            f"Game {game.number} is over, so this ball was not entered. Paid: card {cards}.\n"
            "Type new-game for the next game, or play-on for a further prize in this one. "
            "If the payment was a slip, type unpay and the card's number.\n"
            "To mend a ball, use correct or call --before, or undo if you have just taken it back."
        )


def _table(game: HallGame) -> bingo.Game:
    empty = bingo.new_game([], caller=CALLER, rules=RULES)
    return bingo.replay(empty, [bingo.Call(CALLER, ball) for ball in game.called])


def _change(store: Store, before: HallGame, event: journal.Event, what: str) -> list[str]:
    """Record it, and say what it does to the sales."""
    store.record(event, what)
    after = game_in(store.journal, before.number)
    was_late = filter(before.is_sold_late, before.sold or {})
    said = []
    if in_time := [n for n in was_late if after.is_sold(n) and not after.is_sold_late(n)]:
        said.append(f"These cards now count as sold in time: {listed(in_time)}.")
        store.record(journal.Note(), said[0])
    return said + status(store)

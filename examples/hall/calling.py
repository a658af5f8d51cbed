"""The commands that change the calls, the rule or the game. Each gives the lines to print."""

import classic_bingo as bingo

from . import journal
from .games import HallGame, game_in
from .reports import status
from .store import Store
from .typing_in import balls_in, listed
from .verdicts import checked_winners

CALLER = "Desk"
# The players hold paper, so nobody sits at the table. The game records what the cage gives.
RULES = bingo.Rules(min_players=0, caller_plays=False, physical_cage=True)


def call(store: Store, ball: list[str], before: list[str] | None) -> list[str]:
    game, [drawn] = store.game(), balls_in(ball, 1)
    bingo.call(_table(game), CALLER, drawn)  # This refuses a ball that is out.
    if before is None:
        return _change(store, game, journal.Call(drawn), f"Called {drawn}")
    [following] = balls_in(before, 1)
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


def new_game(store: Store) -> list[str]:
    number = journal.latest_game(store.journal) + 1
    store.record(journal.Turn(), f"New game, of {len(store.pack)} cards", number)
    return status(store)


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
        what = f"Undid the entry of {entry.time}: {entry.what}"
        return [what, *_change(store, store.game(), journal.Undo(entry.moment), what)]
    raise ValueError("There is nothing to undo since the pack was printed, imported or upgraded.")


def _table(game: HallGame) -> bingo.Game:
    empty = bingo.new_game([], caller=CALLER, rules=RULES)
    return bingo.replay(empty, [bingo.Call(CALLER, ball) for ball in game.called])


def _change(store: Store, before: HallGame, event: journal.Event, what: str) -> list[str]:
    """Record it, and say what it does to the wins and the sales."""
    store.record(event, what)
    after = game_in(store.journal, before.number)
    had, have = (checked_winners(game, store.pack).keys() for game in (before, after))
    was_late = filter(before.is_sold_late, before.sold or {})
    effects = {
        "This undoes the checked win of these cards": had - have,
        "The checked win of these cards counts again": have - had,
        "These cards now count as sold in time": {
            number
            for number in was_late
            if after.is_sold(number) and not after.is_sold_late(number)
        },
    }
    said = [f"{effect}: {listed(cards)}." for effect, cards in effects.items() if cards]
    for line in said:
        store.record(journal.Note(), line)
    return said + status(store)

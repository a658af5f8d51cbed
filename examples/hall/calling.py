"""The commands that change the calls, the rule or the game. Each gives the lines to print."""

import attrs

from . import games
from .games import HallGame
from .reports import status
from .store import Store, no_cards
from .typing_in import balls_in, listed


def call(store: Store, ball: list[str], before: list[str] | None) -> list[str]:
    game, [drawn] = _game(store), balls_in(ball, 1)
    if before is None:
        return _keep(store, games.call(game, drawn), f"Called {drawn}")
    [following] = balls_in(before, 1)
    corrected = games.call_before(game, drawn, following)
    return _keep_correction(store, game, corrected, f"Called {drawn}, missed before {following}")


def correct(store: Store, balls: list[str]) -> list[str]:
    game, (wrong, right) = _game(store), balls_in(balls, 2)
    corrected = games.correct(game, wrong, right)
    return _keep_correction(store, game, corrected, f"Corrected {wrong} to {right}")


def take_back(store: Store, ball: list[str]) -> list[str]:
    game, [wrong] = _game(store), balls_in(ball, 1)
    return _keep_correction(store, game, games.take_back(game, wrong), f"Took back {wrong}")


def last_ball(store: Store, setting: str) -> list[str]:
    game, is_on = store.game(), setting == "on"
    if game.last_ball == is_on:
        return [f"The last-ball rule is {setting} already."]
    store.save(attrs.evolve(game, last_ball=is_on))
    store.record(f"Turned the last-ball rule {setting}")
    return [f"The last-ball rule is now {setting}, for this game and later ones."]


def new_game(store: Store) -> list[str]:
    game = store.game()
    if "calls" in store.faults():  # They are lost, so there is no game to keep.
        store.set_fault("calls", None)
    else:
        game = games.next_game(game)
    return _keep(store, game, f"New game, of {len(store.pack())} cards")


def reopen(store: Store) -> list[str]:
    new = store.game()
    if new.number == 1:
        raise ValueError("This is game 1, so there is no earlier game to reopen.")
    if new.called:
        advice = f"To look at the last one, use status --game {new.number - 1}."
        raise ValueError(f"Game {new.number} has a call, so no game can be reopened. {advice}")
    last = games.reopen(store.game(new.number - 1), new)
    store.delete_game(new.number)
    return _keep(store, last, f"Reopened game {last.number}")


def _game(store: Store) -> HallGame:
    """An old folder that has lost its pack may still take calls."""
    store.require("calls")
    game = store.game()
    if not game.called and not store.count_of_cards() and "pack" not in store.faults():
        raise ValueError(no_cards(store.folder))
    return game


def _keep(store: Store, game: HallGame, *what: str) -> list[str]:
    store.save(game)
    for entry in what:
        store.record(entry)
    store.commit()  # The board shows no ball that is not stored.
    return status(store)


def _keep_correction(store: Store, before: HallGame, after: HallGame, what: str) -> list[str]:
    effects = []
    if after.wins:
        after = games.without_undone_wins(after, store.pack())
    if undone := before.wins.keys() - after.wins.keys():
        effects.append(f"This undoes the checked win of these cards: {listed(undone)}.")
    sold_before, sold_after = before.sold or {}, after.sold or {}
    if now_in_time := [n for n, out in sold_after.items() if out == 0 and sold_before[n] > 0]:
        effects.append(f"These cards now count as sold in time: {listed(now_in_time)}.")
    return effects + _keep(store, after, what, *effects)

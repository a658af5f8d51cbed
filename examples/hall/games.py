"""One game at a hall: the balls that are out, the cards that were sold, and who has been paid."""

from collections.abc import Iterable, Mapping

import attrs

import classic_bingo as bingo
from classic_bingo.packs import Pack

CALLER = "Desk"
# The players hold paper, so nobody sits at the table. The game records what the cage gives.
RULES = bingo.Rules(min_players=0, caller_plays=False, physical_cage=True)
NO_CALLS = bingo.new_game([], caller=CALLER, rules=RULES)


@attrs.frozen
class Win:
    """A card that was checked as a winner."""

    calls: int  # How many balls were out.
    last_ball: bool  # The rule that it was checked by.


@attrs.frozen
class HallGame:
    number: int = 1
    table: bingo.Game = NO_CALLS
    last_ball: bool = True
    # For each card, how many balls were out when it was sold. None if no sales are recorded.
    sold: Mapping[int, int] | None = None
    wins: Mapping[int, Win] = attrs.Factory(dict)

    @property
    def called(self) -> tuple[bingo.Ball, ...]:
        return self.table.pool.called


def table_after(balls: Iterable[int]) -> bingo.Game:
    return bingo.replay(NO_CALLS, [bingo.Call(CALLER, ball) for ball in balls])


def call(game: HallGame, ball: bingo.Ball) -> HallGame:
    return attrs.evolve(game, table=bingo.call(game.table, CALLER, ball))


def call_before(game: HallGame, missed: bingo.Ball, following: bingo.Ball) -> HallGame:
    """Put a missed ball in its true place, by playing an edited log again."""
    if following not in game.called:
        raise ValueError(f"{following} has not been called.")
    log, place = game.table.log, game.called.index(following)
    edited = [*log[:place], bingo.Call(CALLER, missed), *log[place:]]
    table = bingo.replay(bingo.rewind(game.table, keep=0), edited)
    return _recounted(attrs.evolve(game, table=table), place, +1)


def correct(game: HallGame, wrong: bingo.Ball, right: bingo.Ball) -> HallGame:
    return attrs.evolve(game, table=bingo.correct_call(game.table, wrong, right))


def take_back(game: HallGame, wrong: bingo.Ball) -> HallGame:
    table = bingo.correct_call(game.table, wrong)
    return _recounted(attrs.evolve(game, table=table), game.called.index(wrong), -1)


def without_undone_wins(game: HallGame, pack: Pack) -> HallGame:
    """After a correction, a win stands if the balls that were out then still give it a line."""
    standing = {
        number: win
        for number, win in game.wins.items()
        if bingo.called_lines(pack[number], game.called[: win.calls], last_ball=win.last_ball)
    }
    return attrs.evolve(game, wins=standing)


def with_winner(game: HallGame, number: int) -> HallGame:
    return attrs.evolve(game, wins={**game.wins, number: Win(len(game.called), game.last_ball)})


def sell(game: HallGame, cards: Iterable[int], in_time: bool) -> HallGame:
    """A second sale changes nothing, unless it says that the first was in time."""
    sold = dict(game.sold or {})
    for number in cards:
        sold[number] = 0 if in_time else sold.get(number, len(game.called))
    return attrs.evolve(game, sold=sold)


def refund(game: HallGame, cards: set[int], pack: Pack) -> HallGame:
    """If no sales are recorded, every other card counts as sold."""
    sold = dict.fromkeys(pack, 0) if game.sold is None else game.sold
    return attrs.evolve(game, sold={n: calls for n, calls in sold.items() if n not in cards})


def next_game(game: HallGame) -> HallGame:
    """Every sold card plays in it, however late it was for the last."""
    sold = None if game.sold is None else dict.fromkeys(game.sold, 0)
    return HallGame(game.number + 1, NO_CALLS, game.last_ball, sold)


def reopen(last: HallGame, new: HallGame) -> HallGame:
    """The last game, as if what was done since had been done in it."""
    sold, earlier = None, last.sold or {}
    if new.sold is not None:
        sold = {number: earlier.get(number, len(last.called)) for number in new.sold}
    return attrs.evolve(last, last_ball=new.last_ball, sold=sold)


def _recounted(game: HallGame, place: int, change: int) -> HallGame:
    """A ball was put in or taken out here, so the later sales and wins had one more or less out."""

    def recount(calls: int) -> int:
        return calls + change if place < calls else calls

    wins = {n: attrs.evolve(win, calls=recount(win.calls)) for n, win in game.wins.items()}
    sold = game.sold and {number: recount(calls) for number, calls in game.sold.items()}
    return attrs.evolve(game, sold=sold, wins=wins)

"""Hypothesis strategies, for testing code that is built on this library."""

from __future__ import annotations

from contextlib import suppress

import attrs

import classic_bingo as bingo
from classic_bingo._core.inputs import instance

try:
    from hypothesis import strategies as st
except ImportError as _missing:
    raise ImportError(
        'classic_bingo.strategies needs Hypothesis: install "classic-bingo[hypothesis]".'
    ) from _missing

__all__ = ["balls", "cards", "games"]

_NAMES = ("Ann", "Bob", "Chloé", "Dev", "Эмма", "文", "O'Neil <3", "🎱")
_ENDINGS = [  # The steps that take a game to each stage. Those that its rules refuse are left out.
    [],
    ["win"],
    ["line"],
    ["line", "call"],  # It has missed the last ball.
    ["shouts at once"],
    ["prize", "call", "prize"],
    ["shouts at once", "call", "prize"],
    ["empty the cage"],
]


def balls() -> st.SearchStrategy[bingo.Ball]:
    """Any ball. Shrinks towards B-1.

    >>> from hypothesis import given
    >>> @given(balls())
    ... def test_a_call_is_short(ball):
    ...     assert len(str(ball)) <= 4
    >>> test_a_call_is_short()
    """
    return st.integers(1, 75).map(bingo.Ball)


def cards() -> st.SearchStrategy[bingo.Card]:
    """Any card. Shrinks towards the lowest numbers, in order.

    >>> from hypothesis import given
    >>> @given(cards())
    ... def test_a_card_has_24_numbers(card):
    ...     assert len(card.numbers) == 24
    >>> test_a_card_has_24_numbers()
    """
    columns = st.tuples(*(st.permutations(range(low, low + 15)) for low in range(1, 76, 15)))
    return columns.map(_card)


def games(
    *, hosted: bool = False, rules: bingo.Rules | None = None
) -> st.SearchStrategy[bingo.Game]:
    """Games reached by legal moves: fresh, under way, out of balls or won.

    Unless you give ``rules``, they have one to eight players, any lines and either cage, and shrink
    towards a fresh classic game of two.

    Args:
        hosted: Also reach a caller with no card, several cards, shared wins, joins, leaves,
            corrected calls and closes. With ``rules``, it adds only those four moves of the host's.
        rules: Every game has exactly these. The games reach what each rule is for, such as a tie,
            a line that missed the last ball, a second prize or calls at an empty table.

    Raises:
        InvalidInputError: ``invalid_setup``.

    >>> from hypothesis import given
    >>> @given(games())
    ... def test_every_event_fits_on_a_line(game):
    ...     assert all(str(event).isprintable() for event in game.log)
    >>> test_every_event_fits_on_a_line()
    """
    if rules is not None:
        return _games_by(
            instance(rules, bingo.Rules, "rules", bingo.ErrorCode.INVALID_SETUP), hosted
        )
    return _hosted_games() if hosted else _games()


def _card(columns: tuple[list[int], ...]) -> bingo.Card:
    grid = [list(column[:5]) for column in columns]
    grid[2][2] = bingo.FREE
    return bingo.Card.from_columns(grid)


@st.composite
def _games(draw: st.DrawFn) -> bingo.Game:
    seats = draw(st.sampled_from([2, 3, 1, 4, 5, 6, 7, 8]))
    rules = _rules(draw, seats)
    seed = draw(st.integers(0, 2**32))
    game = bingo.new_game(_NAMES[:seats], seed=seed, rules=rules, number=draw(st.integers(1, 99)))

    # Play is drawn as a few habits rather than move by move. Any habits make a legal game, and a
    # won game is played until it is won, so each choice can shrink without spoiling the others.
    ends_in_a_win = draw(st.sampled_from([False, False, True]))
    winner = draw(st.integers(0, 7))
    calls = min(75, draw(st.integers(0, 120)))  # Overshoots, so that the cage is often empty.
    paces = draw(st.tuples(*[st.integers(1, 12)] * len(_NAMES)))
    overlooked = draw(st.sets(balls()))

    for count in range(1, calls + 1):
        game = _call(game, seed)
        for player, pace in zip(game.players, paces, strict=False):
            for ball in reversed(bingo.daubable(game, player.name) if count % pace == 0 else ()):
                game = game if ball in overlooked else bingo.daub(game, player.name, ball)
    if not ends_in_a_win:
        return game
    name = _NAMES[winner % seats]
    return bingo.declare(_with_a_line(game, name, seed), name)


@st.composite
def _hosted_games(draw: st.DrawFn) -> bingo.Game:
    seats = draw(st.sampled_from([2, 3, 1, 4, 5]))
    rules = attrs.evolve(
        _rules(draw, seats),
        max_players=draw(st.sampled_from([8, seats, seats + 1])),
        caller_plays=not draw(st.booleans()),
        shared_wins=draw(st.booleans()),
        cards_each=draw(st.integers(1, 3)),
    )
    seed, names = draw(st.integers(0, 2**32)), _NAMES[:seats]
    game = bingo.new_game(
        names,
        seed=seed,
        rules=rules,
        number=draw(st.integers(1, 99)),
        caller=None if rules.caller_plays else "Desk",
        cards=draw(st.dictionaries(st.sampled_from(names), st.integers(1, 4), max_size=2)),
    )
    steps = draw(st.lists(st.sampled_from(["call", "daub", "join", "leave"]), max_size=10))
    steps += draw(st.sampled_from([[], ["win"], ["tie"], ["tie"]]))
    steps += draw(st.lists(st.sampled_from(["close", "daub", "leave", "correct"]), max_size=2))
    return _after_steps(draw, game, steps, seed)


@st.composite
def _games_by(draw: st.DrawFn, rules: bingo.Rules, hosted: bool) -> bingo.Game:
    likely = [2, 3, rules.min_players, rules.min_players + 1, min(rules.max_players, len(_NAMES))]
    seats = draw(
        st.sampled_from([n for n in likely if rules.min_players <= n <= rules.max_players])
    )
    names = [*_NAMES, *(f"Player {seat}" for seat in range(len(_NAMES) + 1, seats + 1))][:seats]
    seed, number = draw(st.integers(0, 2**32)), draw(st.integers(1, 99))
    caller = None if rules.caller_plays else "Desk"
    game = bingo.new_game(names, seed=seed, rules=rules, number=number, caller=caller)

    moves = ["call", "daub", "join", "leave"] if hosted else ["call", "daub"]
    steps = draw(st.lists(st.sampled_from(moves), max_size=8))
    steps += draw(st.sampled_from(_ENDINGS))
    if hosted:
        steps += draw(st.lists(st.sampled_from(["close", "daub", "leave", "correct"]), max_size=2))
    return _after_steps(draw, game, steps, seed)


def _after_steps(draw: st.DrawFn, game: bingo.Game, steps: list[str], seed: int) -> bingo.Game:
    for step in steps:
        with suppress(bingo.IllegalMoveError):  # So that any list of steps makes a game.
            game = _after_step(game, step, draw(st.integers(0, 7)), seed)
    return game


def _after_step(game: bingo.Game, step: str, pick: int, seed: int) -> bingo.Game:
    # At an empty table the caller is picked, whose moves as a player are refused.
    name = game.players[pick % len(game.players)].name if game.players else game.caller
    match step:
        case "call":
            for _ in range(1 + 2 * pick):
                game = _call(game, seed)
        case "daub":
            game = bingo.daub_all(game, name)
        case "join":
            are_all_taken = len(game.players) >= len(_NAMES)
            newcomer = f"Guest {pick}" if are_all_taken else _NAMES[-1 - pick]
            game = bingo.join(game, newcomer, seed=seed, cards=1 + pick % 3)
        case "leave":
            game = bingo.leave(game, name)
        case "correct" if game.pool.last:
            game = bingo.correct_call(game, game.pool.last, next(iter(game.pool.remaining), None))
        case "win" | "tie":
            claims = [name] if step == "win" else [player.name for player in game.players[:3]]
            for name in claims:
                game = _with_a_line(game, name, seed)
            game = _after_shouts(game, claims)
        case "line":
            game = _with_a_line(game, name, seed)
        case "prize":
            winners = [win.player for win in game.wins]
            name = next((each.name for each in game.players if each.name not in winners), name)
            game = bingo.declare(_with_a_line(game, name, seed), name)
        case "shouts at once":
            game = _after_shouts_at_once(game, seed)
        case "empty the cage":
            while bingo.can_call(game, game.caller):
                game = _call(game, seed)
        case "close":
            game = bingo.close(game)
    return game


def _after_shouts_at_once(game: bingo.Game, seed: int) -> bingo.Game:
    """Call until two players can declare on the same ball, which `last_ball` makes rare."""
    names = [player.name for player in game.players[: len(_NAMES)]]
    while len(ready := [name for name in names if bingo.can_declare(game, name)]) < 2:
        game = _call(game, seed)
        for name in names:
            game = bingo.daub_all(game, name)
    return _after_shouts(game, ready)


def _after_shouts(game: bingo.Game, names: list[str]) -> bingo.Game:
    for name in names:
        game = bingo.declare(game, name) if bingo.can_declare(game, name) else game
    return game


def _rules(draw: st.DrawFn, seats: int) -> bingo.Rules:
    left_out = draw(st.just([]) | st.lists(st.sampled_from(list(bingo.SINGLE_LINES)), max_size=11))
    return bingo.Rules(
        min_players=min(seats, 2),
        patterns=bingo.SINGLE_LINES.without(*left_out),
        physical_cage=draw(st.booleans()),
    )


def _with_a_line(game: bingo.Game, name: str, seed: int) -> bingo.Game:
    while not bingo.can_declare(game, name):
        game = bingo.daub_all(game, name) if bingo.daubable(game, name) else _call(game, seed)
    return game


def _call(game: bingo.Game, seed: int) -> bingo.Game:
    if not game.rules.physical_cage:
        return bingo.call(game, game.caller)
    remaining = game.pool.remaining
    return bingo.call(game, game.caller, remaining[seed % len(remaining)] if remaining else None)

"""Hypothesis strategies, for testing code that is built on this library."""

from __future__ import annotations

from contextlib import suppress

import attrs

import classic_bingo as bingo

try:
    from hypothesis import strategies as st
except ImportError as _missing:
    raise ImportError(
        'classic_bingo.strategies needs Hypothesis: install "classic-bingo[hypothesis]".'
    ) from _missing

__all__ = ["balls", "cards", "games"]

_NAMES = ("Ann", "Bob", "Chloé", "Dev", "Эмма", "文", "O'Neil <3", "🎱")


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


def games(*, hosted: bool = False) -> st.SearchStrategy[bingo.Game]:
    """Games reached by legal moves: fresh, under way, out of balls or won.

    They have one to eight players, any lines and either cage, and shrink towards a fresh classic
    game of two.

    Args:
        hosted: Also reach a caller with no card, several cards, shared wins, joins, leaves,
            corrected calls and closes.

    >>> from hypothesis import given
    >>> @given(games())
    ... def test_every_event_fits_on_a_line(game):
    ...     assert all(str(event).isprintable() for event in game.log)
    >>> test_every_event_fits_on_a_line()
    """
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
    for step in steps:
        with suppress(bingo.IllegalMoveError):  # So that any list of steps makes a game.
            game = _after_step(game, step, draw(st.integers(0, 7)), seed)
    return game


def _after_step(game: bingo.Game, step: str, pick: int, seed: int) -> bingo.Game:
    name = game.players[pick % len(game.players)].name
    match step:
        case "call":
            for _ in range(1 + 2 * pick):
                game = _call(game, seed)
        case "daub":
            game = bingo.daub_all(game, name)
        case "join":
            game = bingo.join(game, _NAMES[-1 - pick], seed=seed, cards=1 + pick % 3)
        case "leave":
            game = bingo.leave(game, name)
        case "correct" if game.pool.last:
            game = bingo.correct_call(game, game.pool.last, next(iter(game.pool.remaining), None))
        case "win" | "tie":
            claims = [name] if step == "win" else [player.name for player in game.players[:3]]
            for name in claims:
                game = _with_a_line(game, name, seed)
            for name in claims:
                game = bingo.declare(game, name) if bingo.can_declare(game, name) else game
        case "close":
            game = bingo.close(game)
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
    return bingo.call(game, game.caller, remaining[seed % len(remaining)])

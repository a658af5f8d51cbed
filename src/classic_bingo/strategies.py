"""Hypothesis strategies, for testing code that is built on this library."""

from __future__ import annotations

import classic_bingo as bingo

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError(
        'classic_bingo.strategies needs Hypothesis: install "classic-bingo[hypothesis]".'
    ) from error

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


def games() -> st.SearchStrategy[bingo.Game]:
    """Games reached by legal moves: fresh, under way, out of balls or won.

    They have one to eight players, any lines and either cage, and shrink towards a fresh classic
    game of two.

    >>> from hypothesis import given
    >>> @given(games())
    ... def test_every_event_fits_on_a_line(game):
    ...     assert all(str(event).isprintable() for event in game.log)
    >>> test_every_event_fits_on_a_line()
    """
    return _games()


def _card(columns: tuple[list[int], ...]) -> bingo.Card:
    grid = [list(column[:5]) for column in columns]
    grid[2][2] = bingo.FREE
    return bingo.Card.from_columns(grid)


@st.composite
def _games(draw: st.DrawFn) -> bingo.Game:
    seats = draw(st.sampled_from([2, 3, 1, 4, 5, 6, 7, 8]))
    left_out = draw(st.just([]) | st.lists(st.sampled_from(list(bingo.SINGLE_LINES)), max_size=11))
    rules = bingo.Rules(
        min_players=min(seats, 2),
        patterns=bingo.SINGLE_LINES.without(*left_out),
        physical_cage=draw(st.booleans()),
    )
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
    while not bingo.can_declare(game, name):
        game = bingo.daub_all(game, name) if bingo.daubable(game, name) else _call(game, seed)
    return bingo.declare(game, name)


def _call(game: bingo.Game, seed: int) -> bingo.Game:
    if not game.rules.physical_cage:
        return bingo.call(game, game.caller)
    remaining = game.pool.remaining
    return bingo.call(game, game.caller, remaining[seed % len(remaining)])

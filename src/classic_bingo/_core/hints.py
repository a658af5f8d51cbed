"""What a player could do now. The moves ask these same questions."""

from .ball import Ball
from .errors import ErrorCode, IllegalMoveError
from .game import Game
from .patterns import Pattern


def can_call(game: Game, player: str) -> bool:
    """Whether `call` would succeed, given an uncalled ball if the cage is physical."""
    try:
        require_call(game, player)
    except IllegalMoveError:
        return False
    return True


def can_declare(game: Game, player: str) -> bool:
    """Whether `declare` would succeed."""
    try:
        return bool(completed_lines(game, player)) and not game.is_over
    except IllegalMoveError:
        return False


def daubable(game: Game, player: str) -> tuple[Ball, ...]:
    """The called, undaubed balls on the card, in call order. Raises `unknown_player`."""
    holder = game.player(player)
    if game.is_over:
        return ()
    return tuple(b for b in game.pool.called if holder.card._cell_of(b) & ~holder._marks)


def completed_lines(game: Game, player: str) -> tuple[Pattern, ...]:
    """The patterns that are fully daubed and fully called. Raises `unknown_player`."""
    holder, patterns = game.player(player), game.rules.patterns
    daubed = patterns._within(holder._marks)
    if not daubed:
        return ()
    # As in a hall, the daubs only make the claim. The call history decides it.
    called = patterns._called_on(holder.card, game.pool.called)
    return tuple(pattern for pattern in daubed if pattern in called)


def to_go(game: Game, player: str) -> int:
    """The fewest daubs still missing from any line. Raises `unknown_player`."""
    return min(map(int.bit_count, game.rules.patterns._gaps(game.player(player)._marks)))


def needs(game: Game, player: str) -> tuple[Ball, ...]:
    """The balls that are a line's only uncalled number, ascending. Raises `unknown_player`."""
    card = game.player(player).card
    gaps = game.rules.patterns._gaps(card._cells_holding(game.pool.called))
    return tuple(sorted(Ball(n) for n in card.numbers if card._cell_of(n) in gaps))


def require_in_play(game: Game, player: str) -> int:
    """The player's index in `game.players`, if the game is still there to be played."""
    seat = game._seat(player)
    if game.win:
        raise IllegalMoveError(ErrorCode.GAME_OVER, f"The game is over: {game.win.player} won.")
    return seat


def require_call(game: Game, player: str) -> None:
    require_in_play(game, player)
    if player != game.caller:
        raise IllegalMoveError(ErrorCode.NOT_CALLER, f"Only {game.caller} calls this game.")
    game.pool._require_a_ball_left()

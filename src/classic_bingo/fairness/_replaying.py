"""Playing a view's log on the promised deal, so that the rules are the only judge."""

import classic_bingo as bingo
from classic_bingo import wire
from classic_bingo._core.inputs import show

from ._reading import Event, Outcome, Winner, read_outcome


def require_the_same_game(dealt: bingo.Game, log: list[Event], seen: Outcome) -> None:
    """Raises `unfair_deal` unless this log leads from that deal to what the view shows."""
    game, promised = dealt, {player.name for player in dealt.players}
    try:
        for event in log:
            if event.type == "win" and event.player not in promised:
                raise unfair(f"{show(event.player)} won, but was promised no seat.")
            game = _after(game, event, seen.wins)
        due = read_outcome(wire.view(game, seen.viewer, since=len(game.log)))
    except bingo.BingoError as refusal:
        raise unfair(f"This is not the promised game. {refusal}") from None

    if seen.viewer not in promised:  # A latecomer was promised no cards.
        due = due._replace(own_cards=seen.own_cards)
    for part, shown, replayed in zip(Outcome._fields, seen, due, strict=True):
        if shown != replayed:
            raise unfair(
                f"The view differs from the promised game in its {part.replace('_', ' ')}."
            )


def unfair(message: str, player: str | None = None) -> bingo.InvalidInputError:
    return bingo.InvalidInputError(bingo.ErrorCode.UNFAIR_DEAL, message, player=player)


def _after(game: bingo.Game, event: Event, wins: list[Winner]) -> bingo.Game:
    match event.type:
        case "daub":  # A view hides other people's, so each win brings its own.
            return game
        case "call":
            game = bingo.call(game, event.player)
            if event.ball != game.pool.last:
                count, due = len(game.pool.called), game.pool.last
                raise unfair(f"Call {count} is {show(event.ball)}, but the deal gives {due}.")
            return game
        case "win":
            return _after_win(game, event.player, wins)
        case "join":  # Any card will do, since a latecomer cannot win.
            return bingo.join(game, event.player, seed=0, cards=1)
        case "leave":
            return bingo.leave(game, event.player)
        case "close" if event.player == game.caller:
            return bingo.close(game)
        case _:
            raise unfair(f"The rules would log no {show(event.type)} by {show(event.player)}.")


def _after_win(game: bingo.Game, player: str, wins: list[Winner]) -> bingo.Game:
    """Daubing just the lines that won gives the same win as all the real daubs did."""
    if len(wins) <= len(game.wins):
        raise unfair(f"The log has a win by {show(player)}, but the view shows no card for it.")
    win = wins[len(game.wins)]
    if win.card not in game.player(player).cards:
        raise unfair(f"{show(player)} won with a card that was not dealt to them.")
    names = {line.name for line in win.lines}
    for name, line in bingo.SINGLE_LINES.items():
        if name in names:
            for cell in line.cells:
                game = bingo.daub(game, player, win.card[cell])
    return bingo.declare(game, player)

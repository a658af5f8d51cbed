"""The commands that say how a game stands. Each gives the lines to print."""

from classic_bingo import render
from classic_bingo.packs import Pack

from .games import HallGame
from .journal import latest_game
from .store import Store
from .typing_in import listed, some_of
from .verdicts import Verdict, cards_with_a_line, one_away, paid_for_a_lost_line


def status(store: Store, game_number: int | None = None) -> list[str]:
    game, latest = store.game(game_number), latest_game(store.journal)
    said = [f"Called: {' '.join(map(str, game.called)) or 'nothing'}"]
    if latest > 1:
        said.append(f"This is game {game.number} of {latest}.")
    if not game.last_ball:
        said.append("The last-ball rule is off.")
    if game_number is None:
        said += draw_board(store, game)
    return said + _standings(game, store.pack)


def draw_board(store: Store, game: HallGame) -> list[str]:
    """Gives its fault as a line to print, since that must stop no call."""
    try:
        store.drafts.write(store.folder / "board.svg", render.board_svg(game.called))
    except OSError as fault:
        return [f"But: {fault} Try status."]
    return []


def history(store: Store) -> list[str]:
    said = []
    for entry in store.journal:
        game = f"Game {entry.game}" if entry.game > 0 else "Earlier"  # Release 1.2 kept one game.
        if entry.what:
            said.append(f"{entry.time}  {game}  {entry.what}")
    return said


def _standings(game: HallGame, pack: Pack) -> list[str]:
    sold_late = sorted(filter(game.is_sold_late, game.sold or {}))
    if game.sold is None:
        in_play = f"{len(pack):,} cards (no sales are recorded)"
    else:
        in_play = f"{len(game.sold) - len(sold_late):,} sold cards"
    said = [f"One away: {len(one_away(game, pack)):,} of {in_play}."]

    cards = cards_with_a_line(game, pack)
    if sold_late:
        said.append(f"Sold late, and playing from the next game: {some_of(sold_late)}.")
    if cards[Verdict.LATE]:
        said.append(f"Late, with no line through the last ball: {some_of(cards[Verdict.LATE])}.")
    if game.payments:
        said.append(f"Paid: {listed(each.card for each in game.payments)}.")
    if lost := paid_for_a_lost_line(game, pack):
        said.append(f"Paid for a line that today's calls no longer give: {listed(lost)}.")
    if cards[Verdict.BINGO]:
        said.append(f"Not claimed, but with a winning line: {listed(cards[Verdict.BINGO])}.")
    elif game.has_ended:
        said.append("The game is over, and nobody else can be paid.")
    elif game.payments:
        said.append("The game goes on, for a further prize.")
    else:
        said.append(
            "Nobody has won on the last ball." if cards[Verdict.LATE] else "Nobody has won."
        )
    return said

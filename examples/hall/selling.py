"""The commands that record sales. Each gives the lines to print."""

from classic_bingo.packs import Pack

from .games import HallGame
from .journal import Refund, Sale, runs_of
from .store import Store
from .typing_in import listed, numbers_in


def sell(store: Store, cards: list[str], in_time: bool) -> list[str]:
    before, chosen = store.game(), numbers_in(cards, store.pack)
    when = " (in time)" if in_time else " (after the first ball)" if before.called else ""
    store.record(Sale(runs_of(chosen), in_time), f"Sold {_as_typed(cards)}{when}")
    after = store.game()

    said = []
    if again := chosen.intersection(before.sold or {}):
        said.append(f"These were sold already: {listed(again)}.")
    if before.sold is None and before.called:
        said.append("These are the first sales on record, so every other card is now unsold.")
    if late := list(filter(after.is_sold_late, chosen)):
        said.append(f"The calls had begun, so these play from the next game: {listed(late)}.")
        said.append("If they were sold before the first ball, sell them again with --in-time.")
    return said + _sales(after, store.pack)


def refund(store: Store, cards: list[str]) -> list[str]:
    before, chosen = store.game(), numbers_in(cards, store.pack)
    store.record(Refund(runs_of(chosen)), f"Refunded {_as_typed(cards)}")
    after = store.game()

    said = []
    if before.sold is None:
        said.append("No sales were recorded, so every other card counts as sold.")
    elif unsold := chosen.difference(before.sold):
        said.append(f"These were unsold already: {listed(unsold)}.")
    if not after.sold:
        said.append("No card plays now. If a sale was a slip, undo this refund and then that sale.")
    return said + _sales(after, store.pack)


def _sales(game: HallGame, pack: Pack) -> list[str]:
    sold = Pack({number: pack[number] for number in game.sold or {}})
    said = [f"These sold cards have the same face: {listed(same)}." for same in sold.duplicates]
    return [*said, f"Sold: {len(sold):,} in all."]


def _as_typed(cards: list[str]) -> str:
    return " ".join(" ".join(cards).split())

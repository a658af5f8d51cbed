"""The commands that record sales. Each gives the lines to print."""

from classic_bingo.packs import Pack

from . import games
from .games import HallGame
from .store import Store
from .typing_in import listed, numbers_in


def sell(store: Store, cards: list[str], in_time: bool) -> list[str]:
    store.require("sales")
    pack, before = store.pack(), store.game()
    chosen = numbers_in(cards, pack)
    after = games.sell(before, chosen, in_time)

    said = []
    if again := chosen.intersection(before.sold or {}):
        said.append(f"These were sold already: {listed(again)}.")
    if before.sold is None and before.called:
        said.append("These are the first sales on record, so every other card is now unsold.")
    if late := [number for number, out in (after.sold or {}).items() if out and number in chosen]:
        said.append(f"The calls had begun, so these play from the next game: {listed(late)}.")
        said.append("If they were sold before the first ball, sell them again with --in-time.")
    when = " (in time)" if in_time else " (after the first ball)" if before.called else ""
    return said + _keep(store, after, pack, f"Sold {_as_typed(cards)}{when}")


def refund(store: Store, cards: list[str]) -> list[str]:
    store.require("sales")
    pack, before = store.pack(), store.game()
    chosen = numbers_in(cards, pack)

    said = []
    if before.sold is None:
        said.append("No sales were recorded, so every other card counts as sold.")
    elif unsold := chosen.difference(before.sold):
        said.append(f"These were unsold already: {listed(unsold)}.")
    after = games.refund(before, chosen, pack)
    return said + _keep(store, after, pack, f"Refunded {_as_typed(cards)}")


def _keep(store: Store, game: HallGame, pack: Pack, what: str) -> list[str]:
    store.save(game)
    store.record(what)
    sold = Pack({number: pack[number] for number in game.sold or {} if number in pack})
    said = [f"These sold cards have the same face: {listed(same)}." for same in sold.duplicates]
    return [*said, f"Sold: {len(sold):,} in all."]


def _as_typed(cards: list[str]) -> str:
    return " ".join(" ".join(cards).split())

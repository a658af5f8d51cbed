"""Replacing a pack that has the wrong numbers, and carrying its sales and wins over."""

from itertools import count

import attrs

from classic_bingo import Card, render
from classic_bingo.packs import Pack

from .files import write
from .store import Store
from .typing_in import listed


def renumber(store: Store, old: Pack, new: Pack, sales_by: str | None) -> list[str]:
    """Move every game over to the new pack's numbers, and say what changed."""
    store.require("sales")
    by_face = _same_faces(old, new)
    if not by_face:
        raise ValueError("None of these cards is in the folder's pack. Use another folder.")
    games = [store.game(number) for number in range(1, store.count_of_games() + 1)]
    typed = {number for game in games for number in [*(game.sold or {}), *game.wins]}
    moves = _moves(typed, by_face, new, sales_by)
    if lost := [number for number in games[-1].sold or {} if number in old and number not in moves]:
        raise ValueError(f"The new pack lacks these sold cards: {listed(lost)}. Refund them first.")

    said = [f"These numbers changed: {_changes(by_face) or 'none'}."]
    if gone := [number for number in old if number not in by_face]:
        said.append(f"The faces of these old numbers are gone: {listed(gone)}.")
    if added := set(new).difference(by_face.values()):
        said.append(f"These have new faces: {listed(added)}.")
    if typed:
        follow = "kept their numbers" if sales_by == "number" else "went with their cards"
        said.append(f"The sales and the checked wins {follow}.")

    for game in games:
        sold = game.sold and {moves[n]: out for n, out in game.sold.items() if n in moves}
        wins = {moves[n]: win for n, win in game.wins.items() if n in moves}
        store.save(attrs.evolve(game, sold=sold, wins=wins))
    store.record(f"Replaced the pack. {' '.join(said)}")

    names = (store.folder / f"replaced-pack-{n}.csv" for n in count(1))
    copy = next(path for path in names if not path.exists())
    write(copy, render.pack_csv(old))
    return [*said, f"The old pack is kept in {copy}. Any sheet made before now has its numbers."]


def _same_faces(old: Pack, new: Pack) -> dict[int, int]:
    """For each old number, the new one with its face. Shared faces are paired off in order."""
    pairs = {number: number for number in old if new.get(number) == old[number]}
    unpaired: dict[Card, list[int]] = {}
    for number, card in new.items():
        if number not in pairs:
            unpaired.setdefault(card, []).append(number)
    for number, card in old.items():
        if number not in pairs and unpaired.get(card):
            pairs[number] = unpaired[card].pop(0)
    return pairs


def _moves(
    typed: set[int], by_face: dict[int, int], new: Pack, sales_by: str | None
) -> dict[int, int]:
    """Where each number that was typed goes. If it now means another card, only the hall knows."""
    if sales_by == "number":
        return {number: number for number in new}
    in_doubt = [number for number in typed if number in new and by_face.get(number) != number]
    if in_doubt and sales_by is None:
        raise ValueError(
            f"These numbers were sold or checked, and now mean other cards: {listed(in_doubt)}. "
            "If they were typed from the paper, add --sales-by number. "
            "If they were the desk's own numbers, add --sales-by face."
        )
    return by_face


def _changes(by_face: dict[int, int]) -> str:
    """Such as `1-3 to 101-103, 9 to 4`."""
    runs: list[list[tuple[int, int]]] = []
    for was, now in sorted(by_face.items()):
        if was == now:
            continue
        if runs and runs[-1][-1] == (was - 1, now - 1):
            runs[-1].append((was, now))
        else:
            runs.append([(was, now)])
    texts = []
    for run in runs:
        (was, now), (last_was, last_now) = run[0], run[-1]
        texts.append(f"{was}-{last_was} to {now}-{last_now}" if run[1:] else f"{was} to {now}")
    return ", ".join(texts)

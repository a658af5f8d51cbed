"""Replacing a pack that has the wrong numbers: where its sales and its payments go."""

from classic_bingo import Card
from classic_bingo.packs import Pack

from . import journal
from .games import HallGame, apply, game_in, give_a_pack
from .journal import Moves, latest_game, moves_of
from .store import Store
from .typing_in import listed


def renumber(store: Store, new: Pack, sales_by: str | None) -> tuple[Moves, Moves, list[str]]:
    """Where each old number goes in the new pack, where each face goes, and what to say of that."""
    old, by_face = store.pack, _same_faces(store.pack, new)
    if not by_face:
        raise ValueError("None of these cards is in the folder's pack. Use another folder.")
    sold, games = _sales_and_games(store.journal)
    payments = [each for game in games for each in game.payments if each.card in old]
    paid = {each.card for each in payments}
    moves = _moves(sold | paid, by_face, new, sales_by)
    numbers = {card: number for number, card in new.items()}  # The old pack may have a face twice.
    faces = {n: by_face.get(n, numbers[card]) for n, card in old.items() if card in numbers}
    for each in payments:
        if each.card not in moves or each.face not in faces:
            raise ValueError(
                f"The new pack lacks card {each.card} or its face, and it was paid in game "
                f"{each.entry.game}. Put it in the file, or first cancel that payment with unpay."
            )
    to_come = range(latest_game(store.journal), max(game.number for game in games) + 1)
    still_sold = {n for number in to_come for n in game_in(store.journal, number).sold or {}}
    if lost := still_sold - moves.keys():
        raise ValueError(f"The new pack lacks these sold cards: {listed(lost)}. Refund them first.")

    said = [f"These numbers changed: {_changes(by_face) or 'none'}."]
    if gone := [number for number in old if number not in by_face]:
        said.append(f"The faces of these old numbers are gone: {listed(gone)}.")
    if added := set(new).difference(by_face.values()):
        said.append(f"These have new faces: {listed(added)}.")
    if sold or paid:
        follow = "kept their numbers" if sales_by == "number" else "went with their cards"
        said.append(f"The sales and the payments {follow}.")
    return moves_of(moves), moves_of(faces), said


def _sales_and_games(entries: list[journal.Entry]) -> tuple[set[int], list[HallGame]]:
    """Every card that was ever sold, and each game with its payments, in one pass."""
    ever = HallGame(0)
    games = {entry.game: HallGame(entry.game) for entry in entries}
    for entry in journal.standing(entries):
        match entry.event:
            case journal.NewPack():
                give_a_pack([ever, *games.values()], entry.event)
            case journal.Refund() if ever.sold is not None:
                pass  # A first refund counts, because it makes every other card sold.
            case journal.Sale() | journal.Refund():
                apply(ever, entry)
            case _:
                apply(games[entry.game], entry)
    return set(ever.sold or {}), list(games.values())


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
            f"These numbers were sold or paid, and now mean other cards: {listed(in_doubt)}. "
            "If they were typed from the paper, add --sales-by number. "
            "If they were the desk's own numbers, add --sales-by face."
        )
    return by_face


def _changes(by_face: dict[int, int]) -> str:
    """Such as `1-3 to 101-103, 9 to 4`."""
    texts = []
    for first, last, now in moves_of(by_face):
        if first != now:
            run = f"{first}-{last} to {now}-{now + last - first}"
            texts.append(run if last > first else f"{first} to {now}")
    return ", ".join(texts)

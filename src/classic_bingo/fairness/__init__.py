"""A deal that the host cannot choose, and that any player can check afterwards."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping

import classic_bingo as bingo
from classic_bingo import wire
from classic_bingo._core.inputs import as_int, sequence
from classic_bingo._core.rules import MAX_PEOPLE, Rules
from classic_bingo._core.seating import seat_names

from ._comparing import first_difference
from ._reading import Promise, read_promise, read_view

__all__ = ["Promise", "check_deal", "joint_seed", "promise"]

_SHORTEST_SECRET = 32
_INVALID = bingo.ErrorCode.INVALID_SETUP


def promise(
    secret: str,
    players: Iterable[str] | int,
    *,
    rules: Rules = Rules(),
    number: int = 1,
    cards: Mapping[str, int] | None = None,
) -> Promise:
    """What the host publishes before anybody gives a text, ready for ``json.dumps``.

    Args:
        secret: A fresh one for each game, such as ``secrets.token_hex(64)``.
        players: As in ``new_game``, and so are ``rules`` and ``number``.
        cards: By name, how many cards that player is dealt.

    Raises:
        InvalidInputError: ``invalid_setup``, also for a secret of under 32 characters, a card
            that is brought, and a physical cage.

    >>> from classic_bingo import fairness
    >>> promised = fairness.promise("7" * 32, ["Ann", "Bob"], cards={"Bob": 3})
    >>> promised["players"], promised["cards"]
    (['Ann', 'Bob'], [1, 3])
    """
    digest, names = _sha256(secret), seat_names(players, rules)
    if rules.physical_cage:
        raise bingo.InvalidInputError(_INVALID, "A physical cage has no seed to promise.")
    if isinstance(cards, Mapping) and None in map(as_int, cards.values()):
        fault = "cards must hold only counts: a card that is brought comes from no seed."
        raise bingo.InvalidInputError(_INVALID, fault)

    # Any seed and any caller will show whether the rules take this table, and how it is seated.
    strangers = (f"Caller {count}" for count in range(len(names) + 1))
    caller = None if rules.caller_plays else min(set(strangers).difference(names))
    game = bingo.new_game(names, seed=0, rules=rules, number=number, caller=caller, cards=cards)
    return Promise(
        sha256=digest,
        game=game.number,
        rules=wire.view(game)["rules"],
        players=names,
        cards=[len(player.cards) for player in game.players],
    )


def joint_seed(secret: str, texts: Iterable[str]) -> str:
    """The seed for ``new_game``, from the host's secret and the players' texts in order.

    Raises:
        InvalidInputError: ``invalid_setup``, also for no texts, or a secret under 32 characters.

    >>> from classic_bingo import fairness
    >>> fairness.joint_seed("7" * 32, ["Ann's luck", "olé"])
    "32:77777777777777777777777777777777,10:Ann's luck,4:olé,"
    """
    listed = sequence(texts, "The texts", MAX_PEOPLE, _INVALID)
    if not listed:
        raise bingo.InvalidInputError(_INVALID, "A joint seed needs at least one player's text.")
    parts = [_secret_bytes(secret), *(_utf8(text, "A player's text") for text in listed)]
    return b"".join(b"%d:%b," % (len(part), part) for part in parts).decode()


def check_deal(view: wire.View, promise: Promise, secret: str, texts: Iterable[str]) -> None:
    """Return if the game in this view was dealt as promised, and won by the promised cards.

    Any player or spectator can run it on their last view, once the secret is out.

    Args:
        promise: The one that you saw before you gave your text.
        texts: As you saw them given, in order.

    Raises:
        InvalidInputError: ``unfair_deal``, which names the first thing that differs;
            ``invalid_setup`` for a bad secret or texts, or a physical cage; ``invalid_argument``
            or ``invalid_card`` for a damaged view or promise.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import fairness, wire
    >>> secret, texts = "7" * 32, ["Ann's luck", "olé"]
    >>> promised = fairness.promise(secret, ["Ann", "Bob"])
    >>> game = bingo.new_game(["Bob", "Ann"], seed=fairness.joint_seed(secret, texts))
    >>> fairness.check_deal(wire.view(game, "Ann"), promised, secret, texts)
    Traceback (most recent call last):
    classic_bingo.InvalidInputError: 'Ann' has seat 2, but was promised seat 1.
    """
    seed = joint_seed(secret, texts)
    promised, seen = read_promise(promise), read_view(view)
    if promised.rules["physical_cage"]:
        raise bingo.InvalidInputError(_INVALID, "A physical cage has no seed to check.")
    if difference := first_difference(seen, promised, _sha256(secret), seed):
        raise bingo.InvalidInputError(bingo.ErrorCode.UNFAIR_DEAL, difference)


def _sha256(secret: str) -> str:
    return hashlib.sha256(_secret_bytes(secret)).hexdigest()


def _secret_bytes(secret: str) -> bytes:
    encoded = _utf8(secret, "The secret")
    if len(secret) < _SHORTEST_SECRET:
        fault = f"A secret of under {_SHORTEST_SECRET} characters could be guessed from its hash."
        raise bingo.InvalidInputError(_INVALID, fault)
    return encoded


def _utf8(text: object, what: str) -> bytes:
    if not isinstance(text, str):  # The message must not quote it, as it may be the secret.
        raise bingo.InvalidInputError(_INVALID, f"{what} must be a str, not {type(text).__name__}.")
    try:
        return text.encode()
    except UnicodeEncodeError:
        fault = f"{what} has a character that cannot be written as UTF-8."
        raise bingo.InvalidInputError(_INVALID, fault) from None

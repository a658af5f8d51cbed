"""Cards and balls that nobody can choose, and that any player can check afterwards.

Each player sends the ``seal`` of a text, and the host publishes a ``promise`` that holds every
seal. Each player runs ``check_promise``, keeps the promise, and only then sends their text. From
the texts the host makes the ``deal``. When the game is over, the host reveals the secret and the
texts, and each player runs ``check_deal``.

A pass never shows that the right player won: the host decides when each ball comes, and whose
shout arrives first.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping, Sequence

import classic_bingo as bingo
from classic_bingo import wire
from classic_bingo._core.inputs import as_int, instance, sequence, show
from classic_bingo._core.rules import MAX_PEOPLE, Rules

from ._reading import Promise, Promised, read_log, read_outcome, read_promise
from ._replaying import require_the_same_game, unfair

__all__ = ["Promise", "check_deal", "check_promise", "deal", "joint_seed", "promise", "seal"]

_SHORTEST_SECRET = 32
_LONGEST_HMAC_KEY = 128
_SHA256 = re.compile("[0-9a-f]{64}")


def seal(text: str) -> str:
    """What a player sends in place of their text, until they have the promise: its SHA-256.

    Args:
        text: A fresh one for each promise, which nobody can guess: ``secrets.token_urlsafe(32)``.

    Raises:
        InvalidInputError: ``invalid_setup``, also for a text of under 32 characters.

    >>> from classic_bingo import fairness
    >>> fairness.seal("a" * 32)[:16]
    '3ba3f5f43b926026'
    """
    return _sha256(_unguessable(text, "A player's text"))


def promise(
    secret: str,
    players: Mapping[str, str],
    *,
    rules: Rules = Rules(),
    number: int = 1,
    caller: str | None = None,
    cards: Mapping[str, int] | None = None,
) -> Promise:
    """What the host publishes before anybody sends a text, ready for ``json.dumps``.

    Args:
        secret: A fresh one for each promise, such as ``secrets.token_hex(64)``.
        players: Each name, in seat order, with that player's seal.
        rules: As in ``new_game``, and so are ``number`` and ``caller``.
        cards: By name, how many cards that player is dealt.

    Raises:
        InvalidInputError: ``invalid_setup``, also for names with no seals, a seal that two players
            have, a secret of under 32 characters, a card that is brought, and a physical cage.

    >>> from classic_bingo import fairness
    >>> seals = {"Ann": fairness.seal("a" * 32), "Bob": fairness.seal("b" * 32)}
    >>> promised = fairness.promise("7" * 32, seals, cards={"Bob": 3})
    >>> promised["players"], promised["cards"], promised["caller"]
    (['Ann', 'Bob'], [1, 3], 'Ann')
    """
    digest = _sha256(_unguessable(secret, "The secret"))
    if not isinstance(players, Mapping) or not players:
        raise _invalid("players must map each name to that player's seal, for one player or more.")
    if isinstance(cards, Mapping) and None in map(as_int, cards.values()):
        raise _invalid("cards must hold only counts, as ints, since the seed deals every card.")

    # Any seed will show whether the rules take this table, and how it is seated.
    game = bingo.new_game(players, seed=0, rules=rules, number=number, caller=caller, cards=cards)
    _refuse_a_physical_cage(rules)
    _require_sound_seals(players, bingo.ErrorCode.INVALID_SETUP)
    return Promise(
        sha256=digest,
        game=game.number,
        rules=wire.view(game)["rules"],
        min_players=rules.min_players,
        max_players=rules.max_players,
        caller=game.caller,
        players=[player.name for player in game.players],
        cards=[len(player.cards) for player in game.players],
        seals=list(players.values()),
    )


def check_promise(promise: Promise, name: str, text: str) -> None:
    """Return if this promise is sound, and holds this text's seal under exactly this name.

    Call it before you keep the promise and send your text. It does not judge whether the
    promised rules and counts of cards are even.

    Args:
        promise: Whatever the host sent, as ``json.loads`` gives it.
        name: Your own, as you gave it to the host.
        text: The one that you sealed.

    Raises:
        InvalidInputError: ``unfair_deal`` if your seal is not under your name, if two players
            have the same seal, or if the hash or a seal is not a SHA-256 in hexadecimal;
            ``invalid_setup``, ``invalid_argument`` or ``invalid_pattern`` if anything else is
            malformed, or if the rules would not seat these players.

    >>> from classic_bingo import fairness
    >>> seals = {"Ann": fairness.seal("a" * 32), "Bob": fairness.seal("b" * 32)}
    >>> promised = fairness.promise("7" * 32, seals)
    >>> fairness.check_promise(promised, "Bob", "b" * 32)
    >>> fairness.check_promise({**promised, "players": ["Bob", "Ann"]}, "Bob", "b" * 32)
    Traceback (most recent call last):
    classic_bingo.InvalidInputError: The promise does not hold your text's seal for 'Bob'.
    """
    promised = _sound_promise(promise)
    instance(name, str, "The name", bingo.ErrorCode.INVALID_SETUP)
    _require_my_seal(seal(text), promised, name)
    _seated(promised, seed=0)  # Any seed will show whether the rules take this table.


def deal(promise: Promise, secret: str, texts: Mapping[str, str]) -> bingo.Game:
    """The promised game, before its first ball. After the reveal, any player can make it too.

    Args:
        texts: Each promised name, with the text that its player sealed.

    Raises:
        InvalidInputError: ``unfair_deal`` for another secret, a seal that stands twice, or a text
            that is extra, missing or not the sealed one; ``invalid_setup``, ``invalid_argument``
            or ``invalid_pattern`` for what is malformed. If a text is refused, for any reason,
            ``error.player`` is its name.

    >>> from classic_bingo import fairness
    >>> secret, texts = "7" * 32, {"Ann": "a" * 32, "Bob": "b" * 32}
    >>> promised = fairness.promise(secret, {n: fairness.seal(t) for n, t in texts.items()})
    >>> fairness.deal(promised, secret, texts)
    <Game 1: 2 seated, 0 called, in play>
    >>> fairness.deal(promised, secret, {**texts, "Bob": "c" * 32})
    Traceback (most recent call last):
    classic_bingo.InvalidInputError: The text of 'Bob' is not the one that was sealed.
    """
    return _deal(_sound_promise(promise), secret, texts)


def check_deal(
    view: wire.View, promise: Promise, secret: str, texts: Mapping[str, str], *, mine: str | None
) -> None:
    """Return if the rules lead from the promised deal, by this view's log, to what the view shows.

    After ``check_promise``, that shows that nobody chose the cards or the balls. It does not show
    who should have won, nor that this view is the game that you played.

    Args:
        view: Your last one, of a game that is over, with its whole log.
        promise: The one that you checked and kept before you sent your text.
        texts: Each promised name, with its text.
        mine: Your own text, as you kept it. It is ``None`` only if you gave no text.

    Raises:
        InvalidInputError: ``unfair_deal`` as in ``deal``, or for the first thing in the view that
            differs; ``invalid_setup``, ``invalid_argument``, ``invalid_pattern`` or
            ``invalid_card`` for what is malformed.
        IllegalMoveError: ``game_not_over``.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import fairness, wire
    >>> secret, texts = "7" * 32, {"Ann": "a" * 32, "Bob": "b" * 32}
    >>> promised = fairness.promise(secret, {n: fairness.seal(t) for n, t in texts.items()})
    >>> view = wire.view(bingo.close(fairness.deal(promised, secret, texts)), "Ann")
    >>> fairness.check_deal(view, promised, secret, texts, mine="a" * 32)
    >>> view = wire.view(bingo.close(bingo.new_game(["Ann", "Bob"])), "Ann")
    >>> fairness.check_deal(view, promised, secret, texts, mine="a" * 32)
    Traceback (most recent call last):
    classic_bingo.InvalidInputError: The view differs from the promised game in its own cards.
    """
    promised, seen, log = _sound_promise(promise), read_outcome(view), read_log(view)
    if mine is not None:
        sealed = _sha256(_unguessable(mine, "The text given as mine", seen.viewer))
        _require_my_seal(sealed, promised, seen.viewer)
    elif seen.viewer in promised.seals:
        message = f"This view is that of {show(seen.viewer)}, so mine must be their text."
        raise _invalid(message, seen.viewer)
    game = _deal(promised, secret, texts)
    if not seen.ending:
        message = "The game is not over, so there is nothing to check yet."
        raise bingo.IllegalMoveError(bingo.ErrorCode.GAME_NOT_OVER, message)
    require_the_same_game(game, log, seen)


def joint_seed(secret: str, texts: Sequence[str]) -> str:
    """The seed that ``deal`` uses, from the host's secret and the players' texts in seat order.

    Raises:
        InvalidInputError: ``invalid_setup``, also for a mapping, for no texts, and for a secret of
            under 32 characters.

    >>> from classic_bingo import fairness
    >>> fairness.joint_seed("7" * 32, ["Ann's luck", "olé"])
    "32:77777777777777777777777777777777,10:Ann's luck,4:olé,"
    """
    if isinstance(texts, Mapping):
        raise _invalid("The texts must be a list, not a mapping. To deal by name, use deal.")
    listed = sequence(texts, "The texts", MAX_PEOPLE, bingo.ErrorCode.INVALID_SETUP)
    if not listed:
        raise _invalid("A joint seed needs at least one player's text.")
    parts = [_unguessable(secret, "The secret"), *(_utf8(t, "A player's text") for t in listed)]
    return b"".join(b"%d:%b," % (len(part), part) for part in parts).decode()


def _sound_promise(promise: Promise) -> Promised:
    promised = read_promise(promise)
    _refuse_a_physical_cage(promised.rules)
    if not _SHA256.fullmatch(promised.sha256):
        raise unfair("The promised hash must be 64 lower-case hexadecimal digits.")
    _require_sound_seals(promised.seals, bingo.ErrorCode.UNFAIR_DEAL)
    return promised


def _require_sound_seals(seals: Mapping[str, str], code: bingo.ErrorCode) -> None:
    """If a seal stood twice, the host could give its owner whichever of those seats loses."""
    owners: dict[str, str] = {}
    for name, sealed in seals.items():
        if not isinstance(sealed, str) or not _SHA256.fullmatch(sealed):
            wanted = "the 64 lower-case hexadecimal digits that fairness.seal gives"
            message = f"The seal of {show(name)} must be {wanted}."
            raise bingo.InvalidInputError(code, message, player=name)
        if sealed in owners:
            both = f"{show(owners[sealed])} and {show(name)}"
            raise bingo.InvalidInputError(code, f"{both} have the same seal: each needs their own.")
        owners[sealed] = name


def _deal(promised: Promised, secret: str, texts: Mapping[str, str]) -> bingo.Game:
    if not isinstance(texts, Mapping):
        raise _invalid("texts must map each promised name to that player's text.")
    if _sha256(_unguessable(secret, "The secret")) != promised.sha256:
        raise unfair("The secret is not the one whose hash was promised.")
    for name in texts:
        if name not in promised.seals:
            raise unfair(f"There is a text from {show(name)}, who is not in the promise.", name)
    for name, sealed in promised.seals.items():
        text = texts.get(name)
        if not isinstance(text, str):
            raise unfair(f"The text of {show(name)} is missing.", name)
        if _sha256(text.encode(errors="surrogatepass")) != sealed:
            raise unfair(f"The text of {show(name)} is not the one that was sealed.", name)
        _utf8(text, f"The text of {show(name)}", name)
    seed = joint_seed(secret, [texts[name] for name in promised.seals]).encode()
    if len(seed) > _LONGEST_HMAC_KEY:  # HMAC would do just this, but again for every card.
        seed = hashlib.sha512(seed).digest()
    return _seated(promised, seed)


def _seated(promised: Promised, seed: bingo.Seed) -> bingo.Game:
    return bingo.new_game(
        list(promised.seals),
        seed=seed,
        rules=promised.rules,
        number=promised.number,
        caller=promised.caller,
        cards=promised.cards,
    )


def _require_my_seal(sealed: str, promised: Promised, name: str | None) -> None:
    """Without it, the host may have known every text before promising."""
    if name is None:  # Somebody who left has only a spectator's view.
        if sealed not in promised.seals.values():
            raise unfair("The promise does not hold your text's seal.")
    elif sealed != promised.seals.get(name):  # A latecomer's seat may hold any cards at all.
        raise unfair(f"The promise does not hold your text's seal for {show(name)}.", name)


def _refuse_a_physical_cage(rules: Rules) -> None:
    if rules.physical_cage:
        raise _invalid(
            "A physical cage has no seed to promise or to check: use physical_cage=False."
        )


def _sha256(encoded: bytes) -> str:
    return hashlib.sha256(encoded).hexdigest()


def _unguessable(text: str, what: str, player: str | None = None) -> bytes:
    encoded = _utf8(text, what, player)
    if len(text) < _SHORTEST_SECRET:
        fault = f"{what} is under {_SHORTEST_SECRET} characters, so it could be guessed."
        raise _invalid(fault, player)
    return encoded


def _utf8(text: object, what: str, player: str | None = None) -> bytes:
    if not isinstance(text, str):  # The message must not quote it, as it may be the secret.
        raise _invalid(f"{what} must be a str, not {type(text).__name__}.", player)
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise _invalid(f"{what} has a character that cannot be written as UTF-8.", player) from None


def _invalid(fault: str, player: str | None = None) -> bingo.InvalidInputError:
    return bingo.InvalidInputError(bingo.ErrorCode.INVALID_SETUP, fault, player=player)

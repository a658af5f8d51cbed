"""The solo game in a terminal: the only I/O in the package."""

import argparse
import errno
import io
import os
import sys

import classic_bingo as bingo
from classic_bingo.render import card_text

_YOU = "You"
_CLOSED_PIPE = errno.EPIPE, errno.EINVAL  # The second is how Windows says it.
_DIAGONALS = {
    "diagonal-main": "top left to bottom right",
    "diagonal-anti": "top right to bottom left",
}


def main() -> int:
    try:
        try:
            _play(*_set_up())
        finally:
            print(end="", flush=True)  # Meet a closed pipe here, rather than as Python exits.
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except OSError as error:
        if sys.stdout:  # Or Python would meet the same fault again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in _CLOSED_PIPE:
            print(f"classic-bingo: cannot go on: {error.strerror or error}.", file=sys.stderr)
            return 1
    return 0


def _set_up() -> tuple[bingo.Game, bool]:
    parser = argparse.ArgumentParser(
        prog="classic-bingo", description="Play 75-ball bingo. Enter draws a ball, and q quits."
    )
    parser.add_argument("--seed", metavar="S", help="play card 1 and the cage of this seed")
    parser.add_argument(
        "--opponents",
        metavar="N",
        type=int,
        choices=range(1, 8),
        default=0,
        help="deal in 1 to 7 computer players",
    )
    parser.add_argument("--auto", action="store_true", help="play through without waiting")
    parser.add_argument("--version", action="version", version=f"%(prog)s {bingo.__version__}")
    options = parser.parse_args()
    names = [_YOU, *(f"Computer {n + 1}" for n in range(options.opponents))]
    try:
        game = bingo.new_game(names, seed=options.seed, rules=bingo.Rules(min_players=1))
    except bingo.BingoError as error:
        parser.error(str(error))
    return game, options.auto


def _play(game: bingo.Game, auto: bool) -> None:
    print(f"Your card:\n{_card(game, _YOU)}")
    while not game.win:
        if not auto and _player_quits():
            print("Goodbye.")
            return
        game = _draw(game)
        ball = game.pool.called[-1]
        verdict = "a match!" if ball in game.player(_YOU).card else "no match."
        print(f"\nCall {len(game.pool.called)}: {ball} - {verdict}\n{_card(game, _YOU)}")

    winner = game.win.player
    if winner != _YOU:
        print(f"\n{winner}'s card:\n{_card(game, winner)}")
    lines = " and ".join(map(_describe, game.win.patterns))
    wins = "win" if winner == _YOU else "wins"
    print(f"\nBINGO! {winner} {wins} on call {len(game.pool.called)} with {lines}.")


def _draw(game: bingo.Game) -> bingo.Game:
    """One ball, and everybody's answer to it. The person has seat 1, so declares first."""
    game = bingo.call(game, game.caller)
    for player in game.players:
        game = bingo.daub_all(game, player.name)
        if bingo.can_declare(game, player.name):
            return bingo.declare(game, player.name)
    return game


def _player_quits() -> bool:
    """Wait for Enter. The end of input quits at a terminal, and plays on from a pipe."""
    if not isinstance(sys.stdin, io.TextIOWrapper):
        return False
    # Bytes are read, so that no keystroke can fail to decode.
    if not sys.stdin.isatty():
        print(end="", flush=True)
        return sys.stdin.buffer.readline().strip().lower() in (b"q", b"quit")
    while True:
        print("Enter draws a ball, q quits: ", end="", flush=True)
        line = sys.stdin.buffer.readline()
        if not line or line.strip().lower() in (b"q", b"quit", b"exit"):
            return True
        if not line.strip():
            return False


def _card(game: bingo.Game, name: str) -> str:
    player = game.player(name)
    return card_text(player.card, player.daubed, bingo.completed_lines(game, name))


def _describe(line: bingo.Pattern) -> str:
    return f"a {line.kind} line ({_DIAGONALS.get(line.name, line.name.replace('-', ' '))})"

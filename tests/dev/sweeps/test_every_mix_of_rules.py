"""The state machine under every mix of the rules, until it has seen every move and refusal."""

from machine import MIXES, play, reached

import classic_bingo as bingo

TURNS = {
    "a tie",
    "a later card wins",
    "the caller leaves",
    "a close with no win",
    "a slept card wins later",
    "a fresh second card beside a stale first",
    "a tie and then another place",
    "a table empties and fills again",
    "a correction after a win under last_ball",
    "a correction after a win under play_on",
}


def test_any_run_of_moves_agrees_with_the_naive_model():
    illegal = {
        code for code in bingo.ErrorCode if not code.startswith(("invalid", "unfair", "stale"))
    }
    moves = {"call", "daub", "declare", "join", "leave", "close", "correct", "next_game"}
    wanted = illegal | moves | TURNS | {"invalid_setup"}
    reached.clear()

    # Each release of Hypothesis draws other runs, and one round of the mixes may miss a rare turn.
    for batch in range(6):
        for index, mix in enumerate(MIXES if set(+reached) < wanted else []):
            play(mix, seed=batch * len(MIXES) + index)
    assert set(+reached) == wanted

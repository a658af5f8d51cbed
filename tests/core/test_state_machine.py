"""The state machine under three mixes of the rules. `dev/sweeps` runs it under all of them."""

import pytest
from machine import SWITCHES, play

NIGHTS = {
    "classic": {"caller_plays"},
    "a chat room": {"shared_wins", "play_on"},
    "a hall": {"physical_cage", "shared_wins", "last_ball", "play_on"},
}


@pytest.mark.slow
@pytest.mark.parametrize("night", NIGHTS)
def test_any_run_of_moves_agrees_with_the_naive_model(night):
    mix = {switch: switch in NIGHTS[night] for switch in SWITCHES}
    play({**mix, "min_players": int(mix["caller_plays"])}, seed=1)

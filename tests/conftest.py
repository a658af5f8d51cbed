import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from support import missing

import classic_bingo as bingo

# Thousands of collected tests stay in memory, which makes each garbage collection slow.
gc.set_threshold(50_000)

PATIENT = settings(database=None, deadline=None, suppress_health_check=list(HealthCheck))
settings.register_profile("seeded", PATIENT, derandomize=True, max_examples=100)
settings.register_profile("fresh", PATIENT, derandomize=False, max_examples=1_000, print_blob=True)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


def pytest_make_parametrize_id(val):
    """Name a ball by its number: a test's name must not depend on the code that it tests."""
    return f"Ball{int(val)}" if isinstance(val, bingo.Ball) else None


@pytest.fixture(scope="session")
def longest_game():
    game = bingo.new_game(1_000, seed=1, rules=bingo.Rules(max_players=1_000))
    for _ in range(75):
        game = bingo.call(game, game.caller)
    for player in game.players:
        game = bingo.daub_all(game, player.name)
    return bingo.declare(game, game.caller)


@pytest.fixture(scope="session")
def browser():
    """Chromium from PATH. Its headless shell is the lighter."""
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        missing("Chromium is not on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("Playwright is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-quic", "--disable-gpu"]
        )

"""The manual's SQLite recipe, under a race."""

from manual import race


def test_eight_processes_shouting_at_once_give_one_winner_and_lose_no_daub(tmp_path):
    race("sqlite3", str(tmp_path / "games.db"))

import sys

import paper_hall
import pytest


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "hall"


@pytest.fixture
def desk(folder, monkeypatch, capsys):
    """Runs a command, and gives what it printed; or its refusal, after `Refused: `."""
    monkeypatch.setattr("secrets.token_bytes", lambda size: b"7")

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["desk", str(folder), *map(str, arguments)])
        try:
            paper_hall.main()
        except SystemExit as refusal:
            return f"Refused: {capsys.readouterr().out}{refusal.code}"
        return capsys.readouterr().out

    return command

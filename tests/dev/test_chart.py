from support import ROOT, run


def test_game_length_prints_the_documented_table_and_draws_a_chart(tmp_path):
    table = run("game_length", "--chart", tmp_path / "chart.png")
    assert len(table.splitlines()) == 6
    assert table in (ROOT / "docs" / "odds.md").read_text("utf-8")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")

import naive
import pytest
from support import CARD, ROWS, Endless, ann_daubs, names, refused

import classic_bingo as bingo
from classic_bingo import SINGLE_LINES, Pattern, PatternRegistry, Win, called_lines
from classic_bingo.packs import Pack

ROW_1, ROW_2 = SINGLE_LINES["row-1"], SINGLE_LINES["row-2"]
CORNERS = Pattern("corners", "corners", {(4, 4), (0, 0), (4, 0), (0, 4)})


def test_the_registry_holds_the_twelve_lines_in_order():
    assert [(name, list(p.cells)) for name, p in SINGLE_LINES.items()] == list(naive.LINES.items())
    kinds = [pattern.kind for pattern in SINGLE_LINES.values()]
    assert kinds == ["horizontal"] * 5 + ["vertical"] * 5 + ["diagonal"] * 2


def test_a_registry_is_a_hashable_read_only_mapping_whose_order_counts():
    registry = PatternRegistry([ROW_1, ROW_2])
    assert {registry: 1}[PatternRegistry(patterns=iter([ROW_1, ROW_2]))] == 1
    assert registry != PatternRegistry([ROW_2, ROW_1])
    assert (len(registry), registry.get("row-3"), [] in registry) == (2, None, False)
    assert repr(registry) == "<PatternRegistry: row-1, row-2>"
    with pytest.raises(KeyError, match="row-3"):
        registry["row-3"]
    with pytest.raises(TypeError):
        registry["row-3"] = ROW_1


def test_without_makes_a_house_rule():
    house = SINGLE_LINES.without("row-1", "diagonal-anti")
    assert list(house) == list(naive.LINES)[1:-1]
    assert called_lines(CARD, ROWS[0], house) == ()
    with refused("invalid_pattern", "'row-1'"):
        house.without("row-1")
    with refused("invalid_pattern", "At least one"):
        house.without(*house)


@pytest.mark.parametrize(
    ("patterns", "words"),
    [
        ([], "At least one"),
        ([ROW_2, ROW_1, ROW_1], "row-1 is repeated"),
        ([CORNERS], "single lines only; 'corners'"),
        ([Pattern("row-1", "horizontal", ROW_2.cells)], "single lines only"),
        (["row-1"], "must be a Pattern, not 'row-1'"),
        ({ROW_1}, "a set has no order"),
        (Endless(ROW_1), "no more than 12"),
    ],
)
def test_only_different_single_lines_can_be_awarded(patterns, words):
    for use in PatternRegistry, lambda patterns: Win("Ann", patterns):
        with refused("invalid_pattern", words):
            use(patterns)


def test_a_pattern_is_any_set_of_cells_kept_in_reading_order():
    assert CORNERS.cells == ((0, 0), (0, 4), (4, 0), (4, 4))
    assert len(Pattern("all", "all", [divmod(i, 5) for i in range(25)]).cells) == 25


@pytest.mark.parametrize(
    "cells", [[], [(0, 5)], [(-1, 0)], [(0,)], [(0, 0, 0)], [(0, 0), (0, 0)], [0], "ab", None]
)
def test_bad_cells_are_refused(cells):
    with refused("invalid_pattern"):
        Pattern("a", "b", cells)


def test_endless_cells_are_read_one_past_the_limit():
    with refused("invalid_pattern"):
        Pattern("a", "b", cells := Endless((0, 0)))
    assert cells.read == 26


@pytest.mark.parametrize(("name", "kind"), [("", "b"), ("a", 1)])
def test_a_pattern_needs_a_name_and_a_kind(name, kind):
    with refused("invalid_pattern", "name and kind"):
        Pattern(name, kind, [(0, 0)])


def test_called_lines_checks_a_paper_card():
    assert names(called_lines(CARD, {"b14", "I-24", 46, "74", 1})) == ["row-3"]
    assert called_lines(CARD, range(1, 76)) == tuple(SINGLE_LINES.values())


def test_called_lines_refuses_what_is_no_card_history_or_registry():
    with refused("invalid_card"):
        called_lines(ROWS, [])
    with refused("invalid_pattern"):
        called_lines(CARD, [], [ROW_1])
    endless = Endless(1)
    for called in "12", b"12", bytearray(b"12"), 12, [5, "B-5"], endless:
        with refused("invalid_argument", "calls"):
            called_lines(CARD, called)
    assert endless.read == 76
    with refused("invalid_argument", "B-5 is listed twice"):
        called_lines(CARD, [5, 70, 5])


def test_only_awardable_keeps_out_a_pattern_that_is_smaller_than_a_line(monkeypatch):
    posts = Pattern("posts", "corners", [(0, 0), (0, 4)])
    monkeypatch.setattr("classic_bingo._core.patterns._LINES", (posts,))
    registry = PatternRegistry([posts])
    assert called_lines(CARD, [6, 65], registry) == (posts,)
    assert Pack([CARD]).winners([6, 65], patterns=registry) == (1,)
    game = ann_daubs(6, 65, rules=bingo.Rules(patterns=registry))
    assert bingo.declare(game, "Ann").win.patterns == (posts,)

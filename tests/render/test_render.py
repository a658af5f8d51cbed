import html
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from support import CARD, MARKUP, ROWS, Endless, examples, refused

import classic_bingo as bingo
from classic_bingo import strategies
from classic_bingo.packs import Pack
from classic_bingo.render import board_svg, card_svg, card_text, pack_csv, sheet_html

ROW_3 = bingo.SINGLE_LINES["row-3"]


def texts(svg, css_class):
    groups = ElementTree.fromstring(svg).iterfind("{*}g")
    return ["".join(g.itertext()) for g in groups if css_class in g.get("class").split()]


def alternative(svg):
    root = ElementTree.fromstring(svg)
    assert root.get("role") == "img"
    return root.findtext("{*}title")


def test_card_text_marks_daubs_and_brackets_the_line():
    assert card_text(CARD, [0, 6, "B-14", 24, 1], [ROW_3]).splitlines() == [
        "+------+------+------+------+------+",
        "|  B   |  I   |  N   |  G   |  O   |",
        "+------+------+------+------+------+",
        "|  6 X | 28   | 39   | 60   | 65   |",
        "|  3   | 26   | 37   | 53   | 72   |",
        "|[14 X]|[24 X]|[FREE]|[46  ]|[74  ]|",
        "|  4   | 27   | 43   | 58   | 68   |",
        "| 15   | 19   | 31   | 47   | 66   |",
        "+------+------+------+------+------+",
    ]


@examples(30)
@given(strategies.games())
def test_pictures_show_any_game_as_it_stands(game):
    player = game.players[0]
    svg, board = card_svg(player.card, player.daubed), board_svg(game.pool.called)
    assert texts(svg, "bingo-cell") == [str(n or "FREE") for row in player.card.rows for n in row]
    assert set(map(int, texts(svg, "bingo-daubed"))) == player.daubed
    assert list(map(int, texts(board, "bingo-ball"))) == list(range(1, 76))
    assert list(map(int, texts(board, "bingo-called"))) == sorted(game.pool.called)
    assert tuple(map(int, texts(board, "bingo-last"))) == game.pool.called[-1:]


def test_marks_have_shapes_and_words_as_well_as_colours():
    svg = card_svg(CARD, [14, 24], [ROW_3])
    assert texts(svg, "bingo-highlight") == ["14", "24", "FREE", "46", "74"]
    assert (svg.count('"bingo-daub"'), svg.count('"bingo-corners"')) == (2, 5)
    assert "Row 3: 14 daubed, 24 daubed, free, 46, 74." in alternative(svg)
    assert alternative(svg).endswith("Highlighted: row-3.")
    assert alternative(board_svg([20, 5])).endswith("Last ball: B-5. Called: B-5, I-20.")


@pytest.mark.parametrize("kind", [set, frozenset])
def test_a_set_of_calls_has_no_last_ball(kind):
    board = board_svg(kind({5, 70, 33}))
    assert (texts(board, "bingo-called"), texts(board, "bingo-last")) == (["5", "33", "70"], [])
    assert alternative(board) == "Caller's board: 3 of 75 called. Called: B-5, N-33, O-70."


def test_pictures_show_themselves_in_a_notebook():
    for svg in card_svg(CARD), board_svg([]):
        assert svg._repr_svg_() == svg


def test_a_title_stays_text_in_svg():
    svg = card_svg(CARD, title=MARKUP)
    assert texts(svg, "bingo-title") == [MARKUP]
    assert alternative(svg).startswith(MARKUP)


def test_pictures_and_sheets_are_ascii_and_keep_their_title():
    title = "Café – 宾果 🎱"
    svg, sheet = card_svg(CARD, title=title), sheet_html([CARD], title)
    assert svg.isascii() and sheet.isascii() and board_svg([5]).isascii()
    assert texts(svg, "bingo-title") == [title] and alternative(svg).startswith(title)
    assert f"<title>{title}</title>" in html.unescape(sheet)


def test_each_text_is_centred_by_itself():
    for svg in card_svg(CARD, title="Ann"), board_svg([5]):
        every_text = ElementTree.fromstring(svg).iterfind(".//{*}text")
        assert {text.get("text-anchor") for text in every_text} == {"middle"}


def test_a_pack_is_printed_with_its_own_numbers():
    def labels(cards):
        return re.findall(r"<b>Card (\d+)</b>", sheet_html(cards, per_page=2))

    pack = Pack({304: CARD, 301: CARD, 0: CARD})
    assert (labels(pack), labels(pack.values())) == (["0", "301", "304"], ["1", "2", "3"])


def test_a_sheet_grows_by_under_1_kb_a_card_whatever_its_title():
    one, two = (len(sheet_html([CARD] * n, MARKUP * 99, per_page=1).encode()) for n in (1, 2))
    assert 0 < two - one < 1_000


def test_bad_arguments_are_refused():
    for code, draw in [
        ("invalid_card", lambda: card_text(ROWS)),
        ("invalid_card", lambda: sheet_html([ROWS])),
        ("invalid_ball", lambda: card_svg(CARD, [76])),
        ("invalid_ball", lambda: board_svg([0])),
        ("invalid_pattern", lambda: card_text(CARD, (), ["row-1"])),
        ("invalid_argument", lambda: card_text(CARD, "14")),
        ("invalid_argument", lambda: card_text(CARD, Endless(6))),
        ("invalid_argument", lambda: card_svg(CARD, (), ROW_3)),
        ("invalid_argument", lambda: card_svg(CARD, title="\0")),
        ("invalid_argument", lambda: sheet_html([CARD], title="\ud800")),
        ("invalid_argument", lambda: sheet_html([CARD], title=7)),
        ("invalid_argument", lambda: sheet_html([])),
        ("invalid_argument", lambda: sheet_html({CARD})),
        ("invalid_argument", lambda: sheet_html(Pack([]))),
        ("invalid_argument", lambda: sheet_html([CARD], per_page=5)),
        ("invalid_argument", lambda: sheet_html([CARD], per_page=True)),
        ("invalid_argument", lambda: pack_csv([CARD])),
        ("invalid_argument", lambda: board_svg([5, 5])),
    ]:
        with refused(code):
            draw()

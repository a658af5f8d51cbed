"""Pictures and sheets in a real browser, and in the tools that make PNG and PDF files of them."""

import io
import json
import math
import re
from pathlib import Path

import matplotlib
import pygame
import pytest
import resvg_py
import weasyprint
from manual import recipe
from PIL import Image, ImageChops
from support import CARD, MARKUP, ROOT

import classic_bingo as bingo
from classic_bingo.render import card_svg, sheet_html

RECIPES = ROOT / "docs" / "cards.md"
ONLY_DEJAVU = [str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf"))]


@pytest.mark.parametrize("paper", ["Letter", "A4"])
@pytest.mark.parametrize("per_page", [1, 2, 3, 4, 6])
def test_a_sheet_prints_whole_cards_to_a_page(browser, paper, per_page):
    cards, title = bingo.deal_cards(9, seed=7), ("</style>\\é1 – 🎱" + MARKUP) * 9
    with browser.new_page() as page:
        page.set_content(sheet_html(cards, title, per_page=per_page))
        assert (page.title(), page.locator("script").count()) == (title, 0)
        shown = page.locator("figcaption").last.evaluate(
            "c => getComputedStyle(c, ':before').content"
        )
        assert json.loads(shown) == title
        assert page.locator("figure b").all_inner_texts() == [f"Card {n}" for n in range(1, 10)]
        cells = [str(n or "FREE") for card in cards for row in card.rows for n in row]
        assert page.locator("td").all_text_contents() == cells
        assert page.evaluate(
            "[...document.querySelectorAll('figure')].every(f => f.scrollHeight <= f.clientHeight)"
        )
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == math.ceil(9 / per_page)


@pytest.mark.parametrize("title", ["Ann", "W" * 19, "A long, long title " * 9])
def test_in_a_browser_a_title_fits_and_css_themes_the_card(browser, title):
    with browser.new_page() as page:
        page.set_content("<style>.bingo-daub{fill:teal}</style>" + card_svg(CARD, [6], (), title))
        assert page.locator(".bingo-title").bounding_box()["width"] < 360
        fill = page.locator(".bingo-daub").evaluate("daub => getComputedStyle(daub).fill")
        assert fill == "rgb(0, 128, 128)"


def ink_of(text_class, svg):
    """The box in which resvg draws the text of this class, on a server with only DejaVu."""
    hidden = re.sub(rf'(class="{text_class}".*?)<text', r'\1<text opacity="0"', svg)
    drawn = (
        resvg_py.svg_to_bytes(svg_string=s, skip_system_fonts=True, font_files=ONLY_DEJAVU)
        for s in (svg, hidden)
    )
    return ImageChops.difference(
        *(Image.open(io.BytesIO(p)).convert("RGB") for p in drawn)
    ).getbbox()


@pytest.mark.parametrize("title", ["Ann", "W" * 40, "ШОУ " * 12, "A long, long title " * 5])
def test_resvg_draws_the_numbers_and_the_whole_title_with_only_dejavu(title):
    svg = card_svg(CARD, title=title)
    left, _, right, _ = ink_of("bingo-title", svg)
    assert 8 <= left < right <= 352 and "textLength" not in svg
    assert ink_of("bingo-cell", svg)


@pytest.mark.parametrize("per_page", [1, 2, 3, 4, 6])
def test_weasyprint_leaves_a_gap_to_cut_along(per_page):
    html = sheet_html([CARD] * 2 * per_page, "A long, long title " * 9, per_page=per_page)
    first, _ = weasyprint.HTML(string=html).render().pages
    boxes = [b for b in first._page_box.descendants() if type(b).__name__ != "TextBox"]
    tops = sorted({b.position_y for b in boxes if b.element_tag == "figure"})
    tables = [b for b in boxes if type(b).__name__ == "TableBox"]
    bottoms = sorted({table.border_box_y() + table.border_height() for table in tables})
    five_mm = 5 * 96 / 25.4
    assert len(tables) == per_page and bottoms[-1] < first.height
    assert all(top - bottom > five_mm for bottom, top in zip(bottoms, tops[1:], strict=False))


def test_the_manuals_png_recipe():
    png = recipe("def card_png", RECIPES)["card_png"](CARD)
    assert Image.open(io.BytesIO(png)).size == (720, 840)


def test_pygame_draws_the_numbers_only_through_the_manuals_recipe():
    names = recipe("def card_surface", RECIPES)
    names["card_png"] = recipe("def card_png", RECIPES)["card_png"]

    def from_the_svg(card):
        return pygame.image.load(io.BytesIO(card_svg(card).encode()), "card.svg")

    def pictures_of_two_cards(draw):
        return {pygame.image.tobytes(draw(card), "RGB") for card in bingo.deal_cards(2, seed=7)}

    assert len(pictures_of_two_cards(from_the_svg)) == 1
    assert len(pictures_of_two_cards(names["card_surface"])) == 2


@pytest.mark.parametrize(("options", "height"), [({}, 792), ({"paper": "A4"}, 842)], ids=str)
def test_the_manuals_pdf_recipe(browser, tmp_path, monkeypatch, options, height):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", "/no such folder")  # A snap cannot see the usual one.
    write_pdf, pdf = recipe("def write_pdf", RECIPES)["write_pdf"], Path("my cards.pdf")
    write_pdf(sheet_html([CARD] * 9), pdf, **options)
    heights = re.findall(rb"/MediaBox \[0 0 \S+ ([\d.]+)\]", pdf.read_bytes())
    assert [round(float(points)) for points in heights] == [height] * 3
    assert list(Path().iterdir()) == [pdf]

"""Pictures and sheets in a real browser."""

import json
import math
import re

import pytest
from support import CARD, MARKUP

import classic_bingo as bingo
from classic_bingo.render import card_svg, sheet_html


@pytest.mark.parametrize("paper", ["Letter", "A4"])
@pytest.mark.parametrize("per_page", [1, 2, 3, 4, 6])
def test_a_sheet_prints_whole_cards_to_a_page(browser, paper, per_page):
    cards, title = bingo.deal_cards(9, seed=7), ("</style>\\" + MARKUP) * 9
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

"""Pictures and sheets in a real browser."""

import re

import pytest
from support import CARD, MARKUP

import classic_bingo as bingo
from classic_bingo.render import card_svg, sheet_html


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_a_sheet_prints_four_whole_cards_to_a_page(browser, paper):
    cards, title = bingo.deal_cards(9, seed=7), MARKUP * 9
    with browser.new_page() as page:
        page.set_content(sheet_html(cards, title))
        assert (page.title(), page.locator("script").count()) == (title, 0)
        assert page.locator("figure b").all_inner_texts() == [f"Card {n}" for n in range(1, 10)]
        corners = page.locator(".bingo-cell:nth-of-type(6)").all_text_contents()
        assert corners == [str(card[0, 0]) for card in cards]
        assert page.evaluate(
            "[...document.querySelectorAll('figure')].every(f => f.scrollHeight <= f.clientHeight)"
        )
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3


@pytest.mark.parametrize("title", ["Ann", "W" * 19, "A long, long title " * 9])
def test_in_a_browser_a_title_fits_and_css_themes_the_card(browser, title):
    with browser.new_page() as page:
        page.set_content("<style>.bingo-daub{fill:teal}</style>" + card_svg(CARD, [6], (), title))
        assert page.locator(".bingo-title").bounding_box()["width"] < 360
        fill = page.locator(".bingo-daub").evaluate("daub => getComputedStyle(daub).fill")
        assert fill == "rgb(0, 128, 128)"

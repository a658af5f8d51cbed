"""Where taps and the focus land, and what fits, in Chromium."""

import pytest
from harness import serving
from pages import FITS_ACROSS, PHONE, button, cells, centre, daub, expect, seat, win
from support import BOB_ROWS, ROWS

import classic_bingo as bingo

SIZES = pytest.mark.parametrize("size", [(360, 560), (740, 360), (1280, 585)], ids=str)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """No test here restarts it, so each opens a table of its own on one server."""
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def overlap(a, b):
    return all(
        a[start] < b[start] + b[extent] and b[start] < a[start] + a[extent]
        for start, extent in [("x", "width"), ("y", "height")]
    )


@SIZES
def test_a_new_deal_shows_the_ball_the_card_and_the_shout_together(visit, size):
    ann, bob = visit("Ann"), visit("Bob")
    resize(bob, size)
    bob.evaluate("scrollTo(0, 999)")
    button(ann, "Start game").click()
    for part in "#ball", "#card", "#bingo":
        expect(bob.locator(part)).to_be_in_viewport(ratio=1)
    assert bob.evaluate("document.documentElement.scrollWidth") == size[0]
    assert button(bob, "B-9").bounding_box()["width"] >= 44


@SIZES
def test_next_game_takes_no_controls_place_and_the_result_stays_in_sight(pair, call_many, size):
    ann, bob = pair
    resize(ann, size)
    controls = [ann.locator(part).bounding_box() for part in ("#card", "#bingo", "#call")]
    win(bob, BOB_ROWS, call_many, caller=ann)
    for part in "#next", "#winner", "#score":
        expect(ann.locator(part)).to_be_in_viewport(ratio=1)
    assert not any(overlap(ann.locator("#next").bounding_box(), box) for box in controls)
    assert (
        ann.locator("#score").inner_text() == "Score: \u2068Bob\u2069\xa01 · \u2068Ann\u2069\xa00"
    )
    button(bob, "Next game").click()
    expect(ann.locator("#last-result")).to_have_text("Bob won game 1")
    expect(ann.locator("#last-result")).to_be_in_viewport(ratio=1)


def test_a_double_tap_on_join_starts_nothing(visit, client):
    ann, page = client("Ann"), visit(size=PHONE)
    page.get_by_label("Your name").fill("Bob")
    finger = centre(button(page, "Join"))
    start = button(page, "Start game").bounding_box()
    page.mouse.click(*finger)
    expect(button(page, "Start game")).to_be_enabled()
    page.mouse.click(*finger)
    page.keyboard.press("Enter")
    assert button(page, "Start game").bounding_box() == start
    assert ann.ask(move="call") == "no_game"


def test_a_final_button_ignores_a_tap_as_it_appears(visit, client):
    page, bob = visit("Ann"), client("Bob")
    expect(button(page, "Start game")).to_be_enabled()
    page.evaluate("setTimeout = () => {}")  # So that the moment lasts.
    bob.ask(table="deal", after=0)
    expect(button(page, "Call")).to_be_visible()
    page.mouse.click(*centre(button(page, "Call")))
    button(page, "G-53").click()
    expect(page.get_by_role("alert")).to_have_text("G-53 has not been called.")


def test_a_double_tap_on_bingo_shows_the_winner_no_refusal(pair, call_many):
    ann, _ = pair
    call_many(ann, 75)
    daub(ann, *ROWS[0])
    ann.evaluate("bingo.focus(); bingo.click(); bingo.click()")
    expect(ann.locator("#winner")).to_be_focused()
    expect(button(ann, "Next game")).to_be_enabled()
    assert ann.locator("#notice").inner_text() == ""


@pytest.mark.parametrize(
    "keys",
    ["Shift+Tab Enter", "Tab Enter", "Space", "Tab Space", "ArrowDown End"],
)
def test_keys_meant_for_the_game_neither_deal_nor_scroll_after_a_win(pair, call_many, client, keys):
    ann, bob = pair
    resize(ann, (360, 560))
    button(ann, "B-6").focus()
    win(bob, BOB_ROWS, call_many, caller=ann)
    expect(ann.locator("#winner")).to_be_focused()
    expect(button(ann, "Next game")).to_be_enabled()
    for key in keys.split():
        ann.keyboard.press(key)
    ann.wait_for_timeout(300)
    assert (client().screen["view"]["game"], ann.evaluate("scrollY")) == (1, 0)


@pytest.mark.parametrize(
    ("control", "keys"),
    [("Call", "Tab Enter Tab Enter"), ("B-6", "Shift+Tab Enter Tab Enter Tab Enter")],
    ids=["daub and shout", "call, daub and shout"],
)
def test_no_way_between_call_card_and_shout_reaches_next_game(pair, call_many, control, keys):
    ann, bob = pair
    call_many(ann, 74)  # With a ball left, Call is still there.
    daub(bob, *BOB_ROWS[0])
    button(ann, control).focus()
    button(bob, "BINGO!").click()
    expect(ann.locator("#result")).to_be_visible()
    for key in keys.split():
        ann.keyboard.press(key)
        assert ann.evaluate("document.activeElement.id") != "next"
    expect(ann.locator("#result :focus")).to_have_count(1)


def test_next_game_answers_the_first_deliberate_press(pair, call_many):
    ann, bob = pair
    ann.evaluate("setTimeout = () => {}")  # No time passes.
    win(bob, BOB_ROWS, call_many, caller=ann)
    expect(ann.locator("#winner")).to_be_focused()
    for key in "Tab", "Tab", "Enter":
        ann.keyboard.press(key)
    expect(ann.locator("#whoami")).to_contain_text("Game 2")


def test_next_game_says_why_it_cannot_deal(pair, call_many):
    ann, bob = pair
    win(ann, ROWS, call_many)
    seat(bob, "Leave")
    expect(ann.locator("#players li")).to_have_count(1)
    button(ann, "Next game").click()
    expect(ann.get_by_role("alert")).to_contain_text("needs another player")


def on_screen(page, *parts):
    return [page.locator(part).bounding_box() for part in parts]


@SIZES
@pytest.mark.parametrize("scrolled", [30, 45, 110, 300])
def test_next_game_is_never_where_the_card_or_the_shout_just_was(pair, call_many, size, scrolled):
    ann, bob = pair
    resize(ann, size)
    call_many(ann, 75)
    daub(bob, *BOB_ROWS[0])
    ann.evaluate(f"scrollTo(0, {scrolled})")
    controls = on_screen(ann, "#card", "#bingo")
    button(bob, "BINGO!").click()
    for part in "#next", "#winner", "#winning-card":
        expect(ann.locator(part)).to_be_in_viewport(ratio=0.99)
    [next_game, header] = on_screen(ann, "#next", "header")
    assert not any(overlap(next_game, box) for box in [*controls, header])


@SIZES
def test_the_last_game_is_in_sight_until_the_first_ball_and_then_one_tap_away(
    pair, call_many, size
):
    def expect_the_last_game():
        expect(ann.locator("#last-winner")).to_have_text("Bob won game 1")
        expect(ann.locator("#last-card .cell")).to_have_text(cells(BOB_ROWS))
        expect(ann.locator("#last-card .lit")).to_have_text(cells(BOB_ROWS[:1]))
        for part in "#last-winner", "#last-card", "#last-lines", "#ball", "#card", "#bingo":
            expect(ann.locator(part)).to_be_in_viewport(ratio=0.99)

    ann, bob = pair
    resize(ann, size)
    win(bob, BOB_ROWS, call_many, caller=ann)
    ann.evaluate("scrollTo(0, 110)")
    button(bob, "Next game").click()
    expect_the_last_game()
    ann.reload()
    expect_the_last_game()
    button(bob, "Call").click()
    expect(ann.locator("#last-game")).to_be_hidden()
    ann.reload()
    ann.evaluate("scrollTo(0, 300)")
    button(ann, "Bob won game 1").click()
    expect_the_last_game()


def test_next_game_keeps_clear_of_the_card_with_the_last_game_open(pair, call_many):
    ann, bob = pair
    resize(ann, (390, 720))
    win(ann, ROWS, call_many)
    button(bob, "Next game").click()
    expect(bob.locator("#whoami")).to_contain_text("Game 2")
    call_many(bob, 75)
    daub(bob, *bingo.deal_card(2, seed=7, game=2).rows[0])
    expect(ann.locator("#count")).to_have_text("The cage is empty")
    button(ann, "Ann won game 1").click()
    ann.evaluate("scrollTo(0, 60)")
    controls = on_screen(ann, "#card", "#bingo")
    button(bob, "BINGO!").click()
    expect(ann.locator("#next")).to_be_in_viewport(ratio=0.99)
    assert not any(overlap(ann.locator("#next").bounding_box(), box) for box in controls)


# Whether each line of an element's text is inside its panel, with nothing lying over it.
IS_LEGIBLE = """element => {
    element.scrollIntoView({ block: "center" });
    const text = document.createRange();
    text.selectNodeContents(element);
    const panel = element.closest(".panel").getBoundingClientRect();
    return [...text.getClientRects()].every(({ left, right, top, bottom }) =>
        top >= panel.top && bottom <= panel.bottom && right <= panel.right
        && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2)));
}"""


@pytest.mark.parametrize("size", [(390, 720), (667, 331)], ids=str)
def test_a_long_name_and_every_line_are_whole_in_the_result_and_after_it(visit, call_many, size):
    page, _ = visit("W" * 64), visit("Bob")
    button(page, "Start game").click()
    expect(page.locator("#card")).to_be_visible()
    call_many(page, 75)
    daub(page, *(ball for row in ROWS for ball in row if ball))
    resize(page, size)
    button(page, "BINGO!").click()
    expect(page.locator("#winning-card .lit")).to_have_count(25)
    is_legible = [page.locator(part).evaluate(IS_LEGIBLE) for part in ("#winner", "#winning-lines")]
    button(page, "Next game").click()
    expect(page.locator("#last-game")).to_be_visible()
    for part in "#ball", "#card", "#bingo":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not overlap(*on_screen(page, "#last-game", "#bingo"))
    is_legible += [page.locator(x).evaluate(IS_LEGIBLE) for x in ("#last-winner", "#last-lines")]
    assert is_legible == [True] * 4


@pytest.mark.parametrize("scrolled", [0, 45, 300])
def test_the_score_of_eight_long_names_is_whole_and_its_leader_is_in_sight(visit, client, scrolled):
    leader = client("Grandma Margaret")
    for n in range(6):
        client(f"Grandpa Leopold {n}")
    page = visit("Great-aunt Beatrice", PHONE)
    assert leader.ask(table="deal", after=0) == "ok"
    assert [leader.ask(move="call") for _ in range(75)] == ["ok"] * 75
    expect(page.locator("#count")).to_have_text("The cage is empty")
    page.evaluate(f"scrollTo(0, {scrolled})")
    for ball in ROWS[0]:
        leader.ask(move="daub", ball=ball)
    assert leader.ask(move="declare") == "ok"
    expect(score := page.locator("#score")).to_contain_text("Score: \u2068Grandma Margaret")
    [box, header] = on_screen(page, "#score", "header")
    assert header["height"] <= box["y"] <= PHONE["height"] - 50  # Room for two lines.
    assert score.evaluate(IS_LEGIBLE)


@pytest.mark.parametrize("size", [(667, 331), (568, 320)], ids=str)
def test_on_a_low_screen_the_last_game_and_the_shout_both_fit(pair, call_many, size):
    ann, _ = pair
    resize(ann, size)
    win(ann, ROWS, call_many)
    button(ann, "Next game").click()
    for part in "#last-game", "#bingo":
        expect(ann.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not overlap(*on_screen(ann, "#last-game", "#bingo"))


def test_a_win_clears_a_refusal_and_a_late_daub_brings_none(pair, call_many):
    ann, bob = pair
    bob.evaluate("setTimeout = () => {}")  # So that no notice goes by itself.
    button(bob, "BINGO!").click()
    expect(bob.get_by_role("alert")).to_have_text("Bob has no completed line.")
    win(ann, ROWS, call_many)
    expect(bob.locator("#winner")).to_be_visible()
    bob.evaluate("document.querySelector('#card .cell').click()")
    expect(bob.locator(".pending")).to_have_count(0)
    assert bob.locator("#notice").inner_text() == ""


def test_on_a_small_phone_a_notice_covers_nothing_and_a_watcher_sees_all(pair, visit, call_many):
    watcher = visit(size={"width": 360, "height": 560})
    watcher.evaluate("setTimeout = () => {}")

    def assert_in_sight_under_a_notice(*parts):
        watcher.evaluate("location.hash = 'seat=' + 'a'.repeat(48)")
        expect(watcher.get_by_role("alert")).to_contain_text("only a seat's newest link works")
        [notice] = on_screen(watcher, "#notice")
        for part in parts:
            expect(watcher.locator(part)).to_be_in_viewport(ratio=1)
            assert not overlap(notice, watcher.locator(part).bounding_box())

    assert_in_sight_under_a_notice("#join button", "#ball")
    win(pair[0], ROWS, call_many)
    expect(watcher.locator("#winner")).to_be_visible()
    assert_in_sight_under_a_notice("#join button", "#winner", "#winning-card")


@pytest.mark.parametrize("name", ["Bartholomew", "Wolfeschlegelsteinhausen", "W" * 64])
def test_the_result_shows_the_winners_whole_name(visit, call_many, name):
    page, _ = visit(name), visit("Bob")
    resize(page, (360, 560))
    button(page, "Start game").click()
    expect(page.locator("#card")).to_be_visible()
    card = page.locator("#card").bounding_box()
    win(page, ROWS, call_many)
    is_whole = """name => {
        const text = document.createRange(), panel = result.getBoundingClientRect();
        text.selectNodeContents(name);
        const { right, top, bottom } = text.getBoundingClientRect();
        const room = name.getBoundingClientRect().right;
        const fitsAcross = right <= Math.min(room + 1, panel.right);
        return fitsAcross && top >= panel.top && bottom <= panel.bottom;
    }"""
    assert page.locator("#winner bdi").evaluate(is_whole)
    assert not overlap(page.locator("#next").bounding_box(), card)


def test_after_leave_a_phone_shows_join_and_how_to_get_the_wins_back(pair, call_many):
    ann, _ = pair
    resize(ann, (360, 560))
    win(ann, ROWS, call_many)
    seat(ann, "Leave")
    expect(ann.locator("#seat")).to_contain_text("your wins stay with this browser")
    expect(button(ann, "Join")).to_be_in_viewport(ratio=1)
    expect(ann.locator("#standing")).to_contain_text("The name \u2068Ann\u2069 brings back 1 win")
    expect(ann.locator("#standing")).to_be_in_viewport(ratio=1)


def test_a_name_that_is_taken_promises_no_wins(pair, client, call_many):
    ann, _ = pair
    win(ann, ROWS, call_many)
    seat(ann, "Leave")
    expect(ann.locator("#standing")).to_contain_text("brings back 1 win")
    client("ANN")
    expect(ann.locator("#standing")).to_have_text("Join to play in the next game.")


def test_a_player_who_has_scrolled_down_is_shown_the_result(pair, call_many):
    ann, bob = pair
    bob.evaluate("scrollTo(0, 999)")
    win(ann, ROWS, call_many)
    expect(bob.locator("#winner")).to_be_in_viewport(ratio=1)


def test_a_long_name_gives_way_to_the_news(visit, call_many):
    page, _ = visit("Wolfeschlegelste"), visit("Bob")
    resize(page, (360, 560))
    button(page, "Start game").click()
    expect(page.locator("#pace").get_by_text("calls")).to_be_in_viewport(ratio=0.99)
    win(page, ROWS, call_many)
    expect(page.locator("#winner").get_by_text("wins!")).to_be_in_viewport(ratio=0.99)
    button(page, "Next game").click()
    expect(page.locator("#last-result").get_by_text("won game 1")).to_be_in_viewport(ratio=0.99)


def test_the_callers_own_phone_shows_the_whole_pace(visit):
    page, _ = visit("Grandma Margaret", PHONE), visit("Bob")
    button(page, "Start game").click()
    page.get_by_label("Timed calling").select_option("10")
    expect(page.locator("#pace")).to_have_text("You call every 10 s")
    assert page.locator("#pace").evaluate(FITS_ACROSS)


def test_a_win_and_a_deal_leave_the_focus_with_somebody_typing(pair, visit, call_many):
    page = visit(size=PHONE)
    page.get_by_label("Your name").fill("C")
    win(pair[0], ROWS, call_many)
    expect(page.locator("#winner")).to_be_visible()
    page.keyboard.type("y")
    button(pair[0], "Next game").click()
    expect(page.locator("#whoami")).to_have_text("Game 2")
    page.keyboard.type("d\n")
    expect(page.locator("#whoami")).to_have_text("Game 2 · Cyd")


def test_the_card_is_a_grid_that_tells_its_lit_cells_and_keeps_its_borders(pair, call_many):
    ann, _ = pair
    call_many(ann, 75)
    daub(ann, *ROWS[0])
    grid = ann.get_by_role("grid", name="Your card")
    expect(grid.get_by_role("columnheader")).to_have_text(list("BINGO"))
    expect(grid.get_by_role("row").nth(3).get_by_role("gridcell")).to_have_count(5)
    expect(grid.get_by_role("button", name="in a line")).to_have_text(list(map(str, ROWS[0])))
    expect(grid.locator("[tabindex='0']")).to_have_count(1)
    ann.emulate_media(forced_colors="active")
    expect(button(ann, "B-3")).to_have_css("border-top-width", "1px")
    expect(button(ann, "B-6")).to_have_css("border-top-width", "3px")


def test_the_page_needs_nothing_that_older_iphones_lack(visit, call_many):
    def age(page):
        page.add_init_script("""
            for (const name of ["toSorted", "toReversed", "findLast"]) delete Array.prototype[name];
            delete Element.prototype.checkVisibility;
        """)

    page, _ = visit("Ann", PHONE, before=age), visit("Bob")
    button(page, "Start game").click()
    expect(page.locator("#card")).to_be_visible()
    win(page, ROWS, call_many)


def test_a_link_that_only_this_computer_can_open_says_so(visit):
    expect(visit().locator("#local")).to_contain_text("--host 0.0.0.0", use_inner_text=True)


@pytest.mark.parametrize("path", ["/t/wrong", "/elsewhere"])
def test_a_wrong_link_offers_a_new_table(visit, server, path):
    page = visit(url=server.url + path)
    expect(page.locator("main")).to_contain_text("Ask your friend to send it again")
    button(page, "Open a new table").click()
    expect(page.get_by_label("Your name")).to_be_visible()

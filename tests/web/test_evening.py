"""People who wander off, and connections that fail, in Chromium."""

import time
from urllib.parse import urlsplit

import pytest
from harness import serving
from pages import (
    FITS_ACROSS,
    PHONE,
    button,
    cells,
    daub,
    expect,
    join,
    leave_mid_game,
    private_link,
    seat,
    win,
)
from support import BOB_ROWS, ROWS

import classic_bingo as bingo


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path, "rooms.GRACE_SECONDS = 1") as server:
        yield server


def test_the_others_go_on_without_an_absent_caller_who_keeps_her_card(pair, link):
    ann, bob = pair
    expect(button(bob, "Take over")).to_be_hidden()
    ann.goto("about:blank")
    expect(bob.locator("#players li").first).to_contain_text("away")
    expect(bob.locator("#cage")).to_contain_text("The caller is away")
    bob.locator("#cage").get_by_role("button", name="Take over").click()
    button(bob, "Call").click()
    ann.goto(link)
    daub(ann, 53)
    expect(button(ann, "Call")).to_be_hidden()
    expect(bob.locator("#players .away")).to_have_count(0)
    expect(bob.locator("#log li").first).to_have_text("Ann daubs a number")


def test_latecomers_end_a_game_that_everybody_left_and_free_the_seats(pair, visit):
    cy, _ = visit("Cy", PHONE), visit("Di")
    expect(button(cy, "End game")).to_be_hidden()
    for page in pair:
        page.close()
    button(cy, "End game").click()
    expect(cy.locator("#winner")).to_have_text("No winner")
    for name in "Ann", "Bob":
        button(cy, f"Free {name}'s seat").click()
    expect(cy.locator("#players bdi")).to_have_text(["Cy", "Di"])
    button(cy, "Next game").click()
    expect(cy.locator("#card .cell")).to_have_count(25)


def test_a_player_leaves_mid_game_and_finds_her_score_on_returning(pair, call_many):
    ann, bob = pair
    win(ann, ROWS, call_many)
    button(bob, "Next game").click()
    expect(ann.locator("#whoami")).to_contain_text("Game 2")
    leave_mid_game(ann)
    expect(bob.locator("#log")).to_have_text("Ann leaves the game")
    expect(ann.get_by_label("Your name")).to_have_value("")
    ann.reload()
    expect(ann.locator("#standing")).to_contain_text("brings back 1 win")
    expect(ann.get_by_label("Your name")).to_have_value("")
    join(ann, "Ann")
    expect(bob.locator(".wins")).to_have_text(["0 wins", "1 win"])
    expect(ann.locator("#card")).to_be_hidden()


def test_leave_asks_before_it_costs_a_card_and_no_keeps_the_card(pair, call_many):
    ann, bob = pair
    asked = []
    bob.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    seat(bob, "Leave")
    assert len(asked) == 1 and "lose your card" in asked[0]
    win(bob, BOB_ROWS, call_many, caller=ann)
    seat(bob, "Leave")
    expect(ann.locator("#players bdi")).to_have_text(["Ann"])
    assert len(asked) == 1


def test_a_private_link_moves_a_seat_once_and_is_never_shared(pair, visit, link):
    ann, _ = pair
    private = private_link(ann)
    phone = visit(size=PHONE, url=private)
    expect(phone.locator("#card .cell")).to_have_text(cells(ROWS))
    expect(ann.locator("#card")).to_be_hidden()
    for page in ann, phone:
        assert page.url == page.get_by_label("Link to this table").input_value() == link
    expect(visit(url=private).get_by_role("alert")).to_contain_text("used up")
    phone.reload()
    button(phone, "Call").click()


def test_somebody_whose_phone_has_died_is_told_how_to_get_a_seat_and_at_what_cost(
    pair, visit, call_many
):
    ann, bob = pair
    win(bob, BOB_ROWS, call_many, caller=ann)
    button(ann, "Next game").click()
    expect(bob.locator("#whoami")).to_contain_text("Game 2")
    bob.close()
    phone = visit(size=PHONE)
    phone.get_by_label("Your name").fill("bob")
    button(phone, "Join").click()
    advice = phone.locator("#seat-advice")
    for words in "“Your seat”", "“Free seat”", "lose your card", "stay with the other browser":
        expect(advice).to_contain_text(words)
    expect(phone.locator("#notice")).to_be_empty()
    expect(advice).to_be_in_viewport(ratio=1)
    button(phone, "Free Bob's seat").click()
    expect(advice).to_be_hidden()
    join(phone, "Bob")
    expect(phone.locator(".wins")).to_have_text(["0 wins", "0 wins"])
    expect(phone.locator("#card")).to_be_hidden()


def test_advice_on_a_taken_name_goes_when_another_is_picked(pair, visit):
    page = visit()
    page.get_by_label("Your name").fill("Bob")
    button(page, "Join").click()
    expect(page.locator("#seat-advice")).to_be_visible()
    join(page, "Bobby")
    expect(page.locator("#standing")).to_be_visible()
    expect(page.locator("#seat-advice")).to_be_hidden()


def test_wins_stay_with_a_person_when_a_phone_is_handed_on(pair, call_many):
    phone, bob = pair
    win(phone, ROWS, call_many)
    for name, score in ("Cy", "0 wins"), ("ann", "1 win"):
        seat(phone, "Leave")
        join(phone, name)
        expect(bob.locator("#players bdi")).to_have_text(["Bob", name])
        expect(bob.locator(".wins")).to_have_text(["0 wins", score])


def test_everybody_who_left_from_a_shared_phone_is_told_of_their_wins(pair, call_many):
    phone, bob = pair
    win(phone, ROWS, call_many)
    seat(phone, "Leave")
    join(phone, "Cy")
    button(bob, "Next game").click()
    expect(phone.locator("#whoami")).to_have_text("Game 2 · Cy")
    win(phone, bingo.deal_card(2, seed=7, game=2).rows, call_many, caller=bob)
    seat(phone, "Leave")
    join(phone, "Di")
    seat(phone, "Leave")
    expect(phone.locator("#standing")).to_have_text(
        "Join to play in the next game. The name \u2068Ann\u2069 brings back 1 win,"
        " and the name \u2068Cy\u2069 brings back 1 win, in this browser."
    )


def test_a_browser_whose_seat_was_moved_says_so_until_somebody_joins_in_it(pair, visit, server):
    ann, _ = pair
    visit(url=private_link(ann))
    expect(ann.locator("#standing")).to_contain_text("Your seat was moved to another browser.")
    expect(ann.locator("#standing")).to_be_in_viewport(ratio=1)
    server.start()
    ann.reload()
    expect(ann.locator("#standing")).to_contain_text("Your seat was moved to another browser.")
    join(ann, "Cy")
    seat(ann, "Leave")
    expect(ann.locator("#standing")).to_have_text("Join to play in the next game.")


def test_two_people_who_left_from_one_browser_keep_their_wins_apart(pair, call_many):
    ann, bob = pair
    win(ann, ROWS, call_many)
    button(bob, "Next game").click()
    expect(bob.locator("#whoami")).to_contain_text("Game 2")
    win(bob, bingo.deal_card(2, seed=7, game=2).rows, call_many)
    seat(ann, "Leave")
    ann.goto(private_link(bob))
    expect(ann.locator("#whoami")).to_contain_text("Bob")
    expect(bob.locator(".wins")).to_have_text(["1 win"])
    seat(ann, "Leave")
    join(ann, "Bob")
    expect(bob.locator(".wins")).to_have_text(["1 win"])


def test_a_seat_moved_back_to_the_browser_with_its_old_wins_gets_them(pair, visit, call_many):
    ann, bob = pair
    win(ann, ROWS, call_many)
    seat(ann, "Leave")
    expect(bob.locator(".wins")).to_have_count(1)
    ann.goto(private_link(visit("Ann")))
    expect(bob.locator(".wins")).to_have_text(["0 wins", "1 win"])


def test_a_private_link_can_be_copied_and_says_why_it_fails(pair, visit):
    ann, _ = pair
    ann.context.grant_permissions(["clipboard-read", "clipboard-write"])
    replaced, newest = private_link(ann), private_link(ann)
    button(ann, "Copy private link").click()
    expect(ann.get_by_role("alert")).to_have_text("Link copied.")
    assert ann.evaluate("navigator.clipboard.readText()") == newest
    for url, why in (replaced, "out of date"), (newest[:-9], "cut short"):
        expect(visit(url=url).get_by_role("alert")).to_contain_text(why)
    leave_mid_game(ann)
    expect(ann.get_by_label("Your name")).to_be_visible()
    expect(visit(url=newest).get_by_role("alert")).to_contain_text("seat has been given up")


def test_a_stand_in_who_frees_the_callers_seat_does_not_call_the_next_game(visit, link, call_many):
    ann, bob, cy = visit("Ann"), visit("Bob"), visit("Cy")
    button(ann, "Start game").click()
    expect(cy.locator("#card")).to_be_visible()
    ann.goto("about:blank")
    for control in "Take over", "Free Ann's seat":
        button(cy, control).click()
    win(bob, BOB_ROWS, call_many, caller=cy)
    button(cy, "Next game").click()
    expect(cy.locator("#pace")).to_have_text("Bob calls")
    ann.goto(link)
    expect(ann.locator("#standing")).to_contain_text("Your seat was freed while you were away.")
    expect(ann.get_by_label("Your name")).to_have_value("Ann")


def test_next_game_during_a_restart_gives_the_calls_to_somebody_connected(pair, server, call_many):
    ann, bob = pair
    win(ann, ROWS, call_many)
    bob.goto("about:blank")  # He is slower to reconnect than she is.
    server.kill()
    expect(ann.get_by_role("status")).to_contain_text("Reconnecting")
    button(ann, "Next game").click()
    server.start()
    expect(ann.locator("#whoami")).to_contain_text("Game 2")
    expect(ann.locator("#players li").first).to_contain_text("caller")


@pytest.mark.parametrize("tap", ["Next game", "Leave"])
def test_a_tap_made_while_the_server_is_down_skips_no_turn(visit, server, link, call_many, tap):
    ann, bob, cy = visit("Ann"), visit("Bob"), visit("Cy")
    button(ann, "Start game").click()
    expect(ann.locator("#card")).to_be_visible()
    if tap == "Next game":
        win(ann, ROWS, call_many)
    else:
        call_many(ann, 1)
        ann.get_by_text("Your seat", exact=True).click()
        ann.once("dialog", lambda question: question.accept())
    server.kill()
    for page in bob, cy:
        page.goto("about:blank")  # They are slower to reconnect than she is.
    button(ann, tap).click()
    server.start()
    expect(ann.locator("#whoami")).to_have_text("Game 1" if tap == "Leave" else "Game 2 · Ann")
    for page, name in (cy, "Cy"), (bob, "Bob"):
        page.goto(link)
        expect(ann.locator("#pace")).to_have_text(f"{name} calls")
    expect(button(cy, "Call")).to_be_hidden()
    button(bob, "Call").click()
    expect(cy.locator("#log .call")).to_have_count(2 if tap == "Leave" else 1)


def test_a_stand_in_who_has_gone_does_not_get_the_calls_back(visit, link):
    bob, cat, ann, di = (visit(name) for name in ("Bob", "Cat", "Ann", "Di"))
    bob.goto("about:blank")
    expect(ann.locator("#players .away")).to_have_count(1)
    button(ann, "Start game").click()
    expect(ann.locator("#pace")).to_have_text("Cat calls")
    bob.goto(link)
    expect(ann.locator("#pace")).to_have_text("Bob calls")
    for page in cat, bob:
        page.close()
    expect(ann.locator("#pace")).to_have_text("Ann calls")
    expect(ann.locator("#news")).to_have_text("You are the caller now.")
    button(di, "Free Bob's seat").click()
    expect(ann.locator("#players li")).to_have_count(3)
    button(ann, "Call").click()
    expect(di.locator("#ball")).to_have_text("G-53")


def test_every_page_is_told_who_took_over_and_so_is_the_slower_of_two(visit, relay, link, server):
    ann, bob = visit("Ann"), visit("Bob")
    cy = visit("Cy", PHONE, link.replace(str(server.port), str(relay.port)))
    watcher = visit()
    button(ann, "Start game").click()
    button(ann, "Call").click()
    ann.close()
    expect(button(cy, "Take over")).to_be_enabled()
    relay.stall()
    for page in cy, bob:
        button(page, "Take over").click()
    expect(bob.locator("[aria-live]")).to_contain_text("You are the caller now.")
    relay.recover()
    relay.drop()
    expect(cy.get_by_role("alert")).to_have_text("Bob has the calls now.")
    for page in watcher, cy:
        expect(page.locator("[aria-live]")).to_contain_text("\u2068Bob\u2069 is the caller now.")
    expect(watcher.locator("#news")).to_have_text("\u2068Bob\u2069 is the caller now.")
    expect(watcher.locator("#news")).to_be_in_viewport(ratio=1)


def test_next_game_is_offered_only_to_those_who_can_use_it(pair, visit, client, call_many):
    ann, _ = pair
    win(ann, ROWS, call_many)
    late = visit()
    expect(late.locator("#winner")).to_have_text("Ann wins!")
    expect(button(late, "Next game")).to_be_hidden()
    first, *_ = [client(f"P{n}") for n in range(6)]
    join(late, "Ninth")
    expect(button(late, "Next game")).to_be_hidden()
    first.ask(table="leave")
    expect(button(late, "Next game")).to_be_visible()


def test_a_shout_with_a_line_that_is_called_is_told_to_daub_first(pair, call_many):
    ann, bob = pair
    call_many(ann, 75)
    button(bob, "BINGO!").click()
    expect(bob.get_by_role("alert")).to_contain_text("Daub it first")


def test_a_caller_who_leaves_an_empty_table_hands_on_to_whoever_comes_back(visit, link):
    ann, bob, cy = visit("Ann"), visit("Bob"), visit("Cy")
    button(ann, "Start game").click()
    button(ann, "Call").click()
    bob.close()
    cy.goto("about:blank")
    expect(ann.locator("#players .away")).to_have_count(2)
    leave_mid_game(ann)
    expect(ann.locator("#players li")).to_have_count(2)
    cy.goto(link)
    button(cy, "Call").click()
    expect(ann.locator("#ball")).to_have_text("B-14")


def test_nobody_is_announced_as_the_caller_while_no_player_is_connected(visit, link):
    ann, bob, cy, watcher = visit("Ann"), visit("Bob"), visit("Cy"), visit(size=PHONE)
    ann.close()
    expect(bob.locator("#players .away")).to_have_count(1)
    button(bob, "Start game").click()
    expect(watcher.locator("#pace")).to_have_text("Bob calls")
    bob.close()
    expect(watcher.locator("#pace")).to_have_text("Cy calls")
    cy.goto("about:blank")
    expect(button(watcher, "End game")).to_be_visible()
    expect(watcher.locator("#pace")).to_have_text("All players are away")
    assert watcher.locator("#pace").evaluate(FITS_ACROSS)
    expect(watcher.locator("[aria-live]")).to_have_text("Game 1 has started. All players are away.")
    expect(watcher.locator("#players .tag")).to_have_text(["away"] * 3)
    assert "Bob" not in watcher.locator("#news").inner_text()
    cy.goto(link)
    expect(watcher.locator("#pace")).to_have_text("Cy calls")


def test_a_caller_who_is_still_away_is_not_announced_when_a_player_comes_back(pair, visit, link):
    ann, bob = pair
    watcher = visit()
    button(ann, "Call").click()
    daub(ann, 53)
    ann.close()
    bob.goto("about:blank")
    expect(watcher.locator("#pace")).to_have_text("All players are away")
    bob.goto(link)
    expect(watcher.locator("#pace")).to_have_text("The caller is away")
    assert watcher.locator("#news").inner_text() == ""


@pytest.mark.parametrize("how", ["a kill", "a clean stop", "everybody closes the page"])
def test_somebody_who_left_long_ago_gets_no_second_grace(visit, server, link, call_many, how):
    ann, bob, cy = visit("Ann"), visit("Bob"), visit("Cy")
    button(ann, "Start game").click()
    win(ann, ROWS, call_many)
    bob.close()
    expect(button(ann, "Free Bob's seat")).to_be_visible()
    if how == "everybody closes the page":
        for page in ann, cy:
            page.goto("about:blank")
        time.sleep(0.3)
        ann.goto(link)
        expect(ann.locator("#players li")).to_have_count(3)
        assert button(ann, "Free Bob's seat").is_visible()
        return
    if how == "a clean stop":
        server.process.terminate()
        server.process.wait()
    server.kill()
    cy.close()  # He was here at the restart, and is slow to come back.
    an_hour_later = "import time; time.time = lambda now=time.time: now() + 3_600"
    server.start(f"rooms.GRACE_SECONDS = 600; {an_hour_later}")
    ann.reload()
    expect(button(ann, "Free Bob's seat")).to_be_visible()
    expect(button(ann, "Free Cy's seat")).to_be_hidden()


def test_a_take_over_and_a_freed_seat_skip_nobodys_turn_to_call(visit, call_many):
    ann, bob, cy, _ = (visit(name) for name in ("Ann", "Bob", "Cy", "Di"))
    button(ann, "Start game").click()
    expect(cy.locator("#card")).to_be_visible()
    ann.close()
    for control in "Take over", "Free Ann's seat":
        button(cy, control).click()
    win(bob, BOB_ROWS, call_many, caller=cy)
    button(cy, "Next game").click()
    expect(cy.locator("#pace")).to_have_text("Bob calls")


def test_the_next_person_in_a_browser_hears_nothing_of_the_last_ones_seat(pair, link):
    phone, bob = pair
    phone.goto("about:blank")
    button(bob, "Free Ann's seat").click()
    expect(bob.locator("#players bdi")).to_have_text(["Bob"])
    phone.goto(link)
    join(phone, "Cy")
    seat(phone, "Leave")
    expect(phone.locator("#standing")).to_have_text("Join to play in the next game.")


def test_joining_clears_an_old_notice(pair):
    ann, _ = pair
    leave_mid_game(ann)
    expect(ann.get_by_role("alert")).to_contain_text("no longer has a seat")
    ann.evaluate("setTimeout = () => {}")  # So that no notice goes by itself.
    ann.get_by_label("Your name").fill("Bob")
    button(ann, "Join").click()
    expect(ann.get_by_role("alert")).to_contain_text("has that name")
    join(ann, "Cy")
    expect(ann.locator("#notice")).to_be_empty()


def test_a_used_link_says_so_in_the_browser_that_has_its_seat(pair, visit):
    phone = visit(url=(private := private_link(pair[0])))
    expect(phone.locator("#whoami")).to_contain_text("Ann")
    phone.goto("about:blank")
    phone.goto(private)
    expect(phone.get_by_role("alert")).to_contain_text("This browser has that link's seat")


def test_with_both_ip_versions_a_proxy_on_this_machine_is_believed(server, visit):
    server.start(options=["--host", "::"])
    page = visit(before=lambda page: page.set_extra_http_headers({"X-Forwarded-Proto": "https"}))
    assert [cookie["secure"] for cookie in page.context.cookies()] == [True]


def test_somebody_who_rejoins_as_ninth_after_a_game_is_told_so(pair, client, call_many):
    ann, _ = pair
    win(ann, ROWS, call_many)
    seat(ann, "Leave")
    for n in range(7):
        client(f"P{n}")
    join(ann, "Ann")
    expect(ann.locator("#standing")).to_be_visible()
    expect(ann.locator("#standing")).to_contain_text("number 1 on the waiting list")


def test_everybody_is_told_truly_who_has_a_seat(client, visit):
    page = visit(size=PHONE)
    expect(page.locator("#standing")).to_have_text("Join to play in the next game.")
    first, *_ = [client(f"P{n}") for n in range(8)]
    expect(page.locator("#standing")).to_contain_text("You can join the waiting list")
    join(page, "Ninth")
    expect(page.locator("#standing")).to_contain_text("number 1 on the waiting list")
    states = ["seat in the next game"] * 8 + ["waiting for a seat"]
    expect(page.locator("#players .quiet")).to_have_text(states)
    expect(button(page, "Start game")).to_be_disabled()
    first.ask(table="leave")
    expect(page.locator("#standing")).to_have_text("You have a seat in the next game.")


@pytest.fixture
def bad_wifi(visit, relay, link, server, call_many):
    """Bob plays through the relay, and needs one more daub for his top row."""
    ann, bob = visit("Ann"), visit("Bob", PHONE, link.replace(str(server.port), str(relay.port)))
    button(ann, "Start game").click()
    expect(bob.locator("#card")).to_be_visible()
    call_many(ann, 75)
    daub(bob, *BOB_ROWS[0][:4])
    return ann, bob


def daub_and_shout(bob):
    button(bob, "O-65").click()
    button(bob, "BINGO!").click()


def assert_bob_wins_once(ann, bob):
    for page in ann, bob:
        expect(page.locator("#winner")).to_have_text("Bob wins!")
        expect(page.locator(".wins")).to_have_text(["0 wins", "1 win"])
    expect(bob.locator("#connection")).to_be_empty()
    expect(bob.locator(".pending")).to_have_count(0)
    assert bob.locator("#notice").inner_text() == ""


def test_a_silent_stall_is_noticed_at_both_ends_and_taps_made_in_it_count(bad_wifi, relay):
    ann, bob = bad_wifi
    relay.stall()
    expect(bob.get_by_role("status")).to_contain_text("Reconnecting", timeout=12_000)
    daub_and_shout(bob)
    expect(bob.locator(".pending")).to_have_count(2)
    expect(ann.locator("#players .away")).to_have_count(1)
    relay.recover()
    assert_bob_wins_once(ann, bob)


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the shout is lost", "its answer is lost"])
def test_a_winning_shout_in_flight_at_a_cut_wins_once(bad_wifi, relay, lost):
    relay.stall([lost])
    daub_and_shout(bad_wifi[1])
    time.sleep(0.3)
    relay.recover()
    relay.drop()
    assert_bob_wins_once(*bad_wifi)


def test_a_winner_whose_answer_stalls_past_the_next_deal_is_not_called_late(bad_wifi, relay):
    ann, bob = bad_wifi
    relay.stall(["down"])
    daub_and_shout(bob)
    button(ann, "Next game").click()
    expect(ann.locator("#whoami")).to_contain_text("Game 2")
    relay.recover()
    relay.drop()
    expect(bob.locator("#last-result")).to_have_text("Bob won game 1")
    bob.evaluate("scrollTo(0, 999)")
    expect(bob.get_by_text("You won game 1!", exact=True)).to_be_in_viewport(ratio=1)
    expect(bob.locator("[aria-live]")).to_contain_text("You won game 1! Game 2 has started.")
    expect(bob.locator(".pending")).to_have_count(0)
    assert bob.locator("#notice").inner_text() == ""
    expect(bob.locator(".wins")).to_have_text(["0 wins", "1 win"])


def come_back(page, relay, url=None):
    """Load the page afresh. The old one is gone before it could send anything again."""
    url = url or page.url
    page.goto("about:blank")
    relay.recover()
    relay.drop()
    page.goto(url)


def expect_no_daubs(page):
    """Answers come in order, so once the free centre has had its own, so have any kept moves."""
    button(page, "Free centre").click()
    expect(page.locator(".pending")).to_have_count(0)
    assert page.locator("#card .daubed").count() == 0


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the shout is lost", "its answer is lost"])
def test_daubs_and_a_shout_made_in_a_stall_win_once_after_a_reload(bad_wifi, relay, lost):
    relay.stall([lost])
    daub_and_shout(bad_wifi[1])
    come_back(bad_wifi[1], relay)
    assert_bob_wins_once(*bad_wifi)


def test_kept_moves_outlast_a_reload_that_does_not_connect(bad_wifi, relay):
    _, bob = bad_wifi
    relay.stall()
    daub_and_shout(bob)
    bob.add_init_script("if (location.search) WebSocket = class { send() {} close() {} }")
    url = bob.url
    come_back(bob, relay, f"{url}?unconnected")
    expect(bob.get_by_role("status")).to_contain_text("onnecting")
    bob.goto(url)
    assert_bob_wins_once(*bad_wifi)


def test_a_kept_shout_is_told_that_it_is_late_and_nothing_lands_in_the_next_game(
    bad_wifi, relay, call_many, client
):
    ann, bob = bad_wifi
    on_both_cards = set(bingo.deal_card(2, seed=7, game=2).numbers) & {*BOB_ROWS[1], *BOB_ROWS[3]}
    relay.stall()
    button(bob, str(bingo.Ball(min(on_both_cards)))).click()
    daub_and_shout(bob)
    url = bob.url
    bob.goto("about:blank")
    daub(ann, *ROWS[0])
    button(ann, "BINGO!").click()
    expect(ann.locator("#result")).to_be_visible()
    his_seat = client(token=bob.context.cookies()[0]["value"])
    assert his_seat.ask(table="deal", after=1) == "ok"
    call_many(bob, 75)
    come_back(bob, relay, url)
    expect(bob.get_by_role("alert")).to_have_text("Your shout arrived after the game had ended.")
    expect_no_daubs(bob)


@pytest.mark.parametrize("where", ["another table", "another seat"])
def test_a_kept_daub_lands_nowhere_else(bad_wifi, relay, server, client, where):
    ann, bob = bad_wifi
    relay.stall()
    button(bob, "O-65").click()  # Ann's card has it too, and so has Bob's at the other table.
    url = bob.url
    bob.goto("about:blank")
    token = ann.context.cookies()[0]["value"]
    if where == "another table":
        other = server.open_table()
        caller, token = client("Ann", link=other), client("Bob", link=other).token
        assert caller.ask(table="deal", after=0) == "ok"
        assert [caller.ask(move="call") for _ in range(75)] == ["ok"] * 75
        url = other.replace(str(server.port), str(relay.port))
    [cookie] = bob.context.cookies()
    bob.context.add_cookies([{**cookie, "value": token, "path": urlsplit(url).path}])
    come_back(bob, relay, url)
    expect_no_daubs(bob)


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the call is lost", "its answer is lost"])
def test_a_call_kept_across_a_reload_draws_one_ball(visit, relay, link, server, lost):
    ann, bob = visit("Ann", url=link.replace(str(server.port), str(relay.port))), visit("Bob")
    button(bob, "Start game").click()
    expect(button(ann, "Call")).to_be_enabled()
    relay.stall([lost])
    button(ann, "Call").click()
    come_back(ann, relay)
    daub(ann, 53)
    expect(bob.locator("#log li")).to_have_text(["Ann daubs a number", "G-53 is called"])


def test_a_browser_that_refuses_storage_still_plays(visit, call_many):
    def refuse(page):
        page.add_init_script(
            "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('No') } })"
        )

    ann, _ = visit("Ann", before=refuse), visit("Bob")
    button(ann, "Start game").click()
    expect(ann.locator("#card")).to_be_visible()
    win(ann, ROWS, call_many)


def test_on_a_slow_link_quick_key_presses_turn_timed_calling_off(bad_wifi, relay):
    ann, bob = bad_wifi
    ann.get_by_label("Timed calling").select_option("10")
    expect(timer := bob.get_by_label("Timed calling")).to_have_value("10")
    relay.delay = 0.25
    for _ in range(3):
        timer.press("ArrowUp")
        bob.wait_for_timeout(450)  # The answer to one press comes after the next.
    for page in ann, bob:
        expect(page.get_by_label("Timed calling")).to_have_value("0")


def test_a_slow_link_is_not_taken_for_a_dead_one(bad_wifi, relay):
    relay.delay, connections = 1, len(relay.ends)
    daub_and_shout(bad_wifi[1])
    assert_bob_wins_once(*bad_wifi)
    assert len(relay.ends) == connections

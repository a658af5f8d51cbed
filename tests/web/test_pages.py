"""The table as people meet it: in Chromium, each player in a browser context of their own."""

import functools
import http.server
import re
import threading

import naive
from pages import PHONE, button, cells, daub, expect, join
from support import BOB_ROWS, ROWS

import classic_bingo as bingo


def play_to_a_win(pages, number):
    """Click through a game, checking each page against the seed's deal. Returns the winner."""
    deal = bingo.new_game(list(pages), seed=7, number=number)
    pool = deal.pool
    for player in deal.players:
        page = pages[player.name]
        expect(page.locator("#card .cell")).to_have_text(cells(player.card.rows))
        expect(button(page, "Call")).to_have_count(int(player.name == deal.caller))
    while True:
        button(pages[deal.caller], "Call").click()
        pool = pool.draw()
        for player in deal.players:
            page, rows = pages[player.name], player.card.rows
            expect(page.locator("#ball")).to_have_text(str(pool.last))
            if pool.last in player.card:
                expect(button(page, str(pool.last))).to_have_attribute("aria-pressed", "false")
                daub(page, pool.last)
            if lines := naive.full_lines(rows, pool.called):
                lit = sorted({cell for line in lines for cell in naive.LINES[line]})
                line = cells([[rows[r][c] for r, c in lit]])
                expect(page.locator("#card .lit")).to_have_text(line)
                expect(page.locator("#result")).to_be_hidden()
                button(page, "BINGO!").click()
                for other in pages.values():
                    expect(other.locator("#winner")).to_have_text(f"{player.name} wins!")
                    expect(other.locator("#winning-card .cell")).to_have_text(cells(rows))
                    expect(other.locator("#winning-card .lit")).to_have_text(line)
                    expect(other.locator("#board .called")).to_have_count(len(pool.called))
                    expect(other.locator("#log .call")).to_have_count(len(pool.called))
                return player.name


def test_three_people_play_two_whole_games(server, visit):
    ann = visit(url=server.url)
    button(ann, "Open a table").click()
    join(ann, "Ann")
    expect(button(ann, "Start game")).to_be_disabled()
    shared = ann.get_by_label("Link to this table").input_value()
    pages = {"Ann": ann, "Bob": visit("Bob", PHONE, shared), "Cy": visit("Cy", url=shared)}
    button(pages["Bob"], "Start game").click()
    winners = [play_to_a_win(pages, 1)]
    button(pages["Cy"], "Next game").click()
    winners.append(play_to_a_win(pages, 2))
    for page in pages.values():
        score = [re.compile(f"^{winners.count(name)} win") for name in pages]
        expect(page.locator(".wins")).to_have_text(score)


def test_an_uncalled_number_and_a_false_shout_are_refused_and_play_goes_on(pair):
    ann, bob = pair
    bob.evaluate("setTimeout = () => {}")  # So that the refusal stays on show.
    button(bob, "B-9").click()
    expect(bob.get_by_role("alert")).to_have_text("B-9 has not been called.")
    expect(bob.locator(".cell.refused:not(.daubed)")).to_have_text("9")
    button(bob, "BINGO!").click()
    expect(bob.get_by_role("alert")).to_have_text("Bob has no completed line.")
    button(ann, "Call").click()
    expect(bob.locator("[aria-live]")).to_have_text("G-53.")


def test_a_double_click_calls_one_ball(pair, client):
    ann, _ = pair
    # Slow enough for the first ball to be back before the second click.
    expect(button(ann, "Call")).to_be_enabled()
    ann.evaluate("setTimeout = () => {}")
    button(ann, "Call").dblclick(delay=100)
    daub(ann, 53)
    assert client().screen["view"]["called"] == [53]


def test_an_empty_cage_waits_and_two_shouts_at_once_give_one_winner(pair, call_many):
    call_many(pair[0], 75)
    for page, rows in zip(pair, (ROWS, BOB_ROWS), strict=True):
        expect(page.locator("#count")).to_contain_text("The cage is empty")
        expect(button(page, "Call")).to_be_hidden()
        daub(page, *rows[0])
    moment = pair[0].evaluate("Date.now()") + 500
    for page in pair:
        page.evaluate("t => { setTimeout(() => bingo.click(), t - Date.now()) }", moment)
    for page in pair:
        expect(page.locator("#log .win")).to_have_count(1)
        assert sorted(page.locator(".wins").all_inner_texts()) == ["0 wins", "1 win"]
    assert pair[0].inner_text("#winner") == pair[1].inner_text("#winner")


def test_a_latecomer_watches_and_then_gets_a_seat(pair, visit, call_many):
    ann, bob = pair
    call_many(ann, 75)
    cy = visit("Cy")
    expect(cy.locator("#standing")).to_have_text("You have a seat in the next game.")
    expect(cy.locator("#board .called")).to_have_count(75)
    expect(cy.locator("#card")).to_be_hidden()
    daub(bob, *BOB_ROWS[0])
    button(bob, "BINGO!").click()
    bob.get_by_text("Your seat", exact=True).click()
    button(bob, "Leave").click()
    expect(ann.locator("#players bdi")).to_have_text(["Ann", "Cy"])
    button(ann, "Next game").click()
    expect(cy.locator("#card .cell")).to_have_count(25)


def test_timed_calling_goes_on_without_the_caller(pair):
    ann, bob = pair
    bob.get_by_label("Timed calling").select_option("10")
    expect(bob.locator("#pace")).to_have_text("Ann calls every 10 s")
    ann.close()
    bob.get_by_label("Timed calling").select_option("2")
    expect(bob.locator("#pace")).to_have_text("The caller is away")
    expect(bob.locator("#log .call").last).to_have_text("G-53 is called")
    expect(bob.locator("#log")).to_contain_text("B-14 is called")


def test_a_reload_and_a_killed_server_lose_nothing(pair, server, call_many):
    ann, bob = pair
    call_many(ann, 4)
    daub(ann, 53, 14)
    ann.reload()
    expect(ann.locator("#card .cell")).to_have_text(cells(ROWS))
    daub(ann, 19)
    server.kill()
    expect(bob.get_by_role("status")).to_contain_text("Reconnecting")
    button(ann, "Call").click()  # It is kept until the server is back.
    server.start(seeded=False)
    for page in pair:
        expect(page.locator("#connection")).to_be_empty()
    expect(ann.locator("#card .daubed")).to_have_text(["53", "14", "19"])
    expect(bob.locator("#ball")).to_have_text("O-73")
    expect(bob.locator("#log li")).to_have_count(8)


def test_a_dropped_connection_catches_up_after_a_message_too_big_to_read(visit):
    def spy(page):
        page.add_init_script(
            "WebSocket = class extends WebSocket { constructor(u) { window.live = super(u) } }"
        )

    ann, bob = visit("Ann", before=spy), visit("Bob")
    button(bob, "Start game").click()
    button(ann, "Call").click()
    daub(ann, 53)
    ann.evaluate("window.first = live; live.send('x'.repeat(100000))")
    expect(bob.locator("#connection")).to_be_empty()
    for _ in range(200):
        if ann.evaluate("live !== first && live.readyState === WebSocket.OPEN"):
            break
        ann.wait_for_timeout(50)
    assert ann.evaluate("first.readyState === WebSocket.CLOSED")
    button(ann, "Call").click()
    expect(ann.locator("#log li")).to_have_text(
        ["B-14 is called", "Ann daubs G-53", "G-53 is called"]
    )
    expect(ann.locator("#card .daubed")).to_have_text(["53"])


def test_a_name_cannot_be_taken_and_a_bad_one_is_explained(pair, visit):
    page = visit()
    for name, words in ("a n\u200bn", "has that name"), ("\u200b", "Please type a name in letters"):
        page.get_by_label("Your name").fill(name)
        button(page, "Join").click()
        expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.locator("#card")).to_be_hidden()
    assert pair[0].evaluate("document.cookie") == ""


def test_another_origins_page_cannot_open_a_socket(pair, link, tmp_path):
    (tmp_path / "index.html").write_text("<title>Another site</title>")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    attempt = """url => new Promise(done => {
        const socket = new WebSocket(url);
        socket.onmessage = () => done("let in");
        socket.onclose = () => done("refused");
    })"""
    page, url = pair[0], link.replace("http", "ws") + "/socket"
    assert page.evaluate(attempt, url) == "let in"
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever).start()
        try:
            page.goto(f"http://127.0.0.1:{other.server_port}/")
            assert page.evaluate(attempt, url) == "refused"
        finally:
            other.shutdown()


def test_names_stay_text_and_fit_a_phone(visit, call_many):
    name = "<img src=x onerror=alert(1)><b>" + "W" * 33
    page, _ = visit(name, PHONE), visit("__proto__")
    button(page, "Start game").click()
    expect(page.locator("#pace")).to_contain_text(name)
    call_many(page, 75)
    daub(page, *ROWS[0])
    page.evaluate("scrollTo(0, 0)")
    expect(button(page, "BINGO!")).to_be_in_viewport(ratio=1)
    button(page, "BINGO!").click()
    expect(page.locator("#winner")).to_have_text(f"{name} wins!")
    expect(page.locator("#players bdi")).to_have_text([name, "__proto__"])
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_keyboard_alone_joins_calls_and_daubs(visit):
    page = visit()
    expect(page.get_by_label("Your name")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.type("Ann\n")
    expect(page.locator("#whoami")).to_have_text("Ann")
    visit("Bob")
    expect(button(page, "Start game")).to_be_enabled()
    button(page, "Start game").press("Enter")
    expect(button(page, "B-6")).to_be_focused()
    expect(button(page, "Call")).to_be_enabled()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("[aria-live]")).to_have_text("G-53.")
    for key in "Tab", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Space":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="G-53", pressed=True)).to_be_focused()
    page.keyboard.press("Tab")
    expect(button(page, "BINGO!")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(button(page, "G-53")).to_be_focused()


def test_a_full_table_says_so(server, visit):
    server.start("rooms.MAX_VISITORS_PER_TABLE = 1")
    first = visit()
    expect(first.get_by_label("Your name")).to_be_visible()
    second = visit()
    expect(second.get_by_role("status")).to_contain_text("no room")
    first.close()
    join(second, "Bob")

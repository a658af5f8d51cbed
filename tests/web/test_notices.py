"""A notice lasts as long as its cause, in Chromium."""

import contextlib
import sqlite3

import pytest
from pages import button, daub, expect, seat, win
from support import BOB_ROWS, ROWS


def stop_the_clock(page):
    """No notice goes by itself, but buttons still settle."""
    page.evaluate("""() => {
        const real = setTimeout;
        setTimeout = (act, delay, ...rest) => delay < 2000 ? real(act, delay, ...rest) : 0;
    }""")


@pytest.fixture
def trio(visit, client):
    """Ann calls and leaves, so Bob is the caller now. Only Cy has a page."""
    ann, bob, cy = client("Ann"), client("Bob"), visit("Cy")
    stop_the_clock(cy)
    assert ann.ask(table="deal", after=0) == ann.ask(move="call") == "ok"
    expect(cy.locator("#ball")).to_have_text("G-53")
    assert ann.ask(table="leave") == "ok"
    expect(cy.locator("#news")).to_contain_text("is the caller now")
    return bob, cy


def test_news_of_a_caller_outlasts_the_balls_but_not_the_game(trio):
    bob, cy = trio
    assert [bob.ask(move="call") for _ in range(74)] == ["ok"] * 74
    expect(cy.locator("#count")).to_have_text("The cage is empty")
    expect(cy.locator("#news")).to_contain_text("is the caller now")
    for ball in BOB_ROWS[0]:
        bob.ask(move="daub", ball=ball)
    assert bob.ask(move="declare") == "ok"
    expect(cy.locator("#news")).to_be_empty()


def test_news_of_a_caller_goes_when_the_caller_does(trio):
    bob, cy = trio
    bob.socket.close()
    expect(cy.locator("#news")).to_be_empty()


@pytest.mark.parametrize("where", ["on this page", "on another page"])
def test_daub_it_first_stays_until_a_line_is_daubed(pair, call_many, client, where):
    ann, bob = pair
    call_many(ann, 74)
    stop_the_clock(bob)
    button(bob, "BINGO!").click()
    expect(bob.get_by_role("alert")).to_contain_text("Daub it first")
    call_many(ann, 1)
    expect(bob.locator("#count")).to_have_text("The cage is empty")
    *most, last = BOB_ROWS[0]
    for ball in most:
        daub(bob, ball)
    expect(bob.get_by_role("alert")).to_contain_text("Daub it first")
    if where == "on this page":
        daub(bob, last)
    else:
        assert client(token=bob.context.cookies()[0]["value"]).ask(move="daub", ball=last) == "ok"
    expect(bob.locator("#notice")).to_be_empty()


def test_not_called_stays_until_that_ball_is_called(pair, call_many):
    ann, _ = pair
    stop_the_clock(ann)
    button(ann, "B-14").click()
    expect(ann.get_by_role("alert")).to_have_text("B-14 has not been called.")
    call_many(ann, 1)
    expect(ann.locator("#ball")).to_have_text("G-53")
    expect(ann.get_by_role("alert")).to_have_text("B-14 has not been called.")
    call_many(ann, 1)
    expect(ann.locator("#notice")).to_be_empty()


def test_the_need_for_another_player_goes_when_one_joins(pair, call_many, client):
    ann, bob = pair
    win(ann, ROWS, call_many)
    seat(bob, "Leave")
    expect(ann.locator("#players li")).to_have_count(1)
    stop_the_clock(ann)
    button(ann, "Next game").click()
    expect(ann.get_by_role("alert")).to_contain_text("needs another player")
    client("Cy")
    expect(ann.locator("#notice")).to_be_empty()


def test_try_again_goes_when_somebody_does(pair, server):
    ann, _ = pair
    stop_the_clock(ann)
    with contextlib.closing(sqlite3.connect(server.db)) as db:
        db.execute("BEGIN IMMEDIATE")
        button(ann, "Call").click()
        expect(ann.get_by_role("alert")).to_contain_text("Try again")
    button(ann, "Call").click()
    expect(ann.locator("#notice")).to_be_empty()

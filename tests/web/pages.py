"""What people do on the table's page."""

import re

from playwright.sync_api import expect

import classic_bingo as bingo

expect.set_options(timeout=20_000)

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 680}
FITS_ACROSS = "line => line.scrollWidth <= line.clientWidth"


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}(, in a line)?$"))


def join(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(page.locator("#whoami")).to_contain_text(name)


def seat(page, control):
    if not button(page, control).is_visible():
        page.get_by_text("Your seat", exact=True).click()
    button(page, control).click()


def leave_mid_game(page):
    page.once("dialog", lambda question: question.accept())
    seat(page, "Leave")


def private_link(page):
    field = page.get_by_label("Private link to your seat")
    before = field.input_value()
    seat(page, "Move to another browser")
    expect(field).not_to_have_value(before)
    return field.input_value()


def daub(page, *balls):
    for ball in balls:
        cell = button(page, str(bingo.Ball(ball)))
        cell.click()
        expect(cell).to_have_attribute("aria-pressed", "true")


def cells(rows):
    return [str(number or "FREE") for row in rows for number in row]


def win(page, rows, call_many, caller=None):
    call_many(caller or page, 75)
    daub(page, *rows[0])
    button(page, "BINGO!").click()
    expect(page.locator("#result")).to_be_visible()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

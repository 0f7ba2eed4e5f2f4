"""A real Chromium, and what a player does in it."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import require
from tests.support.waiting import PATIENCE

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    # A name on plain HTTP is no secure context, as on a home network. No other name resolves.
    "--host-resolver-rules=MAP game.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium(*preferred):
    path = require("chromium", *preferred, "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


def invite(page, url, name=""):
    page.goto(url)
    page.fill("#name", name)
    page.click("#new-game")
    return page.input_value("#invite-link")


def join(page, link, name=""):
    page.goto(link)
    page.fill("#name", name)
    page.click("#join")
    expect(page.locator("#roll")).to_be_visible()


def expect_roll(page, enabled=True):
    expect(page.locator("#roll")).to_have_attribute("aria-disabled", str(not enabled).lower())


def roll(page):
    expect_roll(page)
    press(page, "#roll")


def expect_moves(count, *pages):
    for page in pages:
        expect(page.locator("#log li")).to_have_count(count)


def play(seats, *pages):
    """Roll for each of these seats in turn, where `pages` are the seats' own."""
    for number, seat in enumerate(seats, pages[0].locator("#log li").count() + 1):
        roll(pages[seat - 1])
        expect_moves(number, *pages)


def squares(page):
    seats = range(1, page.locator("[data-token]").count() + 1)
    return [int(page.get_attribute(f'[data-token="{seat}"]', "data-square")) for seat in seats]


def one_screen(page, url, names=("", "")):
    page.goto(url)
    page.click("#one-screen")
    page.fill("#local-name", names[0])
    page.fill("#local-name2", names[1])
    press(page, "#start-one-screen")
    expect_roll(page)
    return page


def animate(page, wanted=True):
    page.emulate_media(reduced_motion="no-preference" if wanted else "reduce")


def code_of(page):
    return page.get_attribute("body", "data-code")


def press(page, selector):
    """Click as a person does: late enough not to be the second half of a double tap."""
    is_late_enough = "() => Date.now() - JSON.parse(sessionStorage.tap ?? '[0]')[0] > 400"
    page.wait_for_function(is_late_enough, polling=20)  # Not by frames: a page may have none.
    page.click(selector)


def choose(page, url, *picks, button="#new-game", name=""):
    """Start a game from the page of choices, where `picks` are its radio buttons' ids."""
    page.goto(f"{url}/new/")
    page.locator("#one-by-one").evaluate("(details) => { details.open = true }")
    for pick in picks:
        page.check(f"#{pick}")
    page.fill("#name", name)
    press(page, button)
    if button == "#one-screen":
        press(page, "#start-one-screen")
    page.wait_for_url("**/g/*/")
    return page.url


def switch(page, name):
    press(page, "#open-menu")
    press(page, f"#toggle-{name}")
    page.keyboard.press("Escape")


def hand_over(visitor, page):
    """Give a page the seats of a visitor."""
    cookie = {"name": "snakes_player", "value": visitor.http.cookies["snakes_player"]}
    page.context.add_cookies([{**cookie, "url": visitor.url}])


def open_as(visitor, code, page):
    """Open a game with a visitor's seats, and return the page once it is connected."""
    hand_over(visitor, page)
    page.goto(f"{visitor.url}/g/{code}/")
    expect(page.locator("body")).to_have_attribute("data-connection", "up")
    return page


def heard(page):
    """All that the page has told a screen reader."""
    return page.locator("#announcer p").all_text_contents()


def open_review(page):
    expect(page.locator("#ending:not(.early)")).to_be_visible()
    press(page, "#open-review")
    expect(page.locator("#replay-play")).to_be_visible()


def switch_language(page, code):
    press(page, "#open-languages")
    press(page, f"#languages [value={code}]")

from contextlib import closing
from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import expect_moves, invite, play, roll
from tests.support.games import EVENTFUL, EVENTFUL_SEATS
from tests.support.relay import Relay

SIZES = [(360, 640), (640, 360), (768, 1024), (1920, 1080)]
PARTS = [
    ".bar",
    "#board",
    '[data-player="1"]',
    '[data-player="2"]',
    "#odds",
    "#log",
    "#dice",
    "#roll",
]
TARGETS = """() => [...document.querySelectorAll("a, button, summary, input")]
    .filter((one) => one.checkVisibility())
    .map((one) => [one.id || one.textContent, one.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 44).map(([name]) => name)"""
OVERFLOW = """() => [document.documentElement, document.querySelector(".panel")].flatMap(
    (one) => [one.scrollWidth - one.clientWidth, one.scrollHeight - one.clientHeight])"""


def edges(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]


def overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 0.5 and min(a[3], b[3]) - max(a[1], b[1]) > 0.5


@pytest.mark.parametrize("locale", ["es", "en"])
def test_everything_is_in_view_with_the_longest_names(server, two_pages, locale):
    pages = two_pages(server.url, ("W" * 40, "Ñ" * 19 + " " + "界" * 20), locale=locale)
    server.script(*EVENTFUL)
    play(EVENTFUL_SEATS[:3], *pages)
    for page, (width, height), scheme in product(pages, SIZES, ["light", "dark"]):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        boxes = {part: edges(page, part) for part in PARTS}
        for part, (left, top, right, bottom) in boxes.items():
            assert 0 <= left < right <= width + 0.5, (part, width)
            assert 0 <= top < bottom <= height + 0.5, (part, width)
        assert [(a, b) for a, b in combinations(PARTS, 2) if overlap(boxes[a], boxes[b])] == []
        assert page.evaluate(OVERFLOW) == [0] * 4, width
        assert page.evaluate(TARGETS) == []
        words, frame = edges(page, "#caption"), edges(page, ".caption")
        assert frame[0] <= words[0] < words[2] <= frame[2], width


def test_nothing_shifts_as_the_log_grows_and_numbers_are_legible(server, two_pages):
    ana, ben = two_pages(server.url, size=(360, 640))
    expect(ana.locator("#roll")).to_be_visible()
    before = [edges(ana, part) for part in PARTS]
    server.script(*EVENTFUL)
    play(EVENTFUL_SEATS[:11], ana, ben)
    assert [edges(ana, part) for part in PARTS] == before
    expect(ana.locator("#log li").last).to_be_in_viewport(ratio=0.9)
    size = "(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert ana.locator("#numbers text").last.evaluate(size) >= 11


@pytest.mark.parametrize("size", SIZES[:2])
def test_each_page_shows_its_button_at_once_and_has_large_targets(server, new_page, size):
    def check(page, button):
        expect(page.locator(button)).to_be_in_viewport(ratio=1)
        assert page.evaluate(TARGETS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]

    ana, ben = new_page(size=size, locale="es"), new_page(size=size, locale="es")
    ana.goto(server.url)
    check(ana, "#new-game")
    ben.goto(invite(ana, server.url, "W" * 40))
    check(ana, '[data-copy="invite-link"]')
    check(ben, "#join")
    ben.click("#join")
    server.script(*EVENTFUL)
    play(EVENTFUL_SEATS, ana, ben)
    expect(ben.locator("#chart")).to_be_visible()
    check(ben, "#rematch")
    check(ben, "#replay-play")
    ana.goto(server.url)
    check(ana, "#new-game")


def test_60_kb_reach_the_first_roll_with_no_error_and_no_other_site(server, new_page, visit):
    page = new_page(locale="es")
    console, addresses = [], []
    page.on("console", console.append)
    page.on("request", lambda request: addresses.append(request.url))
    with closing(Relay(server.port)) as line:
        url = line.url.replace("127.0.0.1", "game.test")
        visit(server.url).join(invite(page, url, "Ana").split("/")[-2])
        roll(page)
        expect_moves(1, page)
        assert line.bytes_carried["down"] <= 60_000
    assert console == []
    assert [address for address in addresses if not address.startswith(url)] == []

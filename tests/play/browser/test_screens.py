import re
from contextlib import closing
from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from tests.support.chromium import (
    choose,
    expect_moves,
    invite,
    one_screen,
    open_as,
    play,
    press,
    roll,
)
from tests.support.games import EVENTFUL, EVENTFUL_SEATS, SHORTEST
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
    check(ben, "#rematch")
    press(ben, "#open-review")
    check(ben, "#replay-play")
    ana.goto(server.url)
    check(ana, "#new-game")


@pytest.mark.parametrize("locale", ["es", "hi", "ar"])  # The last two take the most bytes.
def test_60_kb_reach_the_first_roll_with_no_error_or_other_site(server, new_page, visit, locale):
    page = new_page(locale=locale)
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
    assert [address for address in addresses if re.search("questions|tactics", address)] == []


@pytest.mark.parametrize("percent", [130, 200])
def test_large_text_cuts_nothing_and_never_scrolls_sideways(server, two_pages, percent):
    ana, ben = two_pages(server.url, ("Abuela", "Leonardo"), size=(360, 640), locale="es")
    server.script(*EVENTFUL)
    play(EVENTFUL_SEATS[:3], ana, ben)
    enlarge = f"document.documentElement.style.fontSize = '{percent}%'"
    ana.evaluate(enlarge)
    for part in ("#open-menu", "#roll"):
        expect(ana.locator(part)).to_be_in_viewport(ratio=1)
    cut = "(one) => one.scrollWidth > one.clientWidth"
    assert not any(part.evaluate(cut) for part in ana.locator(".player bdi, #log .mark").all())
    assert ana.locator("#log li").last.evaluate("(it) => it.offsetHeight <= log.clientHeight")
    for address in (ana.url, server.url, f"{server.url}/new/", f"{server.url}/dice/"):
        ana.goto(address)
        ana.evaluate(enlarge)
        assert ana.evaluate("document.documentElement.scrollWidth") == 360, address


@pytest.mark.parametrize("size", [(480, 320), (640, 280)])
def test_a_low_screen_keeps_roll_in_view_and_the_board_clear_of_notices(server, new_page, size):
    with closing(Relay(server.port)) as line:
        page = one_screen(new_page(size=size, locale="es"), line.url)
        line.is_up = False
        line.cut()
        expect(page.locator("#notice")).to_contain_text("Reconectando")
        for part in ("#roll", "#board", "#notice"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert not overlap(edges(page, "#notice"), edges(page, "#board"))


def test_forced_colours_keep_the_bar_the_marks_and_the_highlight(server, new_page):
    page = one_screen(new_page(forced_colors="active"), server.url)
    server.script((1, 2))
    play([1], page)
    style = "(all, name) => all.map((one) => getComputedStyle(one)[name])"
    assert len(set(page.locator(".shares > span").evaluate_all(style, "borderBottomColor"))) == 2
    assert page.locator(".player").evaluate_all(style, "outlineStyle") == ["none", "solid"]
    expect(page.locator("#log .badge")).to_be_visible()


def test_a_small_log_follows_the_game_after_a_swipe_back(server, new_page):
    page = one_screen(new_page(size=(360, 640)), server.url)
    server.script(*EVENTFUL)
    play([1] * 4, page)
    page.hover("#log")
    page.mouse.wheel(0, -400)
    expect(page.locator("#log li").first).to_be_in_viewport()
    play([1], page)
    expect(page.locator("#log li").last).to_be_in_viewport(ratio=0.9)


def test_board_log_and_chart_show_the_same_move_of_a_replay_on_one_small_screen(server, new_page):
    page = one_screen(new_page(size=(360, 640)), server.url, ("Ana", "Ben"))
    server.script(*EVENTFUL)
    play([1] * 12, page)
    press(page, "#open-review")
    page.fill("#replay-scrubber", "5")
    for numbered in ("#caption", "#chart-move"):
        expect(page.locator(numbered)).to_have_text("Move 5 of 12")
    latest = page.locator("#log [aria-current]")
    expect(latest).to_contain_text("Ben is on square 44")
    expect(latest).to_have_attribute("data-number", "5")
    expect(page.locator("#log li:visible")).to_have_count(5)
    for part in (latest, page.locator("#board"), page.locator("#chart")):
        expect(part).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (1920, 1080)])
def test_a_television_shows_a_large_qr_code_with_its_code_and_every_seat(server, new_page, size):
    table = new_page(size=size, locale="es")
    choose(
        table, server.url.replace("127.0.0.1", "game.test"), "seats-6", button="#new-screen-game"
    )
    assert table.locator(".qr").bounding_box()["height"] > size[1] * 0.37
    for part in table.locator(".qr, #code, .seats li").all():
        expect(part).to_be_in_viewport(ratio=1)


def test_a_narrow_card_shows_the_whole_height_of_its_name(server, new_page):
    page = new_page(size=(360, 640), locale="es")
    choose(page, server.url, "seats-6", button="#one-screen")
    overflow = "(name) => name.scrollHeight - name.clientHeight"
    assert page.locator(".player .name bdi").first.evaluate(overflow) == 0


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_the_dice_cover_nothing_of_the_ending(server, visit, new_page, seats):
    ana = visit(server.url)
    code = ana.create(mode="local", seats=seats)
    server.script(*SHORTEST)
    socket = ana.open(code)
    for _ in SHORTEST:
        socket.roll()
    page = open_as(ana, code, new_page())
    expect(page.locator("#open-review")).to_be_visible()
    for width, height in [*SIZES, (390, 844), (600, 960), (820, 1180)]:
        page.set_viewport_size({"width": width, "height": height})
        assert not overlap(edges(page, "#ending"), edges(page, ".controls")), width
        if height > width:
            assert page.evaluate(OVERFLOW) == [0] * 4, width


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (768, 1024)])
def test_the_focus_never_goes_behind_the_dice(new_server, visit, new_page, size):
    server = new_server(rig={"stand_in_seconds": 0})
    ana, *others = (visit(server.url) for _ in range(4))
    code = others[0].create(seats=4)
    for player in (ana, *others[1:]):
        player.join(code)
    page = open_as(ana, code, new_page(size=size))
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator("#stand-in")).to_be_visible()
    page.focus("#open-menu")
    for button in ("#stand-in", "#remind"):
        page.keyboard.press("Tab")
        expect(page.locator(button)).to_be_focused()
        assert not overlap(edges(page, button), edges(page, ".controls"))


def test_a_television_shows_a_request_to_be_let_in_as_large_as_its_names(server, visit, new_page):
    screen, ana, lost = (visit(server.url) for _ in range(3))
    code = screen.create(mode="screen", seats=4)
    ana.join(code, name="Ana")
    page = open_as(screen, code, new_page(size=(1920, 1080)))
    lost.post(f"/g/{code}/ask/", seat=1)
    expect(page.locator(".urgent")).to_be_in_viewport(ratio=1)
    size = "(text) => parseFloat(getComputedStyle(text).fontSize)"
    for text in (".urgent p", "#let-in"):
        assert page.locator(text).evaluate(size) >= page.locator(".seats bdi").evaluate(size)

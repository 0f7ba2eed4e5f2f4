"""The celebration of a win, Play again, and the way to the review."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import animate, choose, expect_moves, one_screen, play, press, squares
from tests.support.games import SHORTEST

SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
CONTROLS_UNDER = """({ x, y, width, height }) => [...document.querySelectorAll("a, button, input")]
    .filter((control) => {
        const box = control.getBoundingClientRect();
        return box.left < x + width && box.right > x && box.top < y + height && box.bottom > y;
    }).map((control) => control.id)"""


def expect_buttons(page):
    expect(page.locator("#rematch")).to_be_visible()
    expect(page.locator(".early")).to_have_count(0)


@pytest.mark.parametrize(("size", "seats"), [((360, 640), 2), ((360, 640), 6), ((640, 360), 6)])
def test_nothing_can_be_pressed_where_roll_was_and_the_cups_stay_in_view(
    server, new_page, size, seats
):
    page = new_page(size=size, locale="es")
    choose(page, server.url, f"seats-{seats}", button="#one-screen", name="W" * 40)
    server.script(*SHORTEST)
    play([1] * 4, page)
    roll_and_dice = page.locator(".controls").bounding_box()
    play([1], page)
    expect_buttons(page)
    assert page.evaluate(CONTROLS_UNDER, roll_and_dice) == []
    for part in page.locator("#winner, .wins, #rematch, #open-review").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_winner_is_large_and_the_analysis_waits_behind_one_link(server, new_page):
    page = one_screen(new_page(size=(1280, 800)), server.url, ("Ana", "Ben"))
    server.script(*SHORTEST)
    play([1] * 5, page)
    expect(page.locator("#rematch")).to_be_visible()
    place = page.locator("#rematch").bounding_box()
    assert page.locator("#winner").bounding_box()["height"] > 80
    expect(page.locator("#trophy use")).to_have_attribute("href", "#token-star")
    assert "%" not in page.inner_text("main")

    press(page, "#open-review")
    expect(page.locator("#chart")).to_be_visible()
    assert page.locator("#rematch").bounding_box() == place
    page.reload()
    page.fill("#replay-scrubber", "1")
    press(page, "#open-review")
    expect(page.locator("#chart")).to_be_hidden()
    expect(page.locator("#trophy")).to_be_visible()
    assert squares(page) == [100, 0]


def test_tapping_that_began_before_play_again_appeared_does_not_press_it(server, new_page):
    page = one_screen(new_page(size=(360, 640)), server.url)
    server.script(*SHORTEST)
    play([1] * 4, page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    page.click("#roll")
    box = page.locator("#ending.early #rematch").bounding_box()
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    for _ in range(6):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        page.clock.run_for(500)
    expect_buttons(page)
    assert sent == []
    page.clock.resume()
    press(page, "#rematch")
    expect(page.locator("body")).to_have_attribute("data-status", "playing")


def test_a_win_in_a_hidden_tab_is_acted_out_before_the_review_is_offered(server, two_pages):
    ana, ben = two_pages(server.url)
    ben.evaluate(SET_HIDDEN, True)
    server.script(*SHORTEST)
    play([1] * 5, ana, ben)
    expect_buttons(ana)
    animate(ben)
    ben.evaluate("window.requestAnimationFrame = () => 0")  # Only skipping can end the moves.
    ben.evaluate(SET_HIDDEN, False)
    expect(ben.locator("#caption")).to_have_text("Ana rolls…")
    expect(ben.locator("#rematch")).to_be_hidden()
    expect(ben.locator("#open-review, #replay-back")).to_have_count(0)
    ben.locator("#skip").dispatch_event("click")
    expect(ben.locator(".confetti")).to_be_attached()
    expect_moves(5, ben)
    assert squares(ben) == [100, 0]


@pytest.mark.parametrize(
    ("picks", "throws", "how"),
    [
        ([], SHORTEST, "Rolled 6 and 6. A double!"),
        (["board-small", "dice-1", "finish-reach"], [(6, 1)] * 9, "Rolled 6. A six!"),
    ],
)
def test_a_winning_double_is_in_the_log(server, new_page, picks, throws, how):
    page = new_page()
    choose(page, server.url, *picks, button="#one-screen")
    server.script(*throws)
    while not page.text_content("#winner"):
        play([1], page)
    expect(page.locator("#log li").last).to_have_text(f"Player 1 Wins! {how}")


def test_a_family_changes_the_game_and_keeps_its_link_and_its_cups(server, two_pages):
    ana, ben = two_pages(server.url, size=(360, 640))
    server.script(*SHORTEST)
    play([1] * 5, ana, ben)
    press(ana, "#change-game")
    expect(ana.locator("#preset-classic")).to_be_checked()
    ana.check("#preset-little")
    expect(ana.locator("#length")).to_contain_text("Little ones: about")
    for part in ("#length", "#rematch"):
        expect(ana.locator(part)).to_be_in_viewport(ratio=1)
    press(ana, "#rematch")
    expect(ben.locator("#rematch")).to_have_text("Go to the rematch")
    expect(ben.locator("#change-game")).to_be_hidden()
    press(ben, "#rematch")
    expect(ben.locator("#dice .die")).to_have_count(1)
    expect(ben.locator(".player .wins")).to_have_text(["0", "1"])

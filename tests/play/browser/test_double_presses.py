"""The second half of a double press must not do anything else, and above all must not roll."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import expect_roll, play, press

# A frozen clock makes any two presses a double one, however busy this computer is.
COUNT_ROLLS = """() => {
    window.rolls = 0;
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        if (text.includes('"roll"')) rolls++;
        else send.call(this, text);
    };
    const now = Date.now() + 1000;
    Date.now = () => now;
}"""


@pytest.fixture
def page(server, two_pages):
    """It is this page's turn, and it can react."""
    ana, ben = two_pages(server.url, size=(360, 640))
    server.script((1, 2))
    play([1], ana, ben)
    expect_roll(ben)
    return ben


def test_a_double_tap_on_a_reaction_does_not_reach_the_dice(page):
    press(page, "#react")
    page.evaluate(COUNT_ROLLS)
    page.dblclick('[data-reaction="heart"]')
    expect(page.locator("#announcer")).to_contain_text("Ben: Love it!")
    assert page.evaluate("rolls") == 0


def test_enter_twice_on_a_reaction_does_not_reach_roll(page):
    press(page, "#react")
    page.evaluate(COUNT_ROLLS)
    page.keyboard.press("Enter")
    expect(page.locator("#react")).to_be_focused()
    page.keyboard.press("Enter")
    assert page.evaluate("rolls") == 0


def test_enter_twice_on_mute_turns_the_sound_back_on(page):
    page.evaluate(COUNT_ROLLS)
    page.focus("#mute")
    for _ in range(2):
        page.keyboard.press("Enter")
    assert (page.evaluate("rolls"), page.get_attribute("#mute", "aria-pressed")) == (0, "false")

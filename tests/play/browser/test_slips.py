"""A control that goes away when it is pressed never uncovers one that plays a move."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.kinds.questions.pages import store_set
from tests.play.browser.test_screens import edges, overlap
from tests.support.chromium import open_as

SIZES = [(320, 568), (360, 640), (640, 360), (768, 1024), (1280, 800), (1920, 1080)]
BOXES = """(all) => all.map((one) => one.getBoundingClientRect())
    .filter(({ width }) => width)
    .map(({ left, top, right, bottom }) => [left, top, right, bottom])"""


@pytest.mark.parametrize("kind", ["plain", "tactics", "questions"])
def test_reactions_and_skip_lie_clear_of_whatever_plays(server, visit, new_page, kind):
    ana, ben = visit(server.url), visit(server.url)
    choices, plays = {
        "plain": ({}, "#roll, #dice"),
        "tactics": ({"hand": 3}, "#hand button"),
        "questions": ({"questions": store_set(ana)}, ".answer"),
    }[kind]
    code = ana.create(board="small", **choices)
    ben.join(code)
    page = open_as(ana, code, new_page())
    expect(page.locator(plays).first).to_be_visible()
    page.evaluate("reactions.showModal()")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        expect(page.locator("#reactions")).to_be_in_viewport(ratio=1)
        playing = page.locator(plays).evaluate_all(BOXES)
        page.evaluate("skip.hidden = false")
        passing = [edges(page, "#reactions"), edges(page, "#skip")]
        page.evaluate("skip.hidden = true")
        assert [pair for pair in product(passing, playing) if overlap(*pair)] == [], width

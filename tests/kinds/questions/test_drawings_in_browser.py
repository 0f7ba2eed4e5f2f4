"""Playing with drawings, emoji and fractions."""

import json
from xml.etree.ElementTree import fromstring

from playwright.sync_api import expect

from tests.kinds.questions.pages import expect_turn, go_on, store_set
from tests.play.browser.test_access import audit
from tests.questions.test_display import SHOWN
from tests.questions.test_stock import time_on
from tests.support.chromium import PHONE, expect_moves, open_as, open_review, press


def tell_the_time(page, is_right=True):
    expect_turn(page)
    time = time_on(fromstring(page.inner_html("#question-text .drawing")))
    options = page.locator(".answer-text").all_text_contents()
    page.locator(".answer").nth([one == time for one in options].index(is_right)).tap()
    return time


def test_a_child_finds_the_clocks_by_age_and_plays_them_to_the_end(server, new_page):
    page, messages = new_page(**PHONE, locale="es"), []
    page.on("websocket", lambda socket: socket.on("framereceived", messages.append))
    page.goto(f"{server.url}/questions/")
    page.tap("[for=age-6]")
    expect(page.locator("[href='/q/divide/']")).to_be_hidden()
    audit(page)
    press(page, "[href='/q/clock/']")
    press(page, "#play")

    expect(page.locator("#question-text")).to_contain_text("¿Qué hora es?")
    clock = page.get_by_role("img", name="Un reloj. La aguja corta")
    assert clock.bounding_box()["height"] >= 100
    expect(page.locator(".answer").last).to_be_in_viewport(ratio=1)
    expect_turn(page)
    assert "clock 1" not in page.content()
    assert json.loads(messages[0])["question"].keys() == {"text", "options", "drawing"}

    server.script((1, 2), *[(6, 6)] * 9)
    missed = tell_the_time(page, is_right=False)
    expect(page.locator(".answer.right .answer-text")).to_have_text(missed)
    go_on(page)
    moves = 1
    expect_moves(moves, page)
    while page.get_attribute("body", "data-status") != "finished":
        tell_the_time(page)
        expect_moves(moves := moves + 1, page)

    assert time_on(fromstring(page.locator("#log .drawing").first.inner_html())) == missed
    open_review(page)
    assert time_on(fromstring(page.inner_html(".miss .drawing"))) == missed


def test_the_card_shows_emoji_and_fractions_as_the_servers_pages_do(server, visit, new_page):
    ana = visit(server.url)
    rows = [[text.replace("\n", " "), "3/4", "🐶"] for text, *_ in SHOWN[:2]]
    page = open_as(ana, ana.create(mode="local", questions=store_set(ana, rows)), new_page(**PHONE))
    expect_turn(page)
    page.get_by_role("button", name="¾").tap()
    expect(page.locator("#log li")).to_have_count(1)

    shown = page.evaluate(
        """async (texts) => {
            const { show } = await import("/static/js/questions/display.js");
            return texts.map((text) => {
                const box = document.createElement("p");
                show(box, text);
                const names = [...box.querySelectorAll(".fraction")].map((one) => one.ariaLabel);
                const emoji = box.querySelector(".emoji")?.textContent.trim() ?? "";
                return [box.textContent, emoji, names];
            });
        }""",
        [text for text, *_ in SHOWN],
    )
    assert list(map(tuple, shown)) == SHOWN


def test_a_projected_drawing_takes_the_cards_height(server, visit, new_page):
    teacher = visit(server.url)
    code = teacher.create(mode="local", questions="count-20", answering="say", seats=4)
    page = open_as(teacher, code, new_page(size=(1024, 600), locale="es"))
    expect(page.locator("#reveal")).to_be_visible()
    assert page.locator("#question-text svg").bounding_box()["height"] > 600 * 0.4

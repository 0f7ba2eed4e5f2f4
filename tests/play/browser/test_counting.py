"""Counting mode, in which a child moves the token by tapping the board."""

import pytest
from playwright.sync_api import expect

from tests.boards.test_editor_in_browser import audit
from tests.kinds.questions.pages import answer, go_on, store_set
from tests.play.browser.test_ending import CONTROLS_UNDER, SET_HIDDEN
from tests.support.chromium import (
    choose,
    expect_moves,
    expect_roll,
    join,
    one_screen,
    play,
    press,
    roll,
    squares,
    switch,
)
from tests.support.games import SHORTEST

VOICES = """
    window.spoken = [];
    speechSynthesis.getVoices = () => [{ lang: "es-MX", localService: true }];
    speechSynthesis.speak = ({ text, lang }) => spoken.push(`${lang} ${text}`);
"""
CENTRE = """(number) => {
    const [x, y] = ["x", "y"].map((axis) => Number(number.getAttribute(axis)));
    const point = new DOMPoint(x, y).matrixTransform(number.ownerSVGElement.getScreenCTM());
    return { x: point.x, y: point.y };
}"""


@pytest.fixture
def phone(new_page):
    page = new_page(size=(360, 640), locale="es", has_touch=True)
    page.add_init_script(VOICES)
    return page


def centre(page, square):
    return page.locator("#numbers > *").nth(square).evaluate(CENTRE)


def tap_square(page, square):
    page.touchscreen.tap(**centre(page, square))


def expect_glow(page, square):
    expect(page.locator("#next-square")).to_have_attribute("data-square", str(square))


def count(page, *steps):
    for square in steps:
        expect_glow(page, square)
        tap_square(page, square)


def is_counting(page):
    expect_roll(page)
    return page.get_attribute("#toggle-counting", "aria-pressed") == "true"


def test_a_counting_game_is_finished_by_tapping_whatever_glows(server, phone):
    choose(phone, server.url, "preset-little", button="#new-computer-game")
    server.script(*[(6, 6)] * 20)
    glow, counted = phone.locator("#next-square"), []
    while not phone.text_content("#winner"):
        expect_roll(phone)
        phone.tap("#dice")
        expect(glow).to_be_visible()
        move = phone.request.get(phone.url + "record.json").json()["moves"][-1]  # Stored already.
        if not counted:
            tap_square(phone, 20)
            expect(glow).to_have_class("hinted")
            assert (squares(phone)[0], phone.evaluate("spoken")) == (0, [])
        count(phone, *move["steps"])
        counted += move["steps"]
        expect_moves(move["number"], phone)
    assert phone.evaluate("spoken") == [f"es-MX {square}" for square in counted]


def test_a_count_holds_nobody_up_and_works_by_keyboard_or_is_skipped(server, two_pages):
    ana, ben = two_pages(server.url)
    switch(ana, "counting")
    server.script((1, 2), (1, 3))
    expect_roll(ana)
    ana.keyboard.press("Enter")
    expect(ana.locator("#next-square")).to_be_focused()
    roll(ben)
    expect_moves(2, ben)
    ana.keyboard.press("Space")
    expect(ana.locator("#next-square")).to_have_attribute("aria-label", "Move to square 2")
    expect_moves(0, ana)
    press(ana, "#skip")
    expect_moves(2, ana)
    expect_roll(ana)
    expect(ana.locator("#roll")).to_be_focused()


def test_the_switch_in_the_menu_lasts_for_its_series_only(server, new_page):
    page = new_page()
    for picture, counts in [("preset-little", True), ("preset-classic", False)]:
        for _ in range(2):
            choose(page, server.url, picture, button="#one-screen")
            assert is_counting(page) == counts
            switch(page, "counting")
    page = one_screen(page, server.url)
    server.script(*SHORTEST)
    play([1] * 5, page)
    switch(page, "counting")
    press(page, "#rematch")
    assert is_counting(page)


def test_changing_the_game_overrides_the_switch(server, new_page):
    page = one_screen(new_page(), server.url)
    server.script(*SHORTEST)
    play([1] * 5, page)
    for _ in ("on", "off"):
        switch(page, "counting")
    page.goto(page.url + "again/")
    page.check("#preset-little")
    press(page, "main button.primary")
    assert is_counting(page)


def test_a_game_that_is_chosen_to_move_by_itself_forgets_the_switch(server, new_page):
    page = one_screen(new_page(), server.url)
    server.script(*SHORTEST)
    play([1] * 5, page)
    switch(page, "counting")
    press(page, "#change-game")
    expect(page.locator('[name=counting][value=""]')).to_be_checked()
    press(page, "main button.primary")
    assert not is_counting(page)


def test_the_default_game_downloads_nothing_for_counting_until_it_is_turned_on(server, new_page):
    page, addresses = new_page(service_workers="block"), []
    page.on("request", lambda request: addresses.append(request.url))
    play([1], one_screen(page, server.url))
    press(page, "#open-menu")
    assert [address for address in addresses if "counting" in address] == []
    press(page, "#toggle-counting")
    expect(page.locator("#toggle-adding")).to_be_visible()
    assert any("counting" in address for address in addresses)


def test_a_count_survives_a_reload_and_another_app(server, phone):
    choose(phone, server.url, "counting-on", button="#new-computer-game")
    server.script((1, 3), (1, 2))
    roll(phone)
    count(phone, 1, 2)
    expect_glow(phone, 3)
    phone.reload()
    count(phone, 3)
    for is_hidden in (True, False):
        phone.evaluate(SET_HIDDEN, is_hidden)
    expect_moves(0, phone)
    count(phone, 4)
    expect_moves(2, phone)
    phone.reload()
    expect_roll(phone)


def test_a_reload_does_not_give_away_the_win(server, phone):
    one_screen(phone, server.url)
    server.script(*SHORTEST)
    play([1] * 4, phone)
    switch(phone, "counting")
    roll(phone)
    expect(phone.locator("#next-square")).to_be_visible()
    phone.reload()
    expect(phone.locator("#next-square")).to_be_visible()
    expect(phone.locator("#rematch")).to_be_hidden()
    count(phone, *range(89, 101))
    expect(phone.locator("#rematch")).to_be_visible()


def test_the_table_of_a_counting_game_shows_no_percentages(server, new_page, phone):
    table = new_page()
    link = choose(table, server.url, "preset-little", button="#new-screen-game")
    phone.goto(link)
    press(phone, "#join")
    join(new_page(), link)
    expect(table.locator(".player")).to_have_count(2)
    assert "%" not in table.inner_text("main")
    switch(phone, "counting")
    expect(phone.locator("#odds")).to_be_visible()


def test_a_child_is_shown_no_percentage_no_sum_and_no_skip_where_roll_was(server, phone):
    choose(phone, server.url, "counting-on", button="#one-screen")
    expect_roll(phone)
    roll_and_dice = phone.locator(".controls").bounding_box()
    server.script((1, 2))
    roll(phone)
    expect(phone.locator("#skip")).to_be_visible()
    faults = {
        "controls": phone.evaluate(CONTROLS_UNDER, roll_and_dice),
        "percentages": "%" in phone.inner_text("main"),
        "caption": phone.text_content("#caption"),
    }
    assert faults == {"controls": ["roll"], "percentages": False, "caption": "1 + 2"}


@pytest.fixture(params=["slides", "has a thumb on the edge"])
def clumsy_tap(request, phone):
    tools = phone.context.new_cdp_session(phone)
    thumb = [{"x": 3, "y": 150, "id": 0}] if "thumb" in request.param else []

    def touch(kind, *points):
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tap(x, y):
        if thumb:
            touch("touchStart", *thumb)
        touch("touchStart", *thumb, finger := {"x": x, "y": y, "id": 1})
        if not thumb:
            touch("touchMove", finger := finger | {"y": y - 25})
        touch("touchEnd", finger)

    return tap


@pytest.mark.parametrize("kind", ["little", "tactics"])
def test_a_clumsy_tap_counts(server, phone, clumsy_tap, kind):
    choose(phone, server.url, f"preset-{kind}", "counting-on", button="#one-screen")
    expect(phone.locator("#toggle-adding")).to_be_attached()
    for selector in ["#roll"] if kind == "little" else [".slot >> nth=0", "#move"]:
        button = phone.locator(selector)
        expect(button).to_have_attribute("aria-disabled", "false")
        box = button.bounding_box()
        clumsy_tap(box["x"] + 30, box["y"] + 40)
    expect_glow(phone, 1)
    for square in phone.request.get(phone.url + "record.json").json()["moves"][0]["steps"]:
        expect_glow(phone, square)
        clumsy_tap(**centre(phone, square))
    expect_moves(1, phone)


class TestAdding:
    def test_the_child_taps_the_landing_square_and_is_helped_after_two_misses(self, server, phone):
        choose(phone, server.url, "counting-add", button="#one-screen")
        server.script((2, 2), (1, 4))
        caption, landing = phone.locator("#caption"), phone.locator("#landing")
        roll(phone)
        expect(landing).to_be_attached()
        expect(caption).to_have_text("0 + 2 + 2 = ?")
        expect(phone.locator("#next-square")).to_have_count(0)
        tap_square(phone, 4)
        expect_moves(1, phone)
        assert phone.evaluate("spoken") == ["es-MX 4"]

        roll(phone)
        for square in (4, 8, 8):  # Touching one's own token is no miss, nor is a double tap two.
            expect(landing).to_be_attached()
            tap_square(phone, square)
        expect(phone.locator(".miss")).to_have_attribute("data-square", "8")
        phone.reload()
        expect(landing).to_be_attached()
        expect(caption).to_have_text("4 + 1 + 4 = ?")
        tap_square(phone, 10)
        count(phone, 5, 6, 7, 8, 9)
        expect_moves(2, phone)

    def test_it_works_from_the_menu_by_keyboard_and_through_a_bounce(self, server, new_page):
        page = one_screen(new_page(), server.url)
        server.script(*SHORTEST[:4], (5, 5), (1, 2))  # To 88, to 98, and back to 99.
        play([1] * 5, page)
        press(page, "#open-menu")
        expect(page.locator("#toggle-adding")).to_have_count(0)
        for level in ("counting", "adding"):
            press(page, f"#toggle-{level}")
        page.keyboard.press("Escape")
        roll(page)
        expect(page.locator("#landing")).to_be_focused()
        expect(page.locator("#caption")).to_have_text("98 + 1 + 2 → ?")
        audit(page)
        page.keyboard.press("ArrowUp")
        expect(page.locator("#landing")).to_have_attribute("aria-valuenow", "99")
        page.keyboard.press("Enter")
        expect_moves(6, page)

    def test_it_follows_the_choice_of_a_die_in_tactics(self, server, phone):
        choose(phone, server.url, "preset-tactics", "counting-add", button="#one-screen")
        die = phone.request.get(phone.url + "record.json").json()["players"][0]["hand"][0]
        expect(phone.locator(".slot").first).to_have_attribute("aria-disabled", "false")
        phone.locator(".slot").first.tap()
        move_button = phone.locator("#move").bounding_box()
        press(phone, "#move")
        expect(phone.locator("#landing")).to_be_attached()
        expect(phone.locator("#caption")).to_have_text(f"0 + {die} = ?")
        expect(phone.locator(".leads").filter(visible=True)).to_have_count(0)
        assert "skip" not in phone.evaluate(CONTROLS_UNDER, move_button)
        tap_square(phone, die)
        expect_moves(1, phone)
        expect(phone.locator("#move")).to_be_visible()

    def test_it_follows_a_wrong_answer_and_a_reload_gives_no_second_try(self, server, visit, phone):
        phone.goto(f"{server.url}/new/?questions={store_set(visit(server.url))}&counting=add")
        press(phone, "#new-computer-game")
        server.script((3, 5))
        answer(phone, "no")
        go_on(phone)
        expect(phone.locator("#landing")).to_be_attached()
        phone.reload()
        expect(phone.locator("#landing")).to_be_attached()
        expect(phone.locator("#caption")).to_have_text("0 + 3 = ?")
        expect(phone.locator(".answer.missed")).to_be_visible()
        tap_square(phone, 3)
        expect_moves(2, phone)

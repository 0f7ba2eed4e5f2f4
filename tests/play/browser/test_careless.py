"""Taps that mean nothing, text as people paste it, and ways back from errors."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import (
    code_of,
    expect_moves,
    expect_roll,
    invite,
    join,
    one_screen,
    play,
    press,
    switch_language,
)
from tests.support.games import SHORTEST


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def last_move(page):
    return page.request.get(page.url + "record.json").json()["last"]


def stop_the_clock(page):
    """So that two taps are a double tap however busy this machine is."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


class TestTaps:
    def test_a_form_on_a_slow_link_is_sent_once(self, server, new_page):
        page = new_page()
        page.goto(server.url)
        sent = page.evaluate("""() => {
            let sent = 0;
            addEventListener("submit", () => sent++);
            for (const id of ["new-game", "new-game", "new-computer-game"])
                document.getElementById(id).click();
            return sent;
        }""")
        assert sent == 1
        expect(page.locator("#invite-link")).to_be_visible()
        page.go_back()
        press(page, "#new-computer-game")  # Coming back is a new try.
        expect_roll(page)

    def test_a_double_tap_does_not_press_what_appears_under_it(self, server, new_page):
        page = new_page(size=(412, 780))
        page.clock.install()
        invite(page, server.url)
        stop_the_clock(page)
        page.click("#one-screen")
        x, y = centre(page, "#start-one-screen")
        page.keyboard.press("Escape")
        page.locator("#one-screen").evaluate(
            """(button, [x, y]) => Object.assign(button.style,
                { position: "fixed", left: `${x - 30}px`, top: `${y - 20}px` })""",
            [x, y],
        )
        page.clock.run_for(500)
        page.mouse.dblclick(x, y)
        expect(page.locator("#one-screen-form")).to_be_visible()
        assert page.request.get(page.url + "record.json").json()["status"] == "waiting"

    def test_the_backdrop_only_closes_its_dialog(self, server, new_page):
        page = new_page(size=(1280, 800))
        page.goto(server.url)
        x, y = centre(page, "#new-game")
        press(page, "#one-screen")
        page.mouse.click(x + 100, y)
        expect(page.locator("#one-screen-form")).to_be_hidden()
        assert page.url == f"{server.url}/"

    def test_a_double_tap_or_a_held_key_makes_one_move(self, server, new_page):
        page = new_page()
        page.clock.install()
        one_screen(page, server.url)
        stop_the_clock(page)
        page.click("#roll")
        expect_moves(1, page)
        page.click("#roll", force=True)
        page.clock.run_for(500)
        page.keyboard.down("Enter")
        expect_moves(2, page)
        for _ in range(3):
            page.clock.run_for(500)
            expect_roll(page)
            page.keyboard.down("Enter")
        expect_roll(page)
        assert last_move(page) == 2

    def test_a_friend_who_joins_does_not_put_roll_under_the_hosts_typing(self, server, new_page):
        ana, ben = new_page(), new_page()
        link = invite(ana, server.url)
        press(ana, "#one-screen")
        ana.keyboard.type("Ana")
        join(ben, link)
        expect_roll(ana)
        ana.keyboard.type(" María\n")
        expect_roll(ana)
        assert last_move(ana) == 0


class TestPrivateLinks:
    @pytest.fixture
    def link(self, server, pair):
        code, ana, _ = pair(server)
        return ana.field(f"/g/{code}/", "seat-link")

    def test_a_whole_link_pasted_over_a_cut_one(self, link, new_page):
        page = new_page()
        page.goto(link[:-9])
        press(page, "#claim")
        expect(page.locator("#refusal")).to_be_visible()
        page.goto(f"{link}.")
        press(page, "#claim")
        expect_roll(page)
        assert "#" not in page.url

    def test_a_press_that_comes_before_the_script(self, link, new_page):
        page = new_page()
        page.route("**/seat.*.js", lambda route: route.abort())
        page.goto(link)
        page.unroute_all()
        press(page, "#claim")
        expect_roll(page)
        assert "#" not in page.url


class TestWaysBack:
    def test_back_after_a_mistyped_code_is_the_home_page(self, server, new_page, visit):
        page = new_page()
        page.goto(server.url)
        for typed in ("nonsense", f"Code: {visit(server.url).create()}"):
            page.fill("#code", typed)
            with page.expect_navigation():
                page.press("#code", "Enter")
        expect(page.locator("#join")).to_be_visible()
        assert page.go_back().request.method == "GET"
        expect(page.locator("#new-game")).to_be_visible()

    def test_a_join_that_fails_can_be_sent_again_or_gone_back_to(self, new_server, new_page, visit):
        server, page = new_server(), new_page()
        page.goto(f"{server.url}/g/{visit(server.url).create()}/")
        page.fill("#name", "Ben")
        with server.sqlite() as database:
            database.execute("BEGIN IMMEDIATE")
            press(page, "#join")
            page.get_by_role("link", name="Go to the game").click()
            expect(page.locator("#name")).to_have_value("Ben")
            press(page, "#join")
            expect(page.locator("#again")).to_be_visible()
        press(page, "#again")
        expect(page.locator('[data-player="2"] .name')).to_have_text("Ben")

    def test_a_form_outlives_a_new_csrf_cookie(self, server, new_page):
        page = one_screen(new_page(), server.url)
        first = code_of(page)
        server.script(*SHORTEST)
        play([1] * 5, page)
        # As logging in to the admin in another tab does.
        page.context.add_cookies([{"name": "csrftoken", "value": "x" * 32, "url": server.url}])
        press(page, "#rematch")
        expect(page.locator("body")).not_to_have_attribute("data-code", first)
        expect_roll(page)

    def test_the_language_switch_keeps_what_was_typed_and_chosen(self, server, new_page):
        page = new_page()
        page.goto(f"{server.url}/new/")
        page.fill("#name", "Rosa")
        page.check("#seats-5")
        page.check("#preset-quick")
        switch_language(page, "es")
        expect(page.locator("#length")).to_contain_text("Rápida")
        expect(page.locator("#name")).to_have_value("Rosa")
        expect(page.locator("#seats-5")).to_be_checked()

    def test_a_lost_script_says_so_and_offers_a_reload(self, server, new_page):
        page = one_screen(new_page(), server.url)
        page.route("**/game.*.js", lambda route: route.abort())
        page.reload()
        page.unroute_all()
        page.get_by_role("link", name="Load it again").click()
        expect_roll(page)

    def test_an_old_browser_is_told_so(self, server, new_page):
        page = new_page(locale="es")
        page.add_init_script("delete AbortSignal.prototype.throwIfAborted")
        page.goto(server.url)
        expect(page.locator("#too-old")).to_contain_text("iOS 15.4, Chrome 100")
        expect(page.locator("#too-old")).to_be_in_viewport()

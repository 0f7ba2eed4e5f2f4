from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import (
    code_of,
    expect_moves,
    expect_roll,
    invite,
    one_screen,
    play,
    roll,
    squares,
)
from tests.support.games import EVENTFUL, EVENTFUL_SEATS, SHORTEST
from tests.support.relay import Relay


@pytest.fixture
def line(server):
    with closing(Relay(server.port)) as relay:
        yield relay


def expect_notice(page, words):
    expect(page.locator("#notice")).to_contain_text(words)


def test_a_browser_that_was_closed_finds_its_seat_and_the_whole_log(server, two_pages, new_page):
    ana, ben = two_pages(server.url)
    server.script(*EVENTFUL)
    play(EVENTFUL_SEATS[:2], ana, ben)
    kept = [cookie for cookie in ana.context.cookies() if cookie["expires"] > 0]
    ana.close()
    expect(ben.locator('[data-player="1"]')).to_contain_text("Away")
    ana = new_page(storage_state={"cookies": kept})
    ana.goto(server.url)
    ana.get_by_role("link", name="Your turn").click()
    expect_moves(2, ana)
    play([1], ana, ben)
    expect(ben.locator('[data-player="1"]')).to_contain_text("Online")


def test_a_dropped_line_is_shown_and_the_page_catches_up(server, line, new_page, visit):
    page, ben = new_page(), visit(server.url)
    ben.join(invite(page, line.url).split("/")[-2])
    server.script(*EVENTFUL)
    play([1], page)
    line.is_up = False
    line.cut()
    expect_notice(page, "Reconnecting")
    ben.open(code_of(page)).roll()
    expect_roll(page, False)
    line.is_up = True
    expect_roll(page)
    assert squares(page) == [14, 31]
    expect(page.locator("#notice")).to_be_empty()


@pytest.mark.parametrize(("lost", "moves"), [(["up", "down"], 0), (["down"], 1)])
def test_a_roll_on_a_silent_line_counts_once_or_not_at_all(server, line, new_page, lost, moves):
    page = one_screen(new_page(), line.url)
    line.is_up = False
    line.go_silent(lost)
    roll(page)
    expect_notice(page, "Reconnecting")
    line.is_up = True
    expect_roll(page)
    expect_moves(moves, page)
    play([1], page)


def test_silence_is_noticed_within_ten_seconds_of_the_pages_clock(server, line, new_page):
    page = new_page()
    page.clock.install(time=0)
    one_screen(page, line.url)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    line.is_up = False
    line.go_silent()
    page.clock.run_for(9_999)
    assert "Reconnecting" in page.text_content("#notice")


def test_a_replay_that_cannot_be_fetched_says_so(server, new_page):
    page = one_screen(new_page(), server.url)
    page.route("**/review*.js", lambda route: route.abort())
    server.script(*SHORTEST)
    play([1] * 5, page)
    expect_notice(page, "Reload this page to see the replay")


def test_a_double_click_rolls_once(server, new_page):
    page = one_screen(new_page(animated=True), server.url)
    page.dblclick("#roll")
    expect_moves(1, page)
    assert page.request.get(page.url + "record.json").json()["last"] == 1


def test_open_pages_carry_on_through_kill_9(new_server, two_pages):
    server = new_server()
    ana, ben = two_pages(server.url)
    server.script(*EVENTFUL)
    play(EVENTFUL_SEATS[:4], ana, ben)
    ana.evaluate("window.neverReloaded = true")
    server.stop()
    expect_notice(ben, "Reconnecting")
    server.start()
    play(EVENTFUL_SEATS[4:], ana, ben)
    assert (squares(ben), ana.evaluate("neverReloaded")) == ([100, 67], True)


def test_a_locked_database_asks_to_try_again(new_server, new_page):
    server = new_server()
    page = one_screen(new_page(locale="es"), server.url)
    with server.sqlite() as database:
        database.execute("BEGIN IMMEDIATE")
        roll(page)
        expect_notice(page, "Inténtalo otra vez")
    play([1], page)
    expect(page.locator("#notice")).to_be_empty()


def test_a_page_that_is_ahead_of_a_restored_database_starts_afresh(new_server, new_page):
    server = new_server()
    page = one_screen(new_page(), server.url)
    server.script(*SHORTEST)
    play([1] * 3, page)
    server.stop()
    with server.sqlite() as database:
        database.execute("DELETE FROM game_move WHERE number > 1")
    server.start()
    expect_moves(1, page)
    play([1], page)


def test_deleting_a_game_in_the_admin_tells_its_page_which_stops_retrying(new_server, new_page):
    server = new_server()
    account = ["--username", "host", "--email", "", "--noinput"]
    server.manage("createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD="a long one")
    page, admin = new_page(), new_page()
    page.clock.install()
    one_screen(page, server.url)
    admin.goto(f"{server.url}/admin/game/game/")
    admin.fill("#id_username", "host")
    admin.fill("#id_password", "a long one")
    admin.keyboard.press("Enter")
    admin.get_by_role("link", name=code_of(page)).click()
    expect(admin.locator("#board .frame")).to_have_css("fill", "rgb(97, 59, 28)")
    admin.get_by_role("link", name="Delete").click()
    admin.get_by_role("button", name="Yes").click()
    expect_notice(page, "deleted")
    page.evaluate("""() => {
        window.retries = 0;
        WebSocket = class extends WebSocket { constructor(url) { super(url); retries++; } };
    }""")
    page.clock.run_for(60_000)
    assert page.evaluate("retries") == 0

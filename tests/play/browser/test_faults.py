from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.chromium import (
    code_of,
    expect_moves,
    expect_roll,
    hand_over,
    invite,
    join,
    one_screen,
    play,
    press,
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


def test_a_page_that_missed_sixty_moves_comes_back_by_itself_and_plays_to_the_end(
    server, line, pair, new_page
):
    code, ana, ben = pair(server)
    pages = []
    for visitor, url in [(ana, server.url), (ben, line.url)]:
        pages.append(new_page())
        hand_over(visitor, pages[-1])
        pages[-1].goto(f"{url}/g/{code}/")
    expect(pages[0].locator('[data-player="2"]')).to_contain_text("Online")
    pages[1].evaluate("window.neverReloaded = true")
    line.is_up = False
    line.cut()
    expect_notice(pages[1], "Reconnecting")
    server.script((3, 3), *[(5, 5)] * 59, (4, 5), (1, 2), (1, 1), (2, 2), (6, 6))
    socket = ana.open(code)
    for _ in range(60):  # From 6 to the snake on 16, and round again.
        socket.roll()
    line.is_up = True
    expect_moves(60, *pages)
    assert (squares(pages[1]), pages[1].evaluate("neverReloaded")) == ([6, 0], True)
    play([1, 2, 1, 1, 1], *pages)
    expect(pages[1].locator("#winner")).to_have_text("Ana wins!")


def test_a_page_with_a_move_that_a_restore_replaced_starts_afresh(new_server, new_page, visit):
    server = new_server()
    ana, page = visit(server.url), new_page()
    code = ana.create(mode="local")
    with closing(Relay(server.port)) as line:
        page.goto(f"{line.url}/g/{code}/")
        server.script((3, 3), (1, 2), (1, 3))
        socket = ana.open(code)
        for number in (1, 2):
            socket.roll()
            expect_moves(number, page)
        line.is_up = False
        server.stop()
        with server.sqlite() as database:
            database.execute("DELETE FROM game_move WHERE number = 2")
        server.start()
        assert ana.open(code).roll()["square"] == 10
        line.is_up = True
        expect(page.locator('[data-token="1"]')).to_have_attribute("data-square", "10")


def test_a_guest_whose_seat_a_restore_undid_is_invited_again(new_server, two_pages):
    server = new_server()
    _, ben = two_pages(server.url)
    server.stop()
    with server.sqlite() as database:
        database.execute("DELETE FROM game_holder WHERE player_id = 2")
        database.execute("DELETE FROM game_player WHERE seat = 2")
        database.execute("UPDATE game_game SET status = 'waiting'")
    server.start()
    expect(ben.locator("#join")).to_be_visible()


def test_a_page_with_no_line_claims_nothing_about_the_game(server, line, new_page):
    ana, ben = new_page(), new_page()
    join(ben, invite(ana, line.url).replace(line.url, server.url))
    expect(ana.locator('[data-player="2"]')).to_contain_text("Online")
    expect(ana).to_have_title("Your turn! · Snakes and Ladders")
    line.is_up = False
    line.cut()
    expect(ana.locator("#caption")).to_have_text("Not connected")
    expect(ana).to_have_title("Snakes and Ladders")
    expect(ana.locator('[data-player="2"] .about')).to_be_empty()
    line.is_up = True
    expect(ana.locator("#announcer")).to_contain_text("Connected again.")
    expect(ana.locator("#caption")).to_have_text("Your turn!")


def test_a_deleted_game_offers_no_button_that_leads_nowhere(new_server, new_page):
    server = new_server()
    page = one_screen(new_page(), server.url)
    server.script(*SHORTEST)
    play([1] * 5, page)
    press(page, "#open-review")
    expect(page.locator("#download")).to_be_visible()
    with server.sqlite() as database:
        database.execute("DELETE FROM game_game")
    expect_notice(page, "deleted")
    for button in ("#rematch", "#download"):
        expect(page.locator(button)).to_be_hidden()


def test_the_ending_survives_an_outage_just_after_the_win(server, line, new_page):
    page = one_screen(new_page(), line.url)
    server.script(*SHORTEST)
    play([1] * 4, page)
    page.route("**/{ending.*.js,ending/}", lambda route: route.abort())
    play([1], page)
    line.is_up = False
    line.cut()
    expect(page.locator("#half-loaded")).to_be_visible()
    page.unroute_all()
    line.is_up = True
    expect(page.locator("#rematch")).to_be_visible()


def test_the_replay_survives_an_upgrade_that_renamed_its_files(server, new_page):
    page = one_screen(new_page(), server.url)
    page.route("**/review.*.js", lambda route: route.fulfill(status=404), times=1)
    server.script(*SHORTEST)
    play([1] * 5, page)
    press(page, "#open-review")
    expect(page.locator("#chart")).to_be_visible()


def test_a_fault_in_an_animation_does_not_stop_the_game(server, new_page):
    page = one_screen(new_page(animated=True), server.url)
    page.evaluate("""() => {
        let calls = 0;
        SVGPathElement.prototype.getPointAtLength = () => {
            if (++calls > 2) throw new Error("in the middle of a frame");
            return { x: 0, y: 0 };
        };
    }""")
    server.script((1, 1))
    play([1], page)
    expect_roll(page)
    assert squares(page) == [38, 0]

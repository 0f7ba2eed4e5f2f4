"""Ghosts in a lobby, lost cookies and wrong names. Nobody is left in a dead end."""

from playwright.sync_api import expect

from tests.support.chromium import (
    PHONE,
    expect_roll,
    hand_over,
    invite,
    join,
    one_screen,
    play,
    press,
)
from tests.support.games import SHORTEST


def open_as(visitor, page, code):
    hand_over(visitor, page)
    page.goto(f"{visitor.url}/g/{code}/")
    expect(page.locator("body")).to_have_attribute("data-connection", "up")
    return page


def test_the_table_sees_a_ghost_frees_its_seat_and_starts_with_a_robot(new_server, visit, new_page):
    server = new_server(rig={"free_seconds": 1})
    screen, ana, ben = (visit(server.url) for _ in range(3))
    code = screen.create(mode="screen", seats=4)
    ana.join(code, name="Ana")
    ben.join(code, name="Ben")
    ghost = ben.open(code)
    phone = open_as(ana, new_page(size=(360, 640)), code)
    table = open_as(screen, new_page(size=(960, 540)), code)
    expect(phone.locator(".seats small:visible")).to_have_text(["You"])
    expect(table.locator(".seats button:visible")).to_have_count(0)
    ghost.wire.close()
    expect(phone.locator(".seats small:visible")).to_have_text(["You", "Away"])
    expect(phone.locator("#free-2")).to_be_visible()
    press(table, "#free-2")
    expect(phone.locator(".seats bdi")).to_have_text(["Ana"])
    press(table, "#add-robot")
    expect(table.locator("#start")).to_be_in_viewport(ratio=1)
    press(table, "#start")
    expect(phone.locator(".player .name")).to_have_text(["Ana", "Robot"])
    for button in ("#open-menu", "#empty-name-1"):
        press(table, button)
    expect(phone.locator(".player .name")).to_have_text(["Player 1", "Robot"])


def test_a_new_name_reaches_the_other_players_card_and_log(server, two_pages):
    ana, ben = two_pages(server.url, names=("Anq", "Ben"), size=(360, 640))
    play([1], ana, ben)
    for button in ("#open-menu", "#change-name"):
        press(ana, button)
    ana.fill("#name-1", "A" * 41)
    press(ana, "#save-name-1")
    expect(ana.locator("#name-error-1")).to_be_in_viewport()
    ana.fill("#name-1", "Ana")
    press(ana, "#save-name-1")
    for page in (ana, ben):
        expect(page.locator(".player .name")).to_have_text(["Ana", "Ben"])
        expect(page.locator("#log bdi")).to_have_text(["Ana"])
        assert "Anq" not in page.get_attribute("#odds", "aria-label")


def test_a_rematch_tells_a_friend_on_the_result_page_from_those_who_went(server, visit, new_page):
    ana, *guests = (visit(server.url) for _ in range(4))
    code = ana.create(seats=4)
    for guest in guests:
        guest.join(code)
    server.script(*SHORTEST)
    socket = ana.open(code)
    for _ in SHORTEST:
        socket.roll()
    guests[0].open(code)
    page = open_as(ana, new_page(), code)
    guests[2].post(f"/g/{code}/leave/")
    cards = page.locator(".player .about")
    expect(cards).to_have_text(["You", "Online", "Away", "Left the game"])
    press(page, "#rematch")
    expect(cards).to_have_text(["Invited", "Away", "", "You"])
    expect(page.locator(".player.away .name")).to_have_text(["Player 3"])


def test_leaving_names_everybody_on_a_shared_screen(server, visit, new_page):
    ana = visit(server.url)
    code = ana.create(name="Ana", seats=3)
    page = open_as(ana, new_page(), code)
    ana.post(f"/g/{code}/local/", name="Eva")
    visit(server.url).join(code)
    for button in ("#open-menu", "#leave"):
        press(page, button)
    expect(page.locator("#leaving bdi")).to_have_text(["Ana", "Eva"])
    expect(page.locator("#leaving [data-while]:visible")).to_contain_text("all these tokens")


def test_ben_gets_his_lobby_seat_back_past_an_open_menu_and_a_mistaken_no(server, visit, new_page):
    host = visit(server.url)
    code = host.create(name="Ana", seats=3)
    visit(server.url).join(code, name="Ben")
    ana, ben = open_as(host, new_page(size=(360, 640)), code), new_page(size=(360, 640))
    press(ana, "#open-menu")
    ana.locator("#leave").scroll_into_view_if_needed()
    ben.goto(ana.url)
    expect(ben.locator("#lobby-claimants button:visible")).to_have_text(["I am Ben"])
    press(ben, "#lobby-i-am-2")
    expect(ben.locator("#asking b")).to_have_text(ana.text_content("#asking b"))
    expect(ana.locator("#menu #keep-out")).to_be_in_viewport(ratio=1)
    ana.keyboard.press("Escape")
    press(ana, "#keep-out")
    expect(ana.locator("#messages")).to_contain_text("an hour")
    expect(ben.locator("#asking")).to_contain_text("60 minutes")
    for button in ("#open-menu", "#refusals button"):
        press(ana, button)
    expect(ben.locator(".seats li").nth(1)).to_contain_text("You")
    visit(server.url).join(code, name="Eva")
    expect(ben.locator(".player .name")).to_have_text(["Ana", "Ben", "Eva"])


def test_a_lost_game_against_robot_shows_the_way_on_to_a_small_phone(server, visit, new_page):
    page = new_page(size=(360, 640), locale="es")
    page.goto(f"{server.url}/g/{visit(server.url).create(mode='computer', board='small')}/")
    press(page, "#i-am-1")
    expect(page.locator("#messages > p")).to_be_in_viewport(ratio=1)
    press(page, "#start-afresh")
    expect(page.locator("#board-small")).to_be_checked()


def test_a_host_who_joins_her_own_invitation_on_a_phone_stays_one_player(server, new_page):
    laptop, phone, ben = new_page(), new_page(**PHONE), new_page()
    link = invite(laptop, server.url, "Ána")
    phone.goto(link)
    phone.fill("#name", "ana ")
    press(phone, "#join")
    expect(phone.locator("#namesakes")).to_contain_text("Is that you?")
    press(phone, "#that-is-me-1")
    expect(phone.locator("#asking b")).to_have_text(laptop.text_content("#asking b"))
    expect(phone.locator("#join")).to_have_count(0)
    press(laptop, "#let-in")
    expect(phone.locator("#invite-link")).to_be_visible()
    join(ben, link, "Ben")
    expect_roll(phone)


def test_a_second_ana_can_change_her_mind_and_still_play(server, visit, new_page):
    host, page = visit(server.url), new_page(**PHONE)
    code = host.create(name="Ana", seats=3)
    page.goto(f"{server.url}/g/{code}/")
    for answer in ("#that-is-me-1", "#somebody-else"):
        page.fill("#name", "Ana")
        press(page, "#join")
        expect(page.locator("#namesakes")).to_be_visible()
        if answer == "#somebody-else":  # The question outlasts a change to the lobby behind it.
            host.post(f"/g/{code}/robot/")
            expect(page.locator(".seats bdi")).to_have_text(["Ana", "Robot"])
        press(page, answer)
        if answer == "#that-is-me-1":
            press(page, "#never-mind")
    expect(page.locator(".player .name")).to_contain_text(["Ana", "Robot", "Ana"])


def test_both_names_on_one_screen_are_saved(server, new_page):
    page = one_screen(new_page(**PHONE), server.url, ("Anq", "Bem"))
    for button in ("#open-menu", "#change-name"):
        press(page, button)
    page.fill("#name-1", "Ana")
    page.fill("#name-2", "Ben")
    page.keyboard.press("Enter")
    expect(page.locator(".player .name")).to_have_text(["Ana", "Ben"])


def test_somebody_who_left_the_result_is_not_told_that_they_start(server, visit, new_page):
    ana, ben = visit(server.url), visit(server.url)
    code = ana.create()
    ben.join(code)
    server.script(*SHORTEST)
    socket = ana.open(code)
    for _ in SHORTEST:
        socket.roll()
    ben.post(f"/g/{code}/leave/")
    ana.post(f"/g/{code}/rematch/")
    expect(open_as(ben, new_page(), code).locator("#offer")).to_contain_text("Robot starts.")


def test_two_lost_players_are_let_in_after_the_others_have_gone_to_the_rematch(
    server, visit, new_page
):
    host = visit(server.url)
    code = host.create(name="Ana", seats=3)
    for name in ("Ben", "Eva"):
        visit(server.url).join(code, name=name)
    server.script(*SHORTEST)
    socket = host.open(code)
    for _ in SHORTEST:
        socket.roll()
    socket.wire.close()
    ana, lost = open_as(host, new_page(), code), [new_page(**PHONE), new_page(**PHONE, locale="es")]
    for seat, page in enumerate(lost, 2):
        page.goto(ana.url)
        press(page, f"#i-am-{seat}")
        expect(page.locator("#never-mind")).to_be_in_viewport(ratio=1)
    press(ana, "#rematch")
    expect(ana.locator("body")).not_to_have_attribute("data-code", code)
    for page in lost:
        expect(ana.locator("#asking b")).to_have_text(page.text_content("#asking b"))
        press(ana, "#let-in")
        expect(page.locator("body")).to_have_attribute("data-role", "player")
    press(lost[0], "#rematch")
    expect_roll(lost[0])

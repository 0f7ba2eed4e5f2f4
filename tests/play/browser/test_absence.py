"""People who wander off, come back, or want to say something. On two processes, where it counts."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import (
    animate,
    expect_moves,
    expect_roll,
    hand_over,
    invite,
    join,
    play,
    press,
    roll,
)

WORDS = {
    "en": ("Away", "Thrown by Robot.", "Are you one of the players?", "Ana: Ha ha!", "has left"),
    "es": ("Ausente", "La tiró Robot.", "¿Eres uno de los jugadores?", "Ana: ¡Ja, ja!", "dejó la"),
}


@pytest.fixture
def cluster(new_cluster):
    return new_cluster(rig={"computer_pause": 0.05, "stand_in_seconds": 1})


@pytest.mark.parametrize(("locale", "seats"), [("en", 2), ("es", 6)])
def test_away_stood_in_let_back_in_and_gone_across_processes_and_a_restart(
    cluster, new_page, visit, locale, seats
):
    away, by_robot, are_you, laugh, has_left = WORDS[locale]
    here, there = cluster
    host, guest = visit(here.url), visit(there.url)
    code = host.create(name="Ana", seats=seats)
    guest.join(code, name="Ben")
    for _ in range(seats - 2):
        host.post(f"/g/{code}/robot/")
    ana, ben, again = (new_page(size=(360, 640), locale=locale) for _ in range(3))
    for visitor, page in [(host, ana), (guest, ben)]:
        hand_over(visitor, page)
        page.goto(f"{visitor.url}/g/{code}/")
    for server in cluster:
        server.script(*[(1, 2)] * 30)
    play([1], ana, ben)
    expect_roll(ben)
    ben.close()
    expect(ana.locator('[data-player="2"] .about')).to_have_text(away)
    expect(ana.locator('[data-player="2"] .when')).not_to_be_empty()

    press(ana, "#stand-in")
    expect_moves(seats, ana)
    expect(ana.locator("#log li").nth(1)).to_contain_text(by_robot)
    for server in cluster:
        server.stop()
        server.start()
    expect_roll(ana)

    again.goto(f"{there.url}/g/{code}/")
    expect(again.locator("#asking")).to_contain_text(are_you)
    expect(again.locator("#claimants button:visible")).to_contain_text(["Ben"])
    expect(again.locator("#i-am-1")).to_be_hidden()
    press(again, "#i-am-2")
    expect(again.locator("#asking b")).to_have_text(ana.text_content("#asking b"))
    expect(ana.locator("#let-in")).to_be_in_viewport(ratio=1)
    press(ana, "#let-in")
    press(again, "#come-back")
    expect(again.locator("#come-back")).to_be_hidden()
    roll(ana)
    roll(again)
    expect_moves(2 * seats, ana, again)
    expect(ana.locator("#log li").nth(seats + 1)).not_to_contain_text(by_robot)

    press(ana, "#react")
    press(ana, "[data-reaction=laugh]")
    expect(again.locator("#announcer")).to_contain_text(laugh)

    for button in ("#open-menu", "#leave", "#confirm-leave"):
        press(again, button)
    expect(again.locator("#new-game")).to_be_visible()
    expect(again.locator(".games li")).to_have_count(0)
    expect(ana.locator("#messages")).to_contain_text(has_left)
    roll(ana)
    expect_moves(3 * seats, ana)


def test_robot_is_offered_after_30_seconds_with_a_reminder_and_not_before(server, new_page):
    ana, ben = new_page(), new_page()
    ben.clock.install(time=0)  # A clock that is decades out changes nothing.
    ben.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    link = invite(ana, server.url, "Ana")
    join(ben, link, "Ben")
    expect(ben.locator('[data-player="1"]')).to_contain_text("Online")
    expect(ben.locator("#stand-in")).to_be_hidden()
    ben.clock.set_system_time(ben.evaluate("Date.now()") / 1000 + 30)
    ben.click("#remind")
    text = "\u2068Ana\u2069, it's your turn at Snakes and Ladders!"
    assert ben.evaluate("shared") == {"text": text, "url": link}
    expect(ana.locator("#stand-in")).to_be_hidden()


def test_enter_still_rolls_after_each_button_for_absence(new_server, two_pages):
    server = new_server(rig={"stand_in_seconds": 1})
    ana, ben = two_pages(server.url)
    server.script(*[(1, 2)] * 3)
    for button in ("#remind", "#stand-in"):
        press(ben, button)
        expect(ben.locator("#roll")).to_be_focused()
    expect_moves(1, ana)  # If Ana came back before the robot threw, the turn would still be hers.
    press(ana, "#come-back")
    expect(ana.locator("#roll")).to_be_focused()
    expect_roll(ben)
    ben.keyboard.press("Enter")
    expect_moves(2, ben)


def test_a_withdrawn_link_signs_other_devices_out(server, two_pages, new_page):
    ana, _ = two_pages(server.url)
    tablet, link = new_page(), ana.input_value("#seat-link")
    tablet.goto(link)
    press(tablet, "#claim")
    expect_roll(tablet)
    for button in ("#open-menu", "#other-device", "#withdraw"):
        press(ana, button)
    expect(ana.locator("#messages")).to_contain_text("no longer works")
    expect(tablet.locator("#watching")).to_be_visible()
    tablet.goto(link)
    press(tablet, "#claim")
    expect(tablet.locator("#refusal")).to_contain_text("withdrawn")
    expect_roll(ana)


def test_a_cancelled_invitation_says_so_to_a_guest_who_has_it_open(server, new_page):
    ana, ben = new_page(), new_page()
    ben.goto(invite(ana, server.url))
    ana.get_by_role("button", name="Cancel the invitation").click()
    press(ana, "#confirm-leave")
    expect(ben.locator(".lobby")).to_contain_text("This invitation was cancelled.")
    assert "Waiting" not in ben.inner_text("main")
    expect(ana.locator("#new-game")).to_be_visible()
    expect(ana.locator(".games li")).to_have_count(0)


def test_the_home_page_brings_a_game_to_the_top_when_its_turn_comes(server, pair, new_page):
    code, ana, ben = pair(server)
    page = new_page(size=(360, 640))
    hand_over(ben, page)
    page.goto(server.url)
    expect(page.locator("#waiting-for-you")).to_be_hidden()
    page.fill("#name", "half typed")
    server.script((1, 2))
    ana.open(code).roll()
    game = page.locator("#waiting-for-you a")
    expect(game).to_contain_text("Classic")
    page.evaluate("scrollTo(0, 0)")
    expect(game).to_be_in_viewport(ratio=1)
    expect(game.locator(".names")).to_have_text("Ana")
    expect(page.get_by_label("Have a code?")).to_be_in_viewport()
    expect(page.locator("#name")).to_have_value("half typed")


def test_missed_moves_are_acted_out_once_and_can_be_skipped(server, pair, new_page):
    code, ana, ben = pair(server)
    server.script((3, 3), (5, 5), (5, 5), (5, 5), (1, 2))
    socket = ana.open(code)
    for _ in range(5):
        socket.roll()
    page = new_page(animated=True)
    hand_over(ben, page)
    page.add_init_script("window.requestAnimationFrame = () => 0")  # Only skipping can end it.
    page.goto(f"{server.url}/g/{code}/")
    expect(page.locator("#caption")).to_have_text("Ana rolls…")
    expect(page.locator('[data-token="1"]')).to_have_attribute("data-square", "0")
    press(page, "#skip")
    expect(page.locator("#caption")).to_have_text("Your turn!")
    expect(page.locator("#log li:visible")).to_have_count(5)
    page.reload()
    expect_roll(page)
    expect(page.locator("#skip")).to_be_hidden()


def test_reactions_float_from_the_senders_card_until_they_are_muted(server, two_pages):
    ana, ben = two_pages(server.url)
    expect(ana.locator("#react")).to_be_hidden()  # The first screen has no new control.
    play([1], ana, ben)
    animate(ben)
    ben.evaluate("Element.prototype.remove = () => {}")
    press(ana, "#react")
    ana.get_by_role("button", name="Well done!").focus()
    ana.keyboard.press("Enter")
    start = ben.locator(".reaction").evaluate("(picture) => parseFloat(picture.style.left)")
    card = ben.locator('[data-player="1"]').bounding_box()
    assert card["x"] < start < card["x"] + card["width"]
    for button in ("#open-menu", "#toggle-reactions"):
        press(ben, button)
    press(ana, "#react")
    press(ana, "[data-reaction=sad]")
    expect(ana.locator("#announcer")).to_contain_text("Ana: Oh no!")
    ana.close()
    expect(ben.locator("#menu .announcer")).to_have_text("Ana is away.")
    expect(ben.locator(".reaction")).to_have_count(1)


def test_the_notice_about_too_many_reactions_goes_away_by_itself(server, two_pages):
    ana, ben = two_pages(server.url)
    play([1], ana, ben)
    ana.locator("[data-reaction=sad]").evaluate("(it) => [1, 2, 3, 4].forEach(() => it.click())")
    expect(ana.locator("#messages")).to_contain_text("Wait a moment")
    expect(ana.locator("#messages")).to_be_empty()


def test_cancelling_an_invitation_does_not_give_away_a_game_that_has_just_begun(
    server, new_page, visit
):
    ana = new_page()
    ana.route_web_socket("**/ws/**", lambda socket: None)  # So the page cannot hear of the friend.
    code = invite(ana, server.url).split("/")[-2]
    ana.get_by_role("button", name="Cancel the invitation").click()
    visit(server.url).join(code)
    press(ana, "#confirm-leave")
    expect(ana.locator("#messages")).to_contain_text("already filled up or started")
    expect(ana.locator("#roll")).to_be_visible()


def test_a_new_token_shows_on_the_board_the_cards_and_the_log_of_both_pages(server, two_pages):
    ana, ben = two_pages(server.url)
    play([1], ana, ben)
    press(ana, "#open-menu")
    expect(ana.locator("#token-1-moon")).to_have_count(0)
    press(ana, "#token-1-cloud")
    for place in ('[data-token="1"]', '[data-player="1"] .badge', "#log .badge"):
        expect(ben.locator(f"{place} use")).to_have_attribute("href", "#token-cloud")

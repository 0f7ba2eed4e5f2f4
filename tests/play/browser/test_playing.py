import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import (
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
from tests.support.visitor import play_out


def test_two_people_play_a_whole_animated_game_each_in_their_language(server, new_page):
    ana = new_page(animated=True, locale="es-MX", size=(360, 640))
    ben = new_page(animated=True, locale="en-GB")
    server.script(*EVENTFUL)
    join(ben, invite(ana, server.url), "Ben")
    expect(ana).to_have_title("¡Te toca! · Serpientes y Escaleras")
    expect(ben).to_have_title("Snakes and Ladders")
    expect_roll(ben, False)

    play(EVENTFUL_SEATS, ana, ben)

    expect(ana.locator("#winner")).to_have_text("¡Ganaste!")
    expect(ben.locator("#winner")).to_have_text("Player 1 wins!")
    log = ana.locator("#log li").all_text_contents()
    assert log[0] == "¡Jugador 1 está en la casilla 14! Sacó 3 y 4. Escalera del 7 al 14."
    assert log[2].endswith("Serpiente del 16 al 6. ¡Dobles!")
    assert log[-1].startswith("¡Jugador 1 Gana!")
    expect(ben.locator("#log li").nth(7)).to_have_text(
        "Player 1 is on square 80 Rolled 2 and 3. Bounced back off 100. Snake from 99 to 80."
    )
    ana.reload()
    expect(ana.locator("#log li")).to_have_text(log)
    assert squares(ana) == squares(ben) == [100, 67]


def test_a_spectator_is_told_so_and_has_no_roll_button(server, two_pages, new_page):
    ana, _ = two_pages(server.url)
    eva = new_page()
    eva.goto(ana.url)
    roll(ana)
    expect_moves(1, eva)
    expect(eva.get_by_text("You are watching this game")).to_be_visible()
    expect(eva.locator("#roll")).to_be_hidden()


def test_somebody_too_slow_to_join_becomes_a_spectator(server, new_page):
    ana, ben, eva = new_page(), new_page(), new_page()
    link = invite(ana, server.url)
    eva.goto(link)
    join(ben, link)
    expect(eva.locator("#watching")).to_be_visible()
    expect(eva.locator("#join")).to_be_hidden()


@pytest.mark.parametrize("asker", [0, 1], ids=["winner", "loser"])
def test_a_rematch_from_either_side(server, two_pages, new_page, asker):
    ana, ben = pages = two_pages(server.url)
    eva = new_page()
    eva.goto(first := ana.url)
    server.script(*SHORTEST)
    play([1] * 5, ana, ben, eva)
    expect(eva.locator("#rematch")).to_be_hidden()
    pages[asker].get_by_role("button", name="Play again").click()
    for follower in (pages[1 - asker], eva):
        follower.get_by_role("button", name="Go to the rematch").click()
    play([1], ben, ana, eva)
    assert ana.url == ben.url == eva.url != first
    expect(ana.locator(".player .name")).to_have_text(["Ben", "Ana"])
    expect(ana.locator(".player .wins")).to_have_text(["0", "1"])


def test_a_whole_game_on_one_screen(server, new_page):
    page = one_screen(new_page(), server.url, ("Ana", "Ben"))
    server.script(*EVENTFUL)
    play([1], page)
    expect(page.locator("#caption")).to_have_text("Ben's turn")
    play([1] * 11, page)
    expect(page.locator("#winner")).to_have_text("Ana wins!")


def test_the_waiting_page_can_share_the_screen(server, new_page):
    page = new_page()
    invite(page, server.url, "Ana")
    page.click("#one-screen")
    page.fill("#name", "Ben")
    press(page, "#start-one-screen")
    server.script((1, 2), (1, 3))
    play([1, 1], page)
    expect(page.locator("#log li").last).to_contain_text("Ben is on square 4")


def test_a_whole_game_against_the_computer(server, new_page):
    page = new_page()
    server.script((1, 2), *SHORTEST)
    page.goto(server.url)
    page.click("#new-computer-game")
    roll(page)
    expect(page.locator("#winner")).to_have_text("Robot wins!")
    assert squares(page) == [3, 100]


def test_the_odds_bar_stays_short_of_certainty_and_can_be_hidden(server, new_page):
    page = one_screen(new_page(), server.url)
    expect(page.locator("#odds")).to_have_text("Chance to win 51%49%")
    extremes = page.evaluate("""async () => {
        const { percents } = await import("/static/js/play/moves.js");
        return percents({ chances: [0.0001, 0.9999], winner: null });
    }""")
    assert extremes == [1, 99]
    page.click("#open-menu")
    press(page, "#toggle-odds")
    page.reload()
    expect_roll(page)
    expect(page.locator("#odds")).to_be_hidden()


class TestAfterTheGame:
    @pytest.fixture
    def page(self, server, new_page, visit):
        page, both = new_page(has_touch=True), visit(server.url)
        code = both.create(mode="local", name="Ana", name2="Ben")
        server.script(*EVENTFUL)
        play_out(both.open(code))
        hand_over(both, page)
        page.goto(f"{server.url}/g/{code}/")
        press(page, "#open-review")
        expect(page.locator("#chart")).to_be_visible()
        return page

    def test_the_chart_and_the_luck(self, page):
        expect(page.locator("#turning-point")).to_have_text(
            "The big moment: the ladder on 28 took Ana from 46% to 64%."
        )
        assert [page.locator(f"#chart .{way}").count() for way in ("up", "down")] == [7, 2]
        expect(page.locator("#chart-in-words li")).to_have_count(12)
        expect(page.locator("#chart text")).to_contain_text(["100%", "50%", "0%", "Chance to win"])
        expect(page.locator(".luck").first).to_have_text(
            "Ana 8 throws 3 doubles more than usual 4 ladders more than usual"
            " 2 snakes about as usual"
        )
        expect(page.get_by_title("Fair dice give 1.3 on average")).to_have_count(1)

    def test_the_replay_steps_and_scrubs_by_touch_and_keyboard(self, page):
        page.tap("#replay-back")
        assert squares(page) == [94, 67]
        page.press("#replay-scrubber", "Home")
        assert squares(page) == [0, 0]
        page.press("#replay-scrubber", "ArrowRight")
        page.press("#replay-step", "Enter")
        assert squares(page) == [14, 31]
        page.tap("#replay-scrubber")
        expect(page.locator("#caption")).to_have_text("Move 6 of 12")

    def test_the_replay_plays_pauses_and_ends(self, page):
        page.emulate_media(reduced_motion="no-preference")
        page.get_by_role("button", name="Play the replay").click()
        expect(page.locator('[data-token="1"]')).to_have_attribute("data-square", "14")
        page.get_by_role("button", name="Pause the replay").click()
        expect(page.locator("#caption")).to_have_text(re.compile(r"Move \d of 12"))
        page.fill("#replay-scrubber", "11")
        page.get_by_role("button", name="Play the replay").click()
        expect(page.locator("#caption")).to_have_text("Ana wins!")
        expect(page.get_by_role("button", name="Play the replay")).to_be_visible()
        expect_moves(12, page)

    def test_the_record_downloads(self, page):
        with page.expect_download() as download:
            page.click("#download")
        moves = json.loads(download.value.path().read_text(encoding="utf-8"))["moves"]
        assert [tuple(move["dice"]) for move in moves] == EVENTFUL

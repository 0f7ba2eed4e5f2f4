"""Every open page shows the game as it is now."""

import re

import pytest
from playwright.sync_api import expect

from tests.classes.test_in_browser import choose_pupil, open_wall
from tests.kinds.questions.pages import store_set
from tests.support.chromium import (
    expect_moves,
    hand_over,
    heard,
    open_as,
    open_review,
    press,
    squares,
)
from tests.support.classes import scripted_class
from tests.support.games import EVENTFUL
from tests.support.visitor import play_out
from tests.support.waiting import until

# All of a page: what is hidden, its attributes and its title. Only the data that it loaded with is
# left out.
EVERYTHING = """() => {
    const page = document.documentElement.cloneNode(true);
    page.querySelectorAll("script").forEach((script) => script.remove());
    return page.outerHTML + [...document.querySelectorAll("input")].map((input) => input.value);
}"""


def expect_rename(pages, rename):
    """Each page has the name Rude until `rename` is called, and then Ana and no trace of Rude."""
    for page in pages.values():
        until(lambda page=page: "Rude" in page.evaluate(EVERYTHING))
    rename()

    def traces():
        texts = {name: page.evaluate(EVERYTHING) for name, page in pages.items()}
        found = {name: re.findall(".{0,60}Rude", text) for name, text in texts.items()}
        return {name: found[name] for name in pages if found[name] or "Ana" not in texts[name]}

    try:
        until(lambda: not traces())
    finally:
        assert traces() == {}


def renamer(player, code):
    return lambda: player.post(f"/g/{code}/name/", seat=1, name="Ana")


def open_page(visitor, path, page):
    hand_over(visitor, page)
    page.goto(visitor.url + path)
    return page


def stranger(visit, server):
    visitor = visit(server.url)
    visitor.create()
    return visitor


class TestARenameLeavesTheOldNameNowhere:
    @pytest.mark.parametrize("seats", [2, 4])
    def test_before_the_game(self, server, visit, new_page, seats):
        screen, ana = visit(server.url), visit(server.url)
        code = screen.create(mode="screen", seats=seats)
        ana.join(code, name="Rude")
        pages = {
            "lobby": open_as(ana, code, new_page()),
            "big screen": open_as(screen, code, new_page()),
            "invitation": open_as(stranger(visit, server), code, new_page()),
            "home": open_page(screen, "/", new_page()),
        }
        guest = pages["invitation"]
        guest.click("summary.quiet")
        guest.locator("#token-choice input").last.check()
        guest.fill("#name", "Be")
        expect_rename(pages, renamer(ana, code))
        guest.keyboard.type("n")
        expect(guest.locator("#name")).to_have_value("Ben")
        expect(guest.locator("#token-choice input").last).to_be_checked()
        expect(guest.locator("#token-choice")).to_be_visible()

    def test_in_play(self, server, visit, new_page):
        screen, ana, ben = (visit(server.url) for _ in range(3))
        code = screen.create(mode="screen")
        ana.join(code, name="Rude")
        watchers = {"own": ana, "big screen": screen, "visitor": stranger(visit, server)}
        pages = {name: open_as(one, code, new_page()) for name, one in watchers.items()}
        ben.join(code, name="Ben")
        pages["opponent"] = open_as(ben, code, new_page())
        server.script((1, 1))
        ana.open(code).roll()
        expect_moves(1, *pages.values())
        assert any("Rude" in line for line in heard(pages["opponent"]))
        pages["home"] = open_page(ben, "/", new_page())
        expect_rename(pages, renamer(ana, code))

    def test_after_the_game(self, server, visit, new_page):
        ana, ben = visit(server.url), visit(server.url)
        code = ana.create(name="Rude")
        ben.join(code, name="Ben")
        pages = {name: open_as(ben, code, new_page()) for name in ("ending", "replay")}
        server.script(*EVENTFUL)
        play_out(ana.open(code), ben.open(code))
        pages["next game"] = open_page(ben, f"/g/{code}/again/", new_page())
        replay = pages["replay"]
        open_review(replay)
        replay.fill("#replay-scrubber", "3")
        expect(pages["ending"]).to_have_title(re.compile("Rude"))
        expect_rename(pages, renamer(ana, code))

        assert squares(replay) == [6, 31]
        expect(replay.locator(".player .square")).to_have_text(["6", "31"])
        expect(replay.locator("#log li:visible")).to_have_count(3)
        press(replay, "#replay-step")
        expect(replay.locator("#caption")).to_have_text("Move 4 of 12")

    def test_in_the_review_of_tactics(self, server, visit, new_page):
        ana = visit(server.url)
        code = ana.create(mode="local", name="Rude", hand=3, board="small", finish="reach")
        socket = ana.open(code)
        while (state := socket.state)["status"] == "playing":
            socket.send(type="roll", after=state["last"], die=state["destinations"][0]["die"])
            socket.reach(state["last"] + 1)
        page = open_as(ana, code, new_page())
        open_review(page)
        notes = page.locator("#log .cost").all_text_contents()
        assert notes
        expect_rename({"review": page}, renamer(ana, code))
        expect(page.locator("#log .cost")).to_have_text(notes)

    def test_in_a_class(self, server, visit, new_page):
        with scripted_class(server.url, questions=store_set(visit(server.url))) as room:
            rude, ben = room.add("Rude"), room.add("Ben")
            room.start()
            pages = {
                "own": open_as(rude, rude.game, new_page()),
                "opponent": open_as(ben, ben.game, new_page()),
                "teacher at the table": open_as(room.teacher, ben.game, new_page()),
            }
            server.script((1, 2), (1, 2))
            for _ in range(2):
                for device in room.devices:
                    device.socket.drain()
                next(one for one in room.devices if one.is_on_turn).move()
            wall = pages["wall"] = open_wall(room, new_page())
            pages["report"] = open_page(room.teacher, f"/c/{room.code}/report/", new_page())

            def rename():
                choose_pupil(wall, "Rude")
                wall.fill("#new-name", "Ana")
                press(wall, "#rename")

            expect_rename(pages, rename)


def test_a_game_that_the_teacher_has_stopped_does_not_look_live(server, new_page):
    with scripted_class(server.url) as room:
        room.fill(2).start()
        page = open_as(room.teacher, room.devices[0].game, new_page())
        expect(page.locator(".player[aria-current], .token.on-turn")).to_have_count(2)
        room.teacher.does("pause")
        expect(page.locator("#caption")).to_have_text("Paused")
        room.teacher.does("start", after=1)
        for _ in ("as it happens", "after a reload"):
            expect(page.locator("#caption")).to_have_text("This round is over")
            expect(page.locator(".player[aria-current], .token.on-turn")).to_have_count(0)
            expect(page.locator(".player .about")).to_have_text(["", ""])
            page.reload()


def test_a_refusal_goes_when_its_cause_does(server, visit, new_page):
    ana, ben = visit(server.url), visit(server.url)
    code = ana.create(name="Ana")
    ben.join(code, name="Ben")
    page = open_as(stranger(visit, server), code, new_page())
    press(page, "#i-am-2")
    expect(page.get_by_text("No player is here")).to_be_visible()
    expect(page.locator("body")).to_have_attribute("data-connection", "up")
    ana.open(code)
    expect(page.get_by_text("No player is here")).to_be_hidden()


def test_a_second_tab_shows_the_link_that_replaced_a_withdrawn_one(server, visit, new_page):
    ana = visit(server.url)
    code = ana.create(mode="computer")
    page = open_as(ana, code, new_page())
    for button in ("#open-menu", "#other-device"):
        press(page, button)
    withdrawn = page.input_value("#seat-link")
    ana.post(f"/g/{code}/withdraw/")
    expect(page.locator("#seat-link")).not_to_have_value(withdrawn)
    expect(page.locator("#seat-link")).to_have_value(ana.field(f"/g/{code}/", "seat-link"))
    expect(page.locator("#seat-link")).to_be_visible()


def test_a_device_is_told_that_its_link_was_withdrawn(server, visit, new_page):
    ana, tablet = visit(server.url), visit(server.url)
    code = ana.create(mode="computer")
    tablet.post(f"/seat/{code}/", token=ana.field(f"/g/{code}/", "seat-link").partition("#")[2])
    page = open_as(tablet, code, new_page(size=(360, 640)))
    expect(page.locator("#roll")).to_be_visible()
    ana.post(f"/g/{code}/withdraw/")
    expect(page.get_by_text("Your private link was withdrawn")).to_be_in_viewport(ratio=1)
    for other in (ana, visit(server.url)):
        assert "was withdrawn" not in other.get(f"/g/{code}/").text


def test_a_guest_who_comes_back_is_told_that_their_seat_was_freed(new_server, visit, new_page):
    server = new_server(rig={"free_seconds": 0})
    ana, ben = visit(server.url), visit(server.url)
    code = ana.create(seats=3)
    ben.join(code)
    ana.post(f"/g/{code}/free/", seat=2)
    page = open_as(ben, code, new_page(size=(360, 640)))
    expect(page.get_by_text("Your seat was freed")).to_be_in_viewport(ratio=1)
    press(page, "#join")
    expect(page.locator("#invite-link")).to_be_visible()
    assert "was freed" not in page.content()
    ben.post(f"/g/{code}/leave/")
    assert "was freed" not in ben.get(f"/g/{code}/").text

"""The class list and the cards in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.classes.test_in_browser import choose_pupil, enter, expect_game, open_wall, record_of
from tests.play.browser.test_access import audit
from tests.support.chromium import PHONE, code_of, play, press
from tests.support.classes import Member, scripted_class
from tests.support.games import SHORTEST


def test_a_pasted_list_a_number_a_tap_and_a_card(server, new_page):
    with scripted_class(server.url) as room:
        wall, tablet, spare = open_wall(room, new_page()), new_page(**PHONE), new_page(**PHONE)
        press(wall, "#paste-list")
        wall.fill("#names", "Name\n1. Ana\n2. Ben\n3. Caro")
        press(wall, "#add-pupils")
        expect(wall.locator("#messages")).to_contain_text("Added 3 pupils")

        tablet.goto(server.url)
        tablet.fill("#code", wall.text_content("#class-number"))
        tablet.press("#code", "Enter")
        expect(tablet.locator("#class-list .animal")).to_have_count(3)
        audit(tablet)
        press(tablet, "#class-list button:has-text('Ana')")
        press(tablet, "#add-sharer")
        tablet.get_by_label("Ben").check()
        press(tablet, "#join-together")
        expect(tablet.locator("#names bdi")).to_have_text(["Ana", "Ben"])
        press(wall, "#start")
        expect_game(tablet)

        press(wall, "#open-list")
        press(wall, "#print-cards")
        expect(wall.locator("[data-link]")).to_have_count(3)
        audit(wall)
        spare.goto(wall.locator("[data-link]:has-text('Ben')").get_attribute("data-link"))
        expect_game(spare)
        assert (code_of(spare), "#" in spare.url) == (code_of(tablet), False)
        assert sorted(record_of(spare)["you"] + record_of(tablet)["you"]) == [1, 2]

        press(open_wall(room, wall), "#open-list")
        press(wall, "#listed button:has-text('Caro')")
        press(wall, "#ask-merge")
        wall.select_option("#into", label="Ana")
        press(wall, "#merge")
        expect(wall.locator("#listed bdi")).to_have_text(["Ana", "Ben"])
        press(wall, "#listed button:has-text('Ben')")
        press(wall, "#ask-card")
        press(wall, "#void")
        expect(spare.locator("#dismissal")).to_contain_text("no longer works")


def test_enter_on_a_name_that_is_taken_makes_no_twin(server, new_page):
    with scripted_class(server.url) as room:
        room.add("Ana")
        page = enter(new_page(), f"{server.url}/c/{room.code}/", "Ana")
        expect(page.locator("#taken")).to_be_visible()
        with page.expect_navigation():
            page.press("#name", "Enter")
        page.fill("#name", "Ana B")
        page.press("#name", "Enter")
        expect(page.locator("#names")).to_have_text("Ana B")
        assert [pupil["name"] for pupil in room.teacher.report()["pupils"]] == ["Ana", "Ana B"]


def test_the_wall_says_what_is_true_now_and_keeps_what_she_has_chosen(server, new_page):
    with scripted_class(server.url) as room:
        wall = open_wall(room, new_page())
        press(wall, "#start")
        expect(wall.locator("#messages")).to_have_text("Nobody has joined yet.")
        room.add("Ana", "Ben")
        expect(wall.locator("#messages")).to_be_empty(timeout=15_000)

        choose_pupil(wall, "Ana")
        wall.fill("#new-name", "A" * 41)
        press(wall, "#rename")
        expect(wall.locator("#messages")).to_contain_text("up to 40 characters")
        expect(wall.locator("#not-sent")).to_be_hidden()

        for count in (1, 2):
            asker = Member(server.url)
            asker.code = room.code
            asker.does("ask", name="Ana")
            asker.close()
            expect(wall.locator(".request")).to_have_count(count)
            if count == 1:
                wall.select_option(".request select", label="Ben")
        expect(wall.locator(".request option:checked")).to_have_text(["Ben", "Ana"])

        wall.goto(f"{server.url}/g/{room.start().devices[0].game}/")
        expect(wall.locator("#stopped")).to_be_hidden()
        room.teacher.does("start")
        expect(wall.locator("#stopped")).to_be_visible()


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
def test_the_wall_shows_every_arrival_and_tells_long_names_apart(server, new_page, size):
    with scripted_class(server.url) as room:
        wall = open_wall(room.fill(32, per_device=2), new_page(size=size))
        room.add("Alejandro G", "Alejandro M")
        expect(wall.locator("#count")).to_have_text("34 pupils")
        for end in (wall.locator("#devices li").first, wall.locator("#devices li").last):
            expect(end).to_be_in_viewport(ratio=0.99)
        press(wall, "#start")
        for letter in "GM":
            initial = wall.locator(".split span").get_by_text(letter, exact=True)
            expect(initial).to_be_in_viewport(ratio=0.95)


def test_play_again_leaves_the_other_child_in_their_review(server, new_page):
    with scripted_class(server.url) as room:
        pages = [enter(new_page(), f"{server.url}/c/{room.code}/", name) for name in ("Ana", "Ben")]
        for page in pages:
            expect(page.locator("#names")).to_be_visible()
        room.teacher.does("start")
        expect_game(*pages)
        pages.sort(key=lambda page: record_of(page)["you"])
        (quick, reader), first = pages, code_of(pages[0])
        server.script(*SHORTEST)
        play([1] * len(SHORTEST), *pages)
        press(reader, "#open-review")
        reader.clock.install()
        press(quick, "#rematch")
        expect(reader.locator("body")).to_have_attribute("data-next", re.compile("."))
        reader.clock.run_for(10_000)
        press(reader, "#open-review[aria-expanded=true]")
        assert code_of(reader) == first
        expect_game(reader, other_than=first)

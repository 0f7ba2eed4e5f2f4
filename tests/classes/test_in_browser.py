"""A class in real browsers: the teacher's wall, and her pupils' devices."""

import re
from contextlib import closing
from random import Random

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.kinds.questions.pages import WORDS, answer, go_on
from tests.play.browser.test_access import audit
from tests.support.chromium import PHONE, code_of, expect_roll, hand_over, play, press
from tests.support.classes import ScriptedClass, scripted_class, tallies_in
from tests.support.games import SHORTEST
from tests.support.waiting import until

PROJECTOR = (1920, 1080)


def open_wall(room, page):
    hand_over(room.teacher, page)
    page.goto(f"{room.teacher.url}/c/{room.code}/")
    return page


def enter(page, link, *names):
    page.goto(link)
    for summary in page.locator("#typing summary").all():
        summary.click()
    for field, name in zip(["#name", "#name2", "#name3"], names, strict=False):
        page.fill(field, name)
    press(page, "#join")
    return page


def expect_game(*pages, other_than=""):
    for page in pages:
        expect(page).to_have_url(re.compile(f"/g/(?!{other_than}/)"))
        expect(page.locator("body")).to_have_attribute("data-connection", "up")


def row_of(wall, name):
    return wall.locator(".person").filter(has=wall.get_by_text(name, exact=True))


def choose_pupil(wall, name):
    press(wall, f'[id^=pupil-]:has(bdi:text-is("{name}"))')


def record_of(page):
    return page.request.get(f"{page.url}record.json").json()


class Lesson:
    """Scripts and browsers take their turns, and what the browsers' pupils tapped is noted."""

    def __init__(self, room, pages):
        self.room, self.pages, self.chance = room, pages, Random(0)
        self.tapped = []  # A name, a question, and whether the answer was right.

    def play(self, turns):
        for _ in range(turns):
            self.room.play(1, self.chance)
            for page in self.pages:
                self._take_turn(page)

    def _take_turn(self, page):
        game = record_of(page)
        if game["turn"] not in game["you"]:
            return
        expect(page.locator("#log li")).to_have_count(game["last"])
        is_right = self.chance.random() < 0.6
        question = answer(page, "yes" if is_right else "no")
        if not is_right:
            go_on(page)
        expect(page.locator("#log li")).to_have_count(game["last"] + 1)
        self.tapped.append((game["players"][game["turn"] - 1]["name"], question, is_right))

    def tallies(self):
        """By pupil and by question, how many were asked and how many were right."""
        pupils, questions = self.room.tallies(), self.room.question_tallies()
        for name, question, is_right in self.tapped:
            for counts, key in ((pupils, name), (questions, question)):
                asked, right = counts.get(key, (0, 0))
                counts[key] = asked + 1, right + is_right
        return pupils, questions


def test_a_whole_lesson_runs_through_a_kill_and_the_report_agrees(new_server, new_page):
    server, wall = new_server(), new_page(size=PROJECTOR)
    wall.goto(server.url)
    wall.get_by_role("link", name="For teachers").click()
    wall.fill("textarea", "\n".join("\t".join(row) for row in WORDS))
    press(wall, "text=Check the questions")
    wall.wait_for_url("**/check/")
    press(wall, "#save")
    wall.wait_for_url("**/q/*/")
    press(wall, "#teach")
    press(wall, "#new-class")
    expect(wall.locator("#start")).to_be_visible()

    devices = [("Ana", "Ben"), ("Caro",), ("Dani",), ("Eva",)]
    pages = [enter(new_page(**PHONE), wall.url, *names) for names in devices]
    with closing(ScriptedClass(server.url, code=code_of(wall))) as room:
        room.fill(10, per_device=2).fill(13)
        expect(wall.locator("#count")).to_have_text("28 pupils")
        press(wall, "#start")
        expect(wall.locator(".table")).to_have_count(14)
        expect_game(*pages)
        lesson = Lesson(room.sit_down(), pages)
        lesson.play(3)

        press(wall, "#toggle-pause")
        expect(wall.locator(".paused")).to_be_visible()
        server.stop()
        expect(wall.locator("#offline")).to_be_visible()
        server.start()
        expect(wall.locator("#offline")).to_be_hidden()
        expect_game(*pages)
        for page in pages:
            expect(page.locator("#pause")).to_be_visible()
        assert room.sit_down().devices[0].move() == "paused"
        press(wall, "#toggle-pause")
        for page in pages:
            expect(page.locator("#pause")).to_be_hidden()
        lesson.play(2)

        for player in (one for page in pages for one in record_of(page)["players"]):
            table = wall.locator(".table").filter(has=row_of(wall, player["name"]))
            piece = table.locator(f'.piece[data-label="{player["label"]}"]')
            expect(piece).to_have_attribute("data-square", str(player["square"]))

        first_games = [code_of(page) for page in pages]
        press(wall, "#new-round")
        press(wall, "#deal")
        for page, first in zip(pages, first_games, strict=True):
            expect_game(page, other_than=first)
        room.sit_down()
        lesson.play(2)
        pupils, questions = lesson.tallies()

    press(wall, "#open-options")
    press(wall, "#ask-end")
    press(wall, "#end")
    for page in pages:
        expect(page.locator("#over")).to_be_visible()
    report = wall.request.get(f"{wall.url}report.json").json()
    assert (len(pupils), tallies_in(report)) == (28, pupils)
    assert tallies_in(report, "questions", "text") == questions

    press(wall, "#report")
    press(wall, "#by-pupil summary")
    for name, (asked, right) in pupils.items():
        row = wall.locator("#pupils tr").filter(has=wall.get_by_text(name, exact=True))
        expect(row.locator(".score span")).to_have_text(f"{right} of {asked}")
    with wall.expect_download() as download:
        press(wall, "#download")
    with download.value.path().open("rb") as file:
        _, *rows = load_workbook(file)["Pupils"].values
    assert {name: (asked, right) for name, asked, right, *_ in rows} == pupils


def test_a_table_that_finishes_early_plays_again_together(server, new_page):
    with scripted_class(server.url) as room:
        wall = open_wall(room, new_page())
        pages = [enter(new_page(), wall.url, name) for name in ("Ana", "Ben")]
        expect(wall.locator("#count")).to_have_text("2 pupils")
        press(wall, "#start")
        expect_game(*pages)
        pages.sort(key=lambda page: record_of(page)["you"])
        first = code_of(pages[0])
        server.script(*SHORTEST)
        play([1] * len(SHORTEST), *pages)
        expect(wall.locator(".table.won .winner .when-wins")).to_be_visible()
        press(pages[0], "#rematch")
        expect_game(*pages, other_than=first)
        expect_roll(pages[1])
        expect(wall.locator(".table:not(.won) .has-wins")).to_have_count(1)


def test_the_teacher_looks_after_one_pupil_from_her_phone(new_server, new_page):
    server = new_server(rig={"stand_in_seconds": 1, "computer_pause": 0})
    with scripted_class(server.url) as room:
        wall = open_wall(room, new_page(**PHONE))
        tablet = enter(new_page(), wall.url, "Rude")
        ben = room.add("Ben")
        choose_pupil(wall, "Rude")
        wall.fill("#new-name", "Ana")
        press(wall, "#rename")
        expect(tablet.locator("#names")).to_have_text("Ana")

        server.script((1, 2), (1, 2))
        press(wall, "#start")
        expect_game(tablet)
        if ben.sit_down().is_on_turn:
            ben.move()
        expect(row_of(wall, "Ana").locator(".when-stuck")).to_be_visible()
        tablet.close()
        expect(row_of(wall, "Ana").locator(".when-away")).to_be_visible()
        choose_pupil(wall, "Ana")
        press(wall, "#stand-in")
        expect(row_of(wall, "Ana").locator(".when-robot")).to_be_visible()
        ben.socket.until(lambda socket: any(move["stand_in"] for move in socket.moves))

        spare = enter(new_page(), wall.url, "ana")
        expect(spare.locator("#taken")).to_be_visible()
        press(spare, "#ask")
        expect(wall.locator(".request b")).to_have_text(spare.text_content("#number"))
        press(wall, "[data-grant]")
        expect_game(spare)
        assert code_of(spare) == ben.game
        expect(row_of(wall, "Ana").locator(".when-robot")).to_be_hidden()

        choose_pupil(wall, "Ana")
        press(wall, "#ask-remove")
        press(wall, "#remove")
        expect(spare.locator("#dismissal")).to_contain_text("off the class list")
        expect(wall.locator(".person bdi")).to_contain_text(["Robot"])


def test_a_pupil_cannot_dismiss_the_pause_and_roll_for_me_waits(server, new_page):
    with scripted_class(server.url) as room:
        page = enter(new_page(), f"{server.url}/c/{room.code}/", "Ana", "Ben")
        expect(page.locator("#names")).to_be_visible()
        room.teacher.does("start")
        expect_game(page)
        press(page, "#open-menu")
        press(page, "#toggle-auto")
        room.teacher.does("pause")
        expect(page.locator("#pause")).to_be_visible()
        expect_roll(page, enabled=False)
        for _ in range(2):
            page.keyboard.press("Escape")
            expect(page.locator("#pause")).to_be_visible()
        last = record_of(page)["last"]
        room.teacher.does("resume")
        expect(page.locator("#log li").nth(last)).to_be_attached()


def test_the_private_link_opens_the_class_in_another_browser(server, new_page):
    with scripted_class(server.url) as room:
        laptop = new_page()
        laptop.goto(open_wall(room, new_page()).input_value("#teacher-link"))
        press(laptop, "#claim")
        room.add("Ana")
        expect(laptop.locator("#count")).to_have_text("1 pupil")


def test_the_report_is_live_and_the_missed_questions_hide_their_answers_at_first(server, new_page):
    with scripted_class(server.url, questions="times") as room:
        device, page = room.add("Ana", "Ben"), open_wall(room, new_page())
        room.start()
        press(page, "#report")
        expect(page.locator("#questions")).to_have_text("No answers yet")
        text, options = device.socket.state["question"].values()
        left, right = map(int, text.split("×"))
        device.move(options.index(str(left * right)) + 1)
        expect(page.locator("#questions tbody th")).to_contain_text(text)
        expect(page.locator("#pupils")).to_be_hidden()
        press(page, "#project")
        expect(page.get_by_text("Right answer")).to_be_hidden()
        press(page, "#next")
        expect(page.get_by_text("Right answer")).to_be_visible()


@pytest.mark.parametrize("size", [2, 6])
def test_twenty_tables_fit_the_projector_on_one_socket(server, new_page, size):
    with scripted_class(server.url, size=size) as room:
        wall, sockets = new_page(size=PROJECTOR), []
        wall.on("websocket", lambda socket: sockets.append(socket.url))
        for device in range(20):
            room.add(*(f"Maximiliana Guadalupe {device}{n}" for n in range(size)))
        open_wall(room, wall)
        press(wall, "#start")
        expect(wall.locator(".piece:visible")).to_have_count(20 * size)
        for part in wall.locator(".mini, .table li:last-child").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert len(sockets) == 1
        wall.set_viewport_size({"width": 360, "height": 640})
        until(lambda: wall.evaluate("document.documentElement.scrollWidth") == 360)


def test_names_are_large_enough_to_tap_on_a_phone_however_few_the_tables(server, new_page):
    with scripted_class(server.url) as room:
        wall = open_wall(room.fill(6, per_device=2).start(), new_page(**PHONE))
        expect(wall.locator(".piece:visible")).to_have_count(6)
        assert wall.locator(".person button").first.bounding_box()["height"] >= 44


@pytest.mark.parametrize(("size", "locale"), [((360, 640), "es"), ((1280, 800), "en")])
def test_axe_finds_nothing_in_a_class(server, new_page, size, locale):
    with scripted_class(server.url, questions="times") as room:
        wall, pupil = (new_page(size=size, locale=locale) for _ in range(2))
        link = open_wall(room.fill(2, per_device=2), wall).url
        audit(wall)
        pupil.goto(link)
        audit(pupil)
        expect(enter(pupil, link, "Ana", "Ben").locator("#names")).to_be_visible()
        audit(pupil)
        room.start().play(6, Random(0))
        expect(wall.locator(".piece:visible")).to_have_count(4)
        audit(wall)
        choose_pupil(wall, "Ana")
        audit(wall)
        room.teacher.does("pause")
        expect(pupil.locator("#pause")).to_be_visible()
        audit(pupil)
        wall.goto(f"{link}report/")
        press(wall, "#by-pupil summary")
        audit(wall)
        for address in (f"{link}missed/", f"{link}delete/", f"{server.url}/classes/"):
            wall.goto(address)
            audit(wall)

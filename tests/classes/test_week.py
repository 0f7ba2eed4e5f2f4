"""A teacher's week, in real browsers."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.classes.test_in_browser import expect_game, record_of
from tests.kinds.questions.pages import answer, go_on, store_set
from tests.play.browser.test_access import audit
from tests.support.chromium import PHONE, code_of, hand_over, press
from tests.support.classes import tallies_in
from tests.support.waiting import until


def a_set(visitor, word):
    rows = [[f"{word} {n}?", f"yes {n}", f"no {n}"] for n in range(12)]
    return store_set(visitor, [["Question", "Right answer", "Wrong answer"], *rows])


class Diary:
    """What each child tapped, on each day."""

    def __init__(self):
        self.days = []

    def next_day(self):
        self.days.append([])

    def answers(self, name, page, word):
        before = until(lambda: (game := record_of(page))["turn"] in game["you"] and game)["last"]
        expect(page.locator("#log li")).to_have_count(before)
        question = answer(page, word)
        until(lambda: record_of(page)["last"] > before)
        if word != "yes":
            go_on(page)
        self.days[-1].append((name, question, word == "yes"))
        return question

    def lesson(self, pages, words):
        """They share a table, and each gives their word twice."""
        self.next_day()
        expect_game(*pages.values())
        for _ in range(2 * len(pages)):
            game = record_of(pages["Ana"])
            name = game["players"][game["turn"] - 1]["name"]
            self.answers(name, pages[name], words[name])

    def tallies(self, day, column):
        asked = Counter(row[column] for row in self.days[day])
        right = Counter(row[column] for row in self.days[day] if row[2])
        return {key: (asked[key], right[key]) for key in asked}


def end_lesson(wall):
    for button in ("#open-options", "#ask-end", "#end"):
        press(wall, button)
    expect(wall.locator("#new-lesson")).to_be_visible()


def test_a_week(new_server, new_page, visit):
    server, diary = new_server(), Diary()
    server.script(*[(1, 2)] * 60)
    author, teacher = visit(server.url), new_page()
    fruit, rivers, easy = (a_set(author, word) for word in ("Fruit", "River", "Easy"))
    hand_over(author, teacher)

    # On Monday she makes the class, prints the cards, and keeps her desk's link.
    teacher.goto(f"{server.url}/classes/?questions={fruit}")
    teacher.fill("#title", "Owls")
    press(teacher, "#new-class")
    press(teacher, "#paste-list")
    teacher.fill("[name=names]", "Ana\nBen\nCaro")
    press(teacher, "#add-pupils")
    expect(teacher.locator("#start")).to_be_visible()
    wall = f"{server.url}/c/{code_of(teacher)}/"
    teacher.goto(f"{wall}cards/")
    links = teacher.locator("[data-link]").evaluate_all("all => all.map(one => one.dataset.link)")
    cards = dict(zip(("Ana", "Ben", "Caro"), links, strict=True))
    teacher.goto(f"{server.url}/desk/")
    desk_link = teacher.input_value("#desk-link")
    teacher.goto(wall)
    tablets = {name: new_page(**PHONE) for name in ("Ana", "Ben")}
    for name, tablet in tablets.items():
        tablet.goto(cards[name])
        expect(tablet.locator("#names")).to_contain_text(name)
    press(teacher, "#start")
    diary.lesson(tablets, {"Ana": "yes", "Ben": "no"})
    end_lesson(teacher)
    press(teacher, "#homework")
    teacher.fill("#goal", "4")
    press(teacher, "#set-homework")
    expect(teacher.locator("[data-homework]")).to_contain_text("Done by 0 of 3")

    # On Tuesday Ben does his homework, and the server is killed in the middle of it.
    diary.next_day()
    home = new_page(**PHONE)
    home.goto(cards["Ben"])
    expect_game(home)
    diary.answers("Ben", home, "yes")
    expect(home.locator("#homework")).to_contain_text("1 of 4")
    server.stop()
    server.start()
    home.reload()
    expect_game(home)
    *_, returned = [diary.answers("Ben", home, "yes") for _ in range(3)]
    assert ("Ben", returned, False) in diary.days[0]
    expect(home.locator("#homework-done")).to_be_visible()
    press(home, "#finish-homework")
    expect(home.locator("h1")).to_have_text("Your homework is done!")

    # On Wednesday her cookies are gone. She plays another set, and Ben has one of his own.
    teacher.context.clear_cookies()
    assert teacher.request.get(f"{wall}report.json").status == 403
    teacher.goto(desk_link)
    press(teacher, "#claim")
    teacher.get_by_role("link", name=re.compile("Owls")).first.click()
    press(teacher, "#change-round")
    teacher.check(f"#questions-{rivers}")
    press(teacher, "#choose")
    press(teacher, "#change-round")
    press(teacher, "#levels")
    teacher.get_by_label("Ben").check()
    teacher.check(f"#questions-{easy}")
    press(teacher, "#give")
    expect(teacher.locator("#messages")).to_contain_text("next game")
    teacher.goto(wall)
    press(teacher, "#new-lesson")
    expect(teacher.locator("#start")).to_be_visible()
    for name, tablet in tablets.items():
        tablet.goto(wall)
        tablet.get_by_role("button", name=re.compile(name)).click()
        expect(tablet.locator("#names")).to_contain_text(name)
    press(teacher, "#start")
    diary.lesson(tablets, {"Ana": "no", "Ben": "yes"})
    assert {(name, text.split()[0]) for name, text, _ in diary.days[2]} == {
        ("Ana", "River"),
        ("Ben", "Easy"),
    }
    end_lesson(teacher)

    # On Friday the report agrees with what each child answered.
    lessons = teacher.request.get(f"{wall}report.json").json()["lessons"]
    assert [lesson["homework"] for lesson in lessons] == [False, True, False]
    for day, lesson in enumerate(lessons):
        report = teacher.request.get(f"{wall}report.json?lesson={lesson['id']}").json()
        assert tallies_in(report) == dict.fromkeys(cards, (0, 0)) | diary.tallies(day, 0)
        assert tallies_in(report, "questions", "text") == diary.tallies(day, 1)
    teacher.goto(f"{wall}report/")
    expect(teacher.locator("#to-help a")).to_have_text(["Ana"])
    audit(teacher)
    teacher.goto(f"{wall}report/?lesson={lessons[0]['id']}")
    expect(teacher.locator("#to-help .mended")).to_contain_text(returned)
    teacher.goto(f"{wall}report/?lesson={lessons[1]['id']}")
    expect(teacher.locator("#doers .done a")).to_have_text(["Ben"])
    for address in ("report/?lesson=all", "homework/", "round/", "level/"):
        teacher.goto(wall + address)
        audit(teacher)

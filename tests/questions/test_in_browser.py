"""A teacher checks, edits and writes her questions, mostly on a small phone."""

import random
import re

from playwright.sync_api import expect

from tests.kinds.questions.pages import answer, expect_turn
from tests.play.browser import test_access
from tests.questions.samples import OURS, xlsx
from tests.support.chromium import PHONE, expect_moves, press, switch_language

TEST = """\
1. Which is the capital of Peru?
a) Quito
b) Lima
c) Cusco
Answer: b

2. Which is the capital of Chile?
a) Arica
b) Talca
c) Santiago

3. Which of these is a mammal?
a) A bat
b) A whale
c) Both A and B
Answer: c
"""


def choose_file(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})


def check(page, url, text="", file=None):
    page.goto(f"{url}/questions/")
    page.fill("#text", text)
    if file:
        choose_file(page, *file)
    press(page, "#save")
    page.wait_for_selector("#rows li")
    return page


def cell(page, row, letter=""):
    name = f"Answer {letter} of question {row}" if letter else f"Question {row}"
    return page.get_by_label(name, exact=True)


def save(page):
    """Save the sheet, and return each question that was stored, with its right answers."""
    press(page, "#save")
    page.wait_for_url(re.compile(r"/q/\w+/$"))
    stored = page.request.get(f"{page.url}questions.json").json()["questions"]
    return {question["text"]: question["right"] for question in stored}


def audit(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.evaluate("scrollTo(0, document.body.scrollHeight)")  # Here the Save bar covers no field.
    test_access.audit(page)


def test_a_pasted_test_with_a_key_missing_is_corrected_and_played_to_the_end(server, new_page):
    page = check(new_page(**PHONE), server.url, TEST)
    expect(page.locator(".faulty")).to_have_count(1)
    expect(cell(page, 2, "C")).to_have_value("Santiago")
    expect(page.get_by_label("B is right in question 1")).to_be_checked()
    audit(page)
    press(page, "#next-fault")
    page.get_by_label("C is right in question 2").tap()
    expect(page.locator(".faulty")).to_have_count(0)
    key = save(page)
    assert list(key.values()) == [["Lima"], ["Santiago"], ["Both A and B"]]

    server.script(*[(6, 6)] * 20)
    press(page, "#play")
    asked = []
    while not page.evaluate("fetch('record.json').then((r) => r.json()).then((r) => r.winner)"):
        expect_turn(page)
        asked.append(page.text_content("#question-text"))
        if "mammal" in asked[-1]:
            options = ["A", "A bat", "B", "A whale", "C", "Both A and B"]
            assert page.inner_text("#answers").split("\n") == options
        answer(page, key[asked[-1]][0])
        expect_moves(len(asked), page)
    expect(page.locator("#ending:not(.early)")).to_be_visible()
    assert set(asked) == set(key)


def test_back_from_a_game_shows_the_pupils_no_answer(server, new_page):
    page = check(new_page(), server.url, "perro\tdog\ngato\tcat\nvaca")
    save(page)
    expect(page.locator(".right").first).to_be_visible()
    press(page, "#play")
    expect_turn(page)
    page.go_back()
    page.wait_for_load_state()
    expect(page.locator("#play")).to_be_visible()
    assert not re.search("dog|vaca", page.inner_text("body"))
    press(page, ".contents summary")
    expect(page.locator(".right").first).to_be_visible()
    page.go_back()
    expect(page.locator("#text")).to_have_value("")


def test_no_edit_is_lost_to_a_reload_back_a_language_or_the_network(server, new_page):
    page = check(new_page(**PHONE), server.url, "perro - dog\ngato - cat\nvaca - cow")
    cell(page, 1, "A").fill("hound")
    page.reload()
    page.get_by_label("Remove question 2").tap()
    page.go_back()
    press(page, "#save")
    page.wait_for_selector("#rows li")
    press(page, "#swap")
    page.context.set_offline(True)
    press(page, "#save")
    expect(page.locator("#refusal")).to_contain_text("check the connection")
    expect(page.locator("#refusal")).to_be_in_viewport()
    page.context.set_offline(False)
    switch_language(page, "es")
    expect(page.locator("#restored")).to_contain_text("Tus cambios siguen aquí")
    audit(page)
    assert save(page) == {"hound": ["perro"], "cow": ["vaca"]}


def test_she_says_how_a_file_is_read_and_keeps_her_edits(server, new_page):
    lines = "Cosa;Otra;Más\nU1;niño;boy\nU1;árbol;tree\nU2;sol;sun"
    page = check(new_page(**PHONE), server.url, file=("Unit_3.csv", lines.encode("cp850")))
    page.reload()
    page.locator("#columns").evaluate("(details) => { details.open = true }")
    idle = page.locator("main:not([aria-busy])")
    for column, role in enumerate(["nothing", "question", "answer"]):
        page.select_option(f"#role-{column}", role)
        idle.wait_for()
    page.set_checked("#has-header", True)
    expect(page.locator("#rows li")).to_have_count(3)
    cell(page, 3, "A").fill("the sun")
    page.select_option("#encoding", "dos")
    expect(cell(page, 2)).to_have_value("árbol")
    audit(page)
    assert save(page) == {"niño": ["boy"], "árbol": ["tree"], "sol": ["the sun"]}
    expect(page.locator("h1")).to_have_text("Unit 3")


def test_an_ambiguous_list_is_not_saved_until_she_chooses(server, new_page):
    workbook = xlsx(Monday=OURS, Friday=OURS[:2])
    page = check(new_page(**PHONE), server.url, file=("Week.xlsx", workbook))
    press(page, "#save")
    expect(page.locator("#refusal")).to_have_text("First choose how to read your list.")
    audit(page)
    page.get_by_role("button", name="Friday").click()
    expect(page.locator("#rows li")).to_have_count(2)
    assert len(save(page)) == 2


def test_a_set_is_written_and_edited_by_keyboard_and_copied_by_a_colleague(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/questions/")
    page.click("#write")
    cell(page, 1).focus()
    # Each answer comes after its tick.
    for typed in ["7 × 8\t\t56\t\t54\n", "2 + 2\t\t4\n", "3 + 3\t\t6\n", "5 + 5\t \t9\t \t10"]:
        for key in typed:
            page.keyboard.press("Tab") if key == "\t" else page.keyboard.type(key)
    assert save(page) == {"7 × 8": ["56"], "2 + 2": ["4"], "3 + 3": ["6"], "5 + 5": ["10"]}
    link = page.url

    press(page, "#edit")
    cell(page, 1).fill("x" * 301)
    expect(page.locator(".faulty")).to_contain_text("more than 300 characters")
    page.reload()
    press(page, "#discard")
    expect(cell(page, 1)).to_have_value("7 × 8")
    cell(page, 1).fill("8 × 7")
    assert "8 × 7" in save(page)
    assert page.url == link

    colleague = new_page()
    colleague.goto(f"{link}edit/")
    expect(colleague.locator("h1")).to_have_text("Change a copy")
    assert "8 × 7" in save(colleague)
    assert colleague.url != link

    press(page, "#edit")
    cell(page, 1).fill("Still here")
    other_tab = page.context.new_page()
    other_tab.goto(f"{link}remove/")
    other_tab.click("#remove")
    expect(other_tab.locator("#new-set")).to_be_visible()
    press(page, "#save")
    expect(page.locator("#refusal")).to_contain_text("Save again to make a new set")
    assert "Still here" in save(page)


def test_2000_long_questions_are_edited_and_copied(server, new_page):
    words = random.Random(1).choices(["niño", "árbol", "canción", "montaña", "río"], k=70)
    prose = " ".join(words)
    rows = [
        [f"{n} {prose}"[:299] + "?", *(f"{one}{n} {prose}"[:119] + "s" for one in "wxyz")]
        for n in range(2000)
    ]
    header = ["Question", "Right answer", *(f"Wrong answer {n}" for n in (1, 2, 3))]
    page = check(new_page(**PHONE), server.url, file=("Long.xlsx", xlsx(Quiz=[header, *rows])))
    page.locator("#rows li").last.scroll_into_view_if_needed()
    cell(page, 2000, "A").fill("The last")
    page.reload()
    assert save(page)[rows[-1][0]] == ["The last"]
    for button, text in (("#edit", "Edited"), ("#change", "Copied")):
        press(page, button)
        cell(page, 1).fill(text)
        stored = save(page)
        assert (len(stored), next(iter(stored))) == (2000, text)


def test_a_list_that_is_refused_stays_in_the_form(server, new_page):
    page = new_page(**PHONE)
    page.goto(server.url)
    page.get_by_role("link", name="For teachers").click()
    page.fill("#text", "perro - dog")
    for data, words in ((b"a" * 1_048_500, "more than 1 MiB"), (b"a;b", "both text and a file")):
        choose_file(page, "list.csv", data)
        press(page, "#save")
        expect(page.locator("#refusal")).to_contain_text(words)
        expect(page.locator("#refusal .error")).to_be_in_viewport()
        expect(page.locator("#text")).to_have_value("perro - dog")
    audit(page)


def test_playing_a_set_that_was_just_removed_says_so(server, new_page):
    page = check(new_page(**PHONE), server.url, "perro - dog\ngato - cat")
    save(page)
    token = next(one["value"] for one in page.context.cookies() if one["name"] == "csrftoken")
    page.request.post(f"{page.url}remove/", headers={"X-CSRFToken": token})
    press(page, "#play")
    expect(page.get_by_text("We can't find those questions")).to_be_in_viewport()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("[data-kind=questions]")).to_be_checked()

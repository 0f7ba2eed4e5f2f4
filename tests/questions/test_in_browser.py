"""A teacher checks, edits and writes her questions, mostly on a small phone."""

import re

from playwright.sync_api import expect

from tests.kinds.questions.pages import expect_turn
from tests.play.browser import test_access
from tests.questions.samples import OURS, xlsx
from tests.support.chromium import PHONE, press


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
    press(page, "#language [value=es]")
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

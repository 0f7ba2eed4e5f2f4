"""Pages as Chromium prints them."""

import re

from playwright.sync_api import expect

from tests.play.browser.test_access import audit
from tests.printing import pdfs
from tests.questions.samples import FILES, delimited
from tests.support.chromium import invite, press

PAPERS = ["A4", "Letter"]
SENTENCE = "several quick brown foxes jumped over the sleeping dogs while everybody watched " * 4
LONGEST = [SENTENCE[:300], *(f"{number} {SENTENCE}"[:120] for number in range(4))]
AWKWARD = [
    ["W" * 300, *(letter * 120 for letter in "WMwm")],
    ["漢" * 300, *(character * 120 for character in "一二三四")],
    ["مرحبا بالعالم " * 21, *(letter + " كتاب جميل" * 11 for letter in "ابتث")],
    ["a\n" * 149 + "a", "b\n" * 59 + "b", "c"],
]

# This lists each text that reaches outside its box, or whose box reaches outside its sheet.
OVERFLOWING = """() => [...document.querySelectorAll("[data-fit]")].filter((box) => {
  const inner = box.getBoundingClientRect(), outer = box.closest(".sheet").getBoundingClientRect();
  return box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth
    || inner.bottom > outer.bottom || inner.right > outer.right;
}).map((box) => box.textContent.trim().slice(0, 30))"""


def test_a_spanish_csv_is_uploaded_and_printed_from_a_phone(server, new_page):
    page = new_page(size=(360, 640), locale="es")
    page.goto(f"{server.url}/questions/")
    page.set_input_files("#file", FILES / "libreoffice-es.csv")
    press(page, "#save")
    page.wait_for_selector("#rows li")
    press(page, "#save")
    page.wait_for_url("**/q/*/")
    key = page.url.split("/")[-2]
    press(page, "#print")
    expect(page.locator("#contents")).to_contain_text("1 página de tarjetas")
    expect(page.locator("#print")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    audit(page)

    for paper in PAPERS:
        press(page, "#print")
        board, _, cards = pdfs.texts(page.pdf(format=paper, display_header_footer=True))
        press(page, "#print-key")
        (answers,) = pdfs.texts(page.pdf(format=paper, display_header_footer=True))
        assert "Toma una tarjeta y responde" in board
        assert "¿El cielo es azul?" in cards
        (letter,) = re.findall(r"([AB]) VERDADERO", cards)
        assert answers.startswith("Soluciones")
        assert f"{letter} VERDADERO" in answers
        assert key not in board + cards + answers

    # Some browsers print the page's address whatever its margins are.
    page.evaluate("addEventListener('beforeprint', () => { window.printed = location.href })")
    press(page, "#print")
    assert page.evaluate("window.printed") == f"{server.url}/print/"
    assert key in page.evaluate("location.href")


def test_a_board_takes_one_sheet_that_looks_the_same_however_the_browser_is_set(server, new_page):
    page = new_page(locale="es")
    for query in ["board=small&dice=1", "board=medium&hand=3", "board=surprise", ""]:
        page.goto(f"{server.url}/print/?{query}")
        assert page.evaluate(OVERFLOWING) == []
        for paper in PAPERS:
            (sheet,) = pdfs.texts(page.pdf(format=paper))
            assert "Recorta una ficha" in sheet
            assert "Imprimir" not in sheet
    usual = page.pdf(print_background=True)
    page.emulate_media(color_scheme="dark")
    assert pdfs.greys(page.pdf(print_background=False)) == pdfs.greys(usual)
    page.get_by_role("link", name="Poca tinta").click()
    expect(page.locator("#sheets.ink-low")).to_be_visible()
    assert pdfs.ink(page.pdf()) < 0.6 * pdfs.ink(usual)


def test_the_longest_questions_fit_their_cards_in_any_script(server, new_page, visit):
    text = delimited([LONGEST, *AWKWARD])
    saved = visit(server.url).post("/questions/", title="W" * 80, text=text)
    page = new_page()
    page.goto(f"{server.url}/print/?questions={saved.headers['location']}")
    expect(page.locator(".paper-card")).to_have_count(5)
    assert page.evaluate(OVERFLOWING) == []
    size = "(answer) => parseFloat(getComputedStyle(answer).fontSize) * 0.75"
    assert page.locator(".paper-card .options").first.evaluate(size) >= 9  # In points.
    for paper in PAPERS:
        _board, _back, cards, _more_cards = pdfs.texts(page.pdf(format=paper))
        assert [text for text in LONGEST if text.strip() not in cards] == []


def test_the_page_of_choices_prints_what_is_chosen(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/new/")
    page.check("#preset-little")
    press(page, "#print")
    expect(page.locator(".board-sheet")).to_contain_text("Get to 36 first")
    expect(page.locator(".board-sheet")).to_contain_text("Roll the die")


def test_other_pages_with_a_board_print_it_with_its_rules_on_one_sheet(server, new_page, visit):
    page = new_page(locale="es", color_scheme="dark")
    margins = dict.fromkeys(["top", "right", "bottom", "left"], "12mm")

    def expect_one_sheet(words, control):
        (sheet,) = pdfs.texts(page.pdf(format="Letter", margin=margins))
        assert (words in sheet, "Las escaleras suben" in sheet) == (True, True)
        assert (control in sheet, "English" in sheet) == (False, False)

    page.goto(server.url)
    expect_one_sheet("Cómo se juega", page.inner_text("#new-game"))
    invite(page, server.url)
    expect_one_sheet("Faltan jugadores", "Copiar")
    saved = visit(server.url).post("/boards/", side=6, jumps="2 13", title="La selva")
    page.goto(server.url + saved.headers["location"])
    expect_one_sheet("La selva", "Copiar")
    page.goto(f"{server.url}/new/?questions=times&seats=6")
    page.fill("#name", "Ana")
    press(page, "#new-computer-game")
    expect(page.locator(".player")).to_have_count(6)
    expect_one_sheet("Ana", "×")


def test_a_printer_that_uses_both_sides_puts_nothing_behind_the_board_or_the_cards(
    server, new_page
):
    page = new_page()
    page.goto(f"{server.url}/print/?questions=times")
    sheets = page.locator(".card-sheet").count()
    for _ in range(2):  # The first is the browser's own Print command.
        board, back, *cards = pdfs.texts(page.pdf())
        assert ("Cut out a counter" in board, back) == (True, "")
        assert ["Question cards" in one for one in cards] == [True] * sheets
        press(page, "#print-key")
        assert {one[:10] for one in pdfs.texts(page.pdf())} == {"Answer key"}
        press(page, "#print")

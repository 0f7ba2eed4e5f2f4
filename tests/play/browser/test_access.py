"""Every player: keyboard, screen reader, either language, any script."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.chromium import (
    choose,
    code_of,
    expect_moves,
    expect_roll,
    invite,
    join,
    one_screen,
    play,
    press,
    roll,
    switch_language,
)
from tests.support.games import EVENTFUL, EVENTFUL_SEATS

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def audit(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        axe = Axe(axe_script="0") if page.evaluate("'axe' in window") else Axe()  # It is large.
        results = axe.run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
        assert results.response["passes"]
        assert results.violations_count == 0, results.generate_report()


def tab_to(page, selector):
    for _ in range(12):
        if page.locator(f"{selector}:focus").count():
            break
        page.keyboard.press("Tab")
    expect(page.locator(selector)).to_be_focused()


@pytest.mark.parametrize(("size", "locale"), [((360, 640), "es"), ((1280, 800), "en")])
def test_axe_finds_nothing_on_any_page_or_state(server, new_page, size, locale):
    ana, ben, eva = (new_page(size=size, locale=locale) for _ in range(3))
    link = invite(ana, server.url, "Ana")
    audit(ana)
    ana.click("#one-screen")
    audit(ana)
    ben.goto(link)
    ben.fill("#name", "x" * 41)
    ben.click("#join")
    audit(ben)
    join(ben, link)
    audit(ben)
    eva.goto(link)
    server.script(*EVENTFUL)
    play(EVENTFUL_SEATS[:5], ana, ben, eva)
    ben.goto(server.url)
    expect(ana.locator(".away")).to_be_visible()
    for page in (ana, ben, eva):
        audit(page)
    ana.click("#open-menu")
    ana.click("#other-device")
    audit(ana)
    ana.keyboard.press("Escape")
    ben.goto(link)
    play(EVENTFUL_SEATS[5:], ana, ben)
    press(ben, "#rematch")
    expect(ana.locator("#offer")).not_to_be_empty()
    expect(ana.locator(".ending:not(.early)")).to_be_visible()
    audit(ana)
    press(ana, "#open-review")
    expect(ana.locator("#chart")).to_be_visible()
    audit(ana)
    for path in ("/", "/g/x/", f"/seat/{code_of(ana)}/"):
        ben.goto(server.url + path)
        audit(ben)
    ben.goto(server.url)
    ben.click("#one-screen")
    audit(ben)
    ben.keyboard.press("Escape")
    ben.click(".find button")
    expect(ben.locator("#code_error")).to_be_visible()
    audit(ben)


def test_a_whole_game_by_keyboard_is_heard_once_and_in_order(server, new_page):
    ana, ben = pages = new_page(), new_page()
    ana.goto(server.url)
    tab_to(ana, "#new-game")
    ana.keyboard.press("Enter")
    ben.goto(ana.input_value("#invite-link"))
    tab_to(ben, "#join")
    ben.keyboard.press("Enter")
    server.script(*EVENTFUL)
    for number, seat in enumerate(EVENTFUL_SEATS, 1):
        expect_roll(pages[seat - 1])
        for page in pages:
            expect(page.locator("#roll")).to_be_focused()
        pages[seat - 1].keyboard.press("Space" if seat == 1 else "Enter")
        expect_moves(number, *pages)
    expect(ana.locator("#winner")).to_be_focused()
    expect(ana.locator("#rematch")).to_be_visible()
    tab_to(ana, "#rematch")
    heard = ben.locator("#announcer p").all_text_contents()
    assert heard[:3] == [
        "Rolled 3 and 4. Ladder from 7 to 14. Player 1 is on square 14",
        "Your turn!",
        "Rolled 6 and 2. Ladder from 8 to 31. Player 2 is on square 31",
    ]
    assert len([line for line in heard if line.startswith("Rolled")]) == len(EVENTFUL)


def test_a_screen_reader_can_read_the_tokens_snakes_and_ladders(server, new_page):
    page = one_screen(new_page(), server.url, ("Ana", "Ben"))
    server.script((1, 1))
    play([1], page)
    spoken = page.locator("body").aria_snapshot()
    for words in ("Ana on square 38", "Ben on square 0", "2 to 38;", "99 to 80."):
        assert words in spoken


def test_the_language_switch_keeps_the_page_and_is_remembered(server, two_pages):
    ana, ben = two_pages(server.url)
    game = ana.url
    switch_language(ana, "es")
    expect(ana.locator("#caption")).to_have_text("¡Te toca!")
    assert ana.url == game
    expect(ben.locator("#caption")).to_have_text("Ana's turn")
    ana.goto(server.url)
    expect(ana.locator("#new-game")).to_have_text("Jugar con un amigo")


def test_a_right_to_left_name_does_not_reorder_its_sentence(server, new_page):
    page = one_screen(new_page(locale="es"), server.url, ("שרה", "ليلى"))
    server.script((1, 2))
    play([1], page)
    pieces = page.locator("#log .mark > span").evaluate("""(line) => [...line.childNodes].map(
        (node) => { const range = new Range(); range.selectNode(node);
                    return range.getBoundingClientRect().x; })""")
    assert pieces == sorted(pieces)
    assert page.locator("#log bdi").text_content() == "שרה"
    assert page.title().startswith("Le toca a \u2068ليلى\u2069")


def test_a_name_stays_text_all_through_a_game(server, new_page):
    name = "<img src=x>{square}%(name)s$&"
    page = one_screen(new_page(), server.url, (name, name))
    server.script(*EVENTFUL)
    play([1] * 12, page)
    press(page, "#open-review")
    for place in ("#log", "#winner", "#caption", "#turning-point", "#luck", ".players"):
        expect(page.locator(place)).to_contain_text(name)
    assert name in page.title()
    assert page.locator("main img").count() == 0


@pytest.mark.parametrize(("size", "locale"), [((360, 640), "es"), ((1280, 800), "en")])
def test_axe_finds_nothing_in_a_familys_game(server, new_page, size, locale):
    table, ana, eva = (new_page(size=size, locale=locale) for _ in range(3))
    table.goto(f"{server.url}/new/")
    press(table, "#one-by-one summary")
    audit(table)
    link = choose(table, server.url, "seats-4", "preset-little", button="#new-screen-game")
    ana.goto(link)
    press(ana, ".lobby summary")
    audit(ana)
    press(ana, "#join")
    eva.goto(link)
    press(eva, "#join")
    press(ana, "#add-robot")
    expect(table.locator(".seats li:not(.free)")).to_have_count(3)
    for page in (table, ana):
        audit(page)
    press(ana, "#start")
    server.script((3, 1))
    roll(ana)
    expect(ana.locator("#next-square")).to_be_visible()
    eva.context.clear_cookies(name="snakes_player")
    eva.reload()
    expect(eva.locator("#i-am-2")).to_be_visible()
    for page in (table, ana, eva):
        audit(page)
    press(eva, "#i-am-2")
    press(ana, "#skip")
    expect(ana.locator("#let-in")).to_be_visible()
    audit(ana)
    press(ana, "#keep-out")
    expect(eva.locator("#asking a, #asking button")).to_have_count(0)
    expect(eva.locator("#asking")).to_contain_text(re.compile("private link|enlace privado"))
    for buttons in (["#react"], ["#open-menu", "#leave"]):
        for button in buttons:
            press(ana, button)
        audit(ana)
        ana.keyboard.press("Escape")
    eva.goto(f"{server.url}/dice/")
    audit(eva)


def test_moves_are_heard_behind_the_menu_and_the_focus_returns_to_roll(server, two_pages):
    ana, ben = two_pages(server.url)
    press(ben, "#open-menu")
    server.script((1, 2))
    play([1], ana, ben)
    expect(ben.locator("#menu [aria-live]")).to_contain_text("Ana is on square 3")
    ben.keyboard.press("Escape")
    expect(ben.locator("#roll")).to_be_focused()
    press(ben, "#mute")
    expect(ben.locator("#roll")).to_be_focused()


def test_names_are_kept_from_page_translation_and_in_their_own_rows(server, new_page):
    page = one_screen(new_page(), server.url, ("Rosa", "A" + "\u0301" * 39))
    server.script((1, 2), (1, 2))
    play([1, 1], page)
    for address in (None, server.url):
        if address:
            page.goto(address)
        names = page.locator("main bdi")
        expect(names.first).to_have_text("Rosa")
        states = "(all) => all.map((one) => `${one.translate} ${getComputedStyle(one).overflowY}`)"
        assert set(names.evaluate_all(states)) == {"false hidden"}

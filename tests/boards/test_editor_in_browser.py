"""Drawing a board in a real browser."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from game.boards.jumps import write_jumps
from game.common.codes import new_code
from game.core.stock import STOCK_BOARDS
from tests.support.chromium import switch_language

PHONE = {"size": (360, 640), "has_touch": True}


def tap(page, *squares):
    for square in squares:
        page.tap(f'#squares [value="{square}"]')


def expect_drawing(page, text):
    """The form holds these jumps, and the server has painted them."""
    expect(page.locator("#jumps")).to_have_value(text)
    expect(page.locator("#art [data-track]")).to_have_count(text.count("-"))
    expect(page.locator("#sketches > g, #verdict.stale")).to_have_count(0)


def open_editor(page, server, text="", side=7):
    page.goto(f"{server.url}/boards/?side={side}&jumps={text}")
    page.click("#type-them summary")
    return page


def audit(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()


def test_a_board_is_drawn_shared_and_played_on_a_small_phone(server, new_page):
    ana, ben = new_page(**PHONE), new_page(**PHONE)
    ana.goto(f"{server.url}/boards/")
    ana.get_by_label("5×5").tap()
    tap(ana, 3, 25, 14, 4, 9, 18, 23, 3)
    expect(ana.locator("#prompt")).to_contain_text("Something already starts on 3")
    tap(ana, 7, 18)
    expect_drawing(ana, "3-25, 14-4, 23-7")
    tap(ana, 16)  # The ladder passes over it.
    ana.get_by_role("button", name="Remove this ladder").tap()
    expect_drawing(ana, "14-4, 23-7")
    ana.tap("#undo")
    expect_drawing(ana, "3-25, 14-4, 23-7")
    expect(ana.locator("#verdict dd").nth(1)).to_have_text("1")
    expect(ana.locator("#save")).to_be_in_viewport(ratio=1)
    assert ana.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]
    audit(ana)

    ana.tap("#save")
    link = ana.input_value("#board-link")
    audit(ana)
    ana.go_back()
    expect_drawing(ana, "3-25, 14-4, 23-7")
    ana.tap("#undo")
    expect_drawing(ana, "3-25, 9-18, 14-4, 23-7")

    ben.goto(link)
    ben.tap("#play")
    ana.goto(ben.input_value("#invite-link"))
    ana.tap("#join")
    server.script((1, 2))
    expect(ben.locator("#roll")).to_have_attribute("aria-disabled", "false")
    ben.tap("#roll")
    expect(ana.locator('[data-token="1"]')).to_have_attribute("data-square", "25")


def test_a_board_is_drawn_and_corrected_by_keyboard(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/boards/?side=6")
    page.focus("#undo")
    for key in ("Tab", "Enter", "Escape", "ArrowRight", "Space", "ArrowUp", "End", "Enter"):
        page.keyboard.press(key)
    expect_drawing(page, "2-7")
    expect(page.locator(":focus")).to_have_accessible_name("7. Ladder from 2 to 7")
    page.get_by_label("5×5").press("Space")
    page.keyboard.press("Control+z")
    expect(page.get_by_label("6×6")).to_be_checked()
    expect_drawing(page, "2-7")

    page.locator("#type-them summary").press("Enter")
    page.fill("#jumps", "2 → 7\n7 → 1")
    expect(page.locator(".at-fault")).to_have_text(["7"])
    with page.expect_event("load"):
        page.press("#save", "Enter")
    expect(page.locator("#verdict")).to_contain_text("See square 7.")
    expect(page.locator(".at-fault")).to_have_text(["7"])
    audit(page)
    page.get_by_role("button", name="Remove: Snake from 7 to 1").press("Enter")
    expect(page.locator(":focus")).to_have_accessible_name("Remove: Ladder from 2 to 7")
    switch_language(page, "es")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect_drawing(page, "2-7")


def test_drawing_goes_on_without_a_network(server, new_page):
    page = new_page(**PHONE)
    page.goto(f"{server.url}/boards/?side=5&jumps=3-12")
    expect_drawing(page, "3-12")
    page.context.set_offline(True)
    tap(page, 14, 4, 9, 18)
    expect(page.locator("#sketches > g")).to_have_count(2)
    expect(page.locator("#trouble")).to_contain_text("No connection")
    page.tap("#save")
    page.context.set_offline(False)
    expect_drawing(page, "3-12, 9-18, 14-4")
    expect(page.locator("#trouble")).to_be_empty()
    page.press("#save", "Enter")
    expect(page).to_have_url(re.compile("/b/"))


def test_a_tap_never_overwrites_what_was_typed(server, new_page):
    page = open_editor(new_page(**PHONE), server)
    page.fill("#jumps", "3-12, 40-")
    with page.expect_event("load"):
        page.press("#save", "Enter")
    expect(page.locator('#art [data-jump="3-12"]')).to_be_visible()
    tap(page, 5, 20)
    page.get_by_role("button", name="Remove: Ladder from 3 to 12").tap()
    expect(page.locator("#prompt")).to_contain_text("First correct the list")
    expect(page.locator("#jumps")).to_have_value("3-12, 40-")

    # Taps wait for a slow answer about the text.
    held = []
    page.route("**/preview/*", lambda route: held.append(route), times=1)  # noqa: PLW0108
    with page.expect_request("**/preview/*"):
        page.fill("#jumps", "3-12, 40-9")
    tap(page, 5, 20)
    held[0].continue_()
    expect_drawing(page, "3-12, 5-20, 40-9")

    page.context.set_offline(True)
    page.fill("#jumps", "3-12, 3-12")
    tap(page, 5, 22)
    expect(page.locator("#prompt")).to_contain_text("when the connection is back")
    page.context.set_offline(False)
    expect(page.locator(".at-fault")).to_have_text(["3"])
    page.locator("#jump-list button").first.tap()
    expect_drawing(page, "3-12")


def test_another_size_changes_no_number(server, new_page):
    page, text = open_editor(new_page(**PHONE), server), "4-14, 9-31, 28-84, 51-67"
    page.fill("#jumps", text)
    for size in ("10×10", "5×5", "10×10"):
        page.get_by_label(size).tap()
    expect_drawing(page, text)
    page.get_by_label("6×6").tap()
    expect(page.locator(".misfit")).to_have_text(["28 → 84", "51 → 67"])
    audit(page)
    page.get_by_role("button", name="Remove those that do not fit").tap()
    expect_drawing(page, "4-14, 9-31")
    page.tap("#undo")
    expect(page.locator("#jumps")).to_have_value(text)


def test_undo_outlives_a_refused_save_and_works_on_any_layout(server, new_page):
    page = open_editor(new_page(**PHONE), server)
    tap(page, 3, 12, 14, 4, 9, 18)
    page.fill("#jumps", "3-12,\n40-")
    with page.expect_event("load"):
        page.press("#save", "Enter")
    with page.expect_event("load"):
        switch_language(page, "es")
    page.reload()
    page.tap("#undo")
    expect_drawing(page, "3-12, 9-18, 14-4")
    for key, code, left in [
        ("я", "KeyZ", "3-12, 14-4"),  # Russian
        ("w", "KeyZ", "3-12, 14-4"),  # French
        ("z", "KeyY", "3-12"),  # German
    ]:
        page.dispatch_event("body", "keydown", {"key": key, "code": code, "ctrlKey": True})
        expect_drawing(page, left)


def test_a_double_tap_counts_once(server, new_page):
    page = open_editor(new_page(), server, "20-30")
    for square in (3, 12, 30):
        page.dblclick(f'#squares [value="{square}"]')
    expect_drawing(page, "3-12")
    expect(page.locator('[aria-selected="true"]')).to_have_count(0)


def test_starting_from_a_stock_board_can_be_undone(server, new_page):
    page = open_editor(new_page(**PHONE), server, "3-40")
    page.tap("#start-from summary")
    page.get_by_role("link", name="Small board").tap()
    expect_drawing(page, write_jumps(STOCK_BOARDS["small"].pairs))
    expect(page.get_by_label("6×6")).to_be_checked()
    expect(page.locator("#squares")).to_be_in_viewport(ratio=1)
    audit(page)
    page.tap("#undo")
    expect_drawing(page, "3-40")


def test_a_board_is_titled_found_among_many_and_dropped(server, new_page):
    page = open_editor(new_page(**PHONE), server, "3-40")
    page.fill("#title", "Zoo")
    page.reload()
    page.press("#title", "Enter")
    expect(page.locator("h1")).to_have_text("Zoo")
    with server.sqlite() as database:
        database.executemany(
            "INSERT INTO game_drawnboard "
            "(code, search_title, side, jumps, browser, creator, created_at, used_at) "
            "SELECT ?, '', 5, '[]', browser, '', created_at, used_at "
            "FROM game_drawnboard WHERE code = ?",
            [(new_code(), page.url.split("/")[-2]) for _ in range(199)],
        )
    page.get_by_role("link", name="All your boards").press("Enter")
    expect(page.locator("#boards li")).to_have_count(200)
    zoo = page.get_by_role("link", name="Zoo")
    zoo.scroll_into_view_if_needed()
    expect(zoo.locator(".ladder")).to_be_visible()
    assert page.locator(".board-picture").count() < 40

    zoo.press("Enter")
    page.press("#drop", "Enter")
    audit(page)
    page.press("#confirm-drop", "Enter")
    expect(page.locator("#messages")).to_contain_text("“Zoo” is no longer")
    expect(page.locator("#boards li")).to_have_count(199)

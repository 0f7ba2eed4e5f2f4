"""Playing Tactics."""

import re

import pytest
from playwright.sync_api import expect

from tests.play.browser.test_access import audit
from tests.support.chromium import (
    PHONE,
    choose,
    code_of,
    expect_moves,
    heard,
    open_as,
    open_review,
    press,
    squares,
)

# On the small board, the first seat wins with its second ladder while the other wastes its dice.
DEAL = [2, 4, 5, 1, 2, 5]
PLAYED, DRAWN = [5, 1, 1, 3, 5], [1, 3, 5, 1, 1]


def script(server, *faces):
    server.script(*((face, face) for face in faces))


def die(page, face):
    return page.locator(f'.slot:has([data-face="{face}"])').first


def expect_turn(page):
    expect(page.locator(".slot").first).to_be_enabled()


def play(page, face):
    expect_turn(page)
    die(page, face).click()
    page.click("#move")


def play_out(first, second):
    for number, face in enumerate(PLAYED, 1):
        play(first if number % 2 else second, face)
        expect_moves(number, first, second)


def values(page, selector, attribute):
    read = "(all, name) => all.map((it) => it.getAttribute(name))"
    return page.locator(selector).evaluate_all(read, attribute)


def hands(page):
    return values(page, ".held", "aria-label")


@pytest.fixture
def friends(server, visit, new_page):
    """Ana and Ben on phones, at a game on the small board that has just been dealt."""

    def seat(*faces, **options):
        script(server, *(faces or DEAL + DRAWN))
        ana, ben = visit(server.url), visit(server.url)
        code = ana.create(name="Ana", hand=3, board="small")
        ben.join(code, name="Ben")
        return [open_as(one, code, new_page(**PHONE | options)) for one in (ana, ben)]

    return seat


def test_two_people_on_phones_play_a_game_and_read_its_review(server, new_page):
    ana, ben = new_page(**PHONE, locale="es", animated=True), new_page(**PHONE)
    script(server, *DEAL, *DRAWN)
    ben.goto(choose(ana, server.url, "preset-tactics", "board-small", name="Ana"))
    ben.fill("#name", "Ben")
    press(ben, "#join")
    play_out(ana, ben)
    expect(ben.locator("#winner")).to_have_text("Ana wins!")

    open_review(ben)
    expect(ben.locator("#verdict")).to_have_text(
        "Ana gained 1.82 turns on Ben by choosing, and 2.89 from the dice."
    )
    expect(ben.locator(".choices").first).to_contain_text("Turns lost: 2.63")
    worst = ben.locator(".mistake").first
    expect(worst).to_contain_text("The 5 climbs the ladder from 5 to 18.")
    worst.tap()
    assert squares(ben) == [18, 0]
    assert hands(ben)[1] == "Holds 1, 2, 5"
    for mark, face in (("played", "1"), ("quickest", "5")):
        expect(ben.locator(f".landing.{mark}")).to_have_attribute("data-die", face)
        expect(ben.locator(f".landing.{mark}")).to_be_in_viewport()
    expect(ben.locator("#luck")).to_have_count(0)
    audit(ben)
    open_review(ana)
    expect(ana.locator(".choices").first).to_contain_text("Turnos perdidos: 0,81")


def test_each_die_shows_where_it_leads_before_it_is_played(friends):
    ana, ben = friends(2, 3, 6, 1, 1, 1, 2, 1)
    play(ana, 2)
    play(ben, 1)
    expect_turn(ana)
    expect(ana.locator(".slot b")).to_have_text(["28", "4", "31"])
    assert values(ana, ".slot", "data-way") == ["ladder", "snake", "ladder"]
    assert values(ana, ".landing", "data-square") == ["15", "16", "19"]
    die(ana, 3).tap()
    expect(ana.locator(".route")).to_have_attribute("data-square", "4")
    expect(ana.locator("#move")).to_have_text("Move to 4")
    ana.tap('.landing[data-die="6"]')
    expect(ana.locator(".route")).to_have_attribute("data-square", "31")
    ana.tap("#move")
    expect_moves(3, ana)
    assert squares(ana) == [31, 1]


def test_a_slip_or_a_double_tap_plays_nothing(server, visit, new_page):
    script(server, *DEAL, *DRAWN)
    ana = visit(server.url)
    code = ana.create(mode="local", hand=3, board="small")
    page = open_as(ana, code, new_page(**PHONE))
    expect_turn(page)
    page.tap("#move", force=True)
    die(page, 4).dblclick()
    die(page, 2).tap()
    die(page, 2).tap()
    page.reload()
    expect_turn(page)
    assert (ana.record(code)["last"], hands(page)) == (0, ["Holds 2, 4, 5", "Holds 1, 2, 5"])

    die(page, 5).tap()
    page.dblclick("#move")
    expect(page.locator(".slot b")).to_have_text(["1", "13", "18"])  # The next player's hand.
    page.tap("#move", force=True)
    play(page, 2)
    expect_moves(2, page)
    assert squares(page) == [18, 13]


def test_a_keyboard_plays_and_a_screen_reader_hears_each_option(friends):
    ana, ben = friends(has_touch=False, is_mobile=False)
    expect_turn(ana)
    audit(ana)
    expect(ana.locator("#move")).to_be_focused()
    ana.keyboard.press("ArrowLeft")
    expect(ana.get_by_role("button", pressed=True)).to_have_accessible_name(
        "The 5 climbs the ladder from 5 to 18."
    )
    ana.keyboard.press("4")
    assert heard(ana)[-1] == "The 4 goes to square 4."
    ana.keyboard.press("Enter")
    expect_turn(ben)
    assert heard(ben)[-3:] == [
        "Played the 4. New die: 1. Ana is on square 4",
        "Your turn!",
        "The 1 goes to square 1. The 2 climbs the ladder from 2 to 13. "
        "The 5 climbs the ladder from 5 to 18.",
    ]
    for key in ("Shift+Tab", "Space", "Tab", "Enter"):
        ben.keyboard.press(key)
    expect_moves(2, ben)
    assert squares(ben) == [4, 18]


@pytest.mark.parametrize("locale", ["es", "en"])
def test_six_hands_are_in_view_on_a_small_phone(server, visit, new_page, locale):
    ana = visit(server.url)
    code = ana.create(seats=6, hand=3, board="small", name="W" * 40)
    for number in range(5):
        visit(server.url).join(code, name=f"Maximiliano {number}")
    page = open_as(ana, code, new_page(**PHONE, locale=locale))
    expect(page.locator("#odds")).to_be_visible()
    faces = [str(face) for hand in ana.record(code)["dealt"] for face in hand]
    assert values(page, ".held .die", "data-face") == faces
    for part in page.locator("#board, .held, .slot, #move").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator(".held .die").first.bounding_box()["width"] >= 14
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(size) == [360, 640]


def test_the_table_shows_the_hands_and_follows_into_a_rematch(server, visit, new_page):
    host, *players = (visit(server.url) for _ in range(3))
    script(server, *DEAL, *DRAWN, 3, 3, 6, 4, 4, 4)
    code = host.create(mode="screen", hand=3, board="small")
    table = open_as(host, code, new_page(size=(1280, 720)))
    for player, name in zip(players, ("Ana", "Ben"), strict=True):
        player.join(code, name=name)
    ana, ben = (open_as(player, code, new_page(**PHONE)) for player in players)
    expect(table.locator(".slot b")).to_have_text(["13", "4", "18"])
    expect(table.locator("#move")).to_be_hidden()
    play_out(ana, ben)
    expect(ben.locator("#ending:not(.early)")).to_be_visible()
    press(ben, "#rematch")
    expect(table.locator(".slot b")).to_have_text(["3", "3", "6"])
    assert hands(table) == ["Holds 3, 3, 6", "Holds 4, 4, 4"]
    assert values(table, ".landing", "data-square") == ["3", "6"]
    play(ben, 6)
    expect_moves(1, table)
    assert code_of(table) == code_of(ben) != code


def test_the_sharp_robot_answers_with_the_quickest_die(server, new_page):
    page = new_page(**PHONE)
    script(server, 1, 1, 1, 2, 4, 5, 1, 6)
    picks = ("preset-tactics", "board-small", "robots-sharp")
    choose(page, server.url, *picks, button="#new-computer-game")
    play(page, 1)
    expect_moves(2, page)
    assert squares(page) == [1, 13]  # The 5 would have gone further.
    assert hands(page)[1] == "Holds 4, 5, 6"


def test_nothing_hints_at_the_quickest_die_until_the_game_is_over(friends):
    ana, ben = friends()
    play(ana, 5)
    expect_turn(ben)
    for parts in (".slot", ".landing"):
        markup = ben.locator(parts).evaluate_all("(all) => all.map((it) => it.outerHTML)")
        alike = {re.sub(r'aria-label="[^"]*"|step|ladder|[\d.]+', "", one) for one in markup}
        assert (len(markup), len(alike)) == (3, 1)
    expect(ben.locator(".slot:focus, .route")).to_have_count(0)
    assert not re.search("quicke|lost", ana.inner_text("#log") + "".join(heard(ana) + heard(ben)))


def test_the_chances_are_those_of_the_hands_and_say_what_they_assume(server, visit, new_page):
    script(server, 1, 2, 6, 3, 4, 4)
    ana, page = visit(server.url), new_page(**PHONE)
    # This records every figure that is ever shown, even while the board is being solved.
    page.add_init_script("""window.shown = new Set(); new MutationObserver(() => {
        const odds = document.querySelector("#odds:not([hidden]) .shares");
        if (odds?.textContent) shown.add(odds.textContent);
    }).observe(document, { subtree: true, childList: true, attributes: true });""")
    open_as(ana, ana.create(mode="local", hand=3), page)
    expect(page.locator(".shares > span")).to_have_text(["66%", "34%"])
    assert page.evaluate("[...shown]") == ["66%34%"]
    expect(page.locator("#odds")).to_have_accessible_description(re.compile("quickest die"))


def test_counting_mode_counts_the_die_that_was_played(server, visit, new_page):
    script(server, *DEAL, 6)
    ana = visit(server.url)
    code = ana.create(mode="local", hand=3, board="small", counting="on")
    page = open_as(ana, code, new_page(**PHONE))
    play(page, 4)
    for _ in range(4):
        press(page, "#next-square")
    expect_moves(1, page)
    assert (squares(page), hands(page)[0]) == ([4, 0], "Holds 2, 5, 6")


def test_a_tap_that_misses_the_third_die_plays_nothing(friends):
    ana, _ = friends()
    expect_turn(ana)
    touch = ana.context.new_cdp_session(ana)
    box = die(ana, 5).bounding_box()
    for miss in (2, 5, 10, 15):
        die(ana, 2).tap()
        finger = {"x": box["x"] + box["width"] + miss, "y": box["y"] + box["height"] / 2}
        points = [finger | {"radiusX": 12, "radiusY": 12}]
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(ana.locator("#move"), f"{miss} px beside it").to_have_text("Move to 18")
    assert squares(ana) == [0, 0]


def test_enter_plays_a_die_that_was_clicked_in_the_tray_or_on_the_board(friends):
    ana, ben = friends(has_touch=False, is_mobile=False)
    expect_turn(ana)
    die(ana, 4).click()
    ana.keyboard.press("Enter")
    expect_turn(ben)
    ben.click("#odds")  # This takes the focus out of the tray.
    ben.click('.landing[data-die="2"]')
    ben.keyboard.press("Enter")
    expect_moves(2, ben)
    assert squares(ben) == [4, 13]


def share_under_marks(page, selector):
    """Return the largest share of any of these things that a marked die covers."""
    return page.evaluate(
        """(selector) => {
          const boxes = (of) =>
            [...board.querySelectorAll(of)].map((it) => it.getBoundingClientRect());
          const overlap = (a, b, low, high) =>
            Math.max(0, Math.min(a[high], b[high]) - Math.max(a[low], b[low]));
          return Math.max(...boxes(selector).flatMap((it) => boxes(".landing .die-top").map((die) =>
            overlap(it, die, "left", "right") * overlap(it, die, "top", "bottom")
              / (it.width * it.height))));
        }""",
        selector,
    )


def test_a_mark_hides_neither_a_token_nor_the_head_of_a_snake(friends):
    ana, ben = friends(2, 3, 4, 2, 3, 4, 1, 1, 1)
    play(ana, 4)
    expect(ben.locator('.landing[data-square="4"]')).to_be_visible()
    expect_turn(ben)
    on_token = share_under_marks(ben, ".token use")
    play(ben, 2)
    play(ana, 3)
    expect(ben.locator('.landing[data-square="16"]')).to_be_visible()
    assert max(on_token, share_under_marks(ben, ".snake-head")) < 0.15


def test_the_words_of_move_fit_their_button_in_large_text(server, visit, new_page):
    script(server, *DEAL)
    ana = visit(server.url)
    page = open_as(ana, ana.create(mode="local", hand=3), new_page(**PHONE, locale="es"))
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    spills = "(it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight"
    move = page.locator("#move")
    expect_turn(page)
    for _ in range(2):
        assert not move.evaluate(spills), move.inner_text()
        expect(move).to_be_in_viewport(ratio=1)
        die(page, 2).tap()


def test_the_log_calls_a_die_the_quickest_only_if_it_was(server, visit, new_page):
    script(server, 1, 1, 4, *[1] * 7, 5, 1, 1)
    ana = visit(server.url)
    page = open_as(ana, ana.create(mode="local", hand=3, board="small"), new_page(**PHONE))
    for number, face in enumerate([4, 1, 1, 1, 1, 1, 5], 1):  # The 4 costs 0.003 turns.
        play(page, face)
        expect_moves(number, page)
    open_review(page)
    expect(page.locator(".cost").first).to_have_text("The 1 was quicker by less than 0.01 turns.")
    expect(page.locator(".cost").last).to_have_text("That was the quickest.")

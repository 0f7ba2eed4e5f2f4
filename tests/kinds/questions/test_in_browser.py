"""Playing a game with questions."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.kinds.questions.pages import (
    LONGEST,
    WORDS,
    answer,
    expect_turn,
    go_on,
    option,
    store_set,
)
from tests.play.browser.test_access import audit
from tests.play.browser.test_speech import SYNTHESISER
from tests.printing import pdfs
from tests.questions.samples import FILES
from tests.support.chromium import (
    PHONE,
    code_of,
    expect_moves,
    heard,
    open_as,
    open_review,
    press,
    squares,
    switch,
)

# With right answers on the small board, the first seat wins in three moves and nobody else moves.
FIRST_SEAT_WINS = [(6, 6), (6, 6), (6, 6)]


@pytest.fixture
def friends(server, visit, new_page):
    """Ana and Ben on phones, at a game with these questions that has just begun."""

    def seat(rows=WORDS, **options):
        ana, ben = visit(server.url), visit(server.url)
        code = ana.create(name="Ana", questions=store_set(ana, rows), board="small")
        ben.join(code, name="Ben")
        return [open_as(one, code, new_page(**PHONE | options)) for one in (ana, ben)]

    return seat


def test_the_others_see_the_question_and_then_what_was_answered(server, friends):
    ana, ben = friends(animated=True)
    server.script((1, 2), (3, 4))
    expect_turn(ana)
    expect(ben.locator("#question-status")).to_have_text("Question for Ana")
    texts = "#question-text, .answer-text"
    expect(ben.locator(texts)).to_have_text(ana.locator(texts).all_text_contents())
    option(ben, "yes").click(force=True)

    answer(ana, "no")
    for page in (ben, ana):
        expect(page.locator(".answer.missed")).to_contain_text("no ")
        expect(page.locator(".answer.right")).to_contain_text("yes ")
    expect_moves(1, ben)
    assert squares(ana) == [0, 0]  # She may look at the right answer for as long as she likes.
    go_on(ana)
    answer(ben)
    expect(ana.locator("#question-status")).to_have_text("Ben is right!")
    expect_moves(2, ana, ben)
    expect(ana.locator("#log li").first).to_contain_text("Rolled 1.")
    expect(ana.locator("#log li").last).to_contain_text("Rolled 3 and 4")


def test_a_spanish_csv_is_played_on_two_phones_through_a_kill_and_printed(new_server, new_page):
    server = new_server()
    ana, ben = new_page(**PHONE, locale="es"), new_page(**PHONE, locale="es")
    ana.goto(f"{server.url}/questions/")
    ana.set_input_files("#file", FILES / "libreoffice-es.csv")
    press(ana, "#save")
    ana.wait_for_selector("#rows li")
    press(ana, "#save")
    ana.wait_for_url("**/q/*/")
    set_page = ana.url
    listed = ana.request.get(f"{set_page}questions.json").json()["questions"]
    key = {question["text"]: question["right"] for question in listed}
    press(ana, "#play-friend")
    ben.goto(ana.input_value("#invite-link"))
    ben.fill("#name", "Ben")
    press(ben, "#join")

    def on_card(page):
        expect_turn(page)
        return page.locator("#question-text, .answer-text").all_text_contents()

    def reply(page, is_right=True):
        text, *options = on_card(page)
        place = [option in key[text] for option in options].index(is_right)
        page.locator(".answer").nth(place).tap()
        return text

    server.script((3, 4), (1, 2))
    reply(ana)
    missed = reply(ben, is_right=False)
    go_on(ben)
    before = on_card(ana)
    server.stop()
    expect(ana.locator("#notice")).to_contain_text("Reconectando")
    ana.locator(".answer").first.tap(force=True)
    server.start()
    assert on_card(ana) == before
    ana.reload()
    assert on_card(ana) == before
    server.script((2, 2), (5, 5), (2, 2), (6, 6))
    for number in range(3, 7):
        reply(ana)
        expect_moves(number, ana, ben)
    expect(ben.locator("#winner")).to_contain_text("Ganó")

    open_review(ben)
    expect(ben.locator(".miss h4")).to_have_text([missed], use_inner_text=True)
    expect(ben.locator(".miss .right")).to_have_text(key[missed])
    expect(ben.locator(".miss .right").first).to_be_in_viewport()
    expect(ben.locator("#odds, #chart, #luck").filter(visible=True)).to_have_count(0)
    audit(ben)
    open_review(ana)
    expect(ana.locator(".score")).to_contain_text("¡Ni un fallo!")

    ana.goto(set_page)
    press(ana, "#print")
    expect(ana.locator("#contents")).to_contain_text("una página en blanco")
    *_, cards = pdfs.texts(ana.pdf(format="A4"))
    assert all(text.split("\n")[0] in cards for text in key)


def test_nothing_that_a_browser_gets_marks_the_right_answer(server, visit, new_page):
    teacher, page, frames = visit(server.url), new_page(), []
    code = teacher.create(mode="screen", questions=store_set(teacher))
    pupil = visit(server.url)
    for one in (pupil, visit(server.url)):
        one.join(code)
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    expect_turn(open_as(pupil, code, page))
    for text in ("".join(frames), pupil.get(f"/g/{code}/").text):
        assert (text.count("yes "), text.count("never ")) == (1, 1)
    buttons = page.locator(".answer").evaluate_all("(all) => all.map((it) => it.outerHTML)")
    assert len({re.sub(r"(yes|never|nope|no) |\d", "", button) for button in buttons}) == 1


def test_a_reload_or_a_second_tab_gives_no_second_try(server, friends):
    ana, ben = friends()
    other_tab = ana.context.new_page()
    other_tab.goto(ana.url)
    expect_turn(other_tab)
    server.script((1, 2))
    answer(ana, "no")
    expect(other_tab.locator(".answer.missed")).to_be_visible()
    option(other_tab, "yes").click(force=True)
    ana.reload()
    expect(ana.locator("#question-status")).to_have_text("Question for Ben")
    expect_moves(1, ana, other_tab, ben)
    assert squares(ana) == [1, 0]


def test_a_double_tap_on_one_screen_does_not_answer_for_the_next_player(server, visit, new_page):
    ana = visit(server.url)
    code = ana.create(mode="local", name="Ana", name2="Ben", questions=store_set(ana))
    page = open_as(ana, code, new_page(**PHONE))
    server.script((1, 2), (1, 3))
    expect_turn(page)
    option(page, "yes").dblclick()
    expect(page.locator("#question-status")).to_have_text("Question for Ben")
    expect_turn(page)
    assert ana.record(code)["last"] == 1
    answer(page, "never")
    expect(page.locator("#question-status")).to_have_text("Good try, Ben!")
    go_on(page)
    expect_moves(2, page)
    assert squares(page) == [3, 1]


def test_robots_question_and_answer_are_shown(new_server, visit, new_page):
    server = new_server()  # With Robot's real pauses.
    ana = visit(server.url)
    page = open_as(ana, ana.create(mode="computer", questions=store_set(ana)), new_page(**PHONE))
    server.script((1, 2), (1, 2))
    answer(page)
    expect(page.locator("#question-status")).to_have_text("Question for Robot")
    number = page.text_content("#question-text").split()[1]
    expect(page.locator(".answer.right .answer-text")).to_have_text(f"yes {number}")
    expect(page.locator(".answer.given")).to_be_visible()
    expect_turn(page)
    expect_moves(2, page)


def test_the_table_shows_each_question_and_follows_into_other_kinds(server, visit, new_page):
    host, ana, ben = (visit(server.url) for _ in range(3))
    code = host.create(mode="screen", board="small", questions=store_set(host))
    table = open_as(host, code, new_page(size=(1280, 720)))
    ana.join(code, name="Ana")
    ben.join(code, name="Ben")
    phone = open_as(ana, code, new_page(**PHONE))
    server.script(*FIRST_SEAT_WINS)
    for number in (1, 2, 3):
        expect_turn(phone)
        expect(table.locator("#question-text")).to_have_text(phone.text_content("#question-text"))
        expect(table.locator(".answer").last).to_be_in_viewport(ratio=1)
        answer(phone)
        expect_moves(number, table, phone)
    expect(phone.locator("#ending:not(.early)")).to_be_visible()
    press(phone, "#rematch")
    for page in (table, phone):
        expect(page.locator("#question-status")).to_have_text("Question for Ben")

    server.script(*FIRST_SEAT_WINS)
    rematch = code_of(table)
    socket = ben.open(rematch)
    for number in (1, 2, 3):
        options = [option.split()[0] for option in socket.state["question"]["options"]]
        socket.send(type="roll", after=number - 1, answer=options.index("yes"))
        socket.reach(number)
    ana.post(f"/g/{rematch}/rematch/", questions="")
    expect(table.locator("#question")).to_have_count(0)
    expect(table.locator(".controls #dice")).to_be_visible()
    expect(table.locator("#odds")).to_be_visible()


def test_the_replay_shows_each_question_with_its_answer(server, friends):
    ana, ben = friends()
    server.script((1, 2), *FIRST_SEAT_WINS)
    missed = answer(ana, "never")
    go_on(ana)
    for number in (2, 3, 4):
        answer(ben)
        expect_moves(number, ben)
    open_review(ben)
    ben.fill("#replay-scrubber", "1")
    expect(ben.locator("#question-text")).to_have_text(missed)
    expect(ben.locator(".answer.missed")).to_contain_text("never")
    expect(ben.locator(".answer.right")).to_contain_text("yes")
    press(ben, "#replay-step")
    expect(ben.locator("#question-status")).to_have_text("That is right!")


def test_the_keys_answer_and_a_screen_reader_hears_everything_once(server, friends):
    ana, ben = friends(WORDS[:1], has_touch=False, is_mobile=False)
    server.script((1, 2), (1, 2))
    expect_turn(ana)
    audit(ana)
    first, second, third, fourth = options = ana.locator(".answer-text").all_text_contents()
    ana.keyboard.press("5")
    ana.keyboard.press(str(options.index("never 0") + 1))
    expect(ana.locator("#roll-one")).to_be_focused()
    audit(ana)
    assert "Good try! Answer given: never 0. Right answer: yes 0. " in heard(ana)
    expect(ana.locator("#roll-one")).to_be_enabled()
    ana.keyboard.press("Enter")
    expect_turn(ben)
    expect(ana.locator("#question")).to_be_focused()
    *first_move, next_question = (line for line in heard(ana) if line != "Ben is here.")
    assert first_move == [
        f"Your question: Ask 0. {first}, {second}, {third}, or {fourth}",
        "Rolled 1. Ana is on square 1",
    ]
    assert next_question.startswith("Question for Ben: Ask 0.")


def test_a_question_is_read_aloud_on_request_or_always(server, visit, new_page):
    ana, page = visit(server.url), new_page(**PHONE, locale="es")
    page.add_init_script(SYNTHESISER % json.dumps(["es-ES"]))
    code = ana.create(mode="local", questions=store_set(ana, [["¿Sí?", "yes", "no"]]))
    expect_turn(open_as(ana, code, page))
    assert page.evaluate("spoken") == []
    press(page, "#read-aloud")
    assert page.evaluate("spoken") in (["es-ES ¿Sí? yes o no"], ["es-ES ¿Sí? no o yes"])
    switch(page, "reading")
    page.wait_for_function("() => spoken.length === 2")
    answer(page, "no")
    page.wait_for_function("() => spoken.at(-1).includes('Respuesta correcta: yes')")
    go_on(page)
    page.wait_for_function("() => spoken.length === 4 && spoken[3].includes('¿Sí?')")


def test_a_talking_game_has_one_button(server, friends):
    ana, ben = friends([["A film you liked"]])
    server.script((1, 2))
    expect(ana.locator("#question-status")).to_have_text("Read this aloud")
    expect(ben.locator("#question-text")).to_have_text("A film you liked")
    expect(ben.locator("#done")).to_be_hidden()
    ana.click("#done")
    expect_moves(1, ana, ben)
    assert squares(ben) == [3, 0]


def test_the_longest_question_fits_a_small_phone_with_the_board_in_view(friends):
    ana, _ = friends([LONGEST], locale="es")
    expect_turn(ana)
    for part in ana.locator("#artwork, #question-text, .answer").all():
        expect(part).to_be_in_viewport(ratio=1)
    sizes = "(all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize))"
    assert min(ana.locator("#question-text, .answer-text").evaluate_all(sizes)) >= 14


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        ("<img src=x onerror=alert(1)> {name} %s &amp;", "ltr"),
        ("ما عاصمة مصر؟", "rtl"),
        ("漢" * 100, "ltr"),
        ("W" * 100, "ltr"),
    ],
    ids=["markup", "Arabic", "Chinese", "one word"],
)
def test_any_text_stays_text_and_keeps_its_direction(server, visit, new_page, text, direction):
    ana = visit(server.url)
    rows = [[text, text, "no"]]
    code = ana.create(mode="local", board="small", questions=store_set(ana, rows))
    page = open_as(ana, code, new_page(**PHONE))

    def expect_text(*selectors):
        for selector in selectors:
            part = page.locator(selector).filter(has_text=text).first
            assert part.text_content() == text
            expect(part).to_have_css("direction", direction)
        expect(page.locator("main img[src=x]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    server.script((1, 2), *FIRST_SEAT_WINS)
    answer(page, "no")
    expect_text("#question-text", ".answer-text")
    go_on(page)
    socket = ana.open(code)
    for number in (2, 3, 4):
        right = socket.state["question"]["options"].index(text)
        socket.send(type="roll", after=number - 1, answer=right)
        socket.reach(number)
    open_review(page)
    expect_text("#log small bdi", ".miss h4", ".miss .right")


def test_the_chances_and_their_switch_are_hidden(friends):
    ana, _ = friends()
    expect_turn(ana)
    expect(ana.locator("#odds")).to_be_hidden()
    press(ana, "#open-menu")
    expect(ana.locator("#toggle-fast")).to_be_visible()
    expect(ana.locator("#toggle-odds")).to_be_hidden()


def test_counting_mode_counts_the_one_die_of_a_wrong_answer(server, visit, new_page):
    ana = visit(server.url)
    code = ana.create(mode="local", counting="on", questions=store_set(ana))
    page = open_as(ana, code, new_page(**PHONE))
    server.script((3, 6))
    answer(page, "no")
    go_on(page)
    expect(page.locator("#dice .die").filter(visible=True)).to_have_count(1)
    for _ in range(3):
        press(page, "#next-square")
    expect_moves(1, page)
    assert squares(page) == [3, 0]


def test_a_child_who_lingers_over_a_right_answer_then_gets_the_next_question(server, friends):
    ana, ben = friends()
    server.script((1, 2), (1, 2))
    answer(ana, "no")
    answer(ben)
    expect_moves(2, ben)
    expect(ana.locator("#question-status")).to_have_text("Good try!")
    go_on(ana)
    expect_turn(ana)
    expect(ana.locator("#question-text")).to_have_text(ben.text_content("#question-text"))


def test_nothing_gives_away_the_answer_to_a_question_that_comes_round_again(server, friends):
    ana, ben = friends(WORDS[:1], size=(1280, 800))
    server.script((1, 2), (1, 2))
    answer(ana, "no")
    go_on(ana)
    answer(ben)
    expect_moves(2, ana, ben)
    expect_turn(ana)
    for page in (ana, ben):
        assert "yes 0" not in page.text_content("#log")
        assert [line for line in heard(page) if "Right answer" in line] == []
        card, log = (page.locator(part).bounding_box() for part in ("#question", "#log"))
        assert card["height"] > 8 * log["height"]


def test_the_caption_forgets_a_double_once_the_next_question_is_answered(server, friends):
    ana, _ = friends()
    server.script((1, 1), (1, 2))
    answer(ana)
    expect(ana.locator("#caption")).to_have_text("A double! Roll again")
    answer(ana, "no")
    expect(ana.locator("#roll-one")).to_be_visible()
    expect(ana.locator("#caption")).to_have_text("Your turn!")

"""A dictation on a phone, teams on a projector, and two languages with a voice each."""

import json

from playwright.sync_api import expect

from tests.kinds.questions.pages import expect_turn, go_on, store_set
from tests.play.browser.test_access import audit
from tests.play.browser.test_speech import SYNTHESISER
from tests.support.chromium import PHONE, code_of, expect_moves, heard, open_as, press, switch
from tests.support.visitor import code_in

# Chromium has no keyboard on its screen, so this shrinks the visible window as one does.
KEYBOARD = """(height) => {
    Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
    visualViewport.dispatchEvent(new Event("resize"));
}"""


def with_voices(page, *voices):
    page.add_init_script(SYNTHESISER % json.dumps(voices))
    return page


def ready(page, button):
    expect(page.locator(button)).to_be_visible()
    expect(page.locator(button)).to_have_attribute("aria-disabled", "false")


def test_a_dictation_is_played_to_the_end_on_a_phone(server, visit, new_page):
    ana = visit(server.url)
    words = "árbol\ncamión\nlápiz\nratón\nsofá"
    key = code_in(ana.post("/questions/", text=words, question_language="es"))
    code = ana.create(mode="local", questions=key, board="small", answering="type", voice="listen")
    page = open_as(ana, code, with_voices(new_page(**PHONE), "en-GB", "es-ES"))
    server.script((1, 2), (6, 6), (6, 6), (6, 6))

    def listen():
        ready(page, "#check")
        count = page.evaluate("spoken.length")
        press(page, "#listen")
        page.wait_for_function("(count) => spoken.length > count", arg=count)
        voice, word = page.evaluate("spoken.at(-1)").rstrip(".").split()
        assert voice == "es-ES"
        return word

    word = listen()
    assert page.evaluate("spoken") == [f"es-ES {word}."] * 2
    assert word not in page.inner_text("#question") + "".join(heard(page))
    audit(page)
    slip = word.translate(str.maketrans("áíó", "aio"))
    page.tap("#typed")
    page.evaluate(KEYBOARD, 330)
    page.keyboard.type(slip)
    for part in ("#listen", "#typed", "#check"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["y"] <= 330 - box["height"]
    press(page, "#check")
    page.evaluate(KEYBOARD, 640)
    expect(page.locator("#question-text")).to_be_visible()
    (differing,) = [pair for pair in zip(slip, word, strict=True) if pair[0] != pair[1]]
    expect(page.locator(".answer mark")).to_have_text(list(differing))
    ready(page, "#roll-one")
    go_on(page)

    for number in (2, 3, 4):
        expect_moves(number - 1, page)
        word = listen()
        if number == 3:
            press(page, "#show-text")
            expect(page.get_by_text(word, exact=True)).to_be_visible()
        if number == 4:
            switch(page, "text")
            expect(page.locator("#question-text")).to_be_visible()
        page.fill("#typed", f"{word.upper()} ")
        page.press("#typed", "Enter")
    expect(page.locator("#winner")).to_contain_text("Player 2")

    # A device with no Spanish voice shows the text, and says nothing.
    code = ana.create(like=code, mode="local")
    silent = open_as(ana, code, with_voices(new_page(**PHONE), "en-GB"))
    expect(silent.locator("#question-text")).to_be_visible()
    assert silent.evaluate("spoken") == []


def test_four_teams_play_to_the_end_with_a_keyboard_and_a_clicker(server, visit, new_page):
    page, watcher = new_page(size=(1280, 720)), new_page(**PHONE)
    page.goto(f"{server.url}/q/{store_set(visit(server.url))}/")
    press(page, "#play-teams")
    expect(page.get_by_text("yes 1", exact=True)).to_be_hidden()
    page.check("#seats-4")
    page.fill("#teams [name=name]", "Lions")
    press(page, "#start-teams")
    ready(page, "#reveal")
    expect(page.locator("#caption")).to_have_text("Lions' turn")
    expect(page.locator(".player")).to_have_count(4)
    assert page.locator("#question").bounding_box()["width"] > 1280 * 0.6
    assert "yes" not in page.inner_text("#question")
    frames = []
    watcher.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    watcher.goto(page.url)
    expect(watcher.locator("body")).to_have_attribute("data-connection", "up")
    expect(watcher.locator("#reveal")).to_be_hidden()
    watcher.close()
    assert json.loads(frames[0])["question"].keys() == {"text", "options"}

    keys = [("Space", "ArrowLeft"), ("PageDown", "PageUp"), ("Enter", "ArrowRight")]
    keys += [("PageDown", "PageDown")] * 8
    server.script((1, 2), (3, 4), (1, 3), *[(6, 6)] * 8)
    for number, (reveal, mark) in enumerate(keys, 1):
        if page.get_attribute("body", "data-status") == "finished":
            break
        ready(page, "#reveal")
        page.keyboard.press(reveal)
        ready(page, "#mark-right")
        expect(page.locator(".answer.right")).to_contain_text("yes ")
        if number == 1:
            audit(page)
        page.keyboard.press(mark)
        expect_moves(number, page)
    expect(page.locator("#winner")).to_contain_text("Team 4")
    moves = page.request.get(f"{server.url}/g/{code_of(page)}/record.json").json()["moves"]
    assert [move["asked"]["correct"] for move in moves[:4]] == [False, False, True, True]


def test_the_languages_of_the_sheet_choose_the_voices(server, new_page):
    page = with_voices(new_page(**PHONE, locale="es-ES"), "es-ES", "en-GB", "en-US")
    page.goto(f"{server.url}/questions/")
    page.fill("#text", "thirteen - trece\nthirty - treinta")
    press(page, "#save")
    page.select_option("#question-language", "en-US")
    page.select_option("#answer-language", "es")
    press(page, "#swap")
    press(page, "#save")
    page.wait_for_url("**/q/*/")
    page.goto(f"{server.url}/new/?questions={page.url.split('/')[-2]}")
    page.check("#voice-read")
    press(page, "#new-computer-game")
    expect_turn(page)
    question, options = page.evaluate("spoken")
    assert question in {"es-ES trece.", "es-ES treinta."}
    assert options in {"en-US thirteen or thirty", "en-US thirty or thirteen"}

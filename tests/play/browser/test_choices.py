"""Other games than the kata's, counting mode, and each device's own pace."""

import re

from playwright.sync_api import expect

from tests.support.chromium import (
    choose,
    expect_moves,
    hand_over,
    one_screen,
    play,
    press,
    roll,
    switch,
    switch_language,
)
from tests.support.games import SHORTEST
from tests.support.visitor import code_in


def rules_of(page):
    page.wait_for_url("**/g/*/")
    return page.request.get(f"{page.url}record.json").json()["rules"]


def test_pictured_games_and_single_choices_follow_each_other(server, new_page):
    page = new_page(size=(360, 640))
    page.goto(f"{server.url}/new/")
    expect(page.locator(".presets small:visible").first).to_have_text("about 3 minutes")
    page.check("#seats-6")
    expect(page.locator(".presets small:visible").first).to_have_text("about 5 minutes")
    page.check("#preset-little")
    press(page, "#one-by-one summary")
    for pick in ("board-small", "dice-1", "finish-reach", "counting-on"):
        expect(page.locator(f"#{pick}")).to_be_checked()
    page.check("#board-medium")
    expect(page.locator("[name=preset]:checked")).to_have_count(0)
    expect(page.locator("#length")).to_contain_text("one die · no bouncing · counting: about")


def test_a_picture_states_its_difference_and_is_chosen_only_with_its_counting(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/new/")
    press(page, "#one-by-one summary")
    page.check("#counting-on")
    expect(page.locator("[name=preset]:checked")).to_have_count(0)
    expect(page.locator("#length")).to_contain_text("Classic · counting: about")
    page.check("#preset-little")
    page.check("#counting-off")
    expect(page.locator("[name=preset]:checked")).to_have_count(0)
    expect(page.locator("#length")).to_contain_text("Small board · one die · no bouncing: about")
    for picture, words in [("classic", "Land exactly on 100"), ("quick", "Just get to 100")]:
        expect(page.locator(f"#preset-{picture} + span")).to_contain_text(words)


def test_a_refusal_is_in_view_and_unused_names_cause_none(new_server, new_page):
    server, page = new_server(SNAKES_GAMES_PER_MINUTE=2), new_page(size=(360, 640))
    for button in ("#new-game", "#one-screen", "#new-game"):
        page.goto(f"{server.url}/new/")
        page.check("#seats-6")
        press(page, "#one-screen")
        page.fill("#name6", "x" * 41)
        page.keyboard.press("Escape")
        page.check("#seats-2")
        press(page, button)
        if button == "#one-screen":
            press(page, "#start-one-screen")
        page.wait_for_selector(".game, .error", state="attached")
    expect(page.locator(".error")).to_have_text(re.compile("a lot of new games"))
    expect(page.locator(".error")).to_be_in_viewport(ratio=1)


def test_tactics_has_robots_in_place_of_dice_and_gets_its_minutes_when_solved(new_server, new_page):
    server, page = new_server(), new_page()  # This server has solved no board yet.
    page.goto(f"{server.url}/new/")
    expect(page.locator("#robots-sharp")).to_be_hidden()
    page.check("#preset-little")
    page.check("#preset-tactics")
    expect(page.locator("#length")).to_contain_text("Tactics · Classic board: about")
    press(page, "#one-by-one summary")
    expect(page.locator("#dice-1")).to_be_hidden()
    for pick in ("robots-sharp", "finish-reach", "board-small"):
        page.check(f"#{pick}")
    switch_language(page, "es")
    expect(page.locator("#length")).to_contain_text("Táctica · Tablero pequeño")
    press(page, "#new-game")
    rules = rules_of(page)
    assert (rules["hand"], rules["robots"], rules["finish"]) == (3, "sharp", "reach")


def test_questions_fix_the_dice_and_the_finish_and_a_rematch_can_drop_them(server, visit, new_page):
    teacher, page = visit(server.url), new_page()
    key = code_in(teacher.post("/questions/", title="Capitals", text="France,Paris\nItaly,Rome"))
    page.goto(f"{server.url}/new/?questions={key}")
    expect(page.get_by_role("radio", name="Capitals")).to_be_checked()
    expect(page.locator("#length")).to_contain_text("Questions · Classic board: about")
    press(page, "#one-by-one summary")
    expect(page.locator("#dice-1:visible, #finish-reach:visible")).to_have_count(0)
    page.click("#subject-sums summary")
    page.check("#questions-times")
    press(page, "#new-game")
    assert rules_of(page)["kind"] == "questions"

    code = teacher.create(mode="local", questions=key, board="small")
    socket = teacher.open(code)
    while not socket.state["winner"]:
        socket.send(type="roll", after=socket.state["last"], answer=0)
        socket.reach(socket.state["last"] + 1)
    hand_over(teacher, page)
    page.goto(f"{server.url}/g/{code}/again/")
    expect(page.get_by_role("radio", name="The same questions")).to_be_checked()
    page.check("#preset-quick")
    press(page, "#rematch")
    assert "kind" not in rules_of(page)


def test_choices_are_remembered_and_every_sentence_follows_them(server, new_page):
    page = new_page()
    choose(page, server.url, "board-medium", "dice-1", "finish-reach")
    page.goto(server.url)
    expect(page.locator("#new-game")).to_contain_text("Medium board")
    one_screen(page, server.url)
    expect(page.locator("#dice .die")).to_have_count(1)
    server.script((6, 1))
    play([1], page)
    expect(page.locator("#log li")).to_contain_text("Rolled 6.")
    expect(page.locator("#caption")).to_have_text("A six! Player 1 again")
    press(page, "#open-menu")
    expect(page.locator("#menu .rules")).to_contain_text("Get to 64 first to win.")
    assert "double" not in page.text_content("main").lower()
    page.goto(f"{server.url}/new/")
    expect(page.locator("#dice-1")).to_be_checked()


def test_roll_for_me_is_remembered_and_plays_a_whole_game(server, new_page):
    page = one_screen(new_page(), server.url)
    server.script(*SHORTEST * 2)
    switch(page, "auto")
    expect(page.locator("#winner")).to_have_text("Player 1 wins!")
    press(page, "#rematch")
    expect(page.locator("#winner")).to_have_text("Player 2 wins!")


def test_the_dice_show_faces_at_once_and_tumble_before_the_server_answers(server, new_page):
    page = new_page(animated=True)
    page.add_init_script("""
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            if (text.includes("roll")) window.release = () => send.call(this, text);
            else send.call(this, text);
        };""")
    one_screen(page, server.url)
    expect(page.locator("#dice circle:visible")).to_have_count(8)
    server.script((1, 2))
    roll(page)
    assert page.locator("#dice .die").first.evaluate("(die) => die.style.transform")
    page.evaluate("release()")
    expect_moves(1, page)
    expect(page.locator("#dice circle:visible")).to_have_count(3)

"""The downloaded file and the site's offline game, in Chromium."""

from playwright.sync_api import expect

from game.core.board import Board
from game.core.rules import Rules
from game.core.stock import STOCK_BOARDS
from game.kinds.questions.kind import Questions
from tests.offline.support import (
    KEPT,
    LOG,
    answer_to_the_end,
    check_log,
    download,
    wait_for_kept,
)
from tests.support.chromium import PHONE, choose, expect_moves, expect_roll, press, roll
from tests.support.waiting import until

SMALL = STOCK_BOARDS["small"]
NO_STORAGE = (
    """Object.defineProperty(window, "localStorage", { get() { throw new Error("No") } })"""
)
CAN_GO_ON = 'body.ended, #roll[aria-disabled="false"]'


def roll_to_the_end(page):
    while page.wait_for_selector(CAN_GO_ON).get_attribute("id") == "roll":
        page.click("#roll")


def test_a_downloaded_game_with_questions_is_played_with_no_server(new_server, new_page, tmp_path):
    server, page = new_server(), new_page(**PHONE)
    page.goto(f"{server.url}/new/?questions=times&board=small")
    expect(page.locator("#download-game")).to_contain_text("answers", use_inner_text=True)
    with page.expect_download() as saving:
        page.click("#download-game")
    file = tmp_path / saving.value.suggested_filename
    saving.value.save_as(file)
    server.stop()

    page, asked = new_page(**PHONE), set()
    page.on("request", lambda request: asked.add(request.url))
    page.goto(file.as_uri())
    page.fill("#name1", "<b>Ana")
    page.screenshot(path=tmp_path / "choices.png", full_page=True)
    page.click("#new-game")
    expect(page.locator("#caption")).to_have_text("<b>Ana's turn")
    card = page.locator("#question").inner_text()
    page.reload()
    expect(page.locator("#question")).to_have_text(card, use_inner_text=True)
    page.screenshot(path=tmp_path / "question.png")
    answer_to_the_end(page)
    winner = check_log(page, Questions.rules(2, 2, "reach", SMALL)).winner
    assert [len(dice) for _, dice, _ in page.evaluate(LOG)[:3]] == [2, 1, 2]
    expect(page.locator("#winner")).to_have_text(["<b>Ana wins!", "Player 2 wins!"][winner - 1])
    expect(page.locator("#won-in")).to_contain_text("Won in")
    expect(page.locator("#ending:not(.early)")).to_be_visible()
    page.screenshot(path=tmp_path / "ending.png")

    press(page, "#rematch")
    expect(page.locator("#caption")).to_have_text("Player 2's turn")
    expect(page.locator(f'[data-player="{3 - winner}"] .wins')).to_have_text("1")
    assert asked == {file.as_uri()}


def test_counting_and_a_change_of_game_need_no_storage(server, new_page, tmp_path):
    page = new_page(size=(1280, 800))
    page.add_init_script(NO_STORAGE)
    page.goto(download(server, tmp_path, board="small", dice=1, counting="on"))
    page.click("#new-game")
    roll(page)
    expect(page.locator("#next-square")).to_have_attribute("data-square", "1")
    expect(page.locator("#dice .die")).to_have_count(1)
    page.screenshot(path=tmp_path / "counting.png")
    press(page, "#skip")
    expect_moves(1, page)

    press(page, "#open-menu")
    page.screenshot(path=tmp_path / "menu.png")
    press(page, "#choose-again")
    press(page, "#resume")
    expect_moves(1, page)
    press(page, "#open-menu")
    press(page, "#choose-again")
    page.check("#seats-6")
    press(page, "#one-by-one summary")
    page.check("#counting-add")
    page.screenshot(path=tmp_path / "choices.png", full_page=True)
    press(page, "#new-game")
    expect(page.locator("[data-token]")).to_have_count(6)
    roll(page)
    expect(page.locator("#landing")).to_be_visible()


def test_robot_reads_a_clock_and_a_second_tab_keeps_up(server, new_page, tmp_path):
    page = new_page(animated=True, **PHONE)
    page.goto(download(server, tmp_path, questions="clock-5"))
    page.check("#robot2")
    page.click("#new-game")
    expect(page.locator("#question-text svg")).to_be_visible()
    page.screenshot(path=tmp_path / "clock.png")
    other = page.context.new_page()
    other.goto(page.url)
    # It answers until a move is Robot's, and goes on after a wrong answer.
    control = ':is(.ours .answer:first-child, #roll-one)[aria-disabled="false"]:visible'
    robots_move = '#log [data-seat="2"]'
    either = f"{robots_move}, {control}"
    while page.wait_for_selector(either, state="attached").get_attribute("data-seat") != "2":
        page.click(control)
    expect(other.locator(robots_move).first).to_be_attached()


def test_installing_the_site_keeps_the_game_without_a_roll(server, new_page):
    page = new_page()
    page.goto(server.url)
    wait_for_kept(page, "offline.en.json")
    page.evaluate("dispatchEvent(new Event('appinstalled'))")
    wait_for_kept(page, "game")


def test_the_site_plays_offline_on_the_last_board_after_one_roll(new_server, new_page, tmp_path):
    server, page = new_server(), new_page(**PHONE)
    link = choose(page, server.url, "board-surprise", button="#one-screen")
    expect_roll(page)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert "game" not in page.evaluate(KEPT)
    roll(page)
    wait_for_kept(page, "board=")
    online = page.evaluate(f"fetch('{link}record.json').then((answer) => answer.json())")
    board = Board(online["rules"]["board"]["side"], dict(online["rules"]["board"]["jumps"]))
    check_log(page, Rules(board=board))
    server.stop()

    page.goto(link)
    page.screenshot(path=tmp_path / "notice.png")
    press(page, "#play-offline")
    page.get_by_label("Your last board").check()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.screenshot(path=tmp_path / "choices.png", full_page=True)
    press(page, "#new-game")
    expect_moves(0, page)  # The server's game does not carry on here.
    roll(page)
    expect_moves(1, page)
    page.reload()
    expect_moves(1, page)
    check_log(page, Rules(board=board))

    press(page, "#open-menu")
    press(page, "#choose-again")
    page.get_by_label("Small board").check()
    page.check("#robot2")
    press(page, "#one-by-one summary")
    page.check("#finish-reach")
    with page.expect_navigation():
        press(page, "#new-game")
    roll_to_the_end(page)
    assert check_log(page, Rules(finish="reach", board=SMALL)).winner

    # A change of language replaces every page, as an upgrade does, and the game stays saved.
    moves = page.evaluate(LOG)
    server.start()
    page.context.add_cookies([{"name": "django_language", "value": "es", "url": server.url}])
    page.goto(server.url)
    wait_for_kept(page, "offline.es.json?game=&board=")
    server.stop()
    page.goto(link)
    expect(page.locator("h1")).to_have_text("No podemos conectar con el juego")
    press(page, "#play-offline")
    expect(page.locator("#won-in")).to_contain_text("Victoria en")
    until(lambda: page.evaluate(LOG) == moves, "the saved game")

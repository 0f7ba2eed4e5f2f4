"""A downloaded game, in the engines that tests/offline does not cover."""

from base64 import b64decode

import pytest

from game.core.stock import STOCK_BOARDS
from game.kinds.questions.kind import Questions
from tests.engines.firefox import firefox
from tests.engines.webkit import webkit
from tests.offline.support import answer_to_the_end, check_log, download
from tests.support.waiting import until


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_game_with_questions_is_played_to_the_end_with_no_server(engine, new_server, tmp_path):
    server = new_server()
    address = download(server, tmp_path, board="small", questions="times")
    server.stop()
    with engine(tmp_path) as page:
        page.goto(address)
        page.click("#new-game")
        page.expect(".answer", "getAttribute('aria-disabled')", "false")
        question = page.read("#question-text", "textContent")
        page.goto(address)
        page.expect("#question-text", "textContent", question)
        assert page.detail("#board") > 1000
        answer_to_the_end(page)
        assert check_log(page, Questions.rules(2, 2, "reach", STOCK_BOARDS["small"])).winner
        for part in ("#ending", "#trophy"):
            page.expect(part, "getAnimations().some((one) => one.playState === 'running')", False)
        page.expect("#ending", "className", "ending")
        until(lambda: page.detail("#rematch") > 100, "Play again to show")
        (tmp_path / "ending.png").write_bytes(b64decode(page.screenshot()))
        page.click("#rematch")
        page.expect("#caption", "textContent", "Player 2's turn")

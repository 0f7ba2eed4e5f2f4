"""A question and a move of Tactics, in the engines that tests/browser does not cover."""

import pytest

from tests.engines.firefox import firefox
from tests.engines.webkit import webkit

READY = ("getAttribute('aria-disabled')", "false")


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_question_is_answered_and_a_die_is_chosen(engine, watched_server, tmp_path):
    server = watched_server
    with engine(tmp_path) as page:
        page.goto(f"{server.url}/q/times/")
        page.click("#play")
        server.script((1, 4))
        page.expect(".answer", *READY)
        a, _, b = page.read("#question-text", "textContent").split()
        options = [page.read(f".answer:nth-child({n}) .answer-text", "textContent") for n in "1234"]
        page.click(f".answer:nth-child({options.index(str(int(a) * int(b))) + 1})")
        page.expect_squares(5, 0)

        server.script(*[(face, face) for face in (1, 2, 6, 3, 4, 4, 5)])
        page.goto(f"{server.url}/new/?hand=3")
        page.click("#new-computer-game")
        page.expect(".slot", *READY)
        page.click(".slot")
        page.click('.landing[data-die="2"] .die-top')
        page.expect("#move", "textContent", "Move to 38")
        page.expect("#move", *READY)
        page.click("#move")
        page.expect_squares(38)
        assert page.errors() == []

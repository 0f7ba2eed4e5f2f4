"""A whole game, animated, in the engines that tests/play/browser does not cover."""

from contextlib import closing
from functools import partial

import pytest

from tests.engines.firefox import firefox
from tests.engines.page import HOME_KEY
from tests.engines.webkit import webkit
from tests.support.relay import Relay
from tests.support.waiting import until

# A ladder each. Then Ana takes a snake, and wins with doubles.
THROWS = [(3, 4), (6, 2), (1, 1), (6, 6), (5, 5), (2, 2), (6, 6)]

MISBEHAVE = """(() => {
    const script = document.createElement("script");
    script.text = "0";
    document.head.append(script);
    reportError(new Error("On purpose"));
})()"""


@pytest.mark.parametrize(
    "engine", [partial(webkit, composites=True), firefox], ids=["webkit", "firefox"]
)
def test_a_game_with_a_reconnection_and_the_replay(engine, watched_server, visit, tmp_path):
    server = watched_server
    server.script(*THROWS)
    with closing(Relay(server.port)) as line, engine(tmp_path) as ana:
        code = ana.host(line.url, "Ana")
        visitor = visit(server.url)
        visitor.join(code, name="Ben")
        ben = visitor.open(code)
        ana.roll()
        ana.expect_squares(14, 0)

        line.is_up = False
        line.cut()
        until(lambda: ana.read("#notice", "textContent.trim()"), "the notice")
        ben.reach(1)
        ben.roll()
        ana.expect_moves(1)
        line.is_up = True
        ana.expect_squares(14, 31)
        ana.expect("#notice", "textContent.trim()", "")

        dice = []
        for number, square in enumerate([6, 18, 84, 88], 3):
            ana.roll()
            ana.expect_moves(number)
            ana.expect_squares(square, 31)
            ana.expect_roll()
            dice.append(ana.detail("#dice"))
        two_pips, twelve_pips, *_ = dice
        assert twelve_pips > 1.15 * two_pips > 0
        assert "88" in ana.read("#log li:last-child", "textContent")
        assert ana.detail("#log li:last-child") > 200

        ana.roll()
        ana.expect_squares(100, 31)
        ana.expect("#winner", "innerText.includes('win')", True)
        assert ben.reach(len(THROWS))["winner"] == 1

        ana.expect("#ending", "matches(':not([hidden], .early)')", True)
        ana.click("#open-review")
        ana.expect("#replay-scrubber", "value", "7")
        ana.click("#replay-back")
        ana.expect("#replay-scrubber", "value", "6")
        ana.expect_squares(88, 31)
        ana.type("#replay-scrubber", HOME_KEY)
        ana.expect_squares(0, 0)
        assert ana.detail("#chart") > 200

        assert ana.errors() == []
        ana.evaluate(MISBEHAVE)  # An empty list means something only if these two would show.
        until(lambda: len(ana.errors()) == 2, "the errors made on purpose")

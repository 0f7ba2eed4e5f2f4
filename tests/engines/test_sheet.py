"""The sheet of questions, in the engines that the other browser tests do not cover."""

import pytest

from tests.engines.firefox import firefox
from tests.engines.webkit import webkit

SECOND_ROW = "#rows li:nth-child(2)"


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_row_is_mended_and_outlasts_a_reload(engine, watched_server, tmp_path):
    with engine(tmp_path) as page:
        page.goto(f"{watched_server.url}/questions/")
        page.read("#text", r"setRangeText('Question;A;B;Correct answer\n2 + 2;4;5;A\n3 + 3;5;6;')")
        page.click("#save")
        page.expect("#next-fault b", "textContent", "1")
        page.click(f"{SECOND_ROW} .option:nth-child(2) input")
        page.goto(f"{watched_server.url}/questions/check/")
        page.expect(f"{SECOND_ROW} .right textarea", "value", "6")
        page.click("#save")
        page.expect(".contents", "open", True)
        page.expect(".questions", "children.length", 2)
        assert page.errors() == []

import json
import re
from xml.etree import ElementTree

import pytest
from django.template import Context, Template
from django.utils import translation

from game.core.board import SIDES, Board
from game.core.tokens import TOKENS
from tests.support.server import ROOT


def drawn(tag, **context):
    with translation.override("es"):  # It writes decimals with a comma, which SVG cannot read.
        return ElementTree.fromstring(Template("{% load board %}" + tag).render(Context(context)))


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


@pytest.mark.parametrize("side", SIDES)
def test_the_page_can_place_tokens_from_the_picture_alone(side):
    board, squares = Board(side, {3: 12, 14: 4}), (7, 0, 7, side * side, 7, 0)
    page = drawn("{% board board squares tokens %}", board=board, squares=squares, tokens=TOKENS)
    art, moving, (numbers,) = page  # Nothing is painted over the numbers.
    assert len({sheet.get("viewBox") for sheet in page}) == 1
    huddles = json.loads(page.get("data-huddles"))
    assert [number.text.strip() for number in numbers] == [str(n) for n in range(board.goal + 1)]
    assert numbers_in(art.find("g").get("transform")) == [pytest.approx(10 / side, abs=1e-4)]
    tokens = moving.find("*[@id='tokens']")
    for index, (token, square) in enumerate(zip(tokens, squares, strict=True)):
        dx, dy, scale = huddles[squares.count(square) - 1][squares[:index].count(square)]
        x, y = (int(numbers[square].get(axis)) for axis in "xy")
        assert numbers_in(token.get("transform")) == [x + dx, y + dy, scale]
        assert token.find("use").get("href") == f"#token-{TOKENS[index]}"
    ids = [element.get("id") for element in page.iterfind(".//*[@id]")]
    assert len(ids) == len(set(ids))
    assert {"numbers", "jump-3", "jump-14", "ladder-3", "snake-14"} <= set(ids)


@pytest.mark.parametrize("tag", ["board_picture board", "sample_ladder", "sample_snake"])
def test_a_picture_can_stand_many_times_on_a_page(tag):
    svg = drawn(f"{{% {tag} %}}", board=Board(7, {3: 12, 14: 4}))
    assert svg.findall(".//path")
    assert svg.findall(".//*[@id]") == svg.findall(".//use") == []


def test_every_token_has_a_shape_and_colours_of_its_own():
    sprite = drawn('{% include "boards/drawing/tokens.svg" %}')
    bodies = [sprite.find(f".//*[@id='token-{name}']")[1] for name in TOKENS]
    assert len({body.get("d") for body in bodies}) == len({b.get("fill") for b in bodies}) == 6
    styles = (ROOT / "static/css/boards/board.css").read_text(encoding="utf-8")
    assert re.findall(r'data-piece="(\w+)"', styles) == [*TOKENS, *TOKENS]

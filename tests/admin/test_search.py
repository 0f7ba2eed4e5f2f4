"""Finding a game."""

import unicodedata

import pytest

from game.codes import spaced
from game.models import Game
from tests.admin.panel import listed, many, six_on_a_tiny_board
from tests.support.stored import started

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("stored", ["NFC", "NFD"])
def test_accents_and_case_do_not_matter(admin, stored):
    code = started(names=(unicodedata.normalize(stored, "Ángel Muñoz"), "Ángela")).code
    started()
    for typed in ("angel", "Munoz", "ÁNGEL", "Mun\u0303oz", "muñoz ángel", "el mu"):
        assert listed(admin, q=typed) == [code]


def test_names_together_find_the_game_that_has_them_all(admin):
    wanted = started(names=("Ana María", "Ben")).code
    started(names=("Ana", "Eva"))
    started(names=("Eva", "Ben"))
    for typed in ("ana ben", "Ben, Ana", "Ana · Ben", "Ana y Ben", "ben and maria"):
        assert listed(admin, q=typed) == [wanted]
    six = six_on_a_tiny_board().code
    assert listed(admin, q="fede caro ana") == [six]


def test_a_code_is_found_whole_or_by_its_start(admin):
    code = "CDFH3479JKMN"
    Game.objects.filter(pk=started().id).update(code=code)
    many(1, code="XCDFH3479JKM")
    link = f"https://example.org/g/{code}/"
    for typed in (spaced(code).lower(), link, f"Play! {link}", link[:-5], "cdfh", "cdfh 34"):
        assert listed(admin, q=typed) == [code]
    assert listed(admin, q="ben CDFH") == [code]
    assert listed(admin, q="cdf") == listed(admin, q="eva cdfh") == []


@pytest.mark.parametrize(
    "typed",
    ["nobody", "%", "_", "\\", "'", ",", "\u0301", "\ufdfa" * 9999, "x1 x2 x3 x4 x5 " * 999],
    ids=lambda typed: ascii(typed[:8]),
)
def test_nothing_else_is_found(admin, typed):
    started()
    assert listed(admin, q=typed) == []

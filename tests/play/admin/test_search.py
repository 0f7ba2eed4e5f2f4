"""Finding a game."""

import unicodedata
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, User
from django.db import connection

from game.common.codes import spaced
from game.core.questions import Question
from game.models import Game, Player
from game.questions.models import QuestionSet
from game.questions.services import create_set
from tests.support.panel import listed, many, six_on_a_tiny_board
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


def test_letters_and_apostrophes_need_not_be_on_the_keyboard(admin):
    codes = [started(names=(name, "Ben")).code for name in ("Søren", "Łukasz", "O’Brien")]
    for typed in (("soren", "lukasz", "o'brien"), ("SØREN", "łukasz", "O´Brien")):
        assert [listed(admin, q=name) for name in typed] == [[code] for code in codes]


def test_an_upgrade_folds_the_stored_names_and_titles_again(admin):
    game = started(names=("Søren", "かぎ"))
    create_set("Łódź", [Question("1 + 1", ("2",), ("3",))], browser="eva", creator="")
    for seat, as_released in enumerate(["søren", "かき"], 1):
        Player.objects.filter(seat=seat).update(search_name=as_released)
    QuestionSet.objects.update(search_title="łodz")
    migration = import_module("game.migrations.0008_fold_names_again")
    migration.fold_again(apps, SimpleNamespace(connection=connection))
    assert listed(admin, q="soren かぎ") == [game.code]
    assert len(listed(admin, "/admin/questions/questionset/", q="lodz")) == 1


def test_accounts_and_groups_are_found_without_case_or_accents(admin_client):
    User.objects.create(username="maestra", last_name="MUÑOZ ÁVILA")
    Group.objects.create(name="Dirección")
    for model, text in [("user", "avila muñoz"), ("group", "DIRECCION")]:
        found = admin_client.get(f"/admin/auth/{model}/", {"q": text}).context["cl"].result_list
        assert len(found) == 1

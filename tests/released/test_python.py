"""A program written against a release keeps working."""

import re

import pytest
from django.utils.module_loading import import_string

from game.core import geometry
from tests.released.comparing import changes
from tests.released.frozen import HERE, V1, V2, output_of
from tests.support.server import ROOT


def changed_names(release, folder):
    names = release.folder / "names.json"
    today = output_of(HERE / "names.py", names, checkout=ROOT, folder=folder)
    changed = changes(release.read("names.json"), today)
    # The default limit was raised, because it refused most of a school that shares one address.
    changed.remove("/snakes_site.settings/SNAKES_GAMES_PER_MINUTE/value was 120 and is 1000")
    return changed


def test_every_name_of_the_second_release_imports_and_takes_its_arguments(tmp_path):
    assert changed_names(V2, tmp_path) == []


def test_every_name_of_the_first_release_imports_and_takes_its_arguments(tmp_path):
    # The setting now leads to a view that names a proxy's faults, and then calls the released one.
    (moved,) = changed_names(V1, tmp_path)
    assert moved.startswith("/snakes_site.settings/CSRF_FAILURE_VIEW/value was")
    assert callable(import_string(moved.split("'")[1]))


def test_a_released_program_gives_the_same_results(tmp_path):
    today = output_of(V1.folder / "program.py", checkout=ROOT, folder=tmp_path)
    # A correction: somebody with no name used to swap labels with their opponent in a rematch.
    (correction,) = changes(V1.read("program.json"), today)
    assert re.fullmatch(
        r'/stored/rematch/seats/0 was "1 Player 1(.*) and is "1 Player 2\1', correction
    )


@pytest.mark.parametrize(
    ("today", "is_kept"),
    [
        ({"a": [{"b": 1, "new": 2}], "new": 3}, True),
        ({"a": [{"b": 2}]}, False),
        ({"a": [{"b": True}]}, False),
        ({"a": [{}]}, False),
        ({"a": [{"b": 1}, {"b": 1}]}, False),
    ],
)
def test_only_new_fields_are_no_change(today, is_kept):
    assert (not changes({"a": [{"b": 1}]}, today)) == is_kept


@pytest.mark.parametrize(
    ("today", "is_kept"),
    [
        ("(a, b=None, new=None, *, c, newer=None)", True),
        ("(a, b=None, c=None)", True),
        ("(a, new=None, b=None, *, c)", False),
        ("(a, b=None, *, c, new)", False),
        ("(a, b, *, c)", False),
        ("(a, *, b=None, c)", False),
        ("(a, /, b=None, *, c)", False),
        ("(renamed, b=None, *, c)", False),
    ],
)
def test_only_new_optional_parameters_are_no_change(today, is_kept):
    assert (not changes({"signature": "(a, b=None, *, c)"}, {"signature": today})) == is_kept


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("game.core.rules", {"advance", "Rules"}),
        ("game.core.geometry", {"centre"}),
        ("game.services", {"join_game", "create_game"}),
    ],
)
def test_a_star_import_brings_the_old_names_too(module, names):
    imported = {}
    exec(f"from {module} import *", imported)
    assert names <= imported.keys()


def test_the_old_geometry_gives_what_it_gave():
    corners = [geometry.centre(square) for square in (1, 10, 91, 100)]
    assert corners == [50 + 950j, 950 + 950j, 950 + 50j, 50 + 50j]
    assert geometry.token_places((5, 6)) == (geometry.centre(5), geometry.centre(6))

"""Exporting as CSV."""

from datetime import UTC, datetime

import pytest

from game.admin import export
from tests.admin.panel import (
    LIST,
    date_back,
    exported,
    many,
    pieces,
    six_on_a_tiny_board,
)
from tests.support.games import EVENTFUL, SHORTEST
from tests.support.stored import started

pytestmark = pytest.mark.django_db


def test_a_row_is_in_the_viewers_language_and_zone(admin):
    game = started(*EVENTFUL, names=("Ángel Muñoz", ""))
    date_back(game, datetime(2026, 7, 1, 1, tzinfo=UTC))
    admin.cookies["admin_zone"] = "Europe/Madrid:120"
    (row,) = exported(admin, headers={"Accept-Language": "es", "Accept-Encoding": "gzip"})
    assert list(row)[:2] == ["Código", "Creación (Europe/Madrid)"]
    assert list(row.values()) == [
        *(game.code, "2026-07-01 03:00:00", "2026-07-01 03:00:00", "Terminada"),
        *("Con un amigo", "Clásica", "2", "12", "Ángel Muñoz"),
        *("Ángel Muñoz", "Jugador 2", "", "", "", ""),
    ]


def test_it_is_the_list_as_filtered_and_sorted_with_all_its_pages(admin):
    cancelled = [game.code for game in many(2 * export.GAMES_PER_PIECE + 1)]
    six, over = six_on_a_tiny_board(1), started(*SHORTEST)
    assert len(pieces(admin, f"{LIST}export/")) == 4
    assert [
        row["Code"] for row in exported(admin, f"{LIST}export/?status__exact=cancelled")
    ] == cancelled[::-1]
    assert [row["Code"] for row in exported(admin, f"{LIST}export/?q=ana&o=7")] == [
        six.code,
        over.code,
    ]
    assert exported(admin, f"{LIST}export/?q=fede")[0]["Seat 6"] == "Fede"
    assert f'href="{LIST}export/?q=ana"' in admin.get(LIST, {"q": "ana", "p": 1}).text
    assert admin.get(f"{LIST}export/?seats=many").status_code == 400


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@SUM(1)", "＝1", " =1")),
        ("a;=1+1", "a;'=1+1"),
        *((name, name) for name in ("Ana-Mari", 'Ana, "la grande"', "O'Neill")),
    ],
)
def test_no_name_is_a_formula(admin, name, cell):
    started(*SHORTEST, names=(name, "Ben"))
    (row,) = exported(admin)
    assert row["Seat 1"] == row["Winner"] == cell

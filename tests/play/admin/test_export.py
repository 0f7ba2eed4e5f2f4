"""Exporting as CSV."""

from datetime import UTC, datetime

import pytest

from game.models import Move
from game.play.admin import export
from tests.support.games import EVENTFUL, SHORTEST
from tests.support.panel import (
    LIST,
    date_back,
    exported,
    many,
    page_of,
    pieces,
    six_on_a_tiny_board,
)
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
        *((name, f"'{name}") for name in ("007", "1/2", "3-4", "10:30", "1e5", "2.50", "1" * 16)),
        *((name, f"'{name}") for name in ("50%", "$5", "(3)", "5 May", "marzo 5", "TRUE")),
        *((name, name) for name in ("56", "0", "7 × 8", "3 + 4", "R2-D2", "May", "Mario 64")),
        ("a;=1+1", "a;'=1+1"),
        *((name, name) for name in ("Ana-Mari", 'Ana, "la grande"', "O'Neill")),
    ],
)
def test_no_name_becomes_a_formula_a_date_or_another_number(admin, name, cell):
    started(*SHORTEST, names=(name, "Ben"))
    (row,) = exported(admin)
    assert row["Seat 1"] == row["Winner"] == cell


def test_a_games_moves_are_exported_one_to_a_row(admin):
    game = started(*EVENTFUL, names=("=Ana", ""))
    started((1, 2))
    date_back(game, datetime(2026, 7, 1, 1, tzinfo=UTC))
    Move.objects.filter(game=game.id, number=2).update(by_stand_in=True)
    admin.cookies["admin_zone"] = "Europe/Madrid:120"
    path = f"{LIST}{game.id}/moves/"
    assert f'href="{path}"' in admin.get(page_of(game)).text
    moves = exported(admin, path)
    assert [(int(row["Die 1"]), int(row["Die 2"])) for row in moves] == list(EVENTFUL)
    assert {heading: cell for heading, cell in moves[2].items() if cell} == {
        **{"Code": game.code, "Move": "3", "Time (Europe/Madrid)": "2026-07-01 03:00:00"},
        **{"Seat": "1", "Player": "'=Ana", "Thrown by Robot": "no", "Die 1": "1", "Die 2": "1"},
        **{"From": "14", "Landed on": "16", "Snake or ladder": "Snake", "Square": "6"},
    }
    assert (moves[1]["Player"], moves[1]["Thrown by Robot"]) == ("Player 2", "yes")
    assert admin.get(f"{LIST}999/moves/").status_code == 404


def test_a_lists_moves_are_exported_and_a_damaged_game_says_so(admin, monkeypatch):
    monkeypatch.setattr(export, "REPLAYS_PER_PIECE", 2)
    first, damaged, _, last = started((1, 2), (1, 3)), started((1, 2)), started(), started((1, 2))
    started((1, 2), names=("Eva", "Fede"))
    Move.objects.filter(game=damaged.id).update(square=50)
    path = f"{LIST}export/moves/?q=ana"
    assert f'href="{path}"' in admin.get(LIST, {"q": "ana"}).text
    assert [(row["Code"], row["Move"]) for row in exported(admin, path)] == [
        *((last.code, "1"), (damaged.code, "Damaged"), (first.code, "1"), (first.code, "2"))
    ]

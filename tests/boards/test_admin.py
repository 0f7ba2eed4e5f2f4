"""Drawn boards in the admin panel."""

import pytest
from django.contrib.admin.models import LogEntry

from game.boards.services import rename_board, save_board
from game.core.board import Board
from game.models import DrawnBoard
from game.play.services import series
from tests.support.panel import (
    BOARDS,
    LIST,
    TINY,
    confirmation,
    hidden_fields,
    listed,
    many,
    page_of,
    rows,
    six_on_a_tiny_board,
    words,
)
from tests.support.stored import finish, read

pytestmark = pytest.mark.django_db


def test_drawn_boards_can_be_looked_at_but_not_edited(admin):
    drawn = DrawnBoard.objects.create(
        code="CDFHJKMNPQRT", side=5, jumps=TINY.pairs, browser="its-maker"
    )
    DrawnBoard.objects.create(code="XXXXXXXXXXXX", side=6, jumps=[])
    game = six_on_a_tiny_board()
    many(1, board_choice="XXXXXXXXXXXX")
    page = admin.get(BOARDS, {"q": "https://example.org/b/CDFHJKMNPQRT/"}).text
    assert [row[3:5] for row in rows(page, "result_list")] == [
        ["5 × 5", "Ladders: 3 to 12. Snakes: 14 to 4."]
    ]
    assert f'href="{LIST}?board={drawn.code}"' in page
    assert listed(admin, board=drawn.code) == [game.code]
    assert admin.get(BOARDS, {"q": "nothing"}).context["cl"].result_count == 0
    detail = admin.get(f"{BOARDS}{drawn.pk}/change/").text
    assert "board-picture" in detail
    assert "its-maker" not in detail
    for path in ("add/", f"{drawn.pk}/change/"):
        assert admin.post(BOARDS + path, {"post": "yes"}).status_code == 403


def tiny_board(**fields):
    return DrawnBoard.objects.create(code="CDFHJKMNPQRT", side=5, jumps=TINY.pairs, **fields)


def test_a_board_is_found_by_its_title_which_stays_text(admin):
    drawn = tiny_board(title="<i>Rude</i> words")
    DrawnBoard.objects.create(side=6, jumps=[], title="Kind words")
    assert listed(admin, BOARDS, q="words rude") == [drawn.code]
    game = six_on_a_tiny_board()
    for path in (
        BOARDS,
        f"{BOARDS}{drawn.pk}/change/",
        f"{BOARDS}{drawn.pk}/delete/",
        page_of(game),
    ):
        assert "&lt;i&gt;Rude" in admin.get(path).text
        assert "<i>Rude" not in admin.get(path).text


def test_a_game_links_to_its_board_while_there_is_one(admin, staff):
    drawn, game = tiny_board(), six_on_a_tiny_board()
    assert f'href="{BOARDS}{drawn.pk}/change/"' in admin.get(page_of(game)).text
    assert f'href="/b/{drawn.code}/"' in staff("view_game").get(page_of(game)).text
    drawn.delete()
    page = admin.get(page_of(game)).text
    assert BOARDS not in page
    assert "Drawn board, since deleted" in words(page)


def test_deleting_a_board_ends_its_link_and_harms_no_game(admin, staff):
    drawn, game = tiny_board(), six_on_a_tiny_board()
    path = f"{BOARDS}{drawn.pk}/delete/"
    form = hidden_fields(admin.get(path).text)
    assert staff("view_drawnboard", "delete_game").post(path, form).status_code == 403
    trusted = staff("view_drawnboard", "delete_drawnboard")
    assert "Deleted 1 board." in trusted.post(path, form, follow=True).text
    assert LogEntry.objects.get().object_repr == drawn.code
    assert admin.get(f"/b/{drawn.code}/").status_code == 404
    assert admin.get(f"/g/{game.code}/").status_code == 200
    assert read(series.play_again(game=finish(game), browser="family")).rules.board == TINY


def test_more_boards_than_a_form_has_fields_can_be_deleted(admin):
    boards = DrawnBoard.objects.bulk_create(DrawnBoard(side=5, jumps=[]) for _ in range(1100))
    form = confirmation(admin, BOARDS, select_across=1, _selected_action=boards[0].pk)
    assert "Deleted 1100 boards." in admin.post(BOARDS, form, follow=True).text
    assert not DrawnBoard.objects.exists()


@pytest.mark.parametrize("text", ["cabron", "CABRÓN", "cabrón el"])
def test_a_board_is_found_without_case_or_accents_by_its_latest_title(admin, text):
    saved, renamed, former = (
        save_board(Board(5, {3: 12 + end}), "ana", "", title)
        for end, title in enumerate(["El Cabrón", "La selva", "El cabrón"])
    )
    rename_board(renamed, "EL CABRÓN")
    rename_board(former, "El río")
    assert listed(admin, BOARDS, q=text) == [renamed.code, saved.code]

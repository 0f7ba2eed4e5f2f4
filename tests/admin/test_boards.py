"""Drawn boards in the admin panel."""

import pytest

from game.models import DrawnBoard
from tests.admin.panel import BOARDS, LIST, TINY, listed, many, rows, six_on_a_tiny_board

pytestmark = pytest.mark.django_db


def test_drawn_boards_can_be_looked_at_and_nothing_more(admin):
    drawn = DrawnBoard.objects.create(
        code="CDFHJKMNPQRT", side=5, jumps=TINY.pairs, browser="its-maker"
    )
    DrawnBoard.objects.create(code="XXXXXXXXXXXX", side=6, jumps=[])
    game = six_on_a_tiny_board()
    many(1, board_choice="XXXXXXXXXXXX")
    page = admin.get(BOARDS, {"q": "https://example.org/b/CDFHJKMNPQRT/"}).text
    assert [row[1:3] for row in rows(page, "result_list")] == [
        ["5 × 5", "Ladders: 3 to 12. Snakes: 14 to 4."]
    ]
    assert f'href="{LIST}?board={drawn.code}"' in page
    assert listed(admin, board=drawn.code) == [game.code]
    assert admin.get(BOARDS, {"q": "nothing"}).context["cl"].result_count == 0
    detail = admin.get(f"{BOARDS}{drawn.pk}/change/").text
    assert "board-picture" in detail
    assert "its-maker" not in detail
    for path in ("add/", f"{drawn.pk}/change/", f"{drawn.pk}/delete/"):
        assert admin.post(BOARDS + path, {"post": "yes"}).status_code == 403

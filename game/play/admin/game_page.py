"""What a game's page shows: its players, its moves, and the board after each of them."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from game.boards.drawing.layout import token_places
from game.boards.wording import BOARD_NAMES
from game.common.admin.times import time_tag
from game.core.rules import State
from game.core.shapes import coordinates
from game.models import DrawnBoard
from game.play.admin.moves import MoveRow, moves_of
from game.play.live import threadsafe
from game.play.records import Record


def context_for(request: HttpRequest, game: Record) -> dict[str, Any]:
    moves = moves_of(game)
    states = [game.rules.start, *(move.state for move in game.moves)]
    captions = [_("Before the first move"), *(_caption(game, move) for move in moves)]
    frames = [_frame(game, *frame) for frame in zip(states, captions, strict=True)]
    shown = _requested_move(request, game.last)
    return {
        "record": game,
        "kind_facts": game.kind.facts(request),
        "standings": _standings(game),
        "tokens": [seat.token for seat in game.seats],
        "moves": moves,
        "frames": frames,
        "shown": shown,
        "frame": frames[shown],
    }


def board_origin(request: HttpRequest, choice: str) -> str:
    if choice in BOARD_NAMES:
        return str(BOARD_NAMES[choice])
    drawn = DrawnBoard.objects.filter(code=choice).first()
    if drawn is None:
        return _("Drawn board, since deleted")
    in_admin = reverse("admin:game_drawnboard_change", args=[drawn.pk])
    url = in_admin if request.user.has_perm("game.view_drawnboard") else drawn.get_absolute_url()
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, drawn.name)


def _standings(game: Record) -> list[dict[str, Any]]:
    online = threadsafe.presence(game).online
    return [
        {
            "seat": seat,
            "square": game.state.square_of(seat.number),
            "wins": wins,
            "facts": game.kind.seat_facts(game, seat),
            "is_online": seat.number in online,
            "last_seen": (seen := game.last_seen(seat)) and time_tag(seen),
        }
        for seat, wins in zip(game.seats, game.score, strict=True)
    ]


def _frame(game: Record, state: State, caption: str) -> dict[str, Any]:
    """Return what the board shows after one move: where each token is drawn, and a caption."""
    squares = [state.square_of(seat.number) for seat in game.seats]
    places = token_places(squares, game.rules.board.side)
    transforms = [f"translate({coordinates(point)}) scale({scale})" for point, scale in places]
    return {"squares": squares, "transforms": transforms, "caption": caption}


def _requested_move(request: HttpRequest, last: int) -> int:
    try:
        return min(max(0, int(request.GET.get("move", last))), last)
    except ValueError:
        return last


def _caption(game: Record, move: MoveRow) -> str:
    words = game.kind.move_caption % {
        "number": move.number,
        "last": game.last,
        "name": f"\u2068{move.player}\u2069",  # These characters are <bdi> for plain text.
        "dice": " + ".join(map(str, move.throw.dice)),
        "square": move.throw.square,
    }
    return f"{words}\n{move.jump}".strip()

"""What the pages that act on one player have in common."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.utils.crypto import salted_hmac

from game.models import Game
from game.play import records
from game.play.history import Seat
from game.play.records import Record


def find_seat(
    model_admin: Any, request: HttpRequest, pk: str, number: int, permission: str
) -> tuple[Game, Record, Seat]:
    """Return a game's row, its record and a person's seat, if the user has this permission.

    The seats of a class's games are not found, because its teacher manages them.
    """
    if not request.user.has_perms(["game.view_game", permission]):
        raise PermissionDenied
    row = model_admin.get_object(request, pk)
    game = records.load([row.code])[0] if row else None
    if not game or game.is_supervised or not (seat := game.seat(number)) or seat.is_computer:
        raise Http404
    return row, game, seat


def version_of(seat: Seat) -> str:
    """A form carries this, so that it is refused once the seat has a new link or a new player."""
    return salted_hmac("game.play.admin.links", seat.link_key, algorithm="sha256").hexdigest()


def seat_context(model_admin: Any, request: HttpRequest, row: Game, seat: Seat) -> dict[str, Any]:
    return {
        **model_admin.admin_site.each_context(request),
        "opts": model_admin.opts,
        "original": row,
        "seat": seat,
        "version": version_of(seat),
    }

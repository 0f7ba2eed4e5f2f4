"""The teacher's page. The server draws the names and the boards, and the socket moves the rest."""

from collections import defaultdict
from http import HTTPStatus
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from game.classes import private_link
from game.classes.live.wall import board_key
from game.classes.models import Pupil, Table
from game.classes.roster import Roster
from game.common import codes
from game.common.invites import link_to
from game.common.names import by_name
from game.play import records, wording
from game.play.history import Seat
from game.play.records import Record
from game.play.services import absence


class Tile(NamedTuple):
    table: Table
    game: Record
    seats: list[tuple[Seat, Pupil | None]]  # Robot's seat has no pupil.

    @property
    def board(self) -> str:
        return board_key(self.game.rules.board)


def render_wall(request: HttpRequest, roster: Roster, status: int = HTTPStatus.OK) -> HttpResponse:
    """With `?parts`, it renders only those that change, and so saves drawing two QR codes."""
    classroom, tiles = roster.classroom, _tiles(roster)
    devices = defaultdict(list)
    for pupil in roster.pupils:
        devices[pupil.browser].append(pupil)
    signed_out = devices.pop("", [])
    context = {
        "here": classroom.get_absolute_url(),
        "only_parts": "parts" in request.GET,
        "classroom": classroom,
        "roster": roster,
        "tiles": tiles,
        "boards": {tile.board: tile.game.rules.board for tile in tiles},
        "devices": list(devices.values()),
        "present": len(roster.pupils) - len(signed_out),
        "absent": by_name(pupil for pupil in signed_out if not roster.table_of(pupil)),
        "game_name": wording.describe(classroom.setup),
        "invite": link_to(request, classroom.get_absolute_url()),
        "spaced_code": codes.spaced(classroom.code),
        "private_link": link_to(request, private_link.path_for(classroom)),
        "now": timezone.now(),  # The computer's own clock may be wrong.
        "stuck_seconds": int(absence.STAND_IN_AFTER.total_seconds()),
    }
    return render(request, "classes/wall.html", context, status=status)


def _tiles(roster: Roster) -> list[Tile]:
    seated = {roster.places[pupil.pk]: pupil for pupil in roster.pupils if roster.table_of(pupil)}
    games = records.load([table.game for table in roster.tables])
    tiles = []
    for table, game in zip(roster.tables, games, strict=True):
        if game:
            seats = sorted(game.seats, key=lambda seat: seat.label)
            tiles.append(
                Tile(table, game, [(one, seated.get((table, one.label))) for one in seats])
            )
    return tiles

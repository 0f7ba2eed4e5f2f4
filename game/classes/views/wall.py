"""The teacher's page. The server draws the names and the boards, and the socket moves the rest."""

from collections import defaultdict
from http import HTTPStatus
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from game.classes import private_link, short_names
from game.classes.live.wall import board_key
from game.classes.models import Pupil, Table
from game.classes.roster import Roster
from game.common import codes
from game.common.invites import link_to
from game.play import records, wording
from game.play.history import Seat
from game.play.records import Record
from game.play.services import absence
from game.play.services.creating import ROBOT_NAME


class Person(NamedTuple):
    seat: Seat
    pupil: Pupil | None  # Robot's seat has none.
    name: tuple[str, str]  # See `short_names.split`.
    has_namesake: bool


class Tile(NamedTuple):
    table: Table
    game: Record
    seats: list[Person]

    @property
    def board(self) -> str:
        return board_key(self.game.rules.board)


def render_wall(request: HttpRequest, roster: Roster, status: int = HTTPStatus.OK) -> HttpResponse:
    """With `?parts`, it renders only those that change, and so saves drawing two QR codes."""
    classroom, tiles = roster.classroom, _tiles(roster)
    present = [pupil for pupil in roster.pupils if pupil.browser]
    devices = defaultdict(list)
    for pupil in sorted(present, key=lambda one: one.signed_in_at or classroom.created_at):
        devices[pupil.browser].append(pupil)
    context = {
        "here": classroom.get_absolute_url(),
        "only_parts": "parts" in request.GET,
        "classroom": classroom,
        "roster": roster,
        "tiles": tiles,
        "boards": {tile.board: tile.game.rules.board for tile in tiles},
        "devices": list(devices.values()),
        "present": len(present),
        "class_list": _class_list(roster),
        "game_name": wording.describe(classroom.setup),
        "invite": link_to(request, classroom.get_absolute_url()),
        "spaced_code": codes.spaced(classroom.code),
        "private_link": link_to(request, private_link.path_for(classroom)),
        "now": timezone.now(),  # The computer's own clock may be wrong.
        "stuck_seconds": int(absence.STAND_IN_AFTER.total_seconds()),
    }
    return render(request, "classes/wall.html", context, status=status)


def _class_list(roster: Roster) -> list[tuple[str, list[Pupil]]]:
    pupils = roster.pupils_by_name
    parts = {
        _("In the lesson"): [one for one in pupils if one.browser],
        _("Not in the lesson"): [one for one in pupils if not (one.browser or one.is_gone)],
        _("Gone for the day"): [one for one in pupils if one.is_gone],
    }
    return [(title, part) for title, part in parts.items() if part]


def _tiles(roster: Roster) -> list[Tile]:
    seated = {roster.places[pupil.pk]: pupil for pupil in roster.pupils if roster.table_of(pupil)}
    games = records.load([table.game for table in roster.tables])
    names = [pupil.name for pupil in seated.values()]

    def person(seat: Seat, pupil: Pupil | None) -> Person:
        name = pupil.name if pupil else ROBOT_NAME
        return Person(seat, pupil, short_names.split(name, names), names.count(name) > 1)

    tiles = []
    for table, game in zip(roster.tables, games, strict=True):
        if game:
            seats = sorted(game.seats, key=lambda seat: seat.label)
            tiles.append(
                Tile(table, game, [person(one, seated.get((table, one.label))) for one in seats])
            )
    return tiles

"""The two exports: one row for each game, and one row for each move."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _

from game.common.admin.spreadsheets import Row, as_text, csv_response, time_cell, time_heading
from game.core.rules import SEAT_COUNTS
from game.models import Game, Mode, Player, display_name, move_count
from game.play import records
from game.play.admin.labels import STATUS_NAMES, kind_name, shown_status
from game.play.admin.moves import MoveRow, moves_of
from game.play.kinds import KINDS, Kind

GAMES_PER_PIECE: Final = 500
REPLAYS_PER_PIECE: Final = 20

_SEATS: Final = range(1, SEAT_COUNTS[-1] + 1)
_FIELDS: Final = (
    *("pk", "code", "created_at", "last_activity", "shown_status", "mode"),
    *("kind", "board_choice", "dice", "finish", "seats", "move_count", "winner"),
)


def games_file(name: str, ids: Sequence[int]) -> StreamingHttpResponse:
    headings = [
        *(_("code"), time_heading(_("created")), time_heading(_("last activity"))),
        *(_("status"), _("mode"), _("kind of game"), _("seats"), _("moves"), _("winner")),
        *(_("Seat %(seat)s") % {"seat": seat} for seat in _SEATS),
    ]
    return csv_response(name, headings, ids, _game_rows, GAMES_PER_PIECE)


def _game_rows(ids: Sequence[int]) -> Iterator[Row]:
    names: dict[int, dict[int, str]] = defaultdict(dict)
    players = Player.objects.filter(game__in=ids).order_by()
    for pk, seat, label, name in players.values_list("game", "seat", "label", "name"):
        names[pk][seat] = as_text(display_name(label, name))
    games = Game.objects.filter(pk__in=ids).with_last_activity()
    annotated = games.annotate(move_count=move_count(), shown_status=shown_status())
    found = {game.pk: game for game in annotated.values_list(*_FIELDS, named=True)}
    labels = {value: str(label) for value, label in [*STATUS_NAMES.items(), *Mode.choices]}
    kind_of_game = cache(kind_name)
    for game in filter(None, map(found.get, ids)):  # Some may have been deleted meanwhile.
        yield [
            *(game.code, time_cell(game.created_at), time_cell(game.last_activity)),
            *(labels[game.shown_status], labels[game.mode]),
            kind_of_game(game.kind, game.board_choice, game.dice, game.finish),
            *(game.seats, game.move_count),
            *(names[game.pk].get(seat, "") for seat in (game.winner, *_SEATS)),
        ]


def moves_file(name: str, codes: Sequence[str]) -> StreamingHttpResponse:
    headings = [
        *(_("code"), _("move"), time_heading(_("Time"))),
        *(_("seat"), _("player"), _("thrown by Robot"), _("Die 1"), _("Die 2")),
        *(_("From"), _("Landed on"), _("Snake or ladder"), _("Square")),
        *(str(heading) for kind in KINDS.values() for heading in kind.export_headings),
    ]
    return csv_response(name, headings, codes, _move_rows, REPLAYS_PER_PIECE)


def _move_rows(codes: Sequence[str]) -> Iterator[Row]:
    for code, game in zip(codes, records.load(codes), strict=True):
        if game:
            yield from (
                [code, *_move_cells(move), *_kind_cells(game.kind, move)] for move in moves_of(game)
            )
        elif Game.objects.filter(code=code).exists():
            yield [code, _("Damaged")]


def _move_cells(move: MoveRow) -> Row:
    throw = move.throw
    return [
        *(move.number, time_cell(move.at)),
        *(throw.seat, as_text(move.player), _yes_or_no(move.by_stand_in), *(*throw.dice, "")[:2]),
        *(move.start, throw.steps[-1], move.jump_name, throw.square),
    ]


def _kind_cells(own: Kind, move: MoveRow) -> Iterator[object]:
    """Every kind has columns of its own, which are empty in the other kinds' games."""
    for kind in KINDS.values():
        is_own = kind.name == own.name
        yield from own.export_cells(move.details) if is_own else [""] * len(kind.export_headings)


def _yes_or_no(is_so: bool) -> str:
    return _("yes") if is_so else _("no")

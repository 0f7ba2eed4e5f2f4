"""The list of games as CSV, made a piece at a time while it is sent."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Final

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from game import wording
from game.admin.status import STATUS_NAMES, shown_status
from game.core.rules import SEAT_COUNTS
from game.models import Game, Mode, Player, display_name, move_count

GAMES_PER_PIECE: Final = 500
BYTE_ORDER_MARK: Final = "\ufeff"  # Without it, Excel reads UTF-8 as a Windows code page.

# Where a cell may begin: an Excel that expects semicolons splits there, whatever is quoted.
_FORMULA: Final = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-+=@\uff0b\uff0d\uff1d\uff20])""")
_SEATS: Final = range(1, SEAT_COUNTS[-1] + 1)
_FIELDS: Final = (
    *("pk", "code", "created_at", "last_activity", "shown_status", "mode"),
    *("board_choice", "dice", "finish", "seats", "move_count", "winner"),
)


def response_for(ids: Sequence[int]) -> StreamingHttpResponse:
    zone, language = timezone.get_current_timezone(), translation.get_language()

    @sync_to_async
    def piece(first: int) -> str:
        with timezone.override(zone), translation.override(language):
            return _csv(_rows(ids[first : first + GAMES_PER_PIECE]))

    # Django would gather a plain iterator whole before it sent any of it.
    async def pieces(heading: str) -> AsyncIterator[str]:
        yield heading
        for first in range(0, len(ids), GAMES_PER_PIECE):
            yield await piece(first)

    name = f"games-{timezone.localdate()}.csv"
    return StreamingHttpResponse(
        pieces(BYTE_ORDER_MARK + _csv([_headings()])),
        content_type="text/csv; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, name),
            # GZipMiddleware would zip each piece apart, and browsers read only the first.
            "Content-Encoding": "identity",
        },
    )


def as_text(name: str) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula."""
    return _FORMULA.sub(r"\1'", name)


def _headings() -> list[object]:
    zone = timezone.get_current_timezone_name()
    headings = [
        *(_("code"), f"{_('created')} ({zone})", f"{_('last activity')} ({zone})"),
        *(_("status"), _("mode"), _("kind of game"), _("seats"), _("moves"), _("winner")),
        *(_("Seat %(seat)s") % {"seat": seat} for seat in _SEATS),
    ]
    return [capfirst(heading) for heading in headings]


def _rows(ids: Sequence[int]) -> Iterator[list[object]]:
    names: dict[int, dict[int, str]] = defaultdict(dict)
    players = Player.objects.filter(game__in=ids).order_by()
    for pk, seat, label, name in players.values_list("game", "seat", "label", "name"):
        names[pk][seat] = as_text(display_name(label or seat, name))
    games = (
        Game.objects.filter(pk__in=ids)
        .with_last_activity()
        .annotate(move_count=move_count(), shown_status=shown_status())
    )
    found = {game.pk: game for game in games.values_list(*_FIELDS, named=True)}
    labels = {value: str(label) for value, label in [*STATUS_NAMES.items(), *Mode.choices]}
    kind_of_game = cache(wording.kind_of_game)
    for game in filter(None, map(found.get, ids)):  # Some may have been deleted meanwhile.
        yield [
            *(game.code, _local(game.created_at), _local(game.last_activity)),
            *(labels[game.shown_status], labels[game.mode]),
            kind_of_game(game.board_choice, game.dice, game.finish),
            *(game.seats, game.move_count),
            *(names[game.pk].get(seat, "") for seat in (game.winner, *_SEATS)),
        ]


def _local(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M:%S}"


def _csv(rows: Iterable[list[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()

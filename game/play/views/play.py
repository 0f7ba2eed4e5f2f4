"""A game's page, and what it reads. Moves do not come this way: they go over the socket."""

from collections.abc import Sequence
from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common import codes, identity
from game.common.identity import identified
from game.common.invites import link_to
from game.models import Counting, Mode
from game.play import private_links, protocol, records, supervision
from game.play.forms.seats import JoinForm, NamesForm
from game.play.history import Seat
from game.play.kinds import PLAIN, Kind
from game.play.live import threadsafe
from game.play.records import Record
from game.play.services import lost_seats, seating
from game.play.services.absence import STAND_IN_AFTER
from game.play.views import seat_requests
from game.play.views.lookup import game_or_404


@never_cache
@require_safe
@identified
def page(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    game = game_or_404(request, code)
    if address := supervision.address_instead(game, browser):
        return redirect(address)
    return render_game(request, game, browser)


@never_cache
@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    game = game_or_404(request, code)
    you = game.seats_of(identity.browser_in(request.COOKIES))
    game.kind.solved_boards.get(game.rules)  # Unlike a page, a record waits for its chances.
    return JsonResponse(protocol.update(game, you=you, online=threadsafe.presence(game).online))


@never_cache
@require_safe
def counting(request: HttpRequest) -> HttpResponse:
    """The markup of counting mode, which a game's page fetches when that is turned on."""
    return render(request, "play/counting.html")


def render_game(
    request: HttpRequest,
    game: Record,
    browser: str,
    refused: forms.Form | None = None,
    namesakes: Sequence[Seat] = (),
) -> HttpResponse:
    you = game.seats_of(browser)
    own = [seat for seat in game.seats if seat.number in you]
    me = min(own, key=lambda seat: seat.arrival, default=None)  # They added the others.
    here = reverse("game", args=[game.code])
    # A player's form is for somebody beside them, so their own name would be wrong in it.
    blank = JoinForm(
        initial={"name": "" if you else identity.last_name_used(request)}, auto_id="%s"
    )
    names = refused if isinstance(refused, NamesForm) else None
    context = {
        "game": game,
        "rules": game.rules,
        "kind": files_of(game.kind),
        "you": you,
        "own": own,
        "me": me,
        "role": "player" if you else "big-screen" if game.is_big_screen(browser) else "visitor",
        "lost_seat": not you and lost_seats.reason_for(game, browser),
        "here": here,
        "form": refused if isinstance(refused, JoinForm) else blank,
        "refused": refused,
        "namesakes": namesakes,
        "name_rows": [(seat, names and names.row_for(seat.number)) for seat in own],
        "refused_name": names and next((row for row in names.rows if row.errors), None),
        **seat_requests.describe(game, browser),
        "invite": link_to(request, here),
        "spaced_code": codes.spaced(game.code),
        "seat_link": me and link_to(request, private_links.path_for(game, me)),
        "tokens": [seat.token for seat in game.seats],
        "is_behind_series": game.rematch and records.latest_in_series(game) != game.rematch,
        "has_company": game.mode in {Mode.FRIEND, Mode.SCREEN},
        "free_after": seating.FREE_AFTER.seconds,
        "reactions": protocol.REACTIONS,
        "setup": {
            # Nobody shows as away until the socket says so, a moment later.
            "update": protocol.update(game, you=you, online=game.rules.seat_numbers),
            "code": game.code,
            "now": timezone.now(),  # A phone's own clock may be wrong.
            "standInSeconds": STAND_IN_AFTER.total_seconds(),
            "counting": bool(game.setup.counting),
            "adding": game.setup.counting == Counting.ADD,
            "switchKey": _switch_key(game) if you else "",
        },
    }
    status = HTTPStatus.BAD_REQUEST if refused else HTTPStatus.OK
    return render(request, "play/game.html", context, status=status)


def _switch_key(game: Record) -> str:
    """Name the games that share the menu's counting switches: a series, until it is changed."""
    return f"{game.series} {game.setup.board_choice} {game.kind.name} {game.setup.counting}"


def files_of(kind: Kind) -> dict[str, str] | None:
    """Name the files that a kind of game adds to the page. The plain game adds none."""
    if kind.name == PLAIN:
        return None
    return {
        "script": f"js/kinds/{kind.name}/kind.js",
        "styles": f"css/kinds/{kind.name}/controls.css",
        "controls": kind.template("controls"),
        "rules": kind.template("rules"),
    }

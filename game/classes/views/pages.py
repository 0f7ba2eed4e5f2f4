"""The class's own address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from game.classes.models import Classroom
from game.classes.roster import Roster
from game.classes.services import door
from game.classes.views import joining, wall
from game.classes.views.access import in_class


@require_safe
@in_class
def page(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    roster = Roster.of(classroom)
    if browser not in roster.teachers:
        return joining.destination(request, roster, browser)
    # A wall that was left on a projector refreshes its parts, and must not keep a number alive.
    if "parts" not in request.GET and (renewed := door.with_number(classroom)) is not classroom:
        roster = Roster.of(renewed)
    return wall.render_wall(request, roster)


@require_safe
def without_tail(request: HttpRequest, code: str) -> HttpResponse:
    """Chat apps take the bracket or the comma after a link for a part of it."""
    return redirect("class", code)

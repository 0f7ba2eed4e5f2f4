"""The class's own address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from game.classes.forms import JoinForm
from game.classes.models import Classroom
from game.classes.roster import Roster
from game.classes.views import joining, wall
from game.classes.views.access import in_class


@require_safe
@in_class
def page(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    roster = Roster.of(classroom)
    if browser in roster.teachers:
        return wall.render_wall(request, roster)
    if game := roster.game_for(browser):
        return redirect("game", game)
    if roster.pupils_on(browser) or roster.request_of(browser):
        return joining.render_waiting(request, roster, browser)
    return joining.render_form(request, classroom, JoinForm())


@require_safe
def without_tail(request: HttpRequest, code: str) -> HttpResponse:
    """Chat apps take the bracket or the comma after a link for a part of it."""
    return redirect("class", code)

"""What a pupil sees and sends before they reach their game."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.classes.forms import JoinForm
from game.classes.models import Classroom
from game.classes.roster import Roster
from game.classes.services import joining, places
from game.classes.views import cards
from game.classes.views.access import in_class
from game.common.errors import RefusedError
from game.common.names import by_name, fold
from game.common.problems import post_only


def destination(request: HttpRequest, roster: Roster, browser: str) -> HttpResponse:
    """Answer the class's address for anybody but its teacher."""
    classroom, own = roster.classroom, roster.pupils_on(browser)
    if game := roster.game_for(browser):
        return redirect("game", game)
    if "share" in request.GET and classroom.shows_list:
        return _render_form(request, classroom, browser, JoinForm())
    if own or roster.request_of(browser):
        context = {
            "here": classroom.get_absolute_url(),
            "classroom": classroom,
            "version": roster.waiting_version(browser),
            "pupils": own,
            "has_free_names": any(not one.browser for one in roster.pupils),
            "asking": roster.request_of(browser),
            "may_leave": not own or joining.may_change_names(classroom, own),
            "has_homework": cards.has_homework_on(classroom, browser),
        }
        return render(request, "classes/waiting.html", context)
    if holder := classroom.card_holder(browser):
        return cards.welcome_back(request, classroom, holder)
    return _render_form(request, classroom, browser, JoinForm())


def _render_form(
    request: HttpRequest,
    classroom: Classroom,
    browser: str,
    form: JoinForm,
    status: int = HTTPStatus.OK,
    **more: Any,
) -> HttpResponse:
    pupils = by_name(classroom.pupils.all()) if classroom.shows_list else []
    is_sharing = bool(pupils) and ("share" in request.GET or "sharing" in request.POST)
    context = {
        "here": classroom.get_absolute_url() + ("?share" if is_sharing else ""),
        "classroom": classroom,
        "form": form,
        "browser": browser,
        # A class's first lesson makes its list, so there a child begins by typing.
        "pupils": pupils if any(not (one.browser and one.is_provisional) for one in pupils) else [],
        "is_sharing": is_sharing,
        "is_member": any(one.browser == browser for one in pupils),
        "is_typing": form.is_bound and not request.POST.keys() & {"pupil", "sharing"},
        "dismissal": classroom.dismissals.filter(browser=browser).last(),
    }
    return render(request, "classes/join.html", context | more, status=status)


@post_only
@in_class
def join(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    form = JoinForm(request.POST)
    if not form.is_valid():
        return _render_form(request, classroom, browser, form, HTTPStatus.BAD_REQUEST)
    try:
        _join(classroom, browser, form)
    except joining.NameTakenError as taken:
        status = HTTPStatus.CONFLICT if form.cleaned_data["pupil"] else HTTPStatus.OK
        return _render_form(request, classroom, browser, form, status, taken=taken.reason)
    except joining.LookAlikeError as alike:
        return _render_form(request, classroom, browser, form, look_alike=alike.reason)
    except RefusedError as refusal:
        return _render_form(request, classroom, browser, form, HTTPStatus.CONFLICT, refusal=refusal)
    return redirect(classroom)


def _join(classroom: Classroom, browser: str, form: JoinForm) -> None:
    fields = form.cleaned_data
    if fields["pupil"]:
        joining.join_from_list(classroom=classroom, browser=browser, pupils=fields["pupil"])
        return
    listed_as = fields["listed_as"]
    joining.join_by_name(
        classroom=classroom,
        browser=browser,
        names=[listed_as if fold(name) == fold(listed_as) else name for name in form.names],
        check_names=fields["check_names"],
        is_new=fields["is_new"],
    )


@post_only
@in_class
def ask(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    form = JoinForm(request.POST)
    if not form.is_valid():
        return _render_form(request, classroom, browser, form, HTTPStatus.BAD_REQUEST)
    tapped = form.cleaned_data["pupil"]
    wanted: dict[str, Any] = {"pupil": tapped[0]} if tapped else {"name": form.names[0]}
    try:
        places.ask_for_place(classroom=classroom, browser=browser, **wanted)
    except RefusedError as refusal:
        return _render_form(request, classroom, browser, form, HTTPStatus.CONFLICT, refusal=refusal)
    return redirect(classroom)


@post_only
@in_class
def leave(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    with suppress(RefusedError):  # The class has just been deleted, and its page says so.
        while_waiting = "while_waiting" in request.POST
        joining.leave(classroom=classroom, browser=browser, while_waiting=while_waiting)
    return redirect(classroom)

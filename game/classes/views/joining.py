"""What a pupil sees and sends before they reach their game."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.classes.forms import JoinForm
from game.classes.models import Classroom
from game.classes.roster import Roster
from game.classes.services import pupils
from game.classes.views.access import in_class
from game.common.errors import RefusedError
from game.common.problems import post_only


def render_form(
    request: HttpRequest,
    classroom: Classroom,
    form: JoinForm,
    status: int = HTTPStatus.OK,
    **more: Any,
) -> HttpResponse:
    context = {"here": classroom.get_absolute_url(), "classroom": classroom, "form": form, **more}
    return render(request, "classes/join.html", context, status=status)


def render_waiting(request: HttpRequest, roster: Roster, browser: str) -> HttpResponse:
    context = {
        "here": roster.classroom.get_absolute_url(),
        "classroom": roster.classroom,
        "names": [pupil.name for pupil in roster.pupils_on(browser)],
        "asking": roster.request_of(browser),
    }
    return render(request, "classes/waiting.html", context)


@post_only
@in_class
def join(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    if pupils.is_member(classroom, browser):  # The form was sent twice.
        return redirect(classroom)
    form = JoinForm(request.POST)
    if not form.is_valid():
        return render_form(request, classroom, form, HTTPStatus.BAD_REQUEST)
    # A child whose tablet has died types their name on another, and must not become two pupils.
    if "check_names" in request.POST and (taken := pupils.name_in_use(classroom, form.names)):
        if pupils.is_member(classroom, browser):  # The name is their own, from a moment ago.
            return redirect(classroom)
        return render_form(request, classroom, form, taken=taken)
    try:
        pupils.join(classroom=classroom, browser=browser, names=form.names)
    except RefusedError as refusal:
        return render_form(request, classroom, form, HTTPStatus.CONFLICT, refusal=refusal)
    return redirect(classroom)


@post_only
@in_class
def ask(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    form = JoinForm(request.POST)
    if not form.is_valid():
        return render_form(request, classroom, form, HTTPStatus.BAD_REQUEST)
    try:
        pupils.ask_for_place(classroom=classroom, browser=browser, name=form.names[0])
    except RefusedError as refusal:
        return render_form(request, classroom, form, HTTPStatus.CONFLICT, refusal=refusal)
    return redirect(classroom)


@post_only
@in_class
def leave(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    # "Change the names" may be tapped just as the teacher deals, and must not cost them their game.
    is_too_late = "while_waiting" in request.POST and Roster.of(classroom).game_for(browser)
    if not is_too_late:
        with suppress(RefusedError):  # The class has just been deleted, and its page says so.
            pupils.leave(classroom=classroom, browser=browser)
    return redirect(classroom)

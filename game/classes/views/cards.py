"""The pupils' cards: the sheets that the teacher prints, and the page that a card opens."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from game.classes import card_link
from game.classes.forms import CardForm
from game.classes.models import Classroom, Pupil, Stage
from game.classes.services import cards, devices
from game.classes.services.homework import has_homework
from game.classes.views.access import in_class, teacher_only
from game.common.errors import RefusedError
from game.common.invites import link_to
from game.common.names import by_name
from game.common.problems import explain


@require_safe
@teacher_only
def sheets(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    """`?pupil=ID` gives one card, to replace one that was lost."""
    cards.keep_for_printing(classroom)
    wanted = request.GET.get("pupil")
    pupils = [one for one in by_name(classroom.pupils.all()) if wanted in {None, str(one.pk)}]
    context = {
        "classroom": classroom,
        "cards": [(one, link_to(request, card_link.path_for(classroom, one))) for one in pupils],
    }
    return render(request, "classes/cards.html", context)


@sensitive_post_parameters("token")
@require_http_methods(["GET", "HEAD", "POST"])
@in_class
def card(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    """The page posts the token, which is in the address's fragment."""
    if request.method != "POST":
        return _render(request, classroom, classroom.card_holder(browser))
    form = CardForm(request.POST)
    if not form.is_valid():
        return _render(request, classroom, None, HTTPStatus.BAD_REQUEST, is_void=True)
    token = form.cleaned_data["token"]
    pupil = card_link.pupil_named(classroom, token) if token else classroom.card_holder(browser)
    if pupil is None:
        return _render(request, classroom, None, HTTPStatus.FORBIDDEN, is_void=True)
    if classroom.is_taught_by(browser):
        advice = _("This browser runs the class, so it cannot be a pupil. Try another device.")
        return explain(request, HTTPStatus.CONFLICT, _("That card works"), advice)
    try:
        cards.hold(classroom=classroom, browser=browser, pupil=pupil)
        return _lead_on(request, classroom, pupil, browser, form.cleaned_data)
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
        return redirect("class_card", classroom.code)


def _lead_on(
    request: HttpRequest, classroom: Classroom, pupil: Pupil, browser: str, sent: dict[str, Any]
) -> HttpResponse:
    where = sent["where"] or _likeliest_place(classroom, pupil, browser, may_ask=sent["check"])
    if where == "home":
        return redirect("class_homework", classroom.code)
    if where != "class":
        return redirect("class_card", classroom.code)
    sharers = devices.pupils_on(classroom, browser)
    if sharers and pupil not in sharers and not sent["alone"]:
        can_share = not devices.obstacle_to_sharing(classroom, [pupil], browser)
        if not can_share or (sent["check"] and sent["alone"] is None):
            status = HTTPStatus.OK if can_share else HTTPStatus.CONFLICT
            return _render(request, classroom, pupil, status, sharers=sharers, can_share=can_share)
    cards.enter_lesson(classroom=classroom, browser=browser, pupil=pupil, alone=bool(sent["alone"]))
    return redirect(classroom)


def _likeliest_place(classroom: Classroom, pupil: Pupil, browser: str, *, may_ask: bool) -> str:
    """Return "class" or "home", or "" to show the child what there is.

    A card cannot tell a classroom from a kitchen, so homework never makes anybody present unasked.
    """
    has_game = devices.current_places(classroom, [pupil]).exists()
    is_expected = classroom.seems_in_lesson and not pupil.is_gone
    if not has_homework(pupil):
        return "class" if is_expected or (has_game and not may_ask) else ""
    if is_expected and pupil.browser == browser:
        return "class"
    if is_expected and may_ask:
        return ""
    return "class" if is_expected and has_game else "home"


def welcome_back(request: HttpRequest, classroom: Classroom, holder: Pupil) -> HttpResponse:
    """Answer the class's address for a browser that has a card, and is not in the lesson."""
    if has_homework(holder) and not classroom.seems_in_lesson:
        return redirect("class_homework", classroom.code)
    return _render(request, classroom, holder)


def has_homework_on(classroom: Classroom, browser: str) -> bool:
    holder = classroom.card_holder(browser)
    return holder is not None and has_homework(holder)


def _render(
    request: HttpRequest,
    classroom: Classroom,
    pupil: Pupil | None,
    status: int = HTTPStatus.OK,
    **more: Any,
) -> HttpResponse:
    context = {
        "here": reverse("class_card", args=[classroom.code]),
        "classroom": classroom,
        "pupil": pupil,
        "has_homework": pupil and has_homework(pupil),
        "has_lesson": pupil and classroom.stage != Stage.ENDED and not pupil.is_gone,
    }
    return render(request, "classes/card.html", context | more, status=status)

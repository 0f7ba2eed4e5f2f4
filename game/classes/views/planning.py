"""The pages on which a teacher chooses what is played: a new class, a round and a pupil's level."""

from datetime import date
from http import HTTPStatus
from typing import Any, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.classes.lesson_forms import ClassForm, DealForm, LevelForm, PlanForm
from game.classes.models import TABLE_SIZES, USUAL_TABLE_SIZE, Classroom
from game.classes.roster import Roster
from game.classes.services import lessons, levels, rounds
from game.classes.services.rounds import Plan
from game.classes.views.access import teacher_only
from game.classes.views.wall import render_wall
from game.common import addresses, lanes
from game.common.admin.times import zone_of
from game.common.errors import RefusedError
from game.common.identity import identified
from game.common.names import by_name
from game.common.problems import over_the_limit, post_only
from game.desk.models import owner_of
from game.kinds.questions.sets import SAME_QUESTIONS
from game.play.views.choices import game_choices, render_length
from game.questions import choices as sets

# SQLite has no queue for its write lock, so classes that start together take turns here.
DEALING: Final = lanes.Lane(threads=1)
ZONE_COOKIE: Final = "class_zone"  # `classes/zone.js` sets it.


def today_for(request: HttpRequest) -> date:
    return timezone.localdate(timezone=zone_of(request, ZONE_COOKIE))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def new(request: HttpRequest, browser: str) -> HttpResponse:
    if request.method != "POST":
        # The form is bound to the address, so that it says if the set in a link has been removed.
        return _new_page(request, browser, ClassForm(request.GET))
    form = ClassForm(request.POST)
    if not form.is_valid():
        return _new_page(request, browser, form, HTTPStatus.BAD_REQUEST)
    creator, title = addresses.address_key(request), form.cleaned_data["title"]
    try:
        made = lessons.create_class(browser=browser, creator=creator, title=title, plan=form.plan)
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return over_the_limit(_new_page(request, browser, form), refusal)
    return redirect(made)


def _new_page(
    request: HttpRequest, browser: str, form: ClassForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    hers = Classroom.objects.filter(teachers__browser=owner_of(browser))
    context = {
        "here": request.get_full_path() if request.method == "GET" else reverse("classes"),
        "classes": hers.order_by("-changed_at"),
        "brought": sets.find(request.GET["questions"]) if "questions" in request.GET else None,
        **_choices(browser, form),
    }
    return render(request, "classes/new.html", context, status=status)


def _choices(browser: str, form: PlanForm) -> dict[str, Any]:
    size = str(form["size"].value() or USUAL_TABLE_SIZE)
    sizes = [str(size) for size in TABLE_SIZES]
    return {"form": form, "sizes": sizes, "size": size, **game_choices(browser, form)}


def first_choices(request: HttpRequest, classroom: Classroom) -> dict[str, str]:
    """A form opens on the set in its address, or else on the class's set as it now stands."""
    current = {"questions": classroom.set_key} if sets.find(classroom.set_key) else {}
    return request.GET.dict() or current


def plan_choices(classroom: Classroom, browser: str, form: PlanForm) -> dict[str, Any]:
    """Return the context of a page with a game's choices, which start from the class's."""
    context = _choices(browser, form)
    current = sets.find(classroom.set_key)
    is_unchanged = current and current.digest in {None, classroom.deck_id}
    if is_unchanged and context["chosen_set"] != SAME_QUESTIONS:  # It is offered by its name.
        context["sets"] = [one for one in context["sets"] if one.key != SAME_QUESTIONS]
    length_address = reverse("class_length", args=[classroom.code])
    return context | {"classroom": classroom, "length_address": length_address}


@require_safe
@teacher_only
def length(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    return render_length(request, classroom.setup)


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_only
def next_round(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    """Its form posts here between lessons, and to `start` during one."""
    if request.method != "POST":
        form = PlanForm(first_choices(request, classroom), Plan.of(classroom))
        return _round_page(request, classroom, browser, form)
    form = PlanForm(request.POST, Plan.of(classroom))
    if not form.is_valid():
        return _round_page(request, classroom, browser, form, HTTPStatus.BAD_REQUEST)
    try:
        rounds.choose(classroom=classroom, plan=form.plan)
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
    return redirect(classroom)


@lanes.use(DEALING)
@post_only
@teacher_only
def start(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    form = DealForm(request.POST, Plan.of(classroom))
    if not form.is_valid():
        return _round_page(request, classroom, browser, form, HTTPStatus.BAD_REQUEST)
    after = form.cleaned_data["after"]
    try:
        rounds.deal(classroom=classroom, plan=form.plan, today=today_for(request), after=after)
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
        if refusal.wait:
            return over_the_limit(render_wall(request, Roster.of(classroom)), refusal)
    return redirect(classroom)


def _round_page(
    request: HttpRequest,
    classroom: Classroom,
    browser: str,
    form: PlanForm,
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    here = reverse("class_round", args=[classroom.code], query=request.GET)
    context = {"here": here, **plan_choices(classroom, browser, form)}
    return render(request, "classes/round.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_only
def level(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    pupils, status = by_name(classroom.pupils.select_related("level")), HTTPStatus.OK
    if request.method == "POST":
        form = LevelForm(request.POST, [pupil.pk for pupil in pupils])
        if form.is_valid():
            chosen, ids = form.cleaned_data["questions"], set(form.cleaned_data["pupil"])
            try:
                levels.set_level(classroom=classroom, pupils=ids, chosen=chosen)
            except RefusedError as refusal:
                messages.warning(request, str(refusal))
            else:
                messages.success(request, _("Saved. It counts from their next game."))
            return redirect("class_level", classroom.code)
        status = HTTPStatus.BAD_REQUEST
        for errors in form.errors.values():
            messages.warning(request, str(errors[0]))
    sent = request.POST or request.GET
    context = {
        "here": request.path,
        "classroom": classroom,
        "pupils": pupils,
        "ticked": sent.getlist("pupil"),
        "sets": sets.made_by(browser),
        "chosen_set": sent.get("questions"),
    }
    return render(request, "classes/level.html", context, status=status)

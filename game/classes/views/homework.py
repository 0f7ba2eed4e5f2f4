"""Homework: the teacher sets it and sees who has done it, and a child with a card plays it."""

from contextlib import suppress
from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from game.classes.lesson_forms import USUAL_GOAL, HomeworkForm, LessonForm
from game.classes.models import Classroom
from game.classes.services import homework
from game.classes.services.rounds import Plan
from game.classes.views.access import in_class, teacher_only
from game.classes.views.planning import first_choices, plan_choices, today_for
from game.common.errors import RefusedError
from game.common.problems import post_only
from game.questions import choices as sets


@require_http_methods(["GET", "HEAD", "POST"])
@in_class
def page(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    """It leads a child into the homework that `lesson` names, or else the oldest that is undone."""
    if request.method == "POST" or classroom.is_taught_by(browser):
        return _teachers_page(request, code=classroom.code)
    pupil = classroom.card_holder(browser)
    if pupil is None:
        return redirect(classroom)
    tasks, named = homework.tasks_of(pupil), request.GET.get("lesson")
    wanted = [one for one in tasks if (str(one.homework.pk) == named if named else not one.is_done)]
    if wanted:
        try:
            game = homework.game_for(homework=wanted[0].homework, pupil=pupil, browser=browser)
        except RefusedError as refusal:
            messages.warning(request, str(refusal))
        else:
            return redirect("game", game)
    return redirect("class_homework_list", classroom.code)


@require_safe
@in_class
def pupils_list(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    pupil = classroom.card_holder(browser)
    if pupil is None:
        return redirect(classroom)
    tasks = homework.tasks_of(pupil)
    context = {"here": request.path, "classroom": classroom, "pupil": pupil, "tasks": tasks}
    is_all_done = all(task.is_done for task in tasks)
    return render(request, "classes/homework/list.html", context | {"is_all_done": is_all_done})


@require_safe
@in_class
def progress(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    """A game's page fetches this after each answer."""
    pupil = classroom.card_holder(browser)
    for task in homework.tasks_of(pupil) if pupil else ():
        if str(task.homework.pk) == request.GET.get("lesson"):
            return render(request, "classes/homework/meter.html", {"task": task})
    raise Http404


@teacher_only
def _teachers_page(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    plan, status = Plan.of(classroom), HTTPStatus.OK
    if request.method == "POST":
        form, status = HomeworkForm(request.POST, plan), HTTPStatus.BAD_REQUEST
        if form.is_valid():
            return _assign(request, classroom, form)
    else:
        usual = {} if classroom.deck_id else {"questions": sets.offered_to(browser)[0].key}
        form = HomeworkForm({"goal": USUAL_GOAL} | usual | first_choices(request, classroom), plan)
    context = {
        "here": request.path,
        "most_open": homework.MOST_OPEN,
        "pupil_count": classroom.pupils.count(),
        "open_homework": homework.with_pupils_done(classroom),
        **plan_choices(classroom, browser, form),
    }
    return render(request, "classes/homework/teacher.html", context, status=status)


def _assign(request: HttpRequest, classroom: Classroom, form: HomeworkForm) -> HttpResponse:
    goal, due = form.cleaned_data["goal"], form.cleaned_data["due"]
    try:
        homework.assign(
            classroom=classroom, plan=form.plan, goal=goal, due=due, today=today_for(request)
        )
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
    else:
        messages.success(request, _("The homework is set. Each pupil opens it with their card."))
    return redirect("class_homework", classroom.code)


@post_only
@teacher_only
def close(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    form = LessonForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    with suppress(RefusedError):  # The class has just been deleted, and its page says so.
        homework.close(classroom=classroom, **form.cleaned_data)
    return redirect("class_homework", classroom.code)

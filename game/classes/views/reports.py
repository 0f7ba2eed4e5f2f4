"""The report, in each of its forms. Only the teacher may see any of them.

`lesson` in the address chooses one lesson. Without it they count the whole year, except the page,
which opens on the latest lesson.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.classes import charts
from game.classes.models import Classroom, Lesson, Pupil, Stage
from game.classes.report import PupilResult, Report, by_week, lesson_tallies
from game.classes.roster import Roster
from game.classes.services import practice
from game.classes.views.access import teacher_only
from game.classes.workbook import as_workbook
from game.common import addresses, lanes, workbooks
from game.common.errors import RefusedError
from game.common.problems import NotFound, post_only
from game.questions.display import as_words

# A year takes far longer than any other page, so these wait for no thread that others need.
REPORTS: Final = lanes.Lane(threads=2)
WORKBOOKS: Final = lanes.Lane(threads=1)

WHOLE_YEAR: Final = "all"
# A page shows so many. The workbook has them all.
MOST_QUESTIONS: Final = 60
MISSES_TO_HELP_WITH: Final = 3
MISSES_IN_A_ROW: Final = 6
MISSES_OF_ONE_PUPIL: Final = 40


def _lesson_asked_for(request: HttpRequest, classroom: Classroom) -> Lesson | None:
    wanted = request.GET.get("lesson") or WHOLE_YEAR
    if wanted == WHOLE_YEAR:
        return None
    if found := classroom.lessons.filter(pk=_id_in(wanted)).first():
        return found
    raise NotFound(_("We can't find that lesson"), _("Open the report again from your class."))


def _pupil_asked_for(request: HttpRequest, classroom: Classroom) -> Pupil:
    if found := classroom.pupils.filter(pk=_id_in(request.GET["pupil"])).first():
        return found
    advice = _("Open the report again from your class.")
    raise NotFound(_("That pupil is no longer in this class."), advice)


def _id_in(text: str) -> int:
    return int(text[:18]) if text.isdecimal() else 0


def _report(request: HttpRequest, classroom: Classroom) -> Report:
    return Report(classroom, _lesson_asked_for(request, classroom))


@lanes.use(REPORTS)
@require_safe
@teacher_only
def page(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    lessons = list(classroom.lessons.defer("stored_setup").reverse())
    context = {"here": request.get_full_path(), "classroom": classroom, "lessons": lessons}
    if "pupil" in request.GET:
        report = Report(classroom, pupil=_pupil_asked_for(request, classroom))
        return render(request, "classes/report/pupil.html", context | _one_pupil(report, lessons))
    if "lesson" in request.GET:
        lesson = _lesson_asked_for(request, classroom)
    else:
        lesson = min(lessons, key=lambda one: one.is_homework, default=None)
    report = Report(classroom, lesson)
    if lesson:
        report.look_for_mending_in_later_lessons()
    is_from_wall = request.headers.get("Referer", "").endswith(classroom.get_absolute_url())
    context |= {
        "report": report,
        "scope": f"?lesson={lesson.pk}" if lesson else "",
        "may_be_projected": is_from_wall or classroom.stage == Stage.PLAYING,
        "is_live": not lesson.ended_at if lesson else not lessons,
        "to_help": [(row, row.worst(MISSES_TO_HELP_WITH)) for row in report.needing_help],
        "rows": [_row(row, lesson, lessons) for row in report.pupils],
        "done": sum(bool(lesson and lesson.is_done_with(row.correct)) for row in report.pupils),
        "questions": report.questions[:MOST_QUESTIONS],
        "more_questions": len(report.questions[MOST_QUESTIONS:]),
    }
    if not lesson:
        context |= _chart(report.pupils, lessons)
    return render(request, "classes/report.html", context)


def _row(row: PupilResult, lesson: Lesson | None, lessons: Sequence[Lesson]) -> dict[str, Any]:
    return {
        "result": row,
        "misses": row.worst(MISSES_IN_A_ROW),
        "more": max(0, len(row.missed) - MISSES_IN_A_ROW),
        "line": "" if lesson else charts.line(by_week([row], lessons)),
    }


def _chart(rows: Sequence[PupilResult], lessons: Sequence[Lesson]) -> dict[str, Any]:
    weeks = by_week(rows, lessons)
    return {"points": charts.points(weeks), "line": charts.line(weeks)}


def _one_pupil(report: Report, lessons: Sequence[Lesson]) -> dict[str, Any]:
    (row,) = report.pupils
    still_missed = row.misses_of(MISSES_OF_ONE_PUPIL, mended=False)
    return _chart([row], lessons) | {
        "pupil": row.pupil,
        "result": row,
        "still_missed": still_missed,
        "more": row.still_missed - len(still_missed),
        "mended": row.misses_of(MISSES_OF_ONE_PUPIL, mended=True),
        "history": [(one, row.lessons[one.pk]) for one in lessons if one.pk in row.lessons],
    }


@lanes.use(REPORTS)
@require_safe
@teacher_only
def as_json(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    report, roster = _report(request, classroom), Roster.of(classroom)
    homework = report.lesson if report.lesson and report.lesson.is_homework else None
    pupils = [
        {
            "id": row.pupil.pk,
            "name": row.pupil.name,
            "game": table.game if (table := roster.table_of(row.pupil)) else None,
            "asked": row.asked,
            "correct": row.correct,
            **({"done": homework.is_done_with(row.correct)} if homework else {}),
        }
        for row in sorted(report.pupils, key=lambda row: row.pupil.pk)
    ]
    questions = [
        {
            "text": as_words(row.question.text, row.question.drawing),
            "asked": row.asked,
            "correct": row.correct,
        }
        for row in report.questions
    ]
    tallies = lesson_tallies(classroom)
    lessons = [
        {
            "id": lesson.pk,
            "date": lesson.date,
            "title": str(lesson),
            "homework": lesson.is_homework,
            "asked": tallies[lesson.pk].asked,
            "correct": tallies[lesson.pk].correct,
        }
        for lesson in classroom.lessons.defer("stored_setup")
    ]
    return JsonResponse({"pupils": pupils, "questions": questions, "lessons": lessons})


@lanes.use(WORKBOOKS)
@require_safe
@teacher_only
def download(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    lesson = _lesson_asked_for(request, classroom)
    response = HttpResponse(as_workbook(classroom, lesson), workbooks.CONTENT_TYPE)
    name = f"{classroom} {lesson.date}" if lesson else classroom
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.xlsx"))
    return response


@lanes.use(REPORTS)
@require_safe
@teacher_only
def missed(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    """The most missed questions, one to a screen, for the projector. It names nobody."""
    report, slides = _report(request, classroom), []
    for result, question in zip(report.most_missed, report.questions_to_practise(), strict=True):
        options = [*question.right, *question.wrong]
        # The order must survive a reload.
        Random(question.text + question.drawing).shuffle(options)  # noqa: S311
        slides.append((result, options))
    return render(request, "classes/missed.html", {"classroom": classroom, "slides": slides})


@lanes.use(REPORTS)
@post_only
@teacher_only
def practise(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    report, creator = _report(request, classroom), addresses.address_key(request)
    try:
        first, *others = practice.make_sets(report=report, browser=browser, creator=creator)
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
        return redirect("class_report", classroom.code)
    for words in others:
        news = _("The dictated words are in a set of their own: “%(title)s”.")
        messages.info(request, news % {"title": words.title})
    return redirect(first)

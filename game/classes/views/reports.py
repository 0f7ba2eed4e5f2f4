"""The report, in each of its forms. Only the teacher may see any of them."""

from random import Random

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from game.classes.models import Classroom
from game.classes.report import Report
from game.classes.roster import Roster
from game.classes.services import practice
from game.classes.views.access import teacher_only
from game.classes.workbook import as_workbook
from game.common import addresses, workbooks
from game.common.errors import RefusedError
from game.common.problems import post_only


@require_safe
@teacher_only
def page(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    context = {"here": request.path, "classroom": classroom, "report": Report(classroom)}
    return render(request, "classes/report.html", context)


@require_safe
@teacher_only
def as_json(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    report, roster = Report(classroom), Roster.of(classroom)
    pupils = [
        {
            "id": row.pupil.pk,
            "name": row.pupil.name,
            "game": table.game if (table := roster.table_of(row.pupil)) else None,
            "asked": row.asked,
            "correct": row.correct,
        }
        for row in sorted(report.pupils, key=lambda row: row.pupil.pk)
    ]
    questions = [
        {"text": row.question.text, "asked": row.asked, "correct": row.correct}
        for row in report.questions
    ]
    return JsonResponse({"pupils": pupils, "questions": questions})


@require_safe
@teacher_only
def download(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    response = HttpResponse(as_workbook(Report(classroom)), workbooks.CONTENT_TYPE)
    response["Content-Disposition"] = str(content_disposition_header(True, f"{classroom}.xlsx"))
    return response


@require_safe
@teacher_only
def missed(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    """The most missed questions, one to a screen, for the projector. It names nobody."""
    report, slides = Report(classroom), []
    for result, question in zip(report.most_missed, report.questions_to_practise(), strict=True):
        options = [*question.right, *question.wrong]
        Random(question.text).shuffle(options)  # noqa: S311  The order must survive a reload.
        slides.append((result, options))
    return render(request, "classes/missed.html", {"classroom": classroom, "slides": slides})


@post_only
@teacher_only
def practise(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    creator = addresses.address_key(request)
    try:
        return redirect(practice.make_set(classroom=classroom, browser=browser, creator=creator))
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
        return redirect("class_report", classroom.code)

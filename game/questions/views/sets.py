"""A set's page, its downloads, and its removal."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.common import identity, problems, workbooks
from game.common.identity import identified
from game.common.invites import link_to
from game.core.solver import solver
from game.questions import choices, display, export, options, services, wording
from game.questions.choices import OfferedSet
from game.questions.models import QuestionSet
from game.questions.views.refusals import set_or_404


@never_cache
@require_safe
@identified
def page(request: HttpRequest, key: str, browser: str) -> HttpResponse:
    choice = set_or_404(key)
    path = reverse("question_set", args=[choice.key])
    if key != choice.key:
        return redirect(path)
    questions = choice.questions
    borrows = any(question.right and not question.wrong for question in questions)
    context = {
        "set": choice,
        "questions": questions,
        "is_talking": not questions[0].right,
        "borrows": borrows,
        "without_a_choice": solver.run(options.without_a_choice, questions) if borrows else (),
        "is_own": choice.belongs_to(browser),
        "link": link_to(request, path),
        "name": identity.last_name_used(request),
        **_omissions(choice),
    }
    return render(request, "questions/set.html", context)


@never_cache
@require_safe
def as_json(request: HttpRequest, key: str) -> HttpResponse:
    choice = set_or_404(key)
    skipped = _omissions(choice)["skipped"]
    languages = {f"{part}_language": tag for part, tag in choice.languages._asdict().items()}
    return JsonResponse(
        {
            "title": choice.title,
            **(languages if any(choice.languages) else {}),
            "questions": [
                {"text": one.text, "right": one.right, "wrong": one.wrong}
                | display.wire_fields(one.drawing)
                for one in choice.questions
            ],
            "skipped": [{"row": one["row"], "reason": one["reason"]} for one in skipped],
        }
    )


@never_cache
@require_safe
def as_workbook(request: HttpRequest, key: str) -> HttpResponse:
    choice = set_or_404(key)
    response = HttpResponse(export.as_workbook(choice.questions), workbooks.CONTENT_TYPE)
    response["Content-Disposition"] = str(content_disposition_header(True, f"{choice.title}.xlsx"))
    return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def remove(request: HttpRequest, key: str, browser: str) -> HttpResponse:
    """A GET asks whether the teacher is sure."""
    choice = choices.find(key)
    if choice is None:  # Perhaps the button was pressed twice.
        return redirect("questions")
    if not choice.belongs_to(browser):
        title = _("You can't remove this set")
        advice = _("Only its maker can remove a set, from their desk.")
        return problems.explain(request, HTTPStatus.FORBIDDEN, title, advice)
    if request.method != "POST":
        return render(request, "questions/remove.html", {"set": choice})
    services.delete_sets(QuestionSet.objects.filter(code=choice.key))
    return redirect("questions")


@require_safe
def without_tail(request: HttpRequest, key: str) -> HttpResponse:
    """Chat apps take the bracket or the comma after a link for a part of it."""
    return redirect("question_set", key)


def _omissions(choice: OfferedSet) -> dict[str, Any]:
    skipped, left_out = choice.omissions()
    return {"skipped": wording.skipped_rows(row[:3] for row in skipped), "left_out": left_out}

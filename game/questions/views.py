"""The teachers' page, and the pages and downloads of a set."""

from http import HTTPStatus
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.common import addresses, identity, problems, workbooks
from game.common.errors import TooManyGamesError
from game.common.identity import identified
from game.common.invites import link_to
from game.common.limits import check_allowance
from game.questions import choices, export, services, wording
from game.questions.choices import OfferedSet
from game.questions.forms import TOO_LARGE, NewSetForm
from game.questions.models import QuestionSet
from game.questions.reading.results import MAX_BYTES, Reading

SKIPPED_IN_REFUSAL: Final = 10


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def sets(request: HttpRequest, browser: str) -> HttpResponse:
    if request.method == "POST":
        return _save(request, browser)
    if "from" not in request.GET:
        return _form_page(request, browser, NewSetForm(auto_id="%s"))
    original = choices.find(request.GET["from"])
    if original is None:
        return _no_such_set(request)
    initial = {"title": original.title, "text": export.as_text(original.questions)}
    form = NewSetForm(initial=initial, auto_id="%s")
    return _form_page(request, browser, form, original=original, **_omissions(original))


def _save(request: HttpRequest, browser: str) -> HttpResponse:
    form = NewSetForm(request.POST, request.FILES, auto_id="%s")
    creator = addresses.address_key(request)
    try:
        check_allowance(QuestionSet.objects.all(), creator)  # Before the work of reading.
        if form.is_valid():
            title, reading = form.set_title(), form.readings[0]
            return redirect(services.save_reading(title, reading, browser=browser, creator=creator))
    except TooManyGamesError:
        errors = [_("That's a lot of new sets! Wait a minute, then try again.")]
        typed = NewSetForm(initial=request.POST.dict(), auto_id="%s")
        return problems.over_the_limit(_form_page(request, browser, typed, errors=errors))
    return _form_page(request, browser, form, HTTPStatus.BAD_REQUEST, **_refusal(form))


def _form_page(
    request: HttpRequest, browser: str, form: NewSetForm, status: int = HTTPStatus.OK, **more: Any
) -> HttpResponse:
    offered = choices.offered_to(browser)
    context = {
        "here": reverse("questions") if request.method == "POST" else "",
        "form": form,
        "max_bytes": MAX_BYTES,
        "too_large": TOO_LARGE,
        "own": [choice for choice in offered if not choice.is_stock],
        "stock": [choice for choice in offered if choice.is_stock],
        **more,
    }
    return render(request, "questions/sets.html", context, status=status)


def _refusal(form: NewSetForm) -> dict[str, Any]:
    context: dict[str, Any] = {"errors": [one for errors in form.errors.values() for one in errors]}
    if len(form.readings) > 1:
        context["ways"] = [_way(reading, form.readings) for reading in form.readings]
    elif form.readings:
        skipped = form.readings[0].skipped
        context["refused_rows"] = wording.skipped_rows(skipped[:SKIPPED_IN_REFUSAL])
        context["more_refused"] = len(skipped[SKIPPED_IN_REFUSAL:])
    return context


def _way(reading: Reading, readings: tuple[Reading, ...]) -> dict[str, Any]:
    """Describe one reading of an ambiguous list, with a question that the others read otherwise."""
    others = {one for other in readings if other is not reading for one in other.questions}
    examples = [one for one in reading.questions if one not in others] or reading.questions
    return {
        "reading": reading,
        "difference": wording.difference(reading, readings),
        "examples": examples[:1],
    }


@never_cache
@require_safe
@identified
def page(request: HttpRequest, key: str, browser: str) -> HttpResponse:
    choice = choices.find(key)
    if choice is None:
        return _no_such_set(request)
    path = reverse("question_set", args=[choice.key])
    if key != choice.key:
        return redirect(path)
    questions = choice.questions
    context = {
        "set": choice,
        "questions": questions,
        "is_talking": not questions[0].right,
        "borrows": any(question.right and not question.wrong for question in questions),
        "is_own": QuestionSet.objects.filter(code=key, browser=browser).exists(),
        "link": link_to(request, path),
        "name": identity.last_name_used(request),
        **_omissions(choice),
    }
    return render(request, "questions/set.html", context)


@never_cache
@require_safe
def as_json(request: HttpRequest, key: str) -> HttpResponse:
    choice = choices.find(key)
    if choice is None:
        return _no_such_set(request)
    skipped = _omissions(choice)["skipped"]
    return JsonResponse(
        {
            "title": choice.title,
            "questions": [
                {"text": one.text, "right": one.right, "wrong": one.wrong}
                for one in choice.questions
            ],
            "skipped": [{"row": one["row"], "reason": one["reason"]} for one in skipped],
        }
    )


@never_cache
@require_safe
def as_workbook(request: HttpRequest, key: str) -> HttpResponse:
    choice = choices.find(key)
    if choice is None:
        return _no_such_set(request)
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
    own = QuestionSet.objects.filter(code=choice.key, browser=browser)
    if not own.exists():
        title = _("You can't remove this set")
        advice = _("Only the browser that made a set can remove it.")
        return problems.explain(request, HTTPStatus.FORBIDDEN, title, advice)
    if request.method != "POST":
        return render(request, "questions/remove.html", {"set": choice})
    services.delete_sets(own)
    return redirect("questions")


@require_safe
def without_tail(request: HttpRequest, key: str) -> HttpResponse:
    """Chat apps take the bracket or the comma after a link for a part of it."""
    return redirect("question_set", key)


def _omissions(choice: OfferedSet) -> dict[str, Any]:
    stored = QuestionSet.objects.filter(code=choice.key).values_list("skipped", "left_out")
    skipped, left_out = stored.first() or ([], [])
    return {"skipped": wording.skipped_rows(skipped), "left_out": left_out}


def _no_such_set(request: HttpRequest) -> HttpResponse:
    title = _("We can't find those questions")
    advice = _("The link may be cut short, or the set was removed. Ask for the link again.")
    return problems.explain(request, HTTPStatus.NOT_FOUND, title, advice)

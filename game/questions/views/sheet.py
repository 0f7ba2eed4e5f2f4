"""The sheet: its page for a list, a set or nothing, and the two requests that its script makes."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from http import HTTPStatus
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common import addresses, lanes
from game.common.errors import RefusedError
from game.common.identity import identified
from game.common.problems import over_the_limit, post_only
from game.core.questions import Question
from game.questions import export, services, sheet, wording
from game.questions.choices import OfferedSet
from game.questions.forms import ListForm, RereadForm, SheetForm
from game.questions.languages import UNNAMED
from game.questions.models import QuestionSet
from game.questions.reading import results
from game.questions.reading.results import Reading, Reason
from game.questions.sheet import Json
from game.questions.views.refusals import only_text_can_change

LIMITS: Final = {
    "question": results.QUESTION_LENGTH,
    "answer": results.ANSWER_LENGTH,
    "right": results.MAX_RIGHT,
    "wrong": results.MAX_WRONG,
    "bytes": sheet.MAX_SHEET_BYTES,
}
# `Sheet`, in static/js/pages/questions/sheet.js, says what these are.
EMPTY_SHEET: Final[Json] = {
    "origin": "",
    "replaces": "",
    "title": "",
    "languages": UNNAMED,
    "rows": [],
    "leftOut": [],
    "source": None,
    "reading": None,
}
# These begin a workbook, and text in UTF-16.
UNICODE_SIGNATURES: Final = (b"PK\3\4", b"\xff\xfe", b"\xfe\xff")


def of_list(request: HttpRequest, form: ListForm | None) -> HttpResponse:
    heading = _("Check your questions")
    if form is None:
        return _page(request, heading)
    if isinstance(form.source, str):
        content, source = form.source.encode(), {"text": form.source}
    else:
        content, source = form.source, {"base64": b64encode(form.source).decode()}
    title = form.title_or(form.name_of_file)
    origin = sha256(content).hexdigest()
    read: Json = _as_read(form, form.readings[0]) | {"languages": form.languages_or()}
    questions = form.readings[0].questions
    return _page(request, heading, questions, origin=origin, title=title, source=source, **read)


def of_set(request: HttpRequest, choice: OfferedSet) -> HttpResponse:
    if choice.has_drawings:
        return only_text_can_change(request)
    heading = _("Edit your questions")
    advice = _("The link stays the same. Games that have begun keep their questions.")
    return _page(request, heading, choice.questions, advice, replaces=choice.key, **_stored(choice))


def of_copy(request: HttpRequest, choice: OfferedSet) -> HttpResponse:
    if choice.has_drawings:
        return only_text_can_change(request)
    advice = _("Saving makes a new set. The first one stays as it is.")
    return _page(request, _("Change a copy"), choice.questions, advice, **_stored(choice))


@never_cache
@require_safe
@identified
def write(request: HttpRequest, browser: str) -> HttpResponse:
    advice = _("Wrong answers are optional: a question with none borrows them from the others.")
    return _page(request, _("Write your questions"), advice=advice)


@lanes.use(lanes.SOLVING)
@never_cache
@post_only
def reread(request: HttpRequest) -> HttpResponse:
    form = RereadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _refuse(form.all_errors[0])
    read = _as_read(form, form.chosen)
    read["reading"] |= {
        "way": form.cleaned_data["way"],
        "hasHerColumns": bool(form.cleaned_data["roles"]),
    }
    return JsonResponse(read)


@lanes.use(lanes.SOLVING)
@never_cache
@post_only
@identified
def save(request: HttpRequest, browser: str) -> HttpResponse:
    form = SheetForm(request.POST, request.FILES)
    if not form.is_valid():
        return _refuse(form.all_errors[0])
    reading, replaces = form.cleaned_data["sheet"], form.cleaned_data["replaces"]
    title = form.title_or(reading.questions[0].text)
    maker = {"browser": browser, "creator": addresses.address_key(request)}
    try:
        if replaces:
            saved = services.replace_set(replaces, title, reading, form.languages_or(), **maker)
        else:
            saved = services.save_reading(title, reading, form.languages_or(), **maker)
    except RefusedError as error:
        return over_the_limit(_refuse(str(error)), error)
    except QuestionSet.DoesNotExist:
        advice = _("This set was removed, or is no longer yours. Save again to make a new set.")
        return JsonResponse({"error": advice, "isGone": True}, status=HTTPStatus.FORBIDDEN)
    return JsonResponse({"address": saved.get_absolute_url()})


def ways_of(readings: Sequence[Reading]) -> list[Json]:
    """Describe each reading of an ambiguous list, with a row that the others read differently."""
    if len(readings) <= 1:
        return []
    understood = [[row.question for row in reading.rows] for reading in readings]
    ways = []
    for reading, own in zip(readings, understood, strict=True):
        others = {question for other in understood if other is not own for question in other}
        candidates = reading.questions or own
        example = next((one for one in candidates if one not in others), None)
        size = render_to_string("questions/size.html", {"size": len(candidates)})
        ways.append(
            {
                "fingerprint": reading.fingerprint,
                "difference": wording.difference(reading, readings),
                "examples": [example] if example else candidates[:1],
                "size": size.strip(),
            }
        )
    return ways


def _as_read(form: ListForm, reading: Reading) -> Json:
    return {
        "rows": sheet.rows_of_reading(reading),
        "leftOut": reading.left_out,
        "reading": {
            "ways": ways_of(form.readings),
            "way": None,
            "columns": sheet.columns_of(reading),
            "hasHeader": reading.has_header,
            "hasHerColumns": False,
            "encoding": form.cleaned_data["encoding"] if _has_code_page(form.source) else None,
        },
    }


def _has_code_page(source: str | bytes) -> bool:
    if isinstance(source, str) or source.startswith(UNICODE_SIGNATURES):
        return False
    return source.decode(errors="ignore").encode() != source


def _stored(choice: OfferedSet) -> Json:
    skipped, left_out = choice.omissions()
    rows = sheet.rows_of_set(choice.questions, skipped)
    return {
        "origin": choice.key,
        "title": choice.title,
        "languages": choice.languages,
        "rows": rows,
        "leftOut": left_out,
    }


def _page(
    request: HttpRequest,
    heading: str,
    questions: Sequence[Question] = (),
    advice: str = "",
    **content: Any,
) -> HttpResponse:
    reasons = {reason: wording.reason(reason) for reason in Reason}
    context = {
        "here": request.get_full_path(),
        "heading": heading,
        "advice": advice,
        "data": {"sheet": EMPTY_SHEET | content, "limits": LIMITS, "reasons": reasons},
        # A browser without scripts gets the questions as text, in a plain form.
        "text": export.as_text(questions) if questions else "",
        "action": request.path if "replaces" in content else reverse("questions"),
    }
    return render(request, "questions/sheet.html", context)


def _refuse(sentence: str) -> HttpResponse:
    return JsonResponse({"error": sentence}, status=HTTPStatus.BAD_REQUEST)

"""The teachers' page, and the routes that save a pasted list or a file without the sheet."""

from http import HTTPStatus
from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.common import addresses, lanes, problems
from game.common.errors import RefusedError
from game.common.identity import identified
from game.common.limits import check_allowance
from game.common.problems import over_the_limit
from game.questions import choices, services, wording
from game.questions.choices import OfferedSet
from game.questions.forms import TOO_LARGE, ListForm, NewSetForm
from game.questions.models import QuestionSet
from game.questions.reading.results import MAX_BYTES
from game.questions.views import sheet
from game.questions.views.refusals import no_such_set, set_or_404

SKIPPED_IN_REFUSAL: Final = 10


@lanes.use(lanes.SOLVING, when=lanes.is_post)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def sets(request: HttpRequest, browser: str) -> HttpResponse:
    if request.method == "POST":
        return _save(request, browser)
    if "from" in request.GET:
        return sheet.of_copy(request, set_or_404(request.GET["from"]))
    return _form_page(request, browser, ListForm(auto_id="%s"))


@lanes.use(lanes.SOLVING, when=lanes.is_post)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def check(request: HttpRequest, browser: str) -> HttpResponse:
    """A GET is a reload, and the page's script then fills the sheet from its draft."""
    if request.method != "POST":
        return sheet.of_list(request, None)
    form = ListForm(request.POST, request.FILES, auto_id="%s")
    if form.is_valid():
        return sheet.of_list(request, form)
    return _form_page(request, browser, form, HTTPStatus.BAD_REQUEST, errors=form.all_errors)


@lanes.use(lanes.SOLVING, when=lanes.is_post)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def edit(request: HttpRequest, key: str, browser: str) -> HttpResponse:
    choice = set_or_404(key)
    if choice.belongs_to(browser):
        is_saving = request.method == "POST"
        return _save(request, browser, choice) if is_saving else sheet.of_set(request, choice)
    if request.method != "POST":
        return redirect(f"{reverse('questions')}?from={choice.key}")
    title = _("You can't change this set")
    advice = _("Only its maker can change a set, from their desk. Anybody can change a copy.")
    return problems.explain(request, HTTPStatus.FORBIDDEN, title, advice)


def _save(request: HttpRequest, browser: str, replaced: OfferedSet | None = None) -> HttpResponse:
    form = NewSetForm(request.POST, request.FILES, auto_id="%s")
    creator = addresses.address_key(request)
    maker = {"browser": browser, "creator": creator}
    try:
        if not replaced:  # This comes before the work of reading.
            check_allowance(QuestionSet.objects.all(), creator, services.TOO_MANY_SETS)
        if not form.is_valid():
            refusal = _refusal(form) | {"action": request.path}
            return _form_page(request, browser, form, HTTPStatus.BAD_REQUEST, **refusal)
        reading = form.readings[0]
        if replaced:
            title, languages = form.title_or(replaced.title), form.languages_or(replaced.languages)
            return redirect(services.replace_set(replaced.key, title, reading, languages, **maker))
        title = form.title_or(form.name_of_file, reading.questions[0].text)
        return redirect(services.save_reading(title, reading, form.languages_or(), **maker))
    except QuestionSet.DoesNotExist:
        raise no_such_set() from None
    except RefusedError as error:
        typed = ListForm(initial=request.POST.dict(), auto_id="%s")
        errors = [str(error)]
        page = _form_page(request, browser, typed, errors=errors, action=request.path)
        return over_the_limit(page, error)


def _form_page(
    request: HttpRequest, browser: str, form: ListForm, status: int = HTTPStatus.OK, **more: Any
) -> HttpResponse:
    context = {
        "here": reverse("questions") if request.method == "POST" else "",
        "form": form,
        "max_bytes": MAX_BYTES,
        "too_large": TOO_LARGE,
        "own": choices.made_by(browser),
        **more,
    }
    return render(request, "questions/sets.html", context, status=status)


def _refusal(form: NewSetForm) -> dict[str, Any]:
    context: dict[str, Any] = {"errors": form.all_errors, "ways": sheet.ways_of(form.readings)}
    if len(form.readings) == 1:
        skipped = form.readings[0].skipped
        context["refused_rows"] = wording.skipped_rows(skipped[:SKIPPED_IN_REFUSAL])
        context["more_refused"] = len(skipped[SKIPPED_IN_REFUSAL:])
    return context

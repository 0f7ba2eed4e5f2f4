"""The page that makes a class, and the class's own address."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.classes.forms import ClassForm, JoinForm
from game.classes.models import TABLE_SIZES, USUAL_TABLE_SIZE, Classroom
from game.classes.roster import Roster
from game.classes.services import lessons
from game.classes.views import joining, wall
from game.classes.views.access import in_class
from game.common import addresses
from game.common.errors import RefusedError
from game.common.identity import identified
from game.common.problems import over_the_limit
from game.desk.models import owner_of
from game.play.views.choices import game_choices


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def new(request: HttpRequest, browser: str) -> HttpResponse:
    if request.method != "POST":
        # The form is bound to the address, so that it says if the set in a link has been removed.
        return _form_page(request, browser, ClassForm(request.GET, auto_id="%s"))
    form = ClassForm(request.POST, auto_id="%s")
    if not form.is_valid():
        return _form_page(request, browser, form, HTTPStatus.BAD_REQUEST)
    try:
        classroom = lessons.create_class(
            browser=browser,
            creator=addresses.address_key(request),
            title=form.cleaned_data["title"],
            size=form.cleaned_data["size"],
            setup=form.setup,
        )
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return over_the_limit(_form_page(request, browser, form), refusal)
    return redirect(classroom)


def _form_page(
    request: HttpRequest, browser: str, form: ClassForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    context = {
        "here": request.get_full_path() if request.method == "GET" else reverse("classes"),
        "form": form,
        "sizes": [str(size) for size in TABLE_SIZES],
        "size": form["size"].value() or str(USUAL_TABLE_SIZE),
        "classes": Classroom.objects.filter(teachers__browser=owner_of(browser)).order_by(
            "-changed_at"
        ),
        **game_choices(browser, form),
    }
    return render(request, "classes/new.html", context, status=status)


@require_safe
@in_class
def page(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    roster = Roster.of(classroom)
    if browser in roster.teachers:
        return wall.render_wall(request, roster)
    if game := roster.game_for(browser):
        return redirect("game", game)
    if roster.pupils_on(browser) or roster.request_of(browser):
        return joining.render_waiting(request, roster, browser)
    return joining.render_form(request, classroom, JoinForm())


@require_safe
def without_tail(request: HttpRequest, code: str) -> HttpResponse:
    """Chat apps take the bracket or the comma after a link for a part of it."""
    return redirect("class", code)

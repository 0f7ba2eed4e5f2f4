"""Pages that say what went wrong and what to do next. None of them needs the database."""

from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.common.codes import read_code
from game.common.errors import RefusedError
from game.common.identity import View


class NotFound(Http404):
    """A 404 whose page says what is missing, and what to do about it."""

    def __init__(self, title: str, advice: str) -> None:
        super().__init__(title)
        self.title, self.advice = title, advice


def explain(request: HttpRequest, status: HTTPStatus, title: str, advice: str) -> HttpResponse:
    """Render a problem's page. It offers a way back, and to resend a form if that could help."""
    match = request.resolver_match
    code = read_code(match.kwargs.get("code", "")) if match else None
    at_a_game = (
        code and status != HTTPStatus.NOT_FOUND and request.path.startswith(("/g/", "/seat/"))
    )
    context = {"title": title, "advice": advice, "code": at_a_game and code}
    return render(request, "common/problem.html", context | _retry(request, status), status=status)


def _retry(request: HttpRequest, status: HTTPStatus) -> dict[str, Any]:
    if request.method != "POST":
        return {"can_reload": status >= HTTPStatus.INTERNAL_SERVER_ERROR}
    match = request.resolver_match
    is_ours = match and not match.namespace  # The admin's forms hold passwords.
    # A form from another site must not come back with a good token in it.
    from_here = request.headers.get("Origin") == f"{request.scheme}://{request.headers.get('Host')}"
    may_pass = status == HTTPStatus.FORBIDDEN or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if not (is_ours and from_here and may_pass):
        return {}
    fields = [field for field in request.POST.items() if field[0] != "csrfmiddlewaretoken"]
    return {"can_resend": True, "fields": fields}


def post_only(view: View) -> View:
    """Like `require_POST`, with a way back. A refused form leaves its address in the browser."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: str) -> HttpResponse:
        if request.method == "POST":
            return view(request, **kwargs)
        title = _("This address only takes a form")
        advice = _("Nothing has changed. The button below takes you back.")
        response = explain(request, HTTPStatus.METHOD_NOT_ALLOWED, title, advice)
        response["Allow"] = "POST"
        return response

    return guarded


def over_the_limit(form_page: HttpResponse, refusal: RefusedError) -> HttpResponse:
    """Mark a form's page as refused, because its address has created too much lately."""
    form_page.status_code = HTTPStatus.TOO_MANY_REQUESTS
    form_page["Retry-After"] = refusal.wait.seconds
    return form_page


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    title = _("We didn't understand that")
    advice = _("Check the address, or start again from the home page.")
    return explain(request, HTTPStatus.BAD_REQUEST, title, advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    title = _("This page isn't open to you")
    advice = _("Nothing has changed. Your games are on the home page.")
    return explain(request, HTTPStatus.FORBIDDEN, title, advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if settings.CSRF_COOKIE_NAME in request.COOKIES:
        title = _("That page had gone stale")
        advice = _("Nothing has changed. Try again, or go back and reload the page.")
    else:
        title = _("This game needs cookies")
        advice = _(
            "A cookie is how the game remembers which token is yours. "
            "Allow cookies for this site, then open the link again."
        )
    return explain(request, HTTPStatus.FORBIDDEN, title, advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotFound):
        return explain(request, HTTPStatus.NOT_FOUND, exception.title, exception.advice)
    title = _("This page slid down a snake")
    advice = _("There is nothing at this address. Check it, or go to the home page.")
    return explain(request, HTTPStatus.NOT_FOUND, title, advice)


def too_many_logins(request: HttpRequest, *_details: Any) -> HttpResponse:
    title = _("Too many tries to log in")
    advice = _("Wait a quarter of an hour, then try again.")
    return explain(request, HTTPStatus.TOO_MANY_REQUESTS, title, advice)


def server_error(request: HttpRequest) -> HttpResponse:
    title = _("Something went wrong on our side")
    advice = _("Your games are safe. Try again in a moment.")
    return explain(request, HTTPStatus.INTERNAL_SERVER_ERROR, title, advice)


def unavailable(request: HttpRequest) -> HttpResponse:
    title = _("The game is taking a short break")
    advice = _("Your games are safe. Try again in a moment.")
    return explain(request, HTTPStatus.SERVICE_UNAVAILABLE, title, advice)

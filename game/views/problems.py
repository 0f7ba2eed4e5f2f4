"""Pages that say what went wrong and what to do next. None of them needs the database."""

from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.identity import View
from game.views.lookup import NoSuchGame


def explain(
    request: HttpRequest, status: HTTPStatus, title: str, advice: str, code: str = ""
) -> HttpResponse:
    """Its button leads to the game with `code`, or else to the home page."""
    context = {"title": title, "advice": advice, "code": code}
    return render(request, "problem.html", context, status=status)


def post_only(view: View) -> View:
    """Like `require_POST`, with a way back. A refused form leaves its address in the browser."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: str) -> HttpResponse:
        if request.method == "POST":
            return view(request, **kwargs)
        title = _("This address only takes a form")
        advice = _("Nothing has changed. The button below takes you back.")
        response = explain(request, HTTPStatus.METHOD_NOT_ALLOWED, title, advice, **kwargs)
        response["Allow"] = "POST"
        return response

    return guarded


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
        advice = _("Nothing has changed. Go back, reload the page and try again.")
    else:
        title = _("This game needs cookies")
        advice = _(
            "A cookie is how the game remembers which token is yours. "
            "Allow cookies for this site, then open the link again."
        )
    return explain(request, HTTPStatus.FORBIDDEN, title, advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NoSuchGame):
        title = _("We can't find that game")
        advice = _("The link may be cut short, or the game was deleted. Ask for the link again.")
    else:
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

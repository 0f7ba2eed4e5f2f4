from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from game.common.addresses import address_key
from game.common.errors import RefusedError
from game.common.identity import browser_in, identified
from game.common.invites import link_to
from game.common.problems import over_the_limit, post_only
from game.desk import links, services


@never_cache
@sensitive_post_parameters("token")
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def page(request: HttpRequest, browser: str) -> HttpResponse:
    """The private link leads here too. The page then offers to post the token in its fragment."""
    if request.method == "POST":
        return _open(request, browser)
    if not browser_in(request.COOKIES):  # On a first visit there is nothing to keep yet.
        return _page(request, browser)
    try:
        desk = services.desk_at(browser, address_key(request))
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
        return over_the_limit(_page(request, browser), refusal)
    return _page(request, browser, desk=desk, link=link_to(request, links.path_for(desk)))


def _open(request: HttpRequest, browser: str) -> HttpResponse:
    token, leaves_things = request.POST.get("token", ""), "leave" in request.POST
    try:
        has_left_another = services.open_desk(
            browser=browser, token=token, leaves_things=leaves_things
        )
    except RefusedError as refusal:
        reason = {"refusal": str(refusal), "refused": "wrong" if token else "empty"}
        return _page(request, browser, HTTPStatus.FORBIDDEN, **reason)
    if has_left_another:
        messages.info(request, _("The desk that was open here is unchanged. Its link opens it."))
    return redirect("desk")


def _page(
    request: HttpRequest, browser: str, status: int = HTTPStatus.OK, **more: Any
) -> HttpResponse:
    context = {"here": reverse("desk"), "browser": browser, **more}
    return render(request, "desk/desk.html", context, status=status)


@post_only
@identified
def link_kept(request: HttpRequest, browser: str) -> HttpResponse:
    services.note_link_kept(services.desk_at(browser))
    return redirect("desk")


@post_only
@identified
def sign_out(request: HttpRequest, browser: str) -> HttpResponse:
    services.sign_out(browser=browser)
    messages.success(request, _("This browser is signed out. Your private link opens your desk."))
    return redirect("home")


@post_only
@identified
def withdraw(request: HttpRequest, browser: str) -> HttpResponse:
    services.withdraw_link(browser=browser)
    messages.success(
        request, _("The old link no longer works, and your other browsers are signed out.")
    )
    return redirect("desk")


urlpatterns = [
    path("desk/", page, name="desk"),
    path("desk/kept/", link_kept, name="desk_link_kept"),
    path("desk/sign-out/", sign_out, name="desk_sign_out"),
    path("desk/withdraw/", withdraw, name="desk_withdraw"),
]

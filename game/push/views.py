"""The views that `push.js` and the service worker call. Errors are sentences for the player."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.middleware.csrf import get_token
from django.urls import path
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.common.errors import RefusedError
from game.common.identity import identified
from game.push import keys, subscriptions
from game.push.forms import SubscriptionForm
from game.push.models import SITE_LENGTH


@require_POST
@identified
def turn_on(request: HttpRequest, browser: str) -> HttpResponse:
    if not settings.SNAKES_PUSH:
        return _refuse(HTTPStatus.NOT_FOUND, _("This site does not send notifications."))
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        return _refuse(HTTPStatus.BAD_REQUEST, _("This site cannot notify this browser."))
    site = split_domain_port(request.get_host())[0][:SITE_LENGTH]
    try:
        subscriptions.subscribe(
            browser=browser, language=get_language(), site=site, **form.cleaned_data
        )
    except RefusedError as error:
        return _refuse(HTTPStatus.FORBIDDEN, str(error))
    except subscriptions.UnknownSubscriptionError:
        return HttpResponse(status=HTTPStatus.GONE)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
@identified
def turn_off(request: HttpRequest, browser: str) -> HttpResponse:
    subscriptions.unsubscribe(browser=browser)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_safe
@never_cache
def key(request: HttpRequest) -> HttpResponse:
    """Give the service worker what it needs to subscribe when it has no page to read it from."""
    if not settings.SNAKES_PUSH:
        return _refuse(HTTPStatus.NOT_FOUND, _("This site does not send notifications."))
    return JsonResponse({"key": keys.public_key(), "csrf_token": get_token(request)})


def _refuse(status: HTTPStatus, sentence: str) -> HttpResponse:
    return JsonResponse({"error": sentence}, status=status)


urlpatterns = [
    path("push/on/", turn_on, name="push_on"),
    path("push/off/", turn_off, name="push_off"),
    path("push/key/", key, name="push_key"),
]

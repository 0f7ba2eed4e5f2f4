"""Showing times in the viewer's time zone.

`zone.js` stores the zone's name and its offset in minutes in a cookie, as in `Europe/Madrid:60`.
"""

from contextlib import suppress
from datetime import datetime, tzinfo
from typing import Final
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

COOKIE: Final = "admin_zone"
TIME_FORMAT: Final = "j M Y, H:i"


def zone_of(request: HttpRequest, cookie: str = COOKIE) -> tzinfo:
    name, _, minutes_east = request.COOKIES.get(cookie, "")[:100].partition(":")
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    # Browsers still use names such as Asia/Calcutta, which some systems have dropped.
    with suppress(ValueError, OverflowError):
        return timezone.get_fixed_timezone(int(minutes_east))
    return timezone.get_default_timezone()


class ViewersZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith(reverse("admin:index")):
            timezone.activate(zone_of(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        return response


def time_tag(moment: datetime) -> SafeString:
    local = timezone.localtime(moment).replace(microsecond=0)
    words = date_format(local, TIME_FORMAT)
    return format_html('<time datetime="{}">{}</time>', local.isoformat(), words)

"""The viewer's time zone, which `zone.js` leaves in a cookie as in `Europe/Madrid:60`."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import wraps
from typing import Any, Final
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

COOKIE: Final = "admin_zone"
TIME_FORMAT: Final = "j M Y, H:i"

View = Callable[..., HttpResponseBase]


def zone_of(request: HttpRequest) -> tzinfo:
    name, _, minutes_east = request.COOKIES.get(COOKIE, "")[:100].partition(":")
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    # Browsers still use names such as Asia/Calcutta, which some systems have dropped.
    with suppress(ValueError, OverflowError):
        return timezone.get_fixed_timezone(int(minutes_east))
    return timezone.get_default_timezone()


def in_viewers_zone(view: View) -> View:
    @wraps(view)
    def zoned(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with timezone.override(zone_of(request)):
            response = view(request, *args, **kwargs)
            # Left to Django, it would be rendered after the zone has been put back.
            return response.render() if isinstance(response, SimpleTemplateResponse) else response

    return zoned


def time_tag(moment: datetime) -> SafeString:
    local = timezone.localtime(moment).replace(microsecond=0)
    words = date_format(local, TIME_FORMAT)
    return format_html('<time datetime="{}">{}</time>', local.isoformat(), words)

"""Links for other devices to open."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString

# The key under which `serve --lan` puts this machine's network address in the ASGI scope.
LAN_ORIGIN: Final = "lan_origin"


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def works_only_here(self) -> bool:
        return _is_this_computer(self.url)

    @property
    def site(self) -> str:
        """The address to type by hand."""
        return urlsplit(self.url).netloc

    @property
    def qr_code(self) -> SafeString:
        # Scanners read all eight masks, and choosing among them took three quarters of the time.
        code = segno.make_qr(self.url, mask=2)
        return SafeString(code.svg_inline(omitsize=True, svgclass=None, lineclass=None, border=3))


def link_to(request: HttpRequest, path: str) -> Link:
    origin = settings.SNAKES_PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    if _is_this_computer(origin):
        origin = getattr(request, "scope", {}).get(LAN_ORIGIN) or origin
    return Link(origin + path)


def _is_this_computer(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"

"""The client's network address, as the limits count it."""

import ipaddress

from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def client_address(request: HttpRequest) -> str:
    """The address that limits count by."""
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address:
        return address
    parsed = ipaddress.IPv6Address(address)
    # One IPv6 customer has a whole /64 to choose from.
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))


def address_key(request: HttpRequest) -> str:
    """Return a keyed hash of the client's address, so that no address is stored with a game."""
    return salted_hmac("game.address", client_address(request), algorithm="sha256").hexdigest()[:32]

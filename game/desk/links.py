"""The private link that opens a desk. Its token names the desk, so it works at any address."""

import re
from typing import Final
from urllib.parse import unquote

from django.core import signing
from django.urls import reverse

from game.common.codes import LONGEST_TEXT
from game.desk.models import Desk

_TOKEN: Final = re.compile(r"desk-(\d{1,18})\.[\w-]{43}", re.ASCII)


def path_for(desk: Desk) -> str:
    return _with_token(_signer(desk).sign(f"desk-{desk.pk}"))


def path_in(text: str) -> str | None:
    """Return this server's address for a desk's link, whatever was pasted around it."""
    token = _token_in(text)
    return _with_token(token[0]) if token else None


def desk_in(text: str) -> Desk | None:
    """Return the desk that a token opens, locked until the transaction ends."""
    token = _token_in(text)
    desk = Desk.objects.select_for_update().filter(pk=token[1]).first() if token else None
    if token is None or desk is None:
        return None
    try:
        _signer(desk).unsign(token[0])
    except signing.BadSignature:
        return None
    return desk


def _token_in(text: str) -> re.Match[str] | None:
    # A link that was copied from paper or from an email may have been broken across lines.
    return _TOKEN.search("".join(unquote(text[:LONGEST_TEXT]).split()))


def _with_token(token: str) -> str:
    # After the #, the token reaches no log, no proxy and no chat app's link preview.
    return f"{reverse('desk')}#{token}"


def _signer(desk: Desk) -> signing.Signer:
    return signing.Signer(salt=f"desk.{desk.link_key}", sep=".")

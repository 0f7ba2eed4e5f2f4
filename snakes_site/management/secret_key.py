"""Notices when the secret key is not the one that the games were played with.

The key signs the cookies that hold seats, so with another key every player loses theirs.
"""

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from game.models import Game
from snakes_site import data_folder
from snakes_site.models import KeyDigest


def record_use() -> bool:
    """Record that a server is starting with this key. Return whether it is the expected one."""
    with transaction.atomic():
        if not Game.objects.exists():
            accept()  # With no games, a new key unseats nobody.
        elif not KeyDigest.objects.exists():
            for digest in _known_digests():
                KeyDigest.objects.get_or_create(digest=digest)
        _save_current_key()
    (settings.SNAKES_DATA_DIR / data_folder.KEY_DIGEST_FILE).unlink(missing_ok=True)
    return _known_digests()[0] in _current_digests()


@transaction.atomic
def accept() -> None:
    """Record the current key as the expected one, and forget all others."""
    KeyDigest.objects.exclude(digest=_current_digests()[0]).delete()
    _save_current_key()


def has_been_served_with() -> bool:
    """False when the server's key comes from a setting that this command was not given."""
    known = _known_digests()
    return not known or not set(known).isdisjoint(_current_digests())


def _save_current_key() -> None:
    KeyDigest.objects.update_or_create(
        digest=_current_digests()[0], defaults={"last_served_at": timezone.now()}
    )


def _current_digests() -> list[str]:
    keys = (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    return [data_folder.key_digest(str(key)) for key in keys]


def _known_digests() -> list[str]:
    """Oldest first. Version 1.0.0 kept one digest, in a file."""
    has_table = KeyDigest._meta.db_table in connection.introspection.table_names()
    if has_table and (digests := list(KeyDigest.objects.values_list("digest", flat=True))):
        return digests
    path = settings.SNAKES_DATA_DIR / data_folder.KEY_DIGEST_FILE
    return [path.read_text(encoding="utf-8")] if path.exists() else []

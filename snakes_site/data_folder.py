"""The files that the server keeps beside its database. They need no hard links, which FAT lacks."""

import hashlib
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from django.core.files import locks

SECRET_KEY_FILE: Final = "secret_key"  # noqa: S105
KEY_DIGEST_FILE: Final = "key_in_use.sha256"


@contextmanager
def turn_in(folder: Path) -> Iterator[None]:
    """Processes that share a folder pass through one at a time."""
    with (folder / "start.lock").open("w", encoding="utf-8") as lock:
        locks.lock(lock, locks.LOCK_EX)
        yield


def stored_key(folder: Path) -> str:
    path = folder / SECRET_KEY_FILE
    if not path.exists():
        with turn_in(folder):
            if not path.exists():
                write_whole(path, secrets.token_urlsafe(48))
    return path.read_text(encoding="utf-8").strip()


def note_key_in_use(folder: Path, key: str) -> None:
    """So that `backup` can tell when the server's key comes from an environment that it lacks."""
    if not (folder / KEY_DIGEST_FILE).exists() or not is_key_in_use(folder, key):
        write_whole(folder / KEY_DIGEST_FILE, _digest(key))


def is_key_in_use(folder: Path, key: str) -> bool:
    noted = folder / KEY_DIGEST_FILE
    return not noted.exists() or noted.read_text(encoding="utf-8") == _digest(key)


def write_whole(path: Path, text: str) -> None:
    """Only its owner can read the file, and nobody ever finds it half written."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _digest(key: str) -> str:
    return hashlib.sha256(f"{KEY_DIGEST_FILE}:{key}".encode()).hexdigest()

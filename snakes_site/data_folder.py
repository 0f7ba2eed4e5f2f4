"""The files that the server keeps beside its database.

Nothing here uses hard links or chmod, because the folder may be on a FAT drive, which has neither.
"""

import hashlib
import json
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from django.core.files import locks

SECRET_KEY_FILE: Final = "secret_key"  # noqa: S105
# Names the key of a database from version 1.0.0, which has no `KeyDigest` rows, until it is served.
KEY_DIGEST_FILE: Final = "key_in_use.sha256"


@contextmanager
def file_lock(folder: Path, name: str = "start.lock") -> Iterator[None]:
    """Hold an exclusive lock, so that processes which share the folder run a block one by one."""
    lock = open_lock(folder / name)
    try:
        locks.lock(lock, locks.LOCK_EX)
        yield
    finally:
        os.close(lock)


def open_lock(path: Path) -> int:
    # Read-only, so that it still opens after a command that was run as root has created it.
    return os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)


def stored_key(folder: Path) -> str:
    """Return the key in the folder's key file. The first start generates it."""
    path = folder / SECRET_KEY_FILE
    if not path.exists():
        with file_lock(folder):
            if not path.exists():
                write_atomically(path, secrets.token_urlsafe(48))
    content = path.read_bytes()
    # Windows editors save a byte order mark, and some save UTF-16. This reads the mark.
    return content.decode(json.detect_encoding(content)).strip()


def key_digest(key: str) -> str:
    """A hash by which a key can be recognised without being stored."""
    return hashlib.sha256(f"{KEY_DIGEST_FILE}:{key}".encode()).hexdigest()


def write_atomically(path: Path, text: str) -> None:
    """Write a file that only its owner can read. Nobody ever sees it half written."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)

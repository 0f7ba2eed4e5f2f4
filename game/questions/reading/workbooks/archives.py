"""A workbook is a zip archive of XML files. This module bounds the work of reading one."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Final
from xml.etree.ElementTree import ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from game.questions.reading.results import Refusal, UnreadableError

MAX_UNPACKED_BYTES: Final = 16 * 1024 * 1024
MAX_TAGS: Final = 300_000  # Parsing time follows the number of XML tags, not the number of bytes.
MAX_PASSES: Final = 3

# What the zip, XML and workbook libraries raise for a damaged or encrypted file.
_DAMAGE: Final = (
    *(BadZipFile, zlib.error, ParseError),
    *(EOFError, OSError, LookupError, OverflowError, RuntimeError, ValueError),
)


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


@contextmanager
def damage_refused(*others: type[Exception]) -> Iterator[None]:
    """Refuse the file if a library cannot parse it. Our own code stays outside this block."""
    damage: tuple[type[Exception], ...] = _DAMAGE + others
    try:
        yield
    except damage as error:
        raise UnreadableError(Refusal.UNKNOWN_FORMAT) from error


def unpack(data: bytes) -> dict[str, bytes]:
    """Return the archive's files by name. None is unpacked past the size that it declares."""
    with damage_refused(), ZipFile(BytesIO(data)) as archive:
        members = archive.infolist()
        # Spreadsheets use no other method, and Python does not bound the others' output.
        if any(member.compress_type not in {ZIP_STORED, ZIP_DEFLATED} for member in members):
            raise UnreadableError(Refusal.UNKNOWN_FORMAT)
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise UnreadableError(Refusal.TOO_MANY_CELLS)
        parts = {member.filename: archive.open(member).read(member.file_size) for member in members}
    if sum(part.count(b"<") for part in parts.values()) > MAX_TAGS:
        raise UnreadableError(Refusal.TOO_MANY_CELLS)
    return parts


class Repacked(BytesIO):
    """The checked files as an uncompressed archive, for a library that opens archives itself.

    It counts the tags that are read, because a workbook can list one file as a thousand sheets.
    """

    def __init__(self, parts: dict[str, bytes]) -> None:
        super().__init__()
        self._tags_left = MAX_PASSES * MAX_TAGS
        with ZipFile(self, "w") as archive:
            for name, part in parts.items():
                archive.writestr(name, part)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._tags_left -= data.count(b"<") + len(data) // 100
        if self._tags_left < 0:
            raise UnreadableError(Refusal.TOO_MANY_CELLS)
        return data

"""Checkpoints, which copy SQLite's write-ahead log into the database file.

We make them ourselves, for two reasons:

- Before SQLite 3.51.3, a checkpoint that races a write on another connection can corrupt the
  database. So we hold the write lock throughout. SQLite's automatic checkpoints do not take that
  lock, and its TRUNCATE mode goes on without it when the database is busy.
- What has been deleted must leave the files, and it lingers in the log and in the pages' unused
  space, even with `secure_delete`.

The offsets below are from https://www.sqlite.org/fileformat.html.
"""

import mmap
import os
import sqlite3
import struct
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Final

# Every connection needs these. The size limit cuts the log's file whenever the log starts again.
PRAGMAS: Final = (
    "PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit=0; PRAGMA secure_delete=ON;"
)
# While we wait for readers to finish, every writer waits for us.
READER_PATIENCE_SECONDS: Final = 0.05

LOG_HEADER_BYTES: Final = 32
FRAME_HEADER_BYTES: Final = 24  # A frame is one page in the log. It begins with the page's number.
# The length of a B-tree page's header, by the page's first byte. Other pages begin with a zero.
PAGE_HEADER_BYTES: Final = {2: 12, 5: 12, 10: 8, 13: 8}


class Checkpointer:
    """A process has one, which lives as long as the process."""

    def __init__(self, database: Path) -> None:
        self._log = Path(f"{database}-wal")
        self._lock = Lock()
        self._writer, self._copier = _connect(database), _connect(database)
        # It is never closed, because that would drop all of this process's POSIX locks on the file.
        self._file = os.open(database, os.O_WRONLY | getattr(os, "O_BINARY", 0))

    def log_bytes(self) -> int:
        return self._log.stat().st_size if self._log.exists() else 0

    def run(self) -> None:
        """Empty the log. If a reader still needs it, as a backup does, a later call will."""
        with self._lock:
            if self._is_log_empty():
                return
            self._writer.execute("BEGIN IMMEDIATE")
            try:
                if frames := self._copy_log():
                    self._erase_unused_space(frames)
            finally:
                self._writer.rollback()
            if frames:  # The next write starts the log again. This one changes nothing.
                self._writer.execute(f"PRAGMA user_version = {self._pragma('user_version')}")

    def close(self) -> None:
        with suppress(sqlite3.Error, OSError):  # The next process to open the database does it.
            self.run()
        with self._lock:
            self._copier.close()
            self._writer.close()

    def _is_log_empty(self) -> bool:
        """Whether it holds no more than the database's first page, which is all that we leave."""
        size = self.log_bytes()
        if size != LOG_HEADER_BYTES + FRAME_HEADER_BYTES + self._pragma("page_size"):
            return size <= LOG_HEADER_BYTES
        with self._log.open("rb") as log:
            log.seek(LOG_HEADER_BYTES)
            return int.from_bytes(log.read(4)) == 1

    def _copy_log(self) -> int:
        """Return the number of frames in the log, or 0 if some could not be copied yet."""
        deadline = time.monotonic() + READER_PATIENCE_SECONDS
        while True:
            busy, frames, copied = self._copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if not busy and copied == frames:
                return max(0, int(frames))
            if time.monotonic() > deadline:
                return 0
            time.sleep(READER_PATIENCE_SECONDS / 10)

    def _erase_unused_space(self, frames: int) -> None:
        """Write zeros over the unused middle of each page that the checkpoint has just copied.

        When SQLite moves rows between pages it leaves old copies there, which outlast the rows.
        Its only cure is VACUUM, which would stop every game while it rewrote the whole file.
        SQLite never reads these bytes, nobody else can write now, and after a crash the log
        restores the same pages.
        """
        if self._pragma("auto_vacuum"):  # It adds pages that look like B-tree pages.
            return
        if spans := list(self._unerased_spans(frames)):
            for offset, length in spans:
                os.lseek(self._file, offset, os.SEEK_SET)
                os.write(self._file, bytes(length))
            os.fsync(self._file)

    def _unerased_spans(self, frames: int) -> Iterator[tuple[int, int]]:
        """Yield the offset in the database file, and the length, of each."""
        page_size, page_count = self._pragma("page_size"), self._pragma("page_count")
        frame_size = FRAME_HEADER_BYTES + page_size
        with (
            self._log.open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as log,
        ):
            starts = range(LOG_HEADER_BYTES, LOG_HEADER_BYTES + frames * frame_size, frame_size)
            latest = {int.from_bytes(log[start : start + 4]): start for start in starts}
            for number, start in latest.items():
                page = log[start + FRAME_HEADER_BYTES : start + frame_size]
                if number <= page_count and page[0] in PAGE_HEADER_BYTES:
                    rows, end = struct.unpack_from(">HH", page, 3)
                    begin = PAGE_HEADER_BYTES[page[0]] + 2 * rows  # Each row has a 2-byte pointer.
                    if page[begin:end].strip(b"\0"):
                        yield (number - 1) * page_size + begin, end - begin

    def _pragma(self, name: str) -> int:
        return int(self._writer.execute(f"PRAGMA {name}").fetchone()[0])


def _connect(database: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(database, timeout=2, isolation_level=None, check_same_thread=False)
    # Reading the schema opens the log. While we have it open, no other connection is the last to
    # close it, which would make a checkpoint that erases nothing.
    connection.executescript(
        f"{PRAGMAS} PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
    )
    connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
    return connection

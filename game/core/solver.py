"""Where boards are solved and painted: in the caller's thread, unless a server has moved it out.

That work is pure Python. A thread busy with it keeps the interpreter from all the others, and a
move would wait for it at every read and write. Another process holds up nobody.
"""

import logging
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Lock
from typing import Any, Final, TypeVar, cast

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

ANSWERS_KEPT: Final = 8

_CUT_OFF: Final = (OSError, EOFError, pickle.UnpicklingError)


class Solver:
    """Not a `ProcessPoolExecutor`, which imports the whole server again and outlives a kill."""

    def __init__(self) -> None:
        self.works_apart = False
        self.process: Popen[bytes] | None = None
        self._turn = Lock()
        # Six phones ask for a new board at once, before any caller's own cache has it.
        self._answer = lru_cache(ANSWERS_KEPT)(self._ask)

    def run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """The function must be pure, its arguments hashable, and all must pickle."""
        if self.works_apart:
            with self._turn:
                try:
                    return cast("Result", self._answer(function, arguments))
                except _CUT_OFF as error:
                    logger.warning("The solver's process failed: %r", error)
                    self.stop()
        return function(*arguments)

    def _ask(self, *question: Any) -> Any:
        self.process = self.process or _start()
        _write(question, self.process.stdin)
        answer = _read(self.process.stdout)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:  # This closes its pipes, and waits for it.
                process.kill()


solver: Final = Solver()


def _start() -> "Popen[bytes]":
    command = [sys.executable, "-c", f"import {__name__} as it; it._answer_questions()"]
    root = Path(__file__).parents[2]
    # In a session of its own, or Ctrl-C would reach it too. On Windows it still does.
    return Popen(command, stdin=PIPE, stdout=PIPE, cwd=root, start_new_session=True)  # noqa: S603


def _answer_questions() -> None:
    """Until its pipes close, which they do however the server ends."""
    with suppress(*_CUT_OFF, KeyboardInterrupt), open(1, "wb") as answers:
        while True:
            function, arguments = _read(sys.stdin.buffer)
            try:
                answer = function(*arguments)
            except Exception as error:
                answer = error
            _write(answer, answers)


def _write(value: object, pipe: Any) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _read(pipe: Any) -> Any:
    return pickle.load(pipe)  # noqa: S301  Both ends are ours.

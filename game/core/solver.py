"""Runs slow, pure functions, such as solving or painting a board.

By default they run in the caller's thread. A server moves them to one child process, because a
thread that is busy with pure Python holds the interpreter's lock, and every move would wait for it.
"""

import logging
import pickle
import sys
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Lock, current_thread
from typing import Any, Final, TypeVar

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
Job = tuple[Callable[..., Any], tuple[Any, ...]]

ANSWERS_KEPT: Final = 8

_THREAD_NAME: Final = "solver"
_PIPE_ERRORS: Final = (OSError, EOFError, pickle.UnpicklingError)


class Solver:
    """A `ProcessPoolExecutor` would import the whole server again, and would outlive a kill."""

    def __init__(self) -> None:
        self.uses_subprocess = False
        self.process: Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=_THREAD_NAME)
        # Six phones may ask for a new board at once, before any caller's own cache has it.
        self._latest: OrderedDict[Job, Future[Any]] = OrderedDict()
        self._lock = Lock()

    def run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """The function must be pure, its arguments hashable, and everything must pickle."""
        # A job that the solver's own thread is running would otherwise wait for itself.
        if not self.uses_subprocess or current_thread().name.startswith(_THREAD_NAME):
            return function(*arguments)
        return self.submit(function, *arguments).result()

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Like `run`, but it does not wait for the result."""
        job = (function, arguments)
        with self._lock:
            if job not in self._latest:
                self._latest[job] = self._thread.submit(self._work, job)
                if len(self._latest) > ANSWERS_KEPT:
                    self._latest.popitem(last=False)
            return self._latest[job]

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:  # This closes its pipes, and waits for it.
                process.kill()

    def _work(self, job: Job) -> Any:
        function, arguments = job
        if self.uses_subprocess:
            try:
                self.process = self.process or _start_child()
                _write(job, self.process.stdin)
                answer = _read(self.process.stdout)
            except _PIPE_ERRORS as error:
                logger.warning("The solver's process failed: %r", error)
                self.stop()
            else:
                if isinstance(answer, Exception):
                    raise answer
                return answer
        return function(*arguments)


solver: Final = Solver()


def _start_child() -> "Popen[bytes]":
    command = [sys.executable, "-c", f"import {__name__} as module; module._serve_jobs()"]
    root = Path(__file__).parents[2]
    # It gets a session of its own, or Ctrl-C would reach it too. On Windows it still does.
    return Popen(command, stdin=PIPE, stdout=PIPE, cwd=root, start_new_session=True)  # noqa: S603


def _serve_jobs() -> None:
    """The child runs this until its pipes close, which they do however the server ends."""
    with suppress(*_PIPE_ERRORS, KeyboardInterrupt), open(1, "wb") as answers:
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

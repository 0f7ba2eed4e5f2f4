"""Runs slow, pure functions, such as solving or painting a board.

By default they run in the caller's thread. A server moves them to one child process, because a
thread that is busy with pure Python holds the interpreter's lock, and every move would wait for it.
"""

import logging
import pickle
import sys
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from subprocess import PIPE, Popen
from threading import Event, Lock, Thread, Timer, current_thread
from typing import Any, Final, TypeVar

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
Job = tuple[Callable[..., Any], tuple[Any, ...]]

ANSWERS_KEPT: Final = 8
DEADLINE_SECONDS: Final = 10  # The slowest job takes about one second on an idle core.

_PIPE_ERRORS: Final = (OSError, EOFError, pickle.UnpicklingError)


class SolverError(Exception):
    """A job passed its deadline, or keeps killing the child. In the server it would do worse."""


class Solver:
    """One child process, which takes jobs in turn.

    The children of `ProcessPoolExecutor` and loky outlive a server that is killed, and Pebble's
    deadline never starts if its child is frozen.
    """

    def __init__(self) -> None:
        self.uses_subprocess = False
        self.process: Popen[bytes] | None = None
        # An executor's thread would keep the process from ending until its queue was empty.
        self._thread = Thread(target=self._work_through_queue, name="solver", daemon=True)
        self._queue: SimpleQueue[tuple[Job, Future[Any]]] = SimpleQueue()
        # Six phones may ask for a new board at once, before any caller's own cache has it.
        self._latest: OrderedDict[Job, Future[Any]] = OrderedDict()
        self._lock = Lock()

    def run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """The function must be pure, its arguments hashable, and everything must pickle."""
        # A job that the solver's own thread is running would otherwise wait for itself.
        if not self.uses_subprocess or current_thread() is self._thread:
            return function(*arguments)
        return self.submit(function, *arguments).result()

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Like `run`, but it does not wait for the result."""
        job = (function, arguments)
        with self._lock:
            if self._thread.ident is None:
                self._thread.start()
            if job not in self._latest:
                self._latest[job] = Future()
                self._queue.put((job, self._latest[job]))
                if len(self._latest) > ANSWERS_KEPT:
                    self._latest.popitem(last=False)
            return self._latest[job]

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:  # This closes its pipes, and waits for it.
                process.kill()

    def _work_through_queue(self) -> None:
        while True:
            job, future = self._queue.get()
            try:
                future.set_result(self._work(job))
            except Exception as error:
                with self._lock:  # A failure is not remembered, so that the job can be asked again.
                    self._latest.pop(job, None)
                future.set_exception(error)

    def _work(self, job: Job) -> Any:
        function, arguments = job
        for _ in range(2):  # The child may have died before this job came.
            if not (process := self._child()):
                return function(*arguments)
            try:
                answer = self._ask(process, job)
            except _PIPE_ERRORS as error:
                logger.warning("The solver's process failed: %r", error)
                self.stop()
            else:
                if isinstance(answer, Exception):
                    raise answer
                return answer
        raise SolverError("The solver's process failed twice.")

    def _child(self) -> "Popen[bytes] | None":
        if self.uses_subprocess and not self.process:
            try:
                self.process = _start_child()
            except OSError as error:
                logger.warning("The solver's process failed to start: %r", error)
        return self.process

    def _ask(self, process: "Popen[bytes]", job: Job) -> Any:
        is_late = Event()

        def give_up() -> None:
            is_late.set()
            process.kill()  # This breaks the pipes, which ends the wait below.

        deadline = Timer(DEADLINE_SECONDS, give_up)
        deadline.daemon = True
        deadline.start()
        try:
            _write(job, process.stdin)
            return _read(process.stdout)
        except _PIPE_ERRORS:
            if not is_late.is_set():
                raise
            self.stop()
            message = f"The solver's process gave no answer in {DEADLINE_SECONDS} seconds."
            logger.warning(message)
            raise SolverError(message) from None
        finally:
            deadline.cancel()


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

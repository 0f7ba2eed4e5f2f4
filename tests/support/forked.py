"""Python programs that start quickly, as children of `fork_server`."""

import atexit
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from threading import Lock

from tests.support.waiting import until

# Python reads these as it starts, which is too early for a child to have its own.
READ_AT_START = ("PYTHON", "LC_")

_lock = Lock()


def can_fork(command, settings):
    is_special = any(name.startswith(READ_AT_START) for name in settings)
    return hasattr(os, "fork") and command[0] == sys.executable and not is_special


class Forked:
    """As much of `subprocess.Popen` as the tests use. `stdout` and `stderr` are paths."""

    def __init__(self, command, environment, stdout, stderr):
        self.returncode = None
        self.pid = _ask(
            arguments=command[1:], environment=environment, stdout=stdout, stderr=stderr
        )

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask(poll=self.pid)
        return self.returncode

    def send_signal(self, signal):
        if self.poll() is None:
            os.kill(self.pid, signal)

    def wait(self, timeout):
        until(lambda: self.poll() is not None, "the program to end", timeout)
        return self.returncode


def _ask(**request):
    with _lock:
        server = _fork_server()
        print(json.dumps(request, default=str), file=server.stdin, flush=True)
        return json.loads(server.stdout.readline())


@cache
def _fork_server():
    command = [sys.executable, "-m", "tests.support.fork_server"]
    # Without bytecode files, every child would compile the project again.
    unset = {"DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE"}
    server = subprocess.Popen(
        command,
        cwd=Path(__file__).parents[2],
        env={name: value for name, value in os.environ.items() if name not in unset},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(server.communicate)
    return server

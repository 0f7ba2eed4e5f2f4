"""A real `serve` in a process of its own, on loopback."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.forked import Forked, can_fork
from tests.support.waiting import PATIENCE, until

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, "manage.py")
RIGGED = (sys.executable, "-m", "tests.support.launcher")
COMMAND_SECONDS = 300


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def clean_environment(**settings):
    ours = ("SNAKES_", "DJANGO_", "DATABASE_URL", "TEST_DATABASE_URL", "REDIS_URL", "PYTEST_")
    ours += ("PYTHONDONTWRITEBYTECODE",)  # Or every server would compile the project again.
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    kept["PIP_COMPILE"] = "false"  # A server imports little of what is installed.
    return kept | {name: str(value) for name, value in settings.items() if value is not None}


def run(*command, cwd=ROOT, timeout=COMMAND_SECONDS, **settings):
    environment = clean_environment(**settings)
    return subprocess.run(
        command,
        cwd=cwd,
        env=environment,
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
    )


def manage(*arguments, program=MANAGE, **settings):
    """Run a command of `manage.py`, as `run` would but sooner."""
    command = [*program, *arguments]
    if not can_fork(command, settings):
        return run(*command, **settings)
    with TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = Forked(command, clean_environment(**settings), *outputs)
        try:
            status = process.wait(COMMAND_SECONDS)
        finally:
            process.send_signal(signal.SIGKILL)
        said = [output.read_text(encoding="utf-8") for output in outputs]
    return subprocess.CompletedProcess(command, status, *said)


def the_one_line(result):
    """All that a command said when it failed."""
    assert result.returncode == 1
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def banner(server):
    return until(lambda: "Ctrl-C" in server.log and server.log, "the banner")


class Server:
    def __init__(self, folder, *flags, program=RIGGED, cwd=ROOT, rig=(), static=None, **settings):
        """`static` is another server's collected files, which saves this one collecting them."""
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*program, "serve", "--port", str(self.port), *flags]
        self.cwd = cwd
        self.process = None
        self.settings = {"SNAKES_DATA_DIR": self.folder, "SNAKES_GAMES_PER_MINUTE": 0, **settings}
        self._static = static
        self._rig = {"dice": str(self.folder / "dice.json"), **dict(rig)}
        self._log = self.folder / f"{self.port}.log"

    def launch(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        if self._static and not (self.folder / "static").exists():
            (self.folder / "static").symlink_to(self._static)
        environment = clean_environment(RIG=json.dumps(self._rig), **self.settings)
        with self._log.open("a", encoding="utf-8") as log:
            if self._is_forked:
                self.process = Forked(self.command, environment, self._log, self._log)
            else:
                self.process = subprocess.Popen(
                    self.command, cwd=self.cwd, env=environment, stdout=log, stderr=log
                )
        return self

    @property
    def _is_forked(self):
        """Only the tests' own launchers are, so `manage.py` and `daphne` start as for a host."""
        is_rigged = self.command[1] == "-m" and self.command[2].startswith("tests.")
        return is_rigged and self.cwd == ROOT and can_fork(self.command, self.settings)

    def ready(self):
        until(lambda: self.process.poll() is not None or is_listening(self.port), "the server", 90)
        assert self.process.poll() is None, self.log
        return self

    def start(self):
        return self.launch().ready()

    def stop(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def manage(self, *arguments, **settings):
        return manage(*arguments, **self.settings | settings)

    def script(self, *throws):
        """Decide the next throws, whoever makes them. After these the dice are fair again."""
        Path(self._rig["dice"]).write_text(json.dumps(throws), encoding="utf-8")

    def sqlite(self):
        return closing(sqlite3.connect(self.folder / "games.sqlite3", isolation_level=None))

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

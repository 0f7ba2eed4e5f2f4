import os
import shutil
import signal
from contextlib import ExitStack, closing
from importlib.util import find_spec
from itertools import count

import pytest

from tests.support.server import Server

# With requirements.txt alone, the tests that need nothing more still run.
TOOLS = ["httpx", "hypothesis", "playwright", "polib", "psutil", "psycopg", "websockets"]
HAS_TOOLS = all(map(find_spec, TOOLS)) or os.environ.get("CI") == "true"
NEED_TOOLS = {"browser", "deployment", "engines", "push", "released", "sockets"}
WITHOUT_STATIC = shutil.ignore_patterns("static")
SLOW_FOLDERS = {"deployment", "engines"}
SLOW_FIXTURES = {"prepared_folder", "browser"}  # Every server starts from the prepared folder.

pytest_plugins = ["tests.support.admin_fixtures"]
if HAS_TOOLS:
    pytest_plugins += ["tests.support.browser_fixtures", "tests.support.cluster_fixtures"]


def pytest_ignore_collect(collection_path):
    if HAS_TOOLS:
        return None
    source = collection_path.read_text(encoding="utf-8") if collection_path.suffix == ".py" else ""
    imports_one = any(f"from {tool}" in source or f"import {tool}" in source for tool in TOOLS)
    is_in_browser = collection_path.stem.endswith("in_browser")
    return imports_one or is_in_browser or collection_path.name in NEED_TOOLS or None


def pytest_collection_modifyitems(items):
    """Mark the tests that `make test-quick` leaves out."""
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")


def pytest_terminal_summary(terminalreporter):
    if not HAS_TOOLS:
        terminalreporter.line("Many tests were left out: pip install -r requirements-dev.txt")


@pytest.fixture(scope="session")
def prepared_folder(tmp_path_factory):
    """A data folder that has been served from once. Copying it saves each server that work."""
    first = Server(tmp_path_factory.mktemp("prepared")).start()
    first.stop(signal.SIGTERM)
    with first.sqlite() as database:  # Closing it removes the log, if the stop has left one.
        database.execute("SELECT * FROM game_game").fetchall()
    return first.folder


@pytest.fixture
def new_server(prepared_folder, tmp_path):
    """Makes servers that a test may harm. Any traceback in their logs fails the test."""
    servers = []
    numbers = count()

    def make(*flags, fresh=False, start=True, **options):
        folder = options.pop("folder", None)
        if folder is None:
            folder = tmp_path / f"data{next(numbers)}"
            if not fresh:
                shutil.copytree(prepared_folder, folder, ignore=WITHOUT_STATIC)
        options.setdefault("static", prepared_folder / "static")
        servers.append(Server(folder, *flags, **options))
        return servers[-1].start() if start else servers[-1]

    yield make
    started = [server for server in servers if server.process]
    for server in started:
        server.stop()
    for server in started:
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def shared_server(prepared_folder, tmp_path_factory):
    folder = shutil.copytree(prepared_folder, tmp_path_factory.mktemp("shared") / "data")
    server = Server(folder, rig={"computer_pause": 0.05}).start()
    yield server
    server.stop()


@pytest.fixture
def server(shared_server):
    """A server that tests share, so they must leave it unharmed."""
    with shared_server.sqlite() as database:
        (last,) = database.execute("SELECT COALESCE(MAX(id), 0) FROM game_game").fetchone()
    (shared_server.folder / "earlier-games").write_text(str(last), encoding="utf-8")
    shared_server.script()
    logged = len(shared_server.log)
    yield shared_server
    assert "Traceback" not in shared_server.log[logged:], shared_server.log[logged:]


@pytest.fixture
def visit():
    from tests.support.visitor import Visitor  # noqa: PLC0415

    with ExitStack() as visitors:
        yield lambda url, **options: visitors.enter_context(closing(Visitor(url, **options)))


@pytest.fixture
def pair(visit):
    """Seats two visitors at a new game, and gives its code and the two of them."""

    def seat(server, other_server=None):
        ana, ben = visit(server.url), visit((other_server or server).url)
        code = ana.create(name="Ana")
        ben.join(code, name="Ben")
        return code, ana, ben

    return seat

import re
import signal
import socket
import stat
import sys

import psutil
import pytest
from django.db import connection

from tests.support.server import MANAGE, RIGGED, banner, free_port, manage, run, the_one_line
from tests.support.visitor import play_out
from tests.support.waiting import until


def test_a_first_start_prints_the_address_and_a_command_that_makes_an_administrator(new_server):
    server = new_server(fresh=True, static=None, program=MANAGE)
    assert f"ready: {server.url}/" in banner(server)
    command = re.search("run: (.*)", server.log)[1] + " --noinput --username me --email ''"
    assert run("sh", "-c", command, DJANGO_SUPERUSER_PASSWORD="a long one").returncode == 0
    assert stat.S_IMODE((server.folder / "secret_key").stat().st_mode) == 0o600
    assert f"Began a new database, with no games: {server.folder}" in server.log
    again = banner(new_server(folder=server.folder))
    assert f"Data folder: {server.folder}" in again
    assert "createsuperuser" not in again
    assert "new database" not in again


def test_debug_is_off_and_every_static_file_is_served(new_server, visit):
    ana = visit(new_server(program=MANAGE, SNAKES_DEBUG="true").url)
    assert "slid down a snake" in ana.get("/missing").text
    pages = ana.get("/admin/login/").text + ana.get(f"/g/{ana.create()}/").text
    paths = set(re.findall(r'"(/static/[^"]+)"', pages))
    assert any("/admin/" in path for path in paths)
    for path in paths:
        assert "immutable" in ana.get(path).raise_for_status().headers["cache-control"]
    assert ana.get(ana.get("/favicon.ico").headers["location"]).status_code == 200
    script = ana.get(next(path for path in paths if "/game." in path and path.endswith(".js")))
    imports = re.findall(r'"\./([\w.]+\.js)"', script.text)
    assert len(imports) > 1
    for name in imports:
        assert "immutable" in ana.get(f"/static/dist/{name}").headers["cache-control"]
    assert script.headers["content-encoding"] == "br"


def test_a_busy_port_gets_one_line(prepared_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        line = the_one_line(manage("serve", "--port", port, SNAKES_DATA_DIR=prepared_folder))
    assert f"port {port}: Address already in use" in line


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = manage("serve", SNAKES_DATA_DIR=tmp_path / "file" / "data")
    assert "Set SNAKES_DATA_DIR" in the_one_line(result)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SNAKES_PUBLIC_URL", "snakes.example.org"),
        ("SNAKES_PUBLIC_URL", "https://example.org/snakes"),
        ("SNAKES_GAMES_PER_MINUTE", "-1"),
        ("SNAKES_TRUSTED_PROXIES", "nginx"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/games"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:port/games"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("SNAKES_DATA_DIR", '"/var/lib/snakes"'),
    ],
)
def test_a_malformed_setting_gets_one_line_with_no_password(tmp_path, name, value):
    line = the_one_line(manage("serve", **{"SNAKES_DATA_DIR": tmp_path, name: value}))
    assert line.startswith(f"{name} must")
    assert "hunter2" not in line


def test_a_database_that_is_away_gets_one_line(tmp_path):
    url = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/games"
    line = the_one_line(manage("serve", SNAKES_DATA_DIR=tmp_path, DATABASE_URL=url))
    assert re.search("Cannot use the database.*refused", line)
    assert "hunter2" not in line


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux shows another process's limits")
@pytest.mark.parametrize(("ceiling", "warned"), [(8192, False), (512, True)])
def test_the_open_file_limit_is_raised_or_its_lack_explained(new_server, ceiling, warned):
    limited = ["sh", "-c", f'ulimit -Sn 256; ulimit -Hn {ceiling}; exec "$@"', "sh", *RIGGED]
    server = new_server(program=limited)
    assert ("holds 323 open game pages" in banner(server)) is warned
    assert psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] == ceiling


def test_processes_that_start_together_share_one_database_and_one_key(new_server, tmp_path, visit):
    options = {"folder": tmp_path / "new", "static": None, "start": False}
    servers = [new_server(**options).launch() for _ in range(3)]
    ana = visit(servers[0].ready().url)
    code = ana.create()
    assert [ana.open(code, url=one.ready().url).state["you"] for one in servers] == [[1]] * 3


@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, "-m", "daphne", "snakes_site.asgi:application", "--port"],
        [*MANAGE, "runserver", "--noreload"],
    ],
    ids=["daphne", "runserver"],
)
def test_the_usual_django_commands_work(new_server, visit, command):
    server = new_server(fresh=True, static=None, start=False)
    server.manage("migrate").check_returncode()
    server.command = [*command, str(server.port)]
    ana = visit(server.start().url)
    socket = ana.open(ana.create(mode="local"))
    play_out(socket)
    assert socket.state["winner"]
    paths = re.findall(r'"(/static/[^"]+)"', ana.get("/").text)
    assert {ana.get(path).status_code for path in paths} == {200}
    assert ana.post("/games/", padding="x" * 2**20).status_code == 413
    assert ana.http.get(server.url, headers={"Accept": "a/b; x*=bogus''%ff"}).status_code == 400


def test_health_and_logs(server, visit):
    ana = visit(server.url)
    assert ana.get("/healthz").json() == {"database": True, "channel_layer": True}
    code = ana.create(name="Secretive")
    until(lambda: "POST /games/ 302" in server.log and f"Game {code[:4]}... created" in server.log)
    assert "Secretive" not in server.log


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux sets another process's limits")
def test_health_fails_while_the_disk_is_full(new_server, visit):
    server = new_server()
    probe, process = visit(server.url), psutil.Process(server.process.pid)
    assert probe.get("/healthz").status_code == 200
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited[1]))
    until(lambda: probe.get("/healthz").status_code == 503)
    assert probe.get("/healthz").json() == {"database": False, "channel_layer": True}
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert probe.get("/healthz").status_code == 200


@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite")
def test_sqlite_flushes_all_the_way_to_the_disk():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


STUCK = """
import sys, threading
from django.views.generic import RedirectView
from snakes_site import cli

def never(*args, **kwargs):
    print("A view is stuck", flush=True)
    threading.Event().wait()

RedirectView.get = never
cli.main()
"""


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_a_signal_ends_a_server_whose_view_never_returns(new_server, how):
    heeding = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler){STUCK}"
    server = new_server(program=[sys.executable, "-c", heeding])
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"GET /favicon.ico HTTP/1.1\r\nHost: localhost\r\n\r\n")
        until(lambda: "A view is stuck" in server.log)
        assert server.stop(how) == 0

"""Daily backups, and the expiry of every backup that the host did not make."""

import os
import shutil
import sys
import time
from datetime import UTC, datetime
from unittest.mock import patch

import pytest
from django.db import connection

from snakes_site.management import automatic_backups
from tests.support.server import RIGGED, ROOT
from tests.support.visitor import code_in, play_out
from tests.support.waiting import until

DAY = 24 * 60 * 60


def today():
    return f"daily-{datetime.now(UTC):%Y-%m-%d}"


def backups_of(server):
    return {path.name for path in server.folder.glob("backups/*")}


def with_a_game(new_server, visit, **options):
    """A stopped server that has a game and no backup, and that game's player and code."""
    server = new_server(**options | {"SNAKES_DAILY_BACKUPS": 0})
    ana = visit(server.url)
    code = ana.create(mode="local")
    server.stop()
    server.settings["SNAKES_DAILY_BACKUPS"] = options.get("SNAKES_DAILY_BACKUPS")
    return server, ana, code


def pretend_backup(server, name, days_old=0):
    folder = server.folder / "backups" / name
    folder.mkdir(parents=True)
    (folder / "games.sqlite3").touch()
    os.utime(folder, (time.time() - days_old * DAY,) * 2)
    return name


def test_a_server_backs_up_as_it_starts_and_keeps_only_the_latest(new_server, visit):
    server, ana, code = with_a_game(new_server, visit, SNAKES_DAILY_BACKUPS=3)
    server.manage("backup", server.folder / "backups/daily-2020-01-01").check_returncode()
    os.utime(server.folder / "backups/daily-2020-01-01", (0, 0))
    names = ["mine", "2020-01-01", "daily-notes", "before-the-exam", "replaced-disk"]
    hosts = {"daily-2020-01-01", *(pretend_backup(server, name, 999) for name in names)}
    dailies = [pretend_backup(server, f"daily-2021-01-0{day}") for day in range(1, 6)]
    upgrades = [pretend_backup(server, f"before-1.{8 + n}.0-2021-01-0{n + 1}") for n in range(5)]
    restores = [
        pretend_backup(server, f"replaced-2021-01-0{day}-120000-x_1", days_old=33 - 2 * day)
        for day in (1, 2)
    ]
    pretend_backup(server, ".unfinished-abc")
    (server.folder / ".unfinished-def").mkdir()

    server.start()
    wanted = {today(), *hosts, *dailies[-2:], *upgrades[-3:], restores[1]}
    until(lambda: backups_of(server) == wanted, "the expired backups to go")
    assert not list(server.folder.glob(".unfinished-*"))

    server.stop()
    other = new_server(fresh=True, start=False)
    other.manage("restore", server.folder / "backups" / today()).check_returncode()
    assert ana.open(code, url=other.start().url).state["you"] == [1, 2]


def test_a_daily_backup_that_the_host_made_with_an_earlier_release_never_expires(new_server):
    server = new_server(fresh=True, start=False, SNAKES_DAILY_BACKUPS=1)
    for folder in (server.folder, server.folder / "backups/daily-2020-01-01"):
        shutil.copytree(ROOT / "tests/released/v3/backup", folder)
    server.start()
    pretend_backup(server, "daily-2020-01-02")
    server.stop()
    server.start()
    until(lambda: "Deleted the expired backup" in server.log)
    assert {name for name in backups_of(server) if "daily" in name} == {today(), "daily-2020-01-01"}


# The backup stops in the middle of reading the database, until a file appears.
SLOW_BACKUP = """
import os, runpy, time
from django.db.backends.signals import connection_created

def wait():
    if any(name.startswith(".unfinished") for name in os.listdir(os.environ["BACKUPS"])):
        print("Backing up", flush=True)
        while not os.path.exists(os.environ["BACKUPS"] + "/go"):
            time.sleep(0.05)

def slow_down(connection, **signal):
    import threading
    if threading.current_thread().name.startswith("back_up"):
        connection.connection.set_progress_handler(wait, 50)

connection_created.connect(slow_down)
runpy.run_module("tests.support.launcher")
"""


def test_a_whole_game_is_played_in_the_middle_of_a_backup(new_server, visit):
    server, ana, code = with_a_game(new_server, visit, rig={"checkpoint_seconds": 0.2})
    (server.folder / "backups").mkdir()
    server.settings["BACKUPS"] = server.folder / "backups"
    server.command[: len(RIGGED)] = [sys.executable, "-c", SLOW_BACKUP]
    server.start()
    until(lambda: "Backing up" in server.log)
    play_out(socket := ana.open(code))
    assert socket.state["winner"]
    assert today() not in backups_of(server)
    (server.folder / "backups/go").touch()
    until(lambda: today() in backups_of(server))


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite")
def test_the_overview_reports_the_backups_and_a_disk_that_is_too_full(
    admin, client, settings, tmp_path, caplog
):
    def overview_after_the_job():
        automatic_backups.back_up_daily_and_expire()
        return admin.get("/admin/").text

    settings.SNAKES_DATA_DIR = tmp_path
    assert "nothing to back up yet" in overview_after_the_job()
    code_in(client.post("/games/"))
    assert "is due" in admin.get("/admin/").text

    with patch.object(automatic_backups, "SPARE_BYTES", shutil.disk_usage(tmp_path).total):
        assert "skipped, because the disk is too full" in overview_after_the_job()
    assert "Skipped the daily backup" in caplog.text
    settings.SNAKES_DAILY_BACKUPS = 0
    assert "turned off" in overview_after_the_job()
    assert not (tmp_path / "backups").exists()

    settings.SNAKES_DAILY_BACKUPS = 7
    assert "Kept: 1" in overview_after_the_job()
    assert [path.name for path in tmp_path.glob("backups/*")] == [today()]


@pytest.mark.django_db
@pytest.mark.parametrize(("dailies", "days"), [(7, 30), (90, 90)])
def test_the_pages_of_deletion_say_how_long_a_copy_can_last(admin, settings, dailies, days):
    settings.SNAKES_DAILY_BACKUPS = dailies
    classroom = admin.post("/classes/")["Location"]
    questions = admin.post("/questions/", {"title": "Sums", "text": "1 + 1\t2\n2 + 2\t4"})
    listed = admin.post(
        "/admin/classes/classroom/",
        {"action": "delete_selected", "select_across": 1, "_selected_action": 0},
    )
    pages = [classroom, f"{classroom}delete/", f"{questions['Location']}remove/"]
    for page in (listed, *map(admin.get, pages)):
        assert f"automatic backups for up to {days} days" in page.text

"""Putting a backup back, with the `restore` command or by hand."""

import json
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.deployment.starting import refusal_to_start
from tests.support.server import ROOT, banner, manage, the_one_line
from tests.support.waiting import until

RELEASE = ROOT / "tests/released/v2"
KEEPS_ITS_LOG = {"checkpoint_seconds": 600}


def codes_in(server):
    with server.sqlite() as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {code for (code,) in database.execute("SELECT code FROM game_game")}


def files_in(folder):
    files = (path for path in folder.iterdir() if path.is_file() and path.suffix != ".log")
    return {path.name: path.read_bytes() for path in files}


def crash_after(games, server, visitor):
    """Make some games, and kill the server while the last of them are only in its log."""
    codes = [visitor.create(mode="local")]
    visitor.open(codes[0]).roll()  # From then on the server keeps a connection, and so its log.
    codes += [visitor.create() for _ in range(games - 1)]
    server.stop()
    assert (server.folder / "games.sqlite3-wal").stat().st_size
    return set(codes)


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup"


@pytest.mark.parametrize("later_games", [5, 130])
def test_a_backup_copied_over_a_crash_is_refused_and_then_restored(
    new_server, visit, backup, later_games
):
    server = new_server(rig=KEEPS_ITS_LOG)
    ana = visit(server.url)
    early = {ana.create() for _ in range(3)}
    server.manage("backup", backup).check_returncode()
    crash_after(later_games, server, ana)
    shutil.copytree(backup, server.folder, dirs_exist_ok=True)

    before = files_in(server.folder)
    for line in (refusal_to_start(server), the_one_line(server.manage("prune", "--days=1"))):
        assert "games.sqlite3-wal" in line
        assert "restore" in line
    assert files_in(server.folder) == before

    server.manage("restore", backup).check_returncode()
    server.start()
    assert codes_in(server) == early
    assert [ana.record(code)["you"] for code in early] == [[1]] * 3


@pytest.mark.parametrize("copied", ["a released backup", "the whole stopped folder"])
def test_other_copies_over_a_crash_are_refused_too(new_server, visit, backup, copied):
    server = new_server(start=False, rig=KEEPS_ITS_LOG)
    if copied == "a released backup":
        backup = RELEASE / "backup"
    else:
        server.manage("prune", "--days=1").check_returncode()  # It closes the database cleanly.
        shutil.copytree(server.folder, backup)
    crash_after(1, server.start(), visit(server.url))
    shutil.copytree(backup, server.folder, dirs_exist_ok=True)
    assert "games.sqlite3-wal" in refusal_to_start(server)


def test_a_log_from_before_the_upgrade_is_refused_if_it_damages_the_database(
    new_server, visit, backup
):
    server = new_server(rig=KEEPS_ITS_LOG)
    server.manage("backup", backup).check_returncode()
    ana = visit(server.url)
    for _ in range(130):
        ana.create()
    with server.sqlite() as database:  # The log will then refer to pages that the backup lacks.
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    crash_after(5, server, ana)
    for marker in server.folder.glob("games.sqlite3-id-*"):  # Version 1.0.0 wrote none.
        marker.unlink()
    shutil.copytree(backup, server.folder, dirs_exist_ok=True)
    assert "games.sqlite3-wal" in refusal_to_start(server)


def test_a_crashed_folder_can_be_moved_or_restored_with_its_own_log(new_server, visit, backup):
    server = new_server(rig=KEEPS_ITS_LOG)
    codes = crash_after(1, server, visit(server.url))
    shutil.copytree(server.folder, backup)
    other = new_server(start=False)
    other.manage("restore", backup).check_returncode()
    assert codes_in(other) == codes_in(new_server(folder=backup)) == codes


def test_restore_keeps_what_it_replaces_and_can_be_undone(new_server, visit):
    server = new_server()
    ana = visit(server.url)
    code = ana.create()
    server.stop()
    released = files_in(RELEASE / "backup")

    said = server.manage("restore", RELEASE / "backup").stdout
    (replaced,) = server.folder.glob("backups/replaced-*")
    assert str(replaced) in said
    assert files_in(RELEASE / "backup") == released
    assert "WARNING" not in banner(server.start())
    games = json.loads((RELEASE / "games.json").read_text(encoding="utf-8"))
    assert codes_in(server) == {game["code"] for game in games.values()}
    server.stop()

    server.manage("restore", replaced).check_returncode()
    server.start()
    assert ana.record(code)["you"] == [1]


@pytest.mark.parametrize("key_file", [None, b""], ids=["a new machine", "a damaged key"])
def test_restore_needs_nothing_from_the_data_folder(new_server, key_file):
    server = new_server(fresh=True, start=False)
    if key_file is not None:
        server.folder.mkdir()
        (server.folder / "secret_key").write_bytes(key_file)
        (server.folder / "games.sqlite3").write_bytes(b"junk" * 2000)
    server.manage("restore", RELEASE / "backup").check_returncode()
    assert files_in(server.folder)["secret_key"] == files_in(RELEASE / "backup")["secret_key"]
    assert (server.folder / "backups").exists() == (key_file is not None)
    assert codes_in(server)


def test_restore_refuses_while_the_database_is_in_use(new_server, visit):
    server = new_server(start=False)
    server.command = [sys.executable, "-m", "daphne", "snakes_site.asgi:application"]
    server.command += ["--port", str(server.port)]
    code = visit(server.start().url).create()
    assert "Stop the server" in the_one_line(server.manage("restore", RELEASE / "backup"))
    server.stop(signal.SIGTERM)
    with server.sqlite() as other_program:  # Like a server of version 1.0.0, it takes no file lock.
        other_program.execute("SELECT * FROM game_game").fetchall()
        assert "Stop the server" in the_one_line(server.manage("restore", RELEASE / "backup"))
    assert codes_in(server) == {code}


def test_restore_refuses_what_is_not_a_sound_backup(new_server, backup):
    server = new_server(start=False)
    server.manage("backup", backup).check_returncode()
    before, sound = files_in(server.folder), files_in(backup)
    database = sound["games.sqlite3"]
    for name, content, cause in [
        ("games.sqlite3", database[: len(database) // 2], "damaged"),
        ("games.sqlite3", database[:8192] + b"\xff" * 4096 + database[12288:], "damaged"),
        ("games.sqlite3", b"", "not a database of this game"),
        ("secret_key", b"\n", "empty or damaged"),
    ]:
        (backup / name).write_bytes(content)
        assert cause in the_one_line(server.manage("restore", backup))
        (backup / name).write_bytes(sound[name])
    assert "has no games.sqlite3" in the_one_line(server.manage("restore", backup / "missing"))
    assert "data folder itself" in the_one_line(server.manage("restore", server.folder))
    assert files_in(server.folder) == before
    assert [path for path in server.folder.iterdir() if path.is_dir()] == []


def test_a_backup_without_a_key_leaves_the_key_file_alone(new_server, backup):
    server = new_server(start=False)
    server.manage("backup", backup).check_returncode()
    (backup / "secret_key").unlink()
    key = files_in(server.folder)["secret_key"]
    assert "has no secret key" in server.manage("restore", backup).stdout
    assert files_in(server.folder)["secret_key"] == key


def test_restore_is_for_sqlite_only(tmp_path):
    settings = {"SNAKES_DATA_DIR": tmp_path, "DATABASE_URL": "postgresql://127.0.0.1:1/games"}
    assert "pg_restore" in the_one_line(manage("restore", RELEASE / "backup", **settings))


def test_restore_refuses_a_backup_with_the_log_of_another_database(new_server, visit, backup):
    """With this log the backup is intact, but it holds games that were played after it."""
    server = new_server(rig=KEEPS_ITS_LOG)
    with server.sqlite() as database, closing(sqlite3.connect(backup.with_name("copy"))) as copy:
        database.backup(copy)  # Page for page, as earlier releases backed up.
        copy.execute("PRAGMA user_version = 0")
    crash_after(1, server, visit(server.url))
    shutil.copytree(server.folder, backup)
    shutil.copy(backup.with_name("copy"), backup / "games.sqlite3")
    other = new_server(start=False)
    assert "games.sqlite3-wal" in the_one_line(other.manage("restore", backup))
    assert codes_in(other) == set()


# Runs a command, and kills it just before its Nth change to the data folder.
KILLED = """
import os, signal, sys
from itertools import count
from snakes_site import cli

steps = count(1)

def step(event, arguments):
    changes = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "shutil.copyfile"}
    if event in changes and os.environ["SNAKES_DATA_DIR"] in str(arguments):
        if next(steps) == int(os.environ["STEP"]):
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(step)
cli.main()
"""


def test_a_restore_that_is_killed_at_any_step_leaves_the_old_data_or_the_backup(new_server, visit):
    crashed = new_server(rig=KEEPS_ITS_LOG)
    old_codes = crash_after(2, crashed, visit(crashed.url))
    games = json.loads((RELEASE / "games.json").read_text(encoding="utf-8"))
    old = (old_codes, files_in(crashed.folder)["secret_key"])
    new = ({game["code"] for game in games.values()}, files_in(RELEASE / "backup")["secret_key"])
    outcomes = []
    for step in range(1, 100):
        server = new_server(fresh=True, start=False)
        shutil.copytree(crashed.folder, server.folder, ignore=shutil.ignore_patterns("static"))
        killed = [sys.executable, "-c", KILLED]
        result = server.manage("restore", RELEASE / "backup", program=killed, STEP=step)
        if result.returncode == 0:
            break
        assert result.returncode == -signal.SIGKILL, result.stderr
        assert (server.folder / "games.sqlite3").exists()
        # Every command and server begins by reading the settings.
        settings_only = [sys.executable, "-c", "import snakes_site.settings"]
        server.manage(program=settings_only).check_returncode()
        outcomes.append((codes_in(server), files_in(server.folder)["secret_key"]))
        assert outcomes[-1] in (old, new), f"Killed at step {step}"
        if outcomes[-1] == new and outcomes.count(new) == 1:
            assert list(server.folder.glob(".unfinished-*"))
            assert "WARNING" not in banner(server.start())
            until(lambda folder=server.folder: not list(folder.glob(".unfinished-*")))
            server.stop()
            (replaced,) = server.folder.glob("backups/replaced-*")
            server.manage("restore", replaced).check_returncode()
            assert codes_in(server) == old_codes
    assert result.returncode == 0
    assert old in outcomes
    assert new in outcomes

"""What has been deleted leaves every live file, and addresses are forgotten."""

import json
import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.classes import scripted_class
from tests.support.server import ROOT
from tests.support.visitor import code_in
from tests.support.waiting import until

ADMINISTRATOR = {"username": "host", "password": "a long one"}


def holders_of(text, folder):
    """The database's files, and the backups', in which the text stands."""
    files = folder.rglob("games.sqlite3*")
    try:
        return [path for path in files if text.lower().encode() in path.read_bytes().lower()]
    except FileNotFoundError:  # A backup was being put in its place, or a log removed.
        return holders_of(text, folder)


def log_in(server, visit):
    who = ["--noinput", "--username", "host", "--email", ""]
    server.manage(
        "createsuperuser", *who, DJANGO_SUPERUSER_PASSWORD="a long one"
    ).check_returncode()
    host = visit(server.url)
    assert host.post("/admin/login/", **ADMINISTRATOR).status_code == 302
    return host


def test_a_deleted_class_leaves_the_running_servers_files_and_enters_no_backup(new_server, visit):
    server = new_server(SNAKES_DAILY_BACKUPS=0)
    kept = visit(server.url).create(name="Stays")
    with scripted_class(server.url, title="Year Nine") as lesson:
        lesson.fill(24, per_device=2).start()
        assert holders_of("Pupil 24", server.folder)
        lesson.teacher.post(f"/c/{lesson.code}/delete/")
    for text in ("Year Nine", *(f"Pupil {digit}" for digit in range(1, 10))):
        until(lambda text=text: not holders_of(text, server.folder), f"{text} to go", 60)
    server.manage("backup", server.folder / "mine").check_returncode()
    assert not holders_of("Pupil 1", server.folder)
    assert holders_of(kept, server.folder / "mine")


@pytest.mark.parametrize("then", ["it runs", "it stops", "it is killed and starts again"])
def test_an_emptied_name_goes_whatever_the_server_does_next(new_server, visit, then):
    server = new_server(SNAKES_DAILY_BACKUPS=0)
    ana = visit(server.url)
    code = ana.create(name="Anacleta")
    assert holders_of("Anacleta", server.folder)
    assert code_in(ana.post(f"/g/{code}/name/", seat=1, name="")) == code
    if then == "it stops":
        server.stop(signal.SIGTERM)
    elif then != "it runs":
        server.stop()
        server.start()
    until(lambda: not holders_of("Anacleta", server.folder), "the name to go")


def age_everything(server, age):
    moment = f"{datetime.now(UTC) - age:%Y-%m-%d %H:%M:%S}"
    with server.sqlite() as database:
        for table, column in columns(database):
            if column.endswith("_at") or column in {"attempt_time", "last_seen"}:
                database.execute(f"UPDATE {table} SET {column} = ? WHERE {column} > ''", [moment])


def columns(database):
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return database.execute(query).fetchall()


@pytest.mark.parametrize("is_serving", [True, False], ids=["beside a server", "alone"])
def test_what_prune_deletes_is_erased(new_server, visit, is_serving):
    server = new_server(SNAKES_DAILY_BACKUPS=0)
    visit(server.url).create(name="Anacleta")
    age_everything(server, timedelta(days=3))
    if not is_serving:
        server.stop()
    assert "Deleted 1 game" in server.manage("prune", "--days=1").stdout
    until(lambda: not holders_of("Anacleta", server.folder), "the name to go")


def test_the_upgrade_erases_what_an_earlier_release_deleted_or_put_in_the_history(new_server):
    server = new_server(fresh=True, start=False)
    server.folder.mkdir()
    with server.sqlite() as database:
        database.executescript((ROOT / "tests/released/v3/database.sql").read_text("utf-8"))
        database.executescript(
            "PRAGMA secure_delete=OFF; CREATE TABLE gone (name);"
            "INSERT INTO gone VALUES (replace(hex(zeroblob(400000)), '00', 'Anacleta'));"
            "DROP TABLE gone"
        )
        link = json.dumps([{"added": {"name": "private link", "object": "2: Anacleto"}}])
        for model, text, message in [
            ("classroom", "Year Nine", ""),
            ("questionset", "Hard fractions", ""),
            ("user", "former.colleague", ""),
            ("game", "CDFHJKMNPQRT", link),
        ]:
            database.execute(
                "INSERT INTO django_admin_log (object_id, object_repr, action_flag, change_message,"
                " content_type_id, user_id, action_time) SELECT '999', ?, 3, ?, id, 1, '2026-01-01'"
                " FROM django_content_type WHERE model = ?",
                [text, message, model],
            )
    in_history = ["Year Nine", "Hard fractions", "former.colleague", "Anacleto", r"Bego\u00f1a"]
    assert all(holders_of(text, server.folder) for text in ["Anacleta", *in_history])
    server.start()
    until(lambda: list(server.folder.glob("backups/daily-*")), "the daily backup")
    (before,) = server.folder.glob("backups/before-*/games.sqlite3")
    until(lambda: not holders_of("Anacleta", server.folder), "the deleted row to go")
    for text in in_history:
        until(lambda text=text: holders_of(text, server.folder) == [before], f"{text} to go")


def stored_addresses(database):
    return {
        table: found
        for table, column in columns(database)
        if column in {"creator", "ip_address"}
        if (
            found := database.execute(
                f"SELECT {column} FROM {table} WHERE {column} > ''"
            ).fetchall()
        )
    }


def test_addresses_are_forgotten_once_no_limit_needs_them(new_server, visit, tmp_path):
    server = new_server()
    host = log_in(server, visit)
    host.create()
    code_in(host.post("/classes/"))
    code_in(host.post("/boards/", side=5, jumps="2-9"))
    code_in(host.post("/questions/", title="Sums", text="1 + 1\t2\n2 + 2\t4\n3 + 3\t6\n4 + 4\t8"))
    visit(server.url).post("/admin/login/", username="typed-my-password", password="oops")
    with server.sqlite() as database:
        stored = stored_addresses(database)
    assert len(stored) >= 6, stored
    ((creator,),) = stored["game_game"]

    server.manage("backup", tmp_path / "backup").check_returncode()
    with closing(sqlite3.connect(tmp_path / "backup/games.sqlite3")) as copy:
        assert stored_addresses(copy) == {}

    server.stop()
    age_everything(server, timedelta(minutes=20))
    server.start()
    recent = visit(server.url)
    for text in (creator, "127.0.0.1"):
        until(lambda text=text: not holders_of(text, server.folder), f"{text} to go")
    recent.create()
    with server.sqlite() as database:
        assert list(stored_addresses(database)) == ["game_game"]
        assert database.execute("SELECT count(*) FROM axes_accessattempt").fetchone() == (0,)
        assert database.execute("SELECT username FROM axes_accesslog").fetchall() == [("host",)]


def test_what_an_administrator_deletes_stays_out_of_the_history(new_server, visit):
    server = new_server(SNAKES_DAILY_BACKUPS=0)
    host = log_in(server, visit)
    code_in(host.post("/classes/", title="Year Nine"))
    code_in(host.post("/questions/", title="Hard sums", text="1 + 1\t2\n2 + 2\t4\n3 + 3\t6"))
    password = dict.fromkeys(["password1", "password2"], "quite a long one")
    host.post("/admin/auth/user/add/", username="former.colleague", **password)
    for text, page in [
        ("Year Nine", "classes/classroom/1"),
        ("Hard sums", "questions/questionset/1"),
        ("former.colleague", "auth/user/2"),
    ]:
        assert holders_of(text, server.folder)
        assert host.post(f"/admin/{page}/delete/", post="yes").status_code == 302
        until(lambda text=text: not holders_of(text, server.folder), f"{text} to go")

"""Seats depend on the secret key, so it never changes unnoticed."""

import hashlib
import shutil

import pytest

from snakes_site import environment
from tests.support.server import ROOT, banner

KEY, OTHER_KEY = "k" * 50, "j" * 50
WARNING = "WARNING: This is not the secret key"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_file_saved_with_a_byte_order_mark_is_the_same_key(tmp_path, encoding):
    (tmp_path / "secret_key").write_bytes(f"{KEY}\r\n".encode(encoding))
    assert environment.secret_key(tmp_path) == KEY


def test_a_byte_order_mark_that_is_pasted_into_the_setting_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setenv("SNAKES_SECRET_KEY", f"\ufeff{KEY}")
    assert environment.secret_key(tmp_path) == KEY


def test_seats_survive_a_byte_order_mark_that_an_old_version_took_for_part_of_the_key(
    new_server, visit
):
    old_reading = f"from snakes_site.settings import *\nSECRET_KEY = '\\ufeff{KEY}'"
    old = new_server(start=False)
    (old.folder / "secret_key").write_text(KEY, encoding="utf-8-sig")
    (old.folder / "old.py").write_text(old_reading, encoding="utf-8")
    old.command[1:3] = ["manage.py"]
    old.settings |= {"DJANGO_SETTINGS_MODULE": "old", "PYTHONPATH": old.folder}
    ana = visit(old.start().url)
    code = ana.create()
    old.stop()
    server = new_server(folder=old.folder)
    assert WARNING not in banner(server)
    assert ana.open(code, url=server.url).state["you"] == [1]


def test_another_key_gets_a_warning_at_every_start_until_it_is_accepted(new_server, visit):
    first = new_server(SNAKES_SECRET_KEY=KEY)
    assert WARNING not in banner(first)  # The folder had another key, but no games.
    ana = visit(first.url)
    code = ana.create()

    def start_with(key):
        return new_server(folder=first.folder, SNAKES_SECRET_KEY=key)

    assert WARNING in banner(start_with(OTHER_KEY))
    changed = start_with(OTHER_KEY)
    assert WARNING in banner(changed)
    right = start_with(KEY)
    assert WARNING not in banner(right)
    assert ana.open(code, url=right.url).state["you"] == [1]
    changed.manage("accept_secret_key").check_returncode()
    assert WARNING not in banner(start_with(OTHER_KEY))
    assert KEY not in first.log + changed.log


def test_a_key_that_is_changed_during_the_upgrade_from_1_0_gets_the_warning(new_server):
    server = new_server(start=False, SNAKES_SECRET_KEY=OTHER_KEY)
    for path in server.folder.glob("games.sqlite3*"):
        path.unlink()
    shutil.copytree(ROOT / "tests/released/v2/backup", server.folder, dirs_exist_ok=True)
    key = (server.folder / "secret_key").read_text(encoding="utf-8")
    digest = hashlib.sha256(f"key_in_use.sha256:{key}".encode()).hexdigest()
    (server.folder / "key_in_use.sha256").write_text(digest, encoding="utf-8")
    assert WARNING in banner(server.start())
    assert WARNING not in banner(new_server(folder=server.folder))


def test_a_setting_that_overrides_the_key_of_a_restored_backup_gets_the_warning(new_server):
    server = new_server(start=False, SNAKES_SECRET_KEY=OTHER_KEY)
    server.manage("restore", ROOT / "tests/released/v2/backup").check_returncode()
    assert WARNING in banner(server.start())

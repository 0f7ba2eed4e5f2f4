"""Seats depend on the secret key, so it never changes unnoticed."""

import pytest

from snakes_site import environment

KEY = "k" * 50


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
    assert ana.open(code, url=server.url).state["you"] == [1]

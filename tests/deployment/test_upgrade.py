"""Upgrading a real install of a released commit, and rolling it back."""

import os
import shutil
import sys
import tomllib

import pytest
from packaging.version import Version

from tests.deployment.installing import must, venv_with_our_libraries
from tests.deployment.starting import refusal_to_start
from tests.support.programs import require
from tests.support.server import MANAGE, ROOT, run

RELEASED_COMMITS = ["bd92f48", "0b790af", "992491e"]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION = PROJECT["version"]


def git(*arguments):
    result = run(require("git", "git"), *arguments)
    if result.returncode and os.environ.get("CI") != "true":
        pytest.skip("Needs the project's history: git fetch --unshallow")
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("commit", RELEASED_COMMITS)
def test_the_version_is_higher_than_each_release(commit):
    released = tomllib.loads(git("show", f"{commit}:pyproject.toml"))["project"]["version"]
    assert Version(VERSION) > Version(released)


def test_the_version_flag_prints_ours_and_makes_no_data_folder(tmp_path):
    assert must(*MANAGE, "--version", SNAKES_DATA_DIR=tmp_path / "data") == f"{VERSION}\n"
    assert list(tmp_path.iterdir()) == []


def test_an_install_of_the_first_release_upgrades_and_rolls_back(tmp_path, new_server, pair):
    old_source, venv = tmp_path / "old.tar", venv_with_our_libraries(tmp_path / "venv")
    git("archive", "--prefix=old/", f"--output={old_source}", RELEASED_COMMITS[0])
    pip = [sys.executable, "-m", "pip", "--python", venv]
    install = [*pip, "install", "--upgrade", "--no-build-isolation"]
    program = [str(venv / "bin/snakes-ladders")]

    must(*install, old_source)
    server = new_server(fresh=True, static=None, program=program, cwd=tmp_path)
    code, ana, ben = pair(server)
    first_move = ana.open(code).roll()
    server.stop()

    # pip always reinstalls from a folder, but from a wheel only if the version has changed.
    must(sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}")
    must(*install, *tmp_path.glob("*.whl"))
    assert must(*program, "--version", cwd=tmp_path) == f"{VERSION}\n"
    server.start()
    assert ana.record(code)["moves"][0].items() >= first_move.items()
    on_turn = ana if ana.record(code)["turn"] == 1 else ben
    assert on_turn.open(code).roll()["number"] == 2
    server.stop()

    (backup,) = server.folder.glob(f"backups/before-{VERSION}-*")
    assert str(backup) in server.log
    server.manage("restore", backup).check_returncode()
    must(*install, old_source)
    server.start()
    assert ana.open(code).moves == [first_move]
    assert on_turn.open(code).roll()["number"] == 2


def test_no_upgrade_begins_without_its_backup(new_server):
    server = new_server(start=False)
    server.manage("restore", ROOT / "tests/released/v2/backup").check_returncode()
    shutil.rmtree(server.folder / "backups")
    (server.folder / "backups").touch()
    assert "Cannot back up" in refusal_to_start(server)
    server.manage("migrate").check_returncode()
    server.start()

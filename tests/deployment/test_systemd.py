"""The shipped unit and `snakes-manage`, run by a real systemd."""

import os
import re

import pytest

from tests.deployment.shipped import ENV_FILE, UNIT, UNIT_SETTINGS
from tests.support.programs import require
from tests.support.server import MANAGE, ROOT, run

# It runs in namespaces of its own, where the machine's /run, control groups and processes are
# hidden. systemd must write each service's process id to a control group, so it gets dummies.
START_SYSTEMD = """
set -e
mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /sys/fs/cgroup
mkdir -p /run/systemd/system /run/user
for group in init.scope app.slice/dbus.service app.slice/snakes.service app.slice/manage.service; do
    mkdir -p /sys/fs/cgroup/systemd/$group
    ln -s /dev/null /sys/fs/cgroup/systemd/$group/cgroup.procs
done
export XDG_RUNTIME_DIR=/run/user
env -i XDG_RUNTIME_DIR=/run/user HOME="$PWD" SYSTEMD_LOG_TARGET=null \
    SYSTEMD_UNIT_PATH="$PWD:/run/user/systemd/transient" /lib/systemd/systemd --user &
until systemctl --user --quiet is-active dbus 2> /dev/null; do sleep 0.1; done
"""
BASIC_UNITS = {
    "default.target": "[Unit]\nWants=dbus.service",
    "basic.target": "[Unit]",
    "dbus.socket": "[Socket]\nListenStream=%t/bus",
    "dbus.service": "[Unit]\nRequires=dbus.socket\n[Service]\n"
    "ExecStart=dbus-daemon --session --address=systemd: --nofork",
}
NAMESPACES = "--user --map-root-user --mount --cgroup --pid --fork --mount-proc --kill-child"


def write_script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n", encoding="utf-8")
    path.chmod(0o755)


@pytest.fixture
def with_systemd(tmp_path):
    """Runs shell commands beside a systemd that has our unit, with a script as its server."""
    require("dbus-daemon", "dbus-daemon")
    systemd_run = require("systemd", "systemd-run")
    unshare = [require("util-linux", "unshare"), *NAMESPACES.split()]
    if run(*unshare, "true").returncode and os.environ.get("CI") != "true":
        pytest.skip("Needs user namespaces")

    # A user's systemd can neither change user nor build the sandbox.
    unit = re.sub(r"(?m)^(User|Private\w+|Protect\w+)=.*", "", UNIT)
    unit = unit.replace("/opt/snakes/bin/snakes-ladders", f"{tmp_path}/server")
    units = BASIC_UNITS | {"snakes.service": unit.replace("/etc/", f"{tmp_path}/")}
    for name, text in (units | {"snakes.env": ENV_FILE}).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    write_script(tmp_path / "systemd-run", f'exec {systemd_run} --user --unit=manage "$@"')

    def run_commands(commands, *, server):
        write_script(tmp_path / "server", f"cd {tmp_path}\n{server}")
        path = f"{tmp_path}:{os.environ['PATH']}"
        script = START_SYSTEMD + commands
        result = run(*unshare, "sh", "-c", script, cwd=tmp_path, timeout=60, PATH=path)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run_commands


def test_snakes_manage_reads_the_settings_as_the_service_does(with_systemd, tmp_path):
    awkward = {
        'SNAKES_CRLF="a b"\r': "a b",
        'SNAKES_SPACE_AFTER= "abc"': "abc",
        "SNAKES_SPACE_AROUND = abc": "abc",
        "SNAKES_BACKSLASH=a\\b\\\\c": "ab\\c",
        "SNAKES_CONTINUED=a\\\nb": "ab",
        'SNAKES_SHELL="it\'s $HOME `id` ñ"': "it's $HOME `id` ñ",
        "SNAKES_URL=postgresql://db/x?a=1&b=$2": "postgresql://db/x?a=1&b=$2",
    }
    (tmp_path / "snakes.env").write_bytes((ENV_FILE + "\n".join(awkward)).encode())
    script = (ROOT / "deploy/snakes-manage").read_text(encoding="utf-8")
    script = script.replace("/etc/", f"{tmp_path}/").replace("runuser", f"{tmp_path}/runuser")
    write_script(tmp_path / "snakes-manage", script)
    write_script(tmp_path / "runuser", 'env > command.env; echo "$@"; cat')
    said = with_systemd(
        """
        systemctl --user start snakes
        until [ -e service.env ]; do sleep 0.1; done
        echo typed | DJANGO_SUPERUSER_PASSWORD=given snakes-manage backup '$a'
        """,
        server="env > draft; mv draft service.env; exec sleep 60",
    )
    assert said == "-u snakes -- /opt/snakes/bin/snakes-ladders backup $a\ntyped\n"
    wanted = UNIT_SETTINGS | {re.match(r"\w+", line)[0]: value for line, value in awkward.items()}
    for who in ("service", "command"):
        lines = (tmp_path / f"{who}.env").read_bytes().decode().split("\n")
        found = dict(line.split("=", 1) for line in lines if "=" in line)
        assert {name: found.get(name) for name in wanted} == wanted, who
    assert found["DJANGO_SUPERUSER_PASSWORD"] == "given"


def test_the_service_keeps_trying_while_the_database_is_late(with_systemd):
    said = with_systemd(
        """
        systemctl --user start snakes
        until [ -e ready ] || systemctl --user --quiet is-failed snakes; do sleep 0.2; done
        wc -l < starts
        """,
        server="echo >> starts; [ $(wc -l < starts) = 7 ] || exit 1; touch ready; exec sleep 60",
    )
    assert int(said) == 7


def test_check_deploy_is_clean_with_the_units_settings(tmp_path):
    settings = UNIT_SETTINGS | {"SNAKES_DATA_DIR": tmp_path}
    result = run(*MANAGE, "check", "--deploy", "--fail-level", "WARNING", **settings)
    assert "no issues" in result.stdout, result.stderr


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "snakes-ladders.service"
    unit.write_text(
        UNIT.replace("/opt/snakes/bin/snakes-ladders", str(ROOT / "manage.py")), encoding="utf-8"
    )
    result = run(require("systemd", "systemd-analyze"), "verify", unit)
    assert (result.returncode, unit.name in result.stderr) == (0, False), result.stderr


def test_the_service_has_a_home_that_libpq_may_look_in():
    """libpq gives up on TLS if it is denied ~/.postgresql, but not if that is merely absent."""
    assert "\nProtectHome=tmpfs\n" in UNIT
    assert UNIT_SETTINGS["HOME"] == "/var/lib/" + re.search("StateDirectory=(.*)", UNIT)[1]

"""The container's own commands and settings, run with no container engine."""

import json
import os
import re
import shutil
import sys

from tests.support.programs import Caddy, require
from tests.support.server import ROOT, run
from tests.support.visitor import play_out

DOCKERFILE = (ROOT / "Dockerfile").read_text(encoding="utf-8")


def build(folder):
    """Copy what .dockerignore lets in, and run the Dockerfile's install line on it."""
    source = folder / "src"
    source.mkdir()
    for name in re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text(encoding="utf-8")):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    run(sys.executable, "-m", "venv", folder / "venv").check_returncode()
    install = re.search("RUN (pip install .*)", DOCKERFILE)[1].replace("/src", str(source))
    result = run("sh", "-c", f"{folder}/venv/bin/{install}")
    assert result.returncode == 0, result.stderr
    shutil.rmtree(source)
    return folder / "venv/bin"


def compose_config(folder, domain):
    shutil.copy(ROOT / "compose.yaml", folder)
    (folder / ".env").write_text(
        f"SNAKES_DOMAIN={domain}\nSNAKES_GAMES_PER_MINUTE=1\n", encoding="utf-8"
    )
    result = run(require("docker-compose", "docker-compose"), "config", cwd=folder)
    assert result.returncode == 0, result.stderr
    return result.stdout


def compose_settings(folder, domain):
    return dict(re.findall(r"""(SNAKES_\w+): ['"]?([^'"\n]*)""", compose_config(folder, domain)))


def test_the_compose_network_has_ipv6_and_the_game_trusts_caddy_on_it(tmp_path):
    config = compose_config(tmp_path, "snakes.example.org")
    assert "enable_ipv6: true" in config
    trusted = compose_settings(tmp_path, "snakes.example.org")["SNAKES_TRUSTED_PROXIES"]
    assert re.search("subnet: (.*)", config)[1] in trusted.split(",")


def test_compose_rotates_the_log_of_every_service(tmp_path):
    assert compose_config(tmp_path, "snakes.example.org").count("max-size: 10m") >= 2


def follow_the_backup_recipe(programs, volume, host_folder):
    """Back up, lose the volume, and restore, by the manual's lines without Docker around them."""
    manual = (ROOT / "docs/backups.md").read_text(encoding="utf-8")
    section = manual.partition("## In the container")[2].partition("\n## ")[0]
    recipe = "\n".join(re.findall(r"(?m)^(?:tar|docker) .*", section))
    in_container = r"docker compose (?:exec|run --rm)(?: -T)? snakes (.*)"
    recipe = re.sub(in_container, rf"(cd {volume} && \1)", recipe)
    recipe = recipe.replace("docker compose cp snakes:/data", f"cp -r {volume}")
    recipe = recipe.replace("docker compose stop snakes", f"rm -r {volume}; mkdir {volume}")
    recipe = recipe.replace("docker compose up --detach", "")
    assert "restore" in recipe
    assert "docker" not in recipe
    settings = {"SNAKES_DATA_DIR": volume, "PATH": f"{programs}:{os.environ['PATH']}"}
    result = run("sh", "-ec", recipe, cwd=host_folder, **settings)
    assert result.returncode == 0, result.stderr


def test_the_image_plays_a_game_through_caddy(tmp_path, new_server, visit):
    caddy, programs = Caddy(), build(tmp_path)
    settings = compose_settings(tmp_path, caddy.domain)
    server = new_server(fresh=True, static=None, start=False, cwd=tmp_path, **settings)
    here = DOCKERFILE.replace("0.0.0.0", "127.0.0.1").replace("8000", str(server.port))
    check, server.command = (
        [programs / name, *words]
        for name, *words in map(json.loads, re.findall(r"CMD (\[.*\])", here))
    )
    assert run(*check).returncode == 1
    server.start()
    assert run(*check).returncode == 0

    caddy.upstream_port = server.port
    with caddy:
        ana, ben = visit(caddy.url, tls=caddy.tls), visit(caddy.url, tls=caddy.tls)
        code = ana.create()
        assert ana.field(f"/g/{code}/", "invite-link") == f"{caddy.url}/g/{code}/"
        assert ben.post("/games/").status_code == 429  # So .env reaches the game.
        ben.join(code)
        sockets = [ana.open(code), ben.open(code)]
        play_out(*sockets)
        assert sockets[1].moves == ana.record(code)["moves"]
        assert {cookie.secure for cookie in ana.http.cookies.jar} == {True}

        server.stop()
        follow_the_backup_recipe(programs, server.folder, tmp_path)
        server.start()
        assert ana.open(code).moves == sockets[1].moves


def test_caddy_needs_no_settings_in_the_game(server, visit):
    caddy = Caddy()
    caddy.upstream_port = server.port
    with caddy:
        ana = visit(caddy.url, tls=caddy.tls)
        code = ana.create()
        assert ana.field(f"/g/{code}/", "invite-link") == f"{caddy.url}/g/{code}/"
        assert ana.open(code).state["you"] == [1]

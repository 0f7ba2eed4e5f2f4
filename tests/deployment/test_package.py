"""The package, installed in a clean environment far from the checkout."""

import re
import shutil
import sys
import tomllib
from importlib import metadata
from itertools import chain

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.deployment.installing import must
from tests.support.programs import require
from tests.support.server import ROOT, run
from tests.support.visitor import play_out

SOURCES = [
    "game",
    "snakes_site",
    "templates",
    "static",
    "pyproject.toml",
    "README.md",
    ".gitignore",
]


def wheel(source):
    must(sys.executable, "-m", "build", "--outdir", source / "dist", source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    git = [require("git", "git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        must(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.stat().st_mtime for path in files if "__pycache__" not in path.parts}


def contents_of(folder):
    ours = (path for name in ("game", "snakes_site") for path in files_in(folder / name))
    return {path.relative_to(folder): path.read_bytes() for path in ours}


def test_a_wheel_and_a_git_url_install_the_same_and_play_a_whole_game(tmp_path, new_server, pair):
    source, venv, home = (tmp_path / name for name in ("source", "venv", "home"))
    for folder in (source, home):
        folder.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    must(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = [sys.executable, "-m", "pip", "--python", venv]
    alone = ["--no-deps", "--no-build-isolation", "--target", tmp_path / "from-git"]
    must(sys.executable, "-m", "pip", "install", *alone, git_url(source))
    must(*pip, "install", "--constraint", ROOT / "constraints.txt", wheel(source))
    shutil.rmtree(source)
    (packages,) = venv.glob("lib/*/site-packages")
    assert contents_of(packages) == contents_of(tmp_path / "from-git") != {}
    assert "pytest" not in must(*pip, "list")
    installed = files_in(venv)

    program = [str(venv / "bin/snakes-ladders")]
    homely = {"HOME": home, "XDG_DATA_HOME": "", "SNAKES_DATA_DIR": None}
    server = new_server(fresh=True, static=None, program=program, cwd=home, **homely)
    code, ana, ben = pair(server)
    sockets = [ana.open(code), ben.open(code)]
    play_out(*sockets)
    assert sockets[0].moves == ben.record(code)["moves"]
    ana.http.headers["Accept-Language"] = "es"
    page = ana.get(f"/g/{code}/").text
    assert "Tirar" in page
    assert "Te toca" in ana.get("/catalog.js").text
    assert {ana.get(path).status_code for path in re.findall(r'"(/static/[^"]+)"', page)} == {200}
    assert list(home.rglob("snakes-ladders/games.sqlite3"))
    assert files_in(venv) == installed

    for setting, url, extra in [
        ("DATABASE_URL", "postgresql://127.0.0.1/games", "postgres"),
        ("REDIS_URL", "redis://127.0.0.1", "redis"),
    ]:
        (line,) = run(*program, "serve", cwd=home, **homely, **{setting: url}).stderr.splitlines()
        assert f'needs the "{extra}" extra' in line


def requirements(name):
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    return [Requirement(line) for line in lines if line[:1].isalpha()]


def test_the_package_and_requirements_txt_ask_for_the_same():
    package = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"][
        "dependencies"
    ]
    differences = set(map(Requirement, package)) ^ set(requirements("requirements.txt"))
    assert {one.name for one in differences} == {"platformdirs", "pytest-django"}


def applies(requirement, extras=()):
    marker = requirement.marker
    return not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))


def test_all_that_the_server_needs_is_pinned_to_the_version_under_test():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    asked = chain(project["dependencies"], *project["optional-dependencies"].values())
    waiting, seen = set(filter(applies, map(Requirement, asked))), set()
    while waiting:
        seen.add(one := waiting.pop())
        theirs = map(Requirement, metadata.requires(one.name) or [])
        waiting |= {other for other in theirs if applies(other, one.extras)} - seen
    needed = {canonicalize_name(one.name) for one in seen}
    pins = {one.name: one.specifier for one in requirements("constraints.txt") if applies(one)}
    elsewhere = {"async-timeout", "tzdata"}  # Only some systems need these.
    assert {name: pins.get(name) for name in needed - elsewhere} == {
        name: f"=={metadata.version(name)}" for name in needed - elsewhere
    }


def test_make_recovers_from_an_interrupted_first_run(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    for name in ("requirements.txt", "constraints.txt"):
        (tmp_path / name).touch()
    (tmp_path / "manage.py").write_text("print('Serving')", encoding="utf-8")
    must(sys.executable, "-m", "venv", tmp_path / ".venv")
    for script in tmp_path.glob(".venv/bin/pip*"):  # pip is in place, but not yet its scripts.
        script.unlink()
    assert "Serving" in must(require("make", "make"), "run", cwd=tmp_path, MAKEFLAGS="")


def test_the_newest_python_that_the_readme_admits_needs_no_compiler(tmp_path):
    """Whatever has compiled code here must have a wheel there, at its pinned version."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    version = re.search(r"Python 3\.11 to (3\.\d+)", readme)[1]
    windows = {"python_version": version, "sys_platform": "win32", "platform_machine": "AMD64"}
    compiled = [
        f"{pin.name}{pin.specifier}"
        for pin in requirements("constraints.txt")
        if not pin.marker or pin.marker.evaluate(windows)
        if "Root-Is-Purelib: false" in metadata.distribution(pin.name).read_text("WHEEL")
    ]
    assert any(pin.startswith("autobahn") for pin in compiled)
    target = ["--platform=win_amd64", f"--python-version={version}", "--only-binary=:all:"]
    must(sys.executable, "-m", "pip", "download", "--no-deps", *target, "-d", tmp_path, *compiled)

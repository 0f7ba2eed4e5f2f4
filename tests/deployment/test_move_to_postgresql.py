"""The move from SQLite to PostgreSQL keeps every row of every app."""

import shutil
from random import Random

import psycopg
import pytest

from tests.released.frozen import ADMINISTRATOR, V2
from tests.released.upgrading import returning_people
from tests.support.classes import scripted_class, tallies_in
from tests.support.server import banner, the_one_line

COMMAND = "move_to_postgresql"
ADD_UNUSUAL_ROWS = """
from django.contrib.auth.models import Group, Permission
from game.core.questions import Question
from game.models import Move
from game.questions.models import Deck, QuestionSet

Group.objects.create(name="Teachers").permissions.set(Permission.objects.order_by("-pk")[:3])
deck = Deck.objects.store([Question("¿Tab\\t, \\\\N o 🐍?", ("sí",), ("no",))])
QuestionSet.objects.create(title="Ñ", deck=deck, skipped=[[7, "why", "text"]])
Move.objects.create(pk=90_000, game_id=1, number=999, seat=1, die1=1, square=1).delete()
"""
PRINT_EVERY_ROW = """
import json
from django.apps import apps

for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.values():
        print(model._meta.label, json.dumps(row, default=str, sort_keys=True))
"""


def every_row(server, **settings):
    result = server.manage("shell", "--no-imports", "-c", PRINT_EVERY_ROW, **settings)
    assert result.returncode == 0, result.stderr
    return sorted(line.split(maxsplit=1) for line in result.stdout.splitlines())


@pytest.fixture
def url(postgresql):
    return postgresql.new_database()


def test_everything_moves_and_the_games_go_on(new_server, visit, url):
    old = new_server(start=False)
    old.manage("restore", V2.folder / "backup").check_returncode()
    assert "older version" in the_one_line(old.manage(COMMAND, DATABASE_URL=url))
    assert visit(old.start().url).post("/admin/login/", **ADMINISTRATOR).status_code == 302
    assert "Stop the server" in the_one_line(old.manage(COMMAND, DATABASE_URL=url))
    old.stop()
    old.manage("shell", "-c", ADD_UNUSUAL_ROWS).check_returncode()

    too_soon = new_server(folder=old.folder, DATABASE_URL=url)
    assert COMMAND in banner(too_soon)
    visit(too_soon.url).get("/healthz").raise_for_status()
    too_soon.stop()

    moved = old.manage(COMMAND, DATABASE_URL=url)
    assert moved.returncode == 0, moved.stderr
    rows = every_row(old)
    assert every_row(old, DATABASE_URL=url) == rows
    assert {"game.Move", "axes.AccessLog", "auth.Group_permissions"} < set(dict(rows))
    assert "already has" in the_one_line(old.manage(COMMAND, DATABASE_URL=url))

    new = new_server(folder=old.folder, DATABASE_URL=url)
    assert "WARNING" not in banner(new)
    people = returning_people(V2, new, visit)
    for game in V2.read("games.json").values():
        assert people["ana"].record(game["code"])["you"] == game["seats"]["ana"]
    assert people["ana"].open(people["ana"].create(mode="local")).roll()["number"] == 1
    with psycopg.connect(url) as database:  # The count of dice faces relies on ids that only rise.
        assert database.execute("SELECT max(id) FROM game_move").fetchone()[0] > 90_000

    another_machine = new_server(DATABASE_URL=url, SNAKES_SECRET_KEY="a new key " * 5)
    assert "WARNING: This is not the secret key" in banner(another_machine)


def test_a_class_moves_and_its_lesson_goes_on(new_server, url):
    server = new_server()
    with scripted_class(server.url, questions="times") as room:
        room.fill(4).start().play(2, Random(0))
        server.stop()
        server.manage(COMMAND, DATABASE_URL=url).check_returncode()
        server.settings["DATABASE_URL"] = url
        server.start()
        room.sit_down().play(1, Random(0))
        room.fill(2).start().play(1, Random(0))
        assert tallies_in(room.teacher.report()) == room.tallies()


def test_a_row_that_postgresql_refuses_moves_nothing(new_server, new_database):
    server, url = new_server(start=False), new_database()
    server.manage("restore", V2.folder / "backup").check_returncode()
    server.manage("migrate").check_returncode()
    with server.sqlite() as database:  # SQLite does not enforce a column's length.
        database.execute("UPDATE auth_user SET first_name = ?", ["x" * 200])
    assert "auth_user" in the_one_line(server.manage(COMMAND, DATABASE_URL=url))
    with psycopg.connect(url) as database:
        assert database.execute("SELECT count(*) FROM game_game").fetchone() == (0,)


def test_it_needs_both_databases(new_server, url):
    server = new_server(start=False)
    assert "DATABASE_URL" in the_one_line(server.manage(COMMAND))
    shutil.rmtree(server.folder)
    assert "no SQLite database" in the_one_line(server.manage(COMMAND, DATABASE_URL=url))

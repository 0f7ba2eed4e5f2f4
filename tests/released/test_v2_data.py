"""The second release's data opens whole under today's `serve`, and its games go on.

The tests share a server for each database, so each plays only a game of its own.
"""

import shutil

import pytest

from tests.released.comparing import changes
from tests.released.frozen import ADMINISTRATOR, V2, answer, seeded_throws, without_times
from tests.released.upgrading import claim, returning_people, upgraded_server
from tests.support.push_service import PushService
from tests.support.visitor import code_in
from tests.support.waiting import until

GAMES = V2.read("games.json")
PUSH = V2.read("push.json")


@pytest.fixture(scope="module")
def push_service():
    with PushService() as service:
        service.mailbox("eva")
        yield service


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, prepared_folder, tmp_path_factory, push_service):
    dump = (V2.folder / "database.sql").read_text(encoding="utf-8")
    dump = dump.replace(PUSH["service"], push_service.url)  # It has another port in each run.
    push = {"service": push_service.url, "grace": 0.1, "timeout": 10}
    folder = tmp_path_factory.mktemp("v2")
    with upgraded_server(dump, request.param, folder, prepared_folder, push=push) as server:
        yield server


@pytest.fixture
def people(upgraded, visit):
    return returning_people(V2, upgraded, visit)


def assert_is_as_released(name, people):
    code = GAMES[name]["code"]
    assert changes(V2.read(f"records/{name}.json"), people["ana"].record(code)) == []
    for who, seats in GAMES[name]["seats"].items():
        assert people[who].get(f"/g/{code}/").status_code == 200
        assert people[who].record(code)["you"] == seats


def play_a_round(code, people):
    """Every seat throws at least once, whether a person or Robot has it."""
    sockets = [person.open(code) for person in people.values()]
    watcher = sockets[0]
    first = watcher.state["last"]
    while len({move["seat"] for move in watcher.moves[first:]}) < len(watcher.state["players"]):
        last, turn = watcher.state["last"], watcher.state["turn"]
        if not watcher.column("robot")[turn - 1]:
            next(one for one in sockets if turn in one.state["you"]).send(type="roll", after=last)
        watcher.reach(last + 1)


@pytest.mark.parametrize("name", [name for name in GAMES if name not in {"notified", "transcript"}])
def test_a_game_is_as_it_was_and_goes_on(upgraded, people, name):
    assert_is_as_released(name, people)
    code, released = GAMES[name]["code"], V2.read(f"records/{name}.json")
    if released["cancelled"] or released["rematch"]:
        return
    upgraded.script(*seeded_throws(1))
    if released["status"] == "finished":
        code = people["ana"].rematch(code)
    elif released["status"] == "waiting":
        people["tablet"].join(code)
        people["tablet"].post(f"/g/{code}/start/")
    play_a_round(code, people)


@pytest.mark.parametrize("name", GAMES)
def test_private_links_give_their_seats(upgraded, visit, name):
    game = GAMES[name]
    for who, link in game["links"].items():
        assert claim(visit(upgraded.url), link).record(game["code"])["you"] == game["seats"][who]


def test_the_table_follows_its_series(people):
    first, latest = GAMES["table-1"]["code"], GAMES["table-3"]["code"]
    assert code_in(people["television"].post(f"/g/{first}/rematch/", to="latest")) == latest
    assert 'data-role="big-screen"' in people["television"].get(f"/g/{latest}/").text


def test_a_browser_keeps_its_board_its_choices_and_its_list(people):
    board = V2.read("boards.json")["ana"]
    assert f"/b/{board}/" in people["ana"].get("/").text
    assert "Little ones" in people["ana"].get("/").text
    assert GAMES["unlisted"]["code"] not in people["ben"].get("/").text
    rules = people["ben"].record(people["ben"].create(board=board))["rules"]
    assert rules["board"] == V2.read("records/drawn.json")["rules"]["board"]


def test_a_subscribed_browser_is_still_notified(upgraded, people, push_service):
    assert_is_as_released("notified", people)
    code, mailbox = GAMES["notified"]["code"], push_service.mailbox("eva")
    upgraded.script((1, 2))
    people["ana"].open(code).roll()
    pushes = until(lambda: [one for one in mailbox.pushes if code in one.message["url"]])
    assert (pushes[-1].message["title"], pushes[-1].key) == ("It's your turn!", PUSH["key"])


def test_the_administrator_opens_every_game(upgraded, visit):
    host = visit(upgraded.url)
    assert host.post("/admin/login/", **ADMINISTRATOR).status_code == 302
    for number in range(1, len(GAMES) + 1):
        assert 'id="facts"' in host.get(f"/admin/game/game/{number}/change/").text


def test_the_wire_transcript_replays(upgraded, people):
    transcript, sockets = V2.read("transcript.json"), {}
    upgraded.script(*transcript["dice"])
    for step in transcript["steps"]:
        assert changes(step["gets"], without_times(answer(step, people, sockets))) == [], step


def test_a_backup_works_as_a_data_folder(new_server, tmp_path, visit):
    folder = shutil.copytree(V2.folder / "backup", tmp_path / "backup")
    people = returning_people(V2, new_server(folder=folder, SNAKES_PUSH="false"), visit)
    for name in GAMES:
        assert_is_as_released(name, people)

"""The first release's data opens whole under today's `serve`, and its games go on.

The tests share a server for each database, so each plays only a game of its own.
"""

import pytest

from tests.released.comparing import changes
from tests.released.frozen import ADMINISTRATOR, V1, answer, seeded_throws
from tests.released.upgrading import claim, returning_people, upgraded_server
from tests.support.visitor import play_out

GAMES = V1.read("games.json")


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, prepared_folder, tmp_path_factory):
    dump = (V1.folder / "database.sql").read_text(encoding="utf-8")
    folder = tmp_path_factory.mktemp("v1")
    with upgraded_server(dump, request.param, folder, prepared_folder) as server:
        yield server


@pytest.fixture
def people(upgraded, visit):
    return returning_people(V1, upgraded, visit)


@pytest.mark.parametrize("name", [name for name in GAMES if name != "transcript"])
def test_a_game_is_as_it_was_and_goes_on(upgraded, people, name):
    code, released = GAMES[name]["code"], V1.read(f"records/{name}.json")
    ana, ben = people["ana"], people["ben"]
    assert changes(released, ana.record(code)) == []
    for who, seats in GAMES[name]["seats"].items():
        assert people[who].get(f"/g/{code}/").status_code == 200
        assert people[who].record(code)["you"] == seats

    if released["rematch"]:
        assert ana.rematch(code) in {released["rematch"], GAMES["series-3"]["code"]}
        return
    if released["status"] == "finished":
        code = ben.rematch(code)
        assert ana.record(code)["score"] == released["score"][::-1]
    assert f"/g/{code}/" in ana.get("/").text
    if released["status"] == "waiting":
        ben.join(code, name="Ben")

    before = ana.record(code)
    upgraded.script(*seeded_throws(1))
    second = people["tablet"] if name == "shared-seat" else ben
    sockets = [player.open(code, before["last"]) for player in (ana, second)]
    if released["mode"] == "computer":
        while sockets[0].until(lambda socket: socket.state["turn"] != 2)["turn"]:
            assert isinstance(sockets[0].roll(), dict)
    else:
        play_out(*sockets)
    after = ana.record(code)
    assert after["moves"] == before["moves"] + sockets[0].moves
    assert (after["status"], sum(after["score"])) == ("finished", sum(before["score"]) + 1)


@pytest.mark.parametrize("name", GAMES)
def test_private_links_give_their_seats(upgraded, visit, name):
    game = GAMES[name]
    for who, link in game["links"].items():
        assert claim(visit(upgraded.url), link).record(game["code"])["you"] == game["seats"][who]


def test_the_first_link_of_a_series_reaches_its_latest_game(upgraded, visit):
    phone = claim(visit(upgraded.url), GAMES["series-1"]["links"]["ben"])
    for game in (GAMES["series-2"], GAMES["series-3"]):
        assert phone.record(game["code"])["you"] == game["seats"]["ben"]


def test_the_last_name_used_is_remembered(people):
    assert 'value="Andrés"' in people["ben"].get("/").text


def test_the_administrator_logs_in_and_sees_every_game(upgraded, visit):
    host = visit(upgraded.url)
    assert host.post("/admin/login/", **ADMINISTRATOR).status_code == 302
    listed = host.get("/admin/game/game/").text
    assert [name for name, game in GAMES.items() if game["code"] not in listed] == []
    assert host.get("/admin/game/game/2/change/").status_code == 200


def test_the_wire_transcript_replays(upgraded, people):
    transcript, sockets = V1.read("transcript.json"), {}
    upgraded.script(*transcript["dice"])
    for step in transcript["steps"]:
        assert changes(step["gets"], answer(step, people, sockets)) == [], step

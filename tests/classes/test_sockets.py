"""A class on a real server: its socket, its robots, and a kill at a bad moment."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from unittest.mock import ANY

import httpx
import pytest

from tests.support.classes import Device, scripted_class, tallies_in
from tests.support.waiting import until


def test_a_waiting_device_is_told_its_own_game_and_nothing_else(server):
    with scripted_class(server.url) as room:
        feed = room.add("Ana", "Ben").feed()
        news = feed.next("update")
        assert news == {"type": "update", "waiting": ANY, "game": None}
        room.add("Caro", "Dani")
        room.start()
        game = room.devices[0].game
        assert feed.next("update") == news | {"game": game}


def test_a_stranger_gets_neither_the_classs_socket_nor_a_games(server):
    with scripted_class(server.url) as room:
        room.fill(2).start()
        room.devices.append(stranger := Device(server.url, room.code))
        stranger.get("/")
        for socket in (stranger.feed(), stranger.connect(room.devices[0].game)):
            assert (socket.close_code(), socket.state) == (4404, None)


def test_one_socket_shows_every_table_and_no_answer(server):
    with scripted_class(server.url, questions="times") as room:
        wall = room.fill(8).teacher.wall()
        room.start().play(2, Random(0))
        for device in room.devices:
            device.socket.drain()
            wall.until(lambda wall, it=device: wall.shows(it.socket, it.game))
        assert len(wall.tables) == 4
        assert not any(word in "".join(wall.texts) for word in ("×", "correct", "given"))

        room.devices[0].socket.wire.close()
        game = room.devices[0].game
        wall.until(lambda wall: sum(one["online"] for one in wall.table_of(game)["players"]) == 1)


def test_the_wall_follows_a_table_of_tactics_into_its_rematch(server):
    with scripted_class(server.url, hand=3, board="small") as room:
        device, wall = room.add("Ana", "Ben"), room.teacher.wall()
        room.start()
        while device.is_on_turn:
            assert "cost" in device.move()
        wall.until(lambda wall: (wall.table_of(device.game) or {}).get("winner"))
        rematch = device.rematch(device.game)
        device.sit_down().move()
        wall.until(lambda wall: wall.shows(device.socket, rematch))
        assert sum(one["wins"] for one in wall.table_of(rematch)["players"]) == 1


def test_those_who_lose_their_place_lose_their_sockets(server):
    with scripted_class(server.url) as room:
        removed, other = room.fill(2).start().devices
        feed, wall = removed.feed(), room.teacher.wall()
        room.teacher.does("remove", pupil=room.teacher.report()["pupils"][0]["id"])
        assert [removed.socket.close_code(), feed.close_code()] == [4404, 4404]
        other.socket.until(lambda socket: "Pupil 1" not in socket.column("name"))
        room.teacher.post(f"/c/{room.code}/delete/")
        assert [other.socket.close_code(), wall.close_code()] == [4404, 4404]


def test_a_pause_outlasts_a_kill_and_robot_waits_for_its_end(new_server):
    server = new_server(rig={"computer_pause": 0})
    with scripted_class(server.url, questions="times") as room:
        device = room.add("Ana")
        room.start().teacher.does("pause")
        room.teacher.does("stand-in", pupil=room.teacher.report()["pupils"][0]["id"])
        server.stop()
        server.start()
        assert device.sit_down().socket.state["hold"] == "paused"
        assert (device.move(), device.record(device.game)["last"]) == ("paused", 0)
        room.teacher.does("resume")
        device.socket.reach(4)
        assert tallies_in(room.teacher.report()) == {"Ana": (0, 0)}


def test_a_kill_during_the_deal_loses_nobody_and_doubles_nobody(new_server):
    server = new_server()
    with scripted_class(server.url, questions="times") as room, ThreadPoolExecutor() as pool:
        room.fill(120, per_device=2)
        dealing = pool.submit(room.teacher.does, "start", after=0)
        until(lambda: "created (local" in server.log, "the first table")
        server.stop()
        with pytest.raises(httpx.TransportError):
            dealing.result()
        server.start()
        room.teacher.does("start", after=0)  # She taps again.
        games = [pupil["game"] for pupil in room.teacher.report()["pupils"]]
        assert (len(games), len(set(games) - {None})) == (120, 60)
        with server.sqlite() as database:
            assert database.execute("SELECT count(*) FROM game_player").fetchone() == (120,)


def test_a_backup_brings_a_deleted_class_back(new_server, tmp_path):
    server = new_server()
    with scripted_class(server.url, questions="times") as room:
        room.fill(2).start().play(2, Random(0))
        report = room.teacher.report()
        server.manage("backup", tmp_path / "backup").check_returncode()
        room.teacher.post(f"/c/{room.code}/delete/")
        server.stop()
        server.manage("restore", tmp_path / "backup").check_returncode()
        server.start()
        assert room.teacher.report() == report
        room.sit_down().play(1, Random(0))
        assert tallies_in(room.teacher.report()) == room.tallies() != tallies_in(report)

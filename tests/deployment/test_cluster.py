"""Two processes on a real PostgreSQL and a real Redis, with a player on each."""

import signal
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import psycopg
import pytest

from game.play.live.presence import MAX_SPECTATORS
from tests.support.classes import Device, scripted_class, tallies_in, tally
from tests.support.games import SHORTEST
from tests.support.relay import Relay
from tests.support.server import run
from tests.support.visitor import play_out, take_turn
from tests.support.waiting import until


@pytest.fixture
def table(new_cluster, pair):
    class Table:
        here, there = new_cluster()
        code, ana, ben = pair(here, there)
        sockets = [ana.open(code), ben.open(code)]  # noqa: RUF012

        def finish(self):
            """Play to the end, and check that no move was lost or doubled."""
            play_out(*self.sockets)
            stored = self.ben.record(self.code)["moves"]
            assert [socket.moves for socket in self.sockets] == [stored, stored]

    return Table()


def test_moves_joins_and_presence_cross_by_broadcast_alone(new_cluster, visit):
    here, there = new_cluster(empty=True, rig={"check_seconds": 3600})
    ana, ben = visit(here.url), visit(there.url)
    code = ana.create()
    first = ana.open(code)
    assert until(lambda: [one["online"] for one in ben.record(code)["players"]] == [True])
    ben.join(code)
    second = ben.open(code)
    for socket in (first, second):
        socket.until(lambda s: s.online == [True, True])
    play_out(first, second)
    assert first.moves == second.moves == ana.record(code)["moves"]
    second.wire.close()
    first.until(lambda s: s.online == [True, False])


def test_a_roll_made_while_the_other_page_connects_crosses_with_no_check(new_cluster, pair):
    here, there = new_cluster(rig={"check_seconds": 3600})
    with ThreadPoolExecutor(1) as pool:
        for head_start in range(15):
            code, ana, ben = pair(here, there)
            first = ana.open(code)
            connecting = pool.submit(ben.open, code)
            time.sleep(head_start / 1000)  # So that the rolls fall all over the handshake.
            move = first.roll()
            first.wire.close()  # Or its process would answer the newcomer with the latest number.
            second = connecting.result()
            second.reach(1)
            assert second.moves == [move]
            for visitor in (ana, ben):
                visitor.close()


def test_six_players_on_two_processes(new_cluster, visit):
    servers = new_cluster(rig={"check_seconds": 3600, "computer_pause": 0, "stand_in_seconds": 0})
    people = [visit(server.url) for server in servers * 3]
    ana, ben, *_ = people
    code = ana.create(seats=6)
    for person in people[1:]:
        person.join(code)
    sockets = [person.open(code) for person in people]
    for socket in sockets:
        socket.until(lambda s: all(s.online))
    sockets[5].send(type="react", reaction="luck")
    assert [socket.next("reaction")["seat"] for socket in sockets] == [6] * 6

    for server in servers:
        server.script(*[(1, 2)] * 3)
    ben.post(f"/g/{code}/stand-in/", seat=1)
    assert sockets[1].reach(1)["turn"] == 2
    ana.post(f"/g/{code}/back/")
    for socket in sockets:
        socket.until(lambda s: s.state["last"] == 1 and not any(s.column("robot")))
    play_out(*sockets)
    moves = ana.record(code)["moves"]
    assert [socket.moves for socket in sockets] == [moves] * 6
    assert [move["number"] for move in moves if move["stand_in"]] == [1]

    following = ben.rematch(code)
    assert [one.record(following)["you"] for one in people] == [[6], [1], [2], [3], [4], [5]]


def test_a_visitor_is_let_in_and_signed_out_across_processes(new_cluster, pair, visit):
    here, there = new_cluster(rig={"check_seconds": 3600})
    code, ana, ben = pair(here, there)
    host, again = ben.open(code), visit(here.url)
    again.get(f"/g/{code}/")
    guest = again.open(code)
    guest.until(lambda s: s.online == [False, True])
    again.post(f"/g/{code}/ask/", seat=1)
    request = host.until(lambda s: s.state["request"])["request"]
    ben.post(f"/g/{code}/answer/", request_id=request, answer="yes")
    guest.until(lambda s: s.state["you"] == [1])
    host.until(lambda s: s.online == [True, True])

    ana.url = there.url
    ana.post(f"/g/{code}/withdraw/")
    guest.until(lambda s: s.state["you"] == [])
    assert guest.roll() == "not_seated"
    host.until(lambda s: s.online == [False, True])


def test_a_crowd_on_two_processes_gets_exactly_the_free_seats(new_cluster, visit):
    servers = new_cluster()
    code = visit(servers[0].url).create(mode="screen", seats=6)
    crowd = [visit(server.url) for server in servers * 8]
    for person in crowd:
        person.get("/")
    with ThreadPoolExecutor(len(crowd)) as pool:
        list(pool.map(lambda person: person.join(code), crowd))
    records = [person.record(code) for person in crowd]
    assert sorted(seat for record in records for seat in record["you"]) == [1, 2, 3, 4, 5, 6]
    assert len({player["token"] for player in records[0]["players"]}) == 6


def test_racing_rolls_make_one_move(table):
    tabs = [table.sockets[0], table.ana.open(table.code, url=table.there.url)]
    for server in (table.here, table.there):
        server.script((3, 3), *[(5, 5)] * 50)
    refusals = []
    for after in range(20):
        for tab in tabs:
            tab.send(type="roll", after=after)
        for tab in tabs:
            refusals += tab.drain()
            tab.reach(after + 1)
    assert refusals == ["stale"] * 20
    assert tabs[0].moves == tabs[1].moves == table.ana.record(table.code)["moves"]


def test_racing_joins_and_limits_hold_across_processes(new_cluster, visit):
    servers = new_cluster(SNAKES_GAMES_PER_MINUTE=4)
    code = visit(servers[0].url).create()
    crowd = [visit(server.url) for server in servers * 8]
    with ThreadPoolExecutor(len(crowd)) as pool:
        list(pool.map(lambda person: person.join(code), crowd))
        created = Counter(pool.map(lambda person: person.post("/games/").status_code, crowd))
    assert Counter(tuple(person.record(code)["you"]) for person in crowd) == {(2,): 1, (): 15}
    assert created == {302: 3, 429: 13}

    stranger = visit(servers[0].url)
    player = next(person for person in crowd if person.record(code)["you"])
    listener = stranger.open(code, url=servers[1].url)
    for _ in range(MAX_SPECTATORS - 1):
        stranger.open(code)
    player.open(code, url=servers[0].url)
    listener.until(lambda s: s.online[1])  # So it has heard of the spectators who came before.
    assert stranger.connect(code, url=servers[1].url).close_code() == 4409


def test_the_computer_moves_once_with_a_tab_on_each_process(new_cluster, visit):
    here, there = new_cluster(rig={"computer_pause": 0})
    ana = visit(here.url)
    code = ana.create(mode="computer")
    tabs = [ana.open(code), ana.open(code, url=there.url)]
    while not tabs[0].until(lambda s: s.state["turn"] != 2)["winner"]:
        tabs[0].roll()
    tabs[1].until(lambda s: s.state["winner"])
    assert tabs[0].moves == tabs[1].moves == ana.record(code)["moves"]


def test_an_idle_socket_outlives_the_timeout_of_redis(table):
    for socket in table.sockets:
        socket.until(lambda s: s.online == [True, True])
    with pytest.raises(TimeoutError):  # Silence is the condition. redis-py gives up after 5 s.
        table.sockets[0].receive(timeout=12)
    table.finish()


def test_a_process_is_killed_mid_game(table):
    for _ in range(3):
        take_turn(*table.sockets)
    table.sockets[1].until(lambda s: s.online == [True, True])
    table.here.stop()
    table.sockets[1].until(lambda s: s.online == [False, True])
    earlier = table.sockets[0].moves
    table.sockets[0] = table.ana.open(table.code, after=3, url=table.there.url)
    table.sockets[0].moves[:0] = earlier
    table.finish()


def test_play_goes_on_through_a_redis_outage(table, redis):
    take_turn(*table.sockets)
    redis.stop()
    assert table.ana.get("/healthz").status_code == 503
    for _ in range(2):
        take_turn(*table.sockets)
    assert table.ana.post("/games/").status_code == 302
    table.sockets[0].until(lambda s: s.online == [True, False])
    redis.start()
    for socket in table.sockets:  # Presence travels by Redis alone, so it is back in use.
        socket.until(lambda s: s.online == [True, True])
    assert table.ana.get("/healthz").status_code == 200
    table.finish()


def test_play_resumes_after_a_postgresql_restart(table, postgresql):
    table.here.script(*SHORTEST[:2])
    take_turn(*table.sockets)
    postgresql.stop()
    try:
        assert table.sockets[0].roll() == "unavailable"
        assert [table.ana.get(path).status_code for path in ("/healthz", "/")] == [503, 503]
        assert table.ben.connect(table.code).close_code() == 4503
    finally:
        postgresql.start()
    for player in (table.ana, table.ben):
        until(lambda: player.get("/healthz").status_code == 200)  # noqa: B023
    table.finish()


def test_a_locked_table_makes_a_roll_unavailable_and_it_never_lands_later(table):
    table.here.script((1, 2), (1, 3))
    with psycopg.connect(table.here.settings["DATABASE_URL"]) as other:
        other.execute("LOCK TABLE game_move IN EXCLUSIVE MODE")
        assert table.sockets[0].roll() == "unavailable"
    assert take_turn(*table.sockets)["dice"] == [1, 3]
    table.finish()


def test_play_resumes_after_connections_to_postgresql_go_silent(
    postgresql, new_database, new_server, visit
):
    with closing(Relay(postgresql.port)) as line:
        address = new_database().replace(f":{postgresql.port}/", f":{line.port}/")
        server = new_server(DATABASE_URL=address)
        ana = visit(server.url)
        code = ana.create(mode="local")
        socket = ana.open(code)
        socket.roll()
        line.go_silent()
        assert socket.roll() == "unavailable"
        until(lambda: socket.roll() != "unavailable", "a move", timeout=90)
        assert socket.numbers == [1, 2]
        assert server.stop(signal.SIGTERM) == 0


def test_the_model_and_service_tests_pass_on_postgresql(postgresql):
    url = postgresql.new_database()
    options = ["--reuse-db", "-m", "django_db and not slow"]
    options += ["-k", "not every_choice and not surprise"]  # These are long, and add no new SQL.
    result = run(sys.executable, "-m", "pytest", *options, timeout=2400, TEST_DATABASE_URL=url)
    assert result.returncode == 0, result.stdout
    with psycopg.connect(url.replace("/games_", "/test_games_")) as they_ran_here:
        assert they_ran_here.execute("SELECT last_value FROM game_move_id_seq").fetchone()[0] > 100


@pytest.mark.parametrize("check_seconds", [3600, 0.2], ids=["by broadcast", "without Redis"])
def test_a_class_spans_both_processes(new_cluster, redis, check_seconds):
    here, there = new_cluster(rig={"check_seconds": check_seconds})
    with scripted_class(here.url, there.url, questions="times") as room:
        feeds = [device.feed() for device in room.fill(8).devices]
        wall = room.teacher.wall()
        for feed in feeds:
            feed.next("update")
        if check_seconds < 1:
            redis.stop()
        room.start()
        for device, feed in zip(room.devices, feeds, strict=True):
            feed.until(lambda feed, it=device: feed.state["game"] == it.game)
        room.play(3, Random(0))

        room.teacher.does("pause")
        for device in room.devices:
            device.socket.until(lambda socket: socket.state["hold"] == "paused")
            assert device.move() in {"paused", "game_over"}
            wall.until(lambda wall, it=device: wall.shows(it.socket, it.game))
        assert tallies_in(room.teacher.report()) == room.tallies()


def test_two_processes_deal_once_and_admit_no_more_than_120_pupils(new_cluster):
    servers = new_cluster()
    with scripted_class(*(server.url for server in servers)) as room, ThreadPoolExecutor(8) as pool:
        room.fill(117, per_device=3)
        late = [Device(servers[n % 2].url, room.code) for n in range(6)]
        room.devices += [*late, laptop := Device(servers[1].url, room.code)]
        laptop.http.cookies.update(room.teacher.http.cookies)
        deals = [pool.submit(one.does, "start", after=0) for one in (room.teacher, laptop)]
        joins = pool.map(lambda one: one.post(f"/c/{room.code}/join/", name="Late"), late)
        assert Counter(response.status_code for response in joins) == {302: 3, 409: 3}
        for deal in deals:
            deal.result()
        assert [bool(pupil["game"]) for pupil in room.teacher.report()["pupils"]] == [True] * 120
    with psycopg.connect(servers[0].settings["DATABASE_URL"]) as database:
        assert database.execute("SELECT count(*) FROM game_holder").fetchone() == (120,)


def test_taps_cards_homework_and_merges_race_on_two_processes(new_cluster):
    servers = new_cluster(rig={"computer_pause": 0})
    urls, names = [server.url for server in servers], [f"Pupil {n}" for n in range(8)]
    with scripted_class(*urls, questions="times") as room, ThreadPoolExecutor(16) as pool:
        teacher, path = room.teacher, f"/c/{room.code}/"
        ids, cards = teacher.paste(names), teacher.cards()
        laptop = room.device()  # The teacher's, on the other process.
        laptop.http.cookies.update(teacher.http.cookies)

        def two_devices_each():
            devices = [room.device(name) for name in names for _ in urls]
            for device in devices:
                device.get(path)
            return devices

        def arrive(device):
            """Half of the pupils tap their name on both devices, and half open their card."""
            pupil = ids[device.names[0]]
            if pupil % 2:
                return device.post(f"{path}join/", pupil=pupil).status_code
            return device.post(f"{path}card/", token=cards[pupil], where="class").status_code

        def seat_of(device):
            game = device.get(path).headers.get("location", "//").split("/")[-2]
            record = device.record(game) if game else {"you": []}
            return [record["players"][seat - 1]["name"] for seat in record["you"]]

        def answer_twice(device):
            device.socket = device.open(device.game)
            for answer in range(2):
                device.socket.until(lambda _: device.is_on_turn)
                device.move(answer)

        tablets = two_devices_each()
        assert Counter(pool.map(arrive, tablets)) == {302: 12, 409: 4}
        teacher.does("start")
        assert sorted(name for tablet in tablets for name in seat_of(tablet)) == names

        list(pool.map(lambda one: one.post(f"{path}homework/", goal=50), (teacher, laptop)))
        homes = two_devices_each()
        games = list(pool.map(lambda one: one.open_homework(cards[ids[one.names[0]]]), homes))
        assert games[::2] == games[1::2]
        for home, game in zip(homes, games, strict=True):
            home.game = game
        workers = [homes[2 * n + n % 2] for n in range(len(names))]
        list(pool.map(answer_twice, workers))
        _, homework = teacher.report()["lessons"]
        tallies = {one.names[0]: tally(one.asked[one.names[0]]) for one in workers}
        assert tallies_in(teacher.report(homework["id"])) == tallies

        # Each pair is merged one way on one process and the other way on the other. One must fail.
        pairs = list(zip(names[::2], names[1::2], strict=True))
        for pair in pairs:
            merges = [
                pool.submit(who.does, "merge", pupil=ids[pupil], into=ids[into])
                for who, (pupil, into) in ((teacher, pair), (laptop, pair[::-1]))
            ]
            for merge in merges:
                merge.result()
        merged = tallies_in(teacher.report())
        assert [[merged[name] for name in pair if name in merged] for pair in pairs] == [
            [(4, tallies[one][1] + tallies[other][1])] for one, other in pairs
        ]
        assert sorted(name for tablet in tablets for name in seat_of(tablet)) == sorted(merged)

        late = pool.map(arrive, two_devices_each())
        assert laptop.post(f"{path}delete/").status_code == 302
        assert max(late) < 500
        assert [home.socket.close_code() for home in workers] == [4404] * len(workers)
    with psycopg.connect(servers[0].settings["DATABASE_URL"], autocommit=True) as database:
        until(lambda: not database.execute("SELECT 1 FROM classes_classroom").fetchall())
        for table in ("classes_pupil", "classes_cardholder", "game_game", "game_move"):
            assert database.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)
    assert not any("Traceback" in server.log for server in servers)

"""Presence, races between people, rematches, and the other two ways to play."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.games import SHORTEST
from tests.support.visitor import play_out
from tests.support.waiting import until


def test_a_player_is_online_until_their_last_tab_closes(new_server, pair):
    server = new_server()
    code, ana, ben = pair(server)
    watcher = ana.open(code)
    assert watcher.online == [True, False]
    tabs = [ben.open(code), ben.open(code)]
    watcher.until(lambda s: s.online == [True, True])

    def last_seen():
        with server.sqlite() as database:
            return database.execute("SELECT seen_at FROM game_player WHERE seat = 2").fetchone()

    before = last_seen()
    tabs[0].wire.close()
    until(lambda: last_seen() != before, "the server to notice")
    watcher.roll()
    assert watcher.online == [True, True]
    assert [player["online"] for player in ana.record(code)["players"]] == [True, True]
    tabs[1].wire.close()
    watcher.until(lambda s: s.online == [True, False])


def test_double_clicks_and_many_tabs_make_one_move(server, pair):
    code, ana, _ = pair(server)
    server.script(*SHORTEST)  # Doubles, so that only `after` stands in the way of a second move.
    tabs = [ana.open(code) for _ in range(5)]
    for tab in tabs * 2:
        tab.send(type="roll", after=0)
    assert [error for tab in tabs for error in tab.drain()] == ["stale"] * 9
    assert [tab.numbers for tab in tabs] == [[1]] * 5


def test_a_crowd_that_joins_at_once_seats_exactly_one(server, visit):
    code = visit(server.url).create()
    crowd = [visit(server.url) for _ in range(30)]
    for person in crowd:
        person.get(f"/g/{code}/")
    with ThreadPoolExecutor(len(crowd)) as pool:
        list(pool.map(lambda person: person.join(code), crowd))
    assert Counter(tuple(person.record(code)["you"]) for person in crowd) == {(2,): 1, (): 29}


def test_a_seat_link_works_on_a_game_that_is_open(server, pair, visit):
    code, ana, _ = pair(server)
    phone, tablet = ana.open(code), visit(server.url)
    token = ana.field(f"/g/{code}/", "seat-link").partition("#")[2]
    tablet.post(f"/seat/{code}/", token=token)
    assert tablet.open(code).roll()["seat"] == 1
    assert phone.reach(1)["you"] == [1]
    for secret in (token, ana.http.cookies["snakes_player"]):
        assert secret not in server.log


def test_everybody_hears_of_a_rematch(server, pair, visit):
    code, ana, ben = pair(server)
    sockets = [who.open(code) for who in (ana, ben, visit(server.url))]
    server.script(*SHORTEST)
    play_out(*sockets)
    with ThreadPoolExecutor() as pool:
        (following,) = set(pool.map(lambda who: who.rematch(code), (ana, ben)))
    for socket in sockets:
        socket.until(lambda s: s.state["rematch"] == following)
    assert ben.open(following).roll()["seat"] == 1


def test_one_socket_plays_both_seats_on_one_screen(server, visit):
    ana = visit(server.url)
    socket = ana.open(ana.create(mode="local"))
    server.script((1, 2), (1, 2))
    play_out(socket)
    assert {move["seat"] for move in socket.moves} == {1, 2}


def test_the_computer_takes_its_doubles_once_however_many_tabs_are_open(server, visit):
    ana = visit(server.url)
    code = ana.create(mode="computer")
    tabs = [ana.open(code) for _ in range(3)]
    server.script((1, 2), (2, 2), (3, 3), (1, 2), (1, 3))
    tabs[0].roll()
    tabs[0].reach(4)
    assert tabs[0].roll()["number"] == 5
    assert [move["seat"] for move in tabs[0].moves[:5]] == [1, 2, 2, 2, 1]
    assert tabs[0].online == [True, True]


def test_the_computer_starts_a_rematch(server, visit):
    ana = visit(server.url)
    code = ana.create(mode="computer")
    server.script(*SHORTEST, (1, 2))
    play_out(ana.open(code))
    state = ana.open(ana.rematch(code)).reach(1)
    assert (state["you"], state["turn"], state["score"]) == ([2], 2, [0, 1])


def test_a_seat_is_not_freed_while_its_page_is_open_or_has_only_just_closed(new_server, visit):
    server = new_server(rig={"check_seconds": 600})  # So no time of closing is ever stored.
    ana, ben = visit(server.url), visit(server.url)
    code = ana.create(seats=3)
    ben.join(code)
    with server.sqlite() as database:
        database.execute("UPDATE game_player SET seen_at = '2020-01-01 00:00:00'")
        database.commit()
    anas, bens = ana.open(code), ben.open(code)
    anas.until(lambda socket: socket.online == [True, True])
    ana.post(f"/g/{code}/free/", seat=2)
    bens.wire.close()
    anas.until(lambda socket: socket.online != [True, True])
    ana.post(f"/g/{code}/free/", seat=2)
    assert ben.record(code)["you"] == [2]

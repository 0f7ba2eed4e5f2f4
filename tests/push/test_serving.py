"""Pushes from a real `serve`, and from two of them on PostgreSQL and Redis."""

import re
import signal

import psycopg

from tests.support.push_service import HANG
from tests.support.visitor import take_turn
from tests.support.waiting import until


def rig(service, grace=0.2, timeout=600):
    return {"push": {"service": service.url, "grace": grace, "timeout": timeout}}


def subscribe(visitor, service):
    mailbox = service.mailbox()
    assert visitor.post("/push/on/", **mailbox.fields).status_code == 204
    return mailbox


def report(socket, message="watching"):
    socket.send(type=message, shown=socket.state["last"])
    socket.drain()
    return socket


def key_of(visitor):
    return re.search('data-key="([^"]*)"', visitor.get("/").text)[1]


def test_a_hanging_service_delays_no_move_and_no_stop_and_the_push_survives(
    new_server, visit, service
):
    server = new_server(rig=rig(service))
    ana, ben = visit(server.url), visit(server.url)
    code = ana.create(name="Ana")
    mailbox = subscribe(ana, service)
    mailbox.answers = [HANG, HANG]
    ben.join(code, name="Ben")
    first = mailbox.wait_for(1)
    assert (first.message["title"], first.key) == ("A friend has joined. You start!", key_of(ana))

    server.script((1, 2), (1, 2))
    sockets = report(ana.open(code), "hidden"), report(ben.open(code))
    take_turn(*sockets)
    take_turn(*sockets)
    assert mailbox.wait_for(2).message["title"] == "It's your turn!"
    assert server.stop(signal.SIGTERM) == 0

    with server.sqlite() as database:  # Make the stopped process's claim expire.
        database.execute("UPDATE game_notice SET due_at = created_at")
    server.start()  # The push is sent even though nobody visits.
    again = mailbox.wait_for(3)
    assert (again.message["title"], again.key) == ("It's your turn!", first.key)


def test_the_setting_stops_even_those_who_had_subscribed(new_server, pair, service):
    server = new_server(rig=rig(service))
    code, ana, ben = pair(server)
    subscribe(ben, service)
    server.stop()
    server = new_server(folder=server.folder, rig=rig(service, grace=600), SNAKES_PUSH="0")
    ana.url = server.url
    server.script((1, 2))
    take_turn(ana.open(code))
    assert key_of(ana) == ""
    server.stop(signal.SIGTERM)  # A sender would store its events now, at the latest.
    with server.sqlite() as database:
        assert database.execute("SELECT * FROM game_notice").fetchall() == []


def test_an_event_still_in_memory_is_stored_at_shutdown(new_server, pair, service):
    server = new_server(rig=rig(service, grace=600))  # The sender never runs.
    code, ana, ben = pair(server)
    subscribe(ben, service)
    server.script((1, 2))
    socket = ana.open(code)
    take_turn(socket)
    socket.drain()
    server.stop(signal.SIGTERM)
    with server.sqlite() as database:
        assert database.execute("SELECT occasion FROM game_notice").fetchall() == [("turn",)]


def test_two_processes_send_each_push_once_and_none_to_a_player_watching(
    new_cluster, visit, service
):
    here, there = new_cluster(rig=rig(service, grace=1))
    hosts = [visit(server.url) for server in [here, there] * 10]
    codes = [host.create() for host in hosts]
    watching, *away = [subscribe(host, service) for host in hosts]
    away[0].answers = [410]
    assert key_of(hosts[0]) == key_of(hosts[1])

    report(hosts[0].open(codes[0]))
    guests = [visit(there.url), visit(here.url)]
    guests[0].open(codes[0]).until(lambda socket: socket.online[0])
    for number, code in enumerate(codes):
        guests[number % 2].join(code)
    for mailbox in away:
        mailbox.wait_for(1)

    with psycopg.connect(here.settings["DATABASE_URL"], autocommit=True) as connection:
        until(lambda: not connection.execute("SELECT 1 FROM game_notice").fetchone())
        assert connection.execute("SELECT count(*) FROM game_subscription").fetchone() == (19,)
    assert [len(mailbox.pushes) for mailbox in [watching, *away]] == [0] + [1] * 19
    for server in (here, there):
        assert server.stop(signal.SIGTERM) == 0

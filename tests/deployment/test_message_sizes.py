"""The size limit is on what the server receives, and never on what it sends."""

import sys


def long_game(server, player, moves):
    code = player.create(mode="local")
    socket = player.open(code)
    server.script((3, 3), *[(5, 5)] * moves)  # From 6 to the snake on 16, and round again.
    for _ in range(moves):
        socket.roll()
    return code


def test_a_long_game_catches_up_whatever_the_limit(new_server, visit):
    server = new_server()
    ana = visit(server.url)
    code = long_game(server, ana, 500)
    daphne = new_server(folder=server.folder, start=False)
    daphne.command = [
        *[sys.executable, "-m", "daphne", "--port", str(daphne.port)],
        *["--websocket-max-message-size", "4096", "snakes_site.asgi:application"],
    ]
    for url in (server.url, daphne.start().url):
        socket = ana.open(code, after=0, url=url)
        socket.reach(500)
        assert socket.moves == ana.record(code)["moves"]
    socket = ana.open(code, after=0)
    socket.wire.send("x" * 4097)
    assert socket.close_code() == 1009


def test_the_fragments_of_a_message_count_together(server, visit):
    ana = visit(server.url)
    socket = ana.open(ana.create(mode="local"))
    fragments = ['{"type": "ping"}'.ljust(1024), *[" " * 1024] * 3]
    socket.wire.send(fragments)
    assert socket.next("pong", "error") == {"type": "pong"}
    socket.wire.send([*fragments, " "])
    assert socket.close_code() == 1009

"""Lobbies, stand-ins and seats that change hands, under the real server."""

from tests.support.visitor import take_turn
from tests.support.waiting import until


def test_a_lobby_is_live_for_its_table(server, visit):
    screen, ana, ben = (visit(server.url) for _ in range(3))
    code = screen.create(mode="screen", seats=6)
    ben.get(f"/g/{code}/")
    table, phone = screen.open(code), ben.open(code)
    for who, action, seats in [
        (ana, "join", [1]),
        (ana, "robot", [1, 2]),
        (ben, "join", [1, 2, 3]),
        (ben, "local", [1, 2, 3, 4]),
        (ana, "leave", [2, 3, 4]),
    ]:
        who.post(f"/g/{code}/{action}/")
        table.until(lambda s, seats=seats: s.column("seat") == seats)
    server.script((1, 2))
    ben.post(f"/g/{code}/start/")
    assert phone.reach(1)["you"] == [2, 3]
    assert [take_turn(phone, table)["number"], table.state["you"]] == [2, []]


def test_robot_plays_for_whoever_left_with_no_page_open(server, pair):
    code, ana, _ = pair(server)
    server.script((1, 2))
    ana.post(f"/g/{code}/leave/")
    assert until(lambda: stored_moves(server, code)) == [(1, True)]


def test_robots_and_a_stand_in_carry_on_after_a_kill(new_server, visit):
    server = new_server(rig={"computer_pause": 3600, "stand_in_seconds": 0})
    ana, ben = visit(server.url), visit(server.url)
    code = ana.create(seats=4)
    for _ in range(2):
        ana.post(f"/g/{code}/robot/")
    ben.join(code)
    ben.post(f"/g/{code}/stand-in/", seat=1)
    server.stop()
    server.script(*[(1, 2)] * 8)
    server = new_server(folder=server.folder, rig={"computer_pause": 0})
    ana.url = ben.url = server.url
    until(lambda: len(stored_moves(server, code)) == 3, "the robots")
    assert stored_moves(server, code) == [(1, True), (2, False), (3, False)]

    first, last = ana.open(code), ben.open(code)
    ana.post(f"/g/{code}/back/")
    last.until(lambda s: not s.column("robot")[0])
    assert [take_turn(last, first)["stand_in"] for _ in range(2)] == [False, False]


def test_a_roll_takes_the_seat_back(new_server, pair):
    server = new_server(rig={"computer_pause": 3600, "stand_in_seconds": 0})
    code, ana, ben = pair(server)
    ben.post(f"/g/{code}/stand-in/", seat=1)
    first = ana.open(code)
    assert (first.column("robot"), first.roll()["stand_in"]) == ([True, False], False)
    first.until(lambda s: s.column("robot") == [False, False])
    assert not ben.record(code)["players"][0]["robot"]


def test_when_a_player_left_is_stored(server, pair):
    code, ana, ben = pair(server)

    def seen():
        return ben.record(code)["players"][0]["seen"] or ""

    joined = seen()
    ana.open(code).wire.close()
    assert until(lambda: seen() > joined)


def test_a_second_site_on_this_host_leaves_the_seats_alone(server, new_server, visit):
    other, ana = new_server(SNAKES_SECRET_KEY="another key " * 5), visit(server.url)
    games = {server.url: ana.create(mode="local")}
    ana.url = other.url  # The same jar: cookies ignore ports.
    assert ana.get("/").status_code == 200
    games[other.url] = ana.create(mode="local")
    for url, code in [*games.items()] * 2:
        ana.url = url
        assert code in ana.get("/").text
        assert ana.open(code).state["you"] == [1, 2]


def stored_moves(server, code):
    """Read without a request, which might be what wakes the robots."""
    with server.sqlite() as database:
        return database.execute(
            "SELECT seat, by_stand_in FROM game_move JOIN game_game ON game_id = game_game.id"
            " WHERE code = ? ORDER BY number",
            [code],
        ).fetchall()

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.games import EVENTFUL, EVENTFUL_SQUARES, SHORTEST
from tests.support.visitor import play_out, take_turn


def test_both_players_and_a_spectator_get_every_move_once(server, pair, visit):
    code, ana, ben = pair(server)
    sockets = [who.open(code) for who in (ana, ben, visit(server.url))]
    server.script(*EVENTFUL)
    play_out(*sockets)
    assert [socket.state["you"] for socket in sockets] == [[1], [2], []]
    for socket in sockets:
        assert socket.moves == ana.record(code)["moves"]
        assert (socket.state["status"], socket.state["winner"]) == ("finished", 1)
        assert socket.state["turn"] is None
    assert [move["square"] for move in sockets[0].moves] == EVENTFUL_SQUARES
    assert sockets[0].moves[-1]["odds"] == 1


def test_the_host_hears_the_friend_join(server, visit):
    ana = visit(server.url)
    code = ana.create()
    socket = ana.open(code.lower())
    assert (socket.state["status"], socket.roll()) == ("waiting", "not_started")
    visit(server.url).join(code, name="Ben")
    assert socket.until(lambda s: s.state["turn"] == 1)["players"][1]["name"] == "Ben"


def test_refusals_change_nothing_and_leave_the_socket_open(server, pair, visit):
    code, ana, ben = pair(server)
    first, second, spectator = (who.open(code) for who in (ana, ben, visit(server.url)))
    server.script(*SHORTEST)
    assert (second.roll(), spectator.roll()) == ("not_your_turn", "not_seated")
    first.send(type="roll", after=3)
    assert first.drain() == ["stale"]
    play_out(first, second, spectator)
    assert (first.roll(), second.roll()) == ("game_over", "game_over")
    assert first.numbers == [1, 2, 3, 4, 5]


def test_a_client_cannot_choose_its_dice_or_its_seat(server, pair):
    code, ana, ben = pair(server)
    first, second = ana.open(code), ben.open(code)
    server.script((1, 2))
    second.send(type="roll", after=0, seat=1)
    assert second.drain() == ["not_your_turn"]
    first.send(type="roll", after=0, dice=[6, 6], die1=6, die2=6)
    assert first.reach(1)["moves"][0]["dice"] == [1, 2]


@pytest.mark.parametrize(
    ("after", "numbers"),
    [(0, [1, 2, 3]), (2, [3]), (3, []), (99, []), ("-4", [1, 2, 3]), ("x%ff", [1, 2, 3]),
     ("", [1, 2, 3]), ("9" * 5000, [1, 2, 3])],
    ids=lambda value: str(value)[:8],
)  # fmt: skip
def test_a_socket_gets_what_lies_past_its_cursor(server, pair, after, numbers):
    code, ana, _ = pair(server)
    server.script(*SHORTEST)
    player = ana.open(code)
    for _ in range(3):
        player.roll()
    late = ana.open(code, after)
    assert late.numbers == numbers
    take_turn(player, late)
    assert late.numbers == [*numbers, 4]


def test_malformed_frames_get_bad_message_and_the_socket_lives_on(server, pair):
    frames = [
        *("", "{", "null", "[]", '"roll"', "{}", b"\xff\x00", b'{"type": "ping"}', "[" * 4000),
        *('{"type": []}', '{"type": "dance"}', '{"type": "roll"}', '{"a":' * 600 + "1" + "}" * 600),
        *(f'{{"type": "roll", "after": {it}}}' for it in ('"0"', 0.0, "false", "null", -1, "NaN")),
    ]
    code, ana, _ = pair(server)
    socket = ana.open(code)
    for frame in frames:
        socket.wire.send(frame)
    assert socket.drain() == ["bad_message"] * len(frames)
    assert socket.roll()["number"] == 1


@pytest.mark.parametrize("code", ["CDFH34JK79MN", "nonsense", "%00", "a/b"])
def test_an_unknown_game_closes_with_4404(server, visit, code):
    assert visit(server.url).connect(code).close_code() == 4404


@pytest.mark.parametrize(
    "origin",
    ["http://example.org", "http://127.0.0.1:1", "https://127.0.0.1:{port}", "null", None],
)
def test_sockets_are_same_origin_only(server, pair, origin):
    code, ana, _ = pair(server)
    with pytest.raises(InvalidStatus, match="403"):
        ana.connect(code, origin=origin and origin.format(port=server.port))

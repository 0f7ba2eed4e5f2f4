"""What goes over the wire."""

import json
from collections.abc import Collection
from enum import IntEnum
from typing import Any, Final, NamedTuple
from urllib.parse import parse_qs

from game.core.odds import first_seat_odds
from game.core.rules import Outcome, State
from game.errors import Reason, RefusedError
from game.records import Record

MAX_MESSAGE_BYTES: Final = 4096

Json = dict[str, Any]

encode: Final = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

PONG: Final = encode({"type": "pong"})


class Close(IntEnum):
    NO_SUCH_GAME = 4404
    TOO_MANY_SOCKETS = 4409
    TOO_MANY_MESSAGES = 4429
    UNAVAILABLE = 4503


class Ping(NamedTuple):
    pass


class RollRequest(NamedTuple):
    after: int


def read_message(text: str | None) -> Ping | RollRequest:
    """Parse a client's frame. `text` is None for a binary one."""
    if text is None or len(text.encode()) > MAX_MESSAGE_BYTES:
        raise RefusedError(Reason.BAD_MESSAGE)
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise RefusedError(Reason.BAD_MESSAGE) from None
    match message:
        case {"type": "ping"}:
            return Ping()
        case {"type": "roll", "after": int(after)} if not isinstance(after, bool) and after >= 0:
            return RollRequest(after)
    raise RefusedError(Reason.BAD_MESSAGE)


def read_cursor(query_string: bytes) -> int:
    """The `after` of a socket's address. Nonsense counts as 0, which sends the whole game."""
    try:
        return max(0, int(parse_qs(query_string.decode())["after"][0]))
    except (KeyError, ValueError):
        return 0


def error(reason: Reason) -> str:
    return encode({"type": "error", "code": reason})


def odds(state: State) -> float:
    return round(first_seat_odds(state), 4)


def update(game: Record, *, you: list[int], online: Collection[int]) -> Json:
    return {**shared_update(game, online=online, after=0), "you": you}


def shared_update(game: Record, *, online: Collection[int], after: int) -> Json:
    """All of an update but `you`: the part that is the same for everybody."""
    state = game.state
    return {
        "type": "update",
        "status": game.status.value,
        "mode": game.mode,
        "turn": game.turn,
        "winner": state.winner,
        "last": game.last,
        "score": game.score,
        "rematch": game.rematch,
        "players": [
            {
                "seat": seat.number,
                "name": seat.name,
                "square": state.square_of(seat.number),
                "online": seat.is_computer or seat.number in online,
            }
            for seat in game.seats
        ],
        "moves": [_move(*numbered) for numbered in enumerate(game.history[after:], after + 1)],
    }


def with_you(encoded_update: str, you: list[int]) -> str:
    """Complete an encoded `shared_update`, so that it is encoded once for all its sockets."""
    return f'{encoded_update[:-1]},"you":{you}}}'


def _move(number: int, outcome: Outcome) -> Json:
    state, throw = outcome
    return {
        "number": number,
        "seat": throw.seat,
        "dice": throw.dice,
        "steps": throw.steps,
        "jump": throw.jump,
        "square": throw.square,
        "odds": odds(state),
    }

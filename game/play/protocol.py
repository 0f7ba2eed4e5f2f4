"""What goes over the wire."""

import json
from collections.abc import Collection, Mapping
from datetime import datetime
from enum import IntEnum
from typing import Final, NamedTuple
from urllib.parse import parse_qs

from game.common.errors import RefusedError
from game.core.board import is_whole
from game.play.history import Json, Seat
from game.play.kinds import Choice
from game.play.records import Record
from game.play.refusals import ErrorCode

MAX_MESSAGE_BYTES: Final = 4096
REACTIONS: Final = ("heart", "laugh", "wow", "sad", "party", "luck")

encode: Final = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

PONG: Final = encode({"type": "pong"})


class Close(IntEnum):
    NO_SUCH_GAME = 4404
    TOO_MANY_SOCKETS = 4409
    TOO_MANY_MESSAGES = 4429
    UNAVAILABLE = 4503


# What a client sends


class Ping(NamedTuple):
    pass


class RollRequest(NamedTuple):
    after: int
    choice: Choice


class Reaction(NamedTuple):
    name: str


class Watching(NamedTuple):
    """The page is in view, and has acted out this many moves. None if it is hidden."""

    shown: int | None


def read_message(text: str | None) -> Ping | RollRequest | Reaction | Watching:
    """Parse a client's frame. `text` is None for a binary one."""
    if text is None or len(text.encode(errors="replace")) > MAX_MESSAGE_BYTES:
        raise RefusedError(ErrorCode.BAD_MESSAGE)
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise RefusedError(ErrorCode.BAD_MESSAGE) from None
    match message:
        case {"type": "ping"}:
            return Ping()
        case {"type": "roll", "after": after} if is_whole(after) and after >= 0:
            return RollRequest(after, message)
        case {"type": "react", "reaction": name} if name in REACTIONS:
            return Reaction(name)
        case {"type": "watching", "shown": shown} if is_whole(shown):
            return Watching(shown)
        case {"type": "hidden"}:
            return Watching(None)
    raise RefusedError(ErrorCode.BAD_MESSAGE)


def read_cursor(query_string: bytes) -> int:
    """The `after` of a socket's address. Nonsense counts as 0, which sends the whole game."""
    try:
        return max(0, int(parse_qs(query_string[: MAX_MESSAGE_BYTES * 2].decode())["after"][0]))
    except (KeyError, ValueError):
        return 0


# What the server sends


def error(reason: object) -> str:
    return encode({"type": "error", "code": reason})


def reaction(seat: int, name: str) -> str:
    return encode({"type": "reaction", "seat": seat, "reaction": name})


def update(game: Record, *, you: list[int], online: Collection[int]) -> Json:
    """Describe the whole game. This may have to solve the board, so keep it off the event loop."""
    return {
        **shared_fields(game, online=online, seen={}, after=0),
        **(game.kind.private_fields(game) if game.turn in you else {}),
        **rules_fields(game),
        "you": you,
        "moves": [move(game, index) for index in range(game.last)],
    }


def encoded_update(shared: str, moves: str, you: list[int], more: Json | None) -> str:
    """Join an update from parts that were encoded once for all of a game's sockets."""
    rest = f",{encode(more)[1:]}" if more else "}"
    return f'{shared[:-1]},"moves":[{moves}],"you":{you}{rest}'


def shared_fields(
    game: Record, *, online: Collection[int], seen: Mapping[int, datetime], after: int
) -> Json:
    """Return the fields that are the same for every socket with this cursor, except the moves."""
    state, request = game.state, game.request
    return {
        "type": "update",
        "status": game.status.value,
        "mode": game.mode,
        "turn": game.turn,
        "since": game.turn_since.isoformat(),
        "changed": game.changed_at.isoformat(),
        "winner": state.winner,
        "last": game.last,
        "score": game.score,
        "rematch": game.rematch,
        "rematch_by": next((s.number for s in game.seats if s.label == game.rematch_asker), None),
        "cancelled": game.is_cancelled,
        "request": request and request.id,
        "players": [
            _player(game, seat, online, seen) | more
            for seat, more in zip(game.seats, game.kind.player_fields(game), strict=True)
        ],
        "follows": game.moves[after - 1].at.isoformat() if 0 < after <= game.last else None,
        "question": None,
        **game.kind.update_fields(game),
        **({"hold": game.hold or None} if game.is_supervised else {}),
    }


def rules_fields(game: Record) -> Json:
    """These go in a socket's first update, and again if starting the game changes them."""
    rules = game.rules
    board = {"side": rules.board.side, "jumps": rules.board.pairs}
    plain = {"seats": rules.seats, "dice": rules.dice, "finish": rules.finish, "board": board}
    return {"rules": plain | game.kind.rules_fields(), **game.kind.opening_fields(game)}


def _player(
    game: Record, seat: Seat, online: Collection[int], seen: Mapping[int, datetime]
) -> Json:
    is_online = seat.is_computer or seat.number in online
    sightings = [] if is_online else [seen.get(seat.number), game.last_seen(seat)]
    last_seen = max(filter(None, sightings), default=None)
    return {
        "seat": seat.number,
        "name": seat.name,
        "square": game.state.square_of(seat.number),
        "online": is_online,
        "seen": last_seen and last_seen.isoformat(),
        "token": seat.token,
        "label": seat.label,
        "alike": seat.has_look_alike,
        "robot": seat.robot_throws,
        "stand_in": seat.has_stand_in,
        "left": seat.has_left,
        **({"sits_out": True} if seat.sits_out else {}),
    }


def move(game: Record, index: int) -> Json:
    played = game.moves[index]
    throw, of_its_kind = played.throw, game.kind.move_fields(game, index)
    return {
        "number": index + 1,
        "seat": throw.seat,
        "dice": throw.dice,
        "steps": throw.steps,
        "jump": throw.jump,
        "square": throw.square,
        "odds": of_its_kind["chances"][0],
        **of_its_kind,
        "again": played.again,
        "bonus": game.rules.throws_again(throw.dice),
        "stand_in": played.by_stand_in,
        "at": played.at.isoformat(),
    }

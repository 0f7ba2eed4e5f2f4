"""The ways in which a request can be turned down."""

from enum import StrEnum


class Reason(StrEnum):
    """Why a socket message changed nothing. The values are the error codes on the wire."""

    NOT_SEATED = "not_seated"
    NOT_STARTED = "not_started"
    GAME_OVER = "game_over"
    STALE = "stale"
    NOT_YOUR_TURN = "not_your_turn"
    BAD_MESSAGE = "bad_message"
    UNAVAILABLE = "unavailable"


class RefusedError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class TooManyGamesError(Exception):
    """This address has started as many games as it may in one minute."""


def first_line(error: Exception) -> str:
    """PostgreSQL's errors run to several lines, and the first says what happened."""
    return str(error).partition("\n")[0]

"""The ways in which a request can be turned down."""

from enum import Enum, StrEnum, auto


class Reason(StrEnum):
    """Why a socket message changed nothing. The values are the error codes on the wire."""

    NOT_SEATED = "not_seated"
    NOT_STARTED = "not_started"
    GAME_OVER = "game_over"
    PAUSED = "paused"
    STALE = "stale"
    NOT_YOUR_TURN = "not_your_turn"
    BAD_MESSAGE = "bad_message"
    BAD_CHOICE = "bad_choice"
    UNAVAILABLE = "unavailable"
    TOO_FAST = "too_fast"


class RefusedError(Exception):
    """A socket message was turned down."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Why(Enum):
    """Why a submitted form changed nothing. `wording.WHY_NOT` has a sentence for each."""

    GAME_GONE = auto()
    NOT_A_PLAYER = auto()
    ALREADY_SEATED = auto()
    STARTED = auto()
    CANCELLED = auto()
    NOT_ENOUGH_PLAYERS = auto()
    ONLY_ROBOTS = auto()
    NOT_YOUR_SEAT = auto()
    STILL_HERE = auto()
    TOKEN_TAKEN = auto()
    NOT_IN_PLAY = auto()
    NOT_OVER = auto()
    NOT_ON_TURN = auto()
    TOO_SOON = auto()
    NOT_AWAY = auto()
    NOBODY_ELSE = auto()
    NOBODY_TO_ASK = auto()
    ASKED_TOO_OFTEN = auto()
    REQUEST_GONE = auto()


class DeclinedError(Exception):
    """A service did not do what a form asked."""

    def __init__(self, why: Why) -> None:
        super().__init__(why)
        self.why = why


class TooManyGamesError(Exception):
    """This address has made as many games, boards, sets or classes as it may in one minute."""


def first_line(error: Exception) -> str:
    """PostgreSQL's errors run to several lines, and the first says what happened."""
    return str(error).partition("\n")[0]

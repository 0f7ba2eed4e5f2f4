"""The reasons for a `RefusedError` in a game: codes for sockets, and sentences for pages."""

from enum import StrEnum
from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext


class ErrorCode(StrEnum):
    """Why a socket message changed nothing. These are sent on the wire."""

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


GAME_GONE: Final = _("This game has been deleted.")
NOT_A_PLAYER: Final = _("Only the players can do that.")
ALREADY_SEATED: Final = _("This browser already has a seat in this game.")
STARTED: Final = _("This game has already filled up or started.")
CANCELLED: Final = _("This invitation was cancelled.")
NOT_ENOUGH_PLAYERS: Final = _("A game needs two players. Wait for somebody, or add a robot.")
ONLY_ROBOTS: Final = _("Robots cannot play alone. Join from a phone first.")
NOT_YOUR_SEAT: Final = _("That seat is not yours to change.")
STILL_HERE: Final = _("That player is here, or was a moment ago, so they keep their seat.")
TOKEN_TAKEN: Final = _("Somebody else has that token. Choose another.")
NOT_IN_PLAY: Final = _("This game is not being played just now.")
NOT_OVER: Final = _("This game is not over yet.")
NOT_ON_TURN: Final = _("Robot can only throw for another person whose turn it is.")
TOO_SOON: Final = _("Give them a moment. Robot can step in after 30 seconds.")
NOT_AWAY: Final = _("That player is not away, so their seat is not free to take.")
NOBODY_ELSE: Final = _(
    "Nobody else is in this game to let you in. Go back to the browser that you played in, "
    "or use your private link. Whoever runs this site can make you a new one."
)
NOBODY_TO_ASK: Final = _(
    "No player is here to let you in. Try again when one is, or use your private link. "
    "If none of you can get in, whoever runs this site can make you a new link."
)
REQUEST_GONE: Final = _("That request has been answered, or has run out.")
TOO_MANY_GAMES: Final = _("That's a lot of new games! Wait a minute, then try again.")


def asked_too_often(minutes: int) -> str:
    return ngettext(
        "The players have been asked already. You can ask in %(minutes)d minute, "
        "or use your private link.",
        "The players have been asked already. You can ask in %(minutes)d minutes, "
        "or use your private link.",
        minutes,
    ) % {"minutes": minutes}

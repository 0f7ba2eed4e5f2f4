"""What the host can do for a player."""

import logging
import secrets

from game import records
from game.records import Record, Seat
from game.services.changes import changing
from game.services.returning import share_seat, withdraw_link

logger = logging.getLogger(__name__)


def reissue_seat(*, game: Record, seat: Seat) -> Seat:
    """Withdraw a seat's links and browsers in its whole series. Return the seat with its new key.

    A lost phone may be in other hands, and a browser that holds a seat can read its current link.
    """
    # A made-up browser holds the seat meanwhile, so that people who share a screen stay together.
    keeper = secrets.token_hex(32)
    with changing(game):
        share_seat(game=game, seat=seat.number, browser=keeper)
        withdraw_link(game=game, browser=keeper)
        (current,) = filter(None, records.load([game.code]))
    logger.info("Game %s: seat %d has a new private link", game.code, seat.number)
    return next(one for one in current.seats if keeper in one.browsers and one.label == seat.label)

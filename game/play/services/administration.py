"""What the host can do for a player."""

import logging
import secrets
from dataclasses import replace

from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.models import Holder
from game.play import refusals
from game.play.history import Seat
from game.play.records import Record
from game.play.services.changes import correcting, series_rows

logger = logging.getLogger(__name__)


def reissue_seat(*, game: Record, seat: Seat, link_key: str = "") -> Seat:
    """Withdraw a seat's links and browsers in its whole series. Return the seat with its new key.

    The browsers go too, because a lost phone may be in other hands and could read the new link.
    The key is random unless one is given.
    """
    link_key = link_key or new_link_key()
    with correcting(game) as game:
        current = game.seat(seat.number)
        if not current or not current.is_person or current.link_key != seat.link_key:
            raise RefusedError(refusals.NOT_YOUR_SEAT)
        players = series_rows(game, [one.label for one in game.screen_mates(current)])
        players.update(link_key=link_key)
        Holder.objects.filter(player__in=players).delete()
        # A made-up browser holds the seats, so that people who share a screen stay together.
        keeper = secrets.token_hex(32)
        ids = players.filter(has_left=False).values_list("pk", flat=True)
        Holder.objects.bulk_create(Holder(player_id=player, browser=keeper) for player in ids)
    logger.info("Game %s: seat %d has a new private link", game.code, seat.number)
    return replace(current, link_key=link_key, browsers=frozenset({keeper}))

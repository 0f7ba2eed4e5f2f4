"""The link that lets another browser play a seat."""

from django.core import signing
from django.urls import reverse

from game.common.codes import read_seat_token
from game.play.history import Seat
from game.play.records import Record


def path_for(game: Record, seat: Seat) -> str:
    # After the #, the token reaches no log, no proxy and no chat app's link preview.
    return f"{reverse('seat', args=[game.code])}#{_signer(game, seat).sign(str(seat.number))}"


def seat_in(game: Record, text: str) -> Seat | None:
    """Return the seat that a link belongs to, even if its player has changed seats since."""
    token = read_seat_token(text)
    for seat in game.seats:
        try:
            number = _signer(game, seat).unsign(token)
        except signing.BadSignature:
            continue
        if seat.link_key or number == str(seat.number):  # The first release's seats have no key.
            return seat
    return None


def _signer(game: Record, seat: Seat) -> signing.Signer:
    return signing.Signer(salt=f"game.seat.{game.code}{seat.link_key}", sep=".")

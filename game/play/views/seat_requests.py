"""What a game's page shows of the requests to be let back into a seat."""

from game.models import Status
from game.play import records
from game.play.live import threadsafe
from game.play.records import Record
from game.play.services import returning


def online_seats(game: Record) -> set[int]:
    """Return the seats whose players have this game open, or the latest of its series."""
    online = threadsafe.presence(game).online
    if game.rematch and (latest := records.load([records.latest_in_series(game)])[0]):
        there = threadsafe.presence(latest).online
        labels = {seat.label for seat in latest.seats if seat.number in there}
        online |= {seat.number for seat in game.seats if seat.label in labels}
    return online


def describe(game: Record, browser: str) -> dict[str, object]:
    """Describe the requests that this browser may answer, has made, or could make."""
    if returning.may_answer(game, browser):
        return _to_answer(game, browser)
    if game.is_supervised or game.is_big_screen(browser):
        return {}
    own = game.last_request_of(browser)
    wait = own and returning.minutes_until_asking(game, browser, own.seat)
    people = [seat for seat in game.seats if seat.is_person]
    if game.status is Status.WAITING and game.rules.seats == 2 and not game.screen:
        people = []  # An invitation for two stays simple. Its host is recognised by their name.
    if own and wait:
        people = [seat for seat in people if own.status == "withdrawn" or seat.number != own.seat]
    is_occupied = own and own.status in {"waiting", "refused"}
    return {
        "own_request": own if own and own.status != "withdrawn" else None,
        "minutes_to_wait": wait,
        "claimable": [] if is_occupied else people,
    }


def _to_answer(game: Record, browser: str) -> dict[str, object]:
    waiting = game.waiting_requests
    online = online_seats(game) if waiting else ()
    asked = next((one for one in waiting if returning.may_let_in(game, browser, one, online)), None)
    return {
        "asked": asked,
        "wanted": asked and game.seat(asked.seat),
        "refusals": [(one, game.seat(one.seat)) for one in game.refused_requests],
    }

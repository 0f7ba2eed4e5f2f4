"""The background thread that sends the notices in the outbox.

That thread does all of the database work, and starts a short-lived thread for each HTTP request.
They are all daemon threads, so a push service that hangs cannot stop the process from exiting.
"""

import atexit
import logging
import time
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread
from typing import Any, Final

from django import db
from django.utils import timezone

from game.common.errors import first_line
from game.play import records
from game.play.live import threadsafe
from game.play.live.hub import hub
from game.play.live.presence import Presence
from game.play.records import Record
from game.play.signals import Occasion, players_wanted
from game.push import outbox, subscriptions
from game.push.delivery import Outcome, Result, deliver
from game.push.messages import Message, message_for
from game.push.models import Notice, Subscription

logger = logging.getLogger(__name__)

# Concurrent requests are limited for each service separately, so a slow one delays no other.
POSTS_PER_SERVICE: Final = 16
# The thread sleeps this long between passes, so that a busy server stores its events in batches.
BATCH_SECONDS: Final = 0.2
# An idle thread still checks this often for notices that another process has left behind.
POLL_SECONDS: Final = 10
CLEANUP_SECONDS: Final = 3600
# If the database stays down, the oldest events in memory are dropped beyond this number.
MAX_UNSAVED_EVENTS: Final = 20_000


class Sender:
    """Turns `players_wanted` signals into notices, and posts each notice when it is due."""

    def __init__(
        self,
        post: Callable[[Subscription, Message], Result],
        presence: Callable[[Record], Presence],
    ) -> None:
        self._post = post
        self._presence = presence
        self._events: deque[tuple[tuple[str, int], str]] = deque(maxlen=MAX_UNSAVED_EVENTS)
        # A result of None means that nothing was posted, because the game was in view.
        self._results: deque[tuple[Notice, Result | None]] = deque()
        self._in_flight: Counter[str] = Counter()
        self._has_work = Event()
        self._flush_lock = Lock()
        self._next_cleanup = 0.0

    def on_players_wanted(
        self, code: str, seats: Collection[int], occasion: Occasion, **signal: Any
    ) -> None:
        """Receive the signal. This runs during a move, so it only adds to a queue in memory."""
        self._events.extend(((code, seat), occasion) for seat in seats)
        self._has_work.set()

    def run(self) -> None:
        # After a restart, open pages need time to reconnect and report that they are in view.
        time.sleep(outbox.SEND_DELAY.total_seconds())
        while True:
            self._has_work.clear()
            idle_seconds: float = POLL_SECONDS
            with _logging_errors():
                idle_seconds = self.run_once()
            time.sleep(BATCH_SECONDS)
            self._has_work.wait(idle_seconds - BATCH_SECONDS)

    def run_once(self) -> float:
        """Start sending the notices that are due, and return the seconds until the next one is."""
        self.flush()
        if time.monotonic() >= self._next_cleanup:
            self._next_cleanup = time.monotonic() + CLEANUP_SECONDS
            outbox.delete_expired()
            subscriptions.delete_unused()
        waits: list[float] = [POLL_SECONDS]
        for service, moment in outbox.next_due().items():
            if free_slots := POSTS_PER_SERVICE - self._in_flight[service]:
                waits.append(max(0, (moment - timezone.now()).total_seconds()))
                if not waits[-1]:
                    self._start_posts(outbox.due(service, free_slots))
        return min(waits)

    def flush(self) -> None:
        """Save the queued events and results. If the database fails, they stay queued."""
        with self._flush_lock:
            events = [self._events.popleft() for _ in range(len(self._events))]
            try:
                outbox.enqueue(dict(events))
            except db.Error:
                self._events.extendleft(reversed(events))
                raise
            while self._results:
                notice, result = self._results[0]
                if result:
                    outbox.record_result(notice, result)
                else:
                    outbox.drop(notice)
                self._results.popleft()
                self._in_flight[notice.subscription.service] -= 1

    def _start_posts(self, notices: list[Notice]) -> None:
        games = _load_games([notice.code for notice in notices])
        games |= _load_games([game.rematch for game in games.values() if game.rematch])
        for notice in notices:
            message = message_for(notice, games)
            if message is None:
                outbox.drop(notice)
            elif outbox.claim(notice):
                game = games[notice.code]
                related = [game, games[game.rematch]] if game.rematch in games else [game]
                Thread(
                    target=self._post_unless_in_view, args=[notice, message, related], daemon=True
                ).start()
                self._in_flight[notice.subscription.service] += 1

    def _post_unless_in_view(self, notice: Notice, message: Message, games: list[Record]) -> None:
        result = None
        try:
            if not any(self._is_in_view(game, notice.subscription.browser) for game in games):
                result = self._post(notice.subscription, message)
        except Exception:
            logger.exception("Push to %s failed", notice.subscription)
            result = Result(Outcome.RETRY)
        self._results.append((notice, result))
        self._has_work.set()

    def _is_in_view(self, game: Record, browser: str) -> bool:
        """Return whether this browser's player is looking at the game, on any of their devices."""
        return not set(game.seats_of(browser)).isdisjoint(self._presence(game).in_view)


def start() -> None:
    """Start the thread. This must be called on the server's event loop."""
    hub()  # This starts the hub, which learns who has a game in view in other processes.
    sender = Sender(deliver, threadsafe.presence)
    players_wanted.connect(sender.on_players_wanted)
    atexit.register(_logging_errors()(sender.flush))
    Thread(target=sender.run, name="push", daemon=True).start()


def _load_games(codes: list[str]) -> dict[str, Record]:
    return {game.code: game for game in records.load(codes) if game}


@contextmanager
def _logging_errors() -> Iterator[None]:
    """Log any error so that the thread survives it, and then close the database connection."""
    try:
        yield
    except db.Error as error:
        logger.warning("Notifications wait for the database: %s", first_line(error))
    except Exception:
        logger.exception("Sending notifications failed")
    finally:
        db.connection.close()

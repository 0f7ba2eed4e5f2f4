"""The thread that empties the outbox. It alone uses the database: each post has its own thread.

All of them are daemons, so a service that hangs cannot keep the process from ending.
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

from game import records
from game.errors import first_line
from game.live import threadsafe
from game.live.hub import hub
from game.live.presence import Presence
from game.push import outbox, subscriptions
from game.push.delivery import Answer, Verdict, deliver
from game.push.models import Notice, Subscription
from game.push.news import Message, message_for
from game.records import Record
from game.signals import Occasion, players_wanted

logger = logging.getLogger(__name__)

POSTS_PER_SERVICE: Final = 16  # At once. Each service has its own, so none can hold up another.
REST_SECONDS: Final = 0.2  # Between rounds, so that a busy server's news is stored in batches.
LOOK_SECONDS: Final = 10  # For notices that another process has left behind.
TIDY_SECONDS: Final = 3600
WAITING_CALLS: Final = 20_000  # In memory. The oldest go first if the database stays away.


class Sender:
    def __init__(
        self,
        post: Callable[[Subscription, Message], Answer],
        presence: Callable[[Record], Presence],
    ) -> None:
        self._post = post
        self._presence = presence
        self._calls: deque[tuple[tuple[str, int], str]] = deque(maxlen=WAITING_CALLS)
        self._answers: deque[tuple[Notice, Answer | None]] = deque()
        self._posting: Counter[str] = Counter()
        self._has_work = Event()
        self._storing = Lock()
        self._tidy_at = 0.0

    def hear(self, code: str, seats: Collection[int], occasion: Occasion, **signal: Any) -> None:
        """All that a move pays for."""
        self._calls.extend(((code, seat), occasion) for seat in seats)
        self._has_work.set()

    def run(self) -> None:
        time.sleep(outbox.GRACE.total_seconds())  # After a restart, pages must first reconnect.
        while True:
            self._has_work.clear()
            idle_seconds: float = LOOK_SECONDS
            with _database():
                idle_seconds = self.round()
            time.sleep(REST_SECONDS)
            self._has_work.wait(idle_seconds - REST_SECONDS)

    def round(self) -> float:
        """Do all that can be done now, and say in how many seconds there may be more."""
        self.store()
        if time.monotonic() >= self._tidy_at:
            self._tidy_at = time.monotonic() + TIDY_SECONDS
            outbox.forget_the_old()
            subscriptions.forget_the_seatless()
        waits: list[float] = [LOOK_SECONDS]
        for service, moment in outbox.next_due().items():
            if room := POSTS_PER_SERVICE - self._posting[service]:
                waits.append(max(0, (moment - timezone.now()).total_seconds()))
                if not waits[-1]:
                    self._send(outbox.due(service, room))
        return min(waits)

    def store(self) -> None:
        """Write down what is only in memory. If the database fails, it is kept for next time."""
        with self._storing:
            calls = [self._calls.popleft() for _ in range(len(self._calls))]
            try:
                outbox.put(dict(calls))
            except db.Error:
                self._calls.extendleft(reversed(calls))
                raise
            while self._answers:
                notice, answer = self._answers[0]
                if answer:
                    outbox.settle(notice, answer)
                else:
                    outbox.drop(notice)
                self._answers.popleft()
                self._posting[notice.subscription.service] -= 1

    def _send(self, notices: list[Notice]) -> None:
        games = _games([notice.code for notice in notices])
        games |= _games([game.rematch for game in games.values() if game.rematch])
        for notice in notices:
            message = message_for(notice, games)
            if message is None:
                outbox.drop(notice)
            elif outbox.claim(notice):
                game = games[notice.code]
                pages = [game, games[game.rematch]] if game.rematch in games else [game]
                Thread(target=self._tell, args=[notice, message, pages], daemon=True).start()
                self._posting[notice.subscription.service] += 1

    def _tell(self, notice: Notice, message: Message, games: list[Record]) -> None:
        answer = None
        try:
            if not any(self._is_in_view(game, notice.subscription.browser) for game in games):
                answer = self._post(notice.subscription, message)
        except Exception:
            logger.exception("Push to %s failed", notice.subscription)
            answer = Answer(Verdict.LATER)
        self._answers.append((notice, answer))
        self._has_work.set()

    def _is_in_view(self, game: Record, browser: str) -> bool:
        """On any of that player's devices."""
        return not set(game.seats_of(browser)).isdisjoint(self._presence(game).in_view)


def start() -> None:
    """Call it on the server's event loop."""
    hub()  # Only the hub can learn who has a game in view in another process.
    sender = Sender(deliver, threadsafe.presence)
    players_wanted.connect(sender.hear)
    atexit.register(_database()(sender.store))
    Thread(target=sender.run, name="push", daemon=True).start()


def _games(codes: list[str]) -> dict[str, Record]:
    return {game.code: game for game in records.load(codes) if game}


@contextmanager
def _database() -> Iterator[None]:
    """Outlives any failure, and holds no connection between rounds."""
    try:
        yield
    except db.Error as error:
        logger.warning("Notifications wait for the database: %s", first_line(error))
    except Exception:
        logger.exception("A round of notifications failed")
    finally:
        db.connection.close()

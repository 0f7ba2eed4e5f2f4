"""The queue of unsent notifications, which is the `Notice` table. All processes share it."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Final

from django.db.models import Min, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from game.models import Holder
from game.push.delivery import TIME_TO_LIVE, Outcome, Result
from game.push.models import Notice, Subscription

# A notice waits this long, so that a page that is still loading can report that it is in view.
SEND_DELAY: Final = timedelta(seconds=3)
# If a claimed notice is still here after this long, we assume that its process has died.
LEASE: Final = timedelta(seconds=60)
# After a failure a subscription is paused. The pause doubles with each further failure.
FIRST_PAUSE: Final = timedelta(seconds=10)
MAX_DOUBLINGS: Final = 8

# Maps (game code, seat number) to the occasion for notifying that seat, oldest first.
Events = Mapping[tuple[str, int], str]


def enqueue(events: Events) -> None:
    """Store a notice for each subscription of each seat, replacing any for the same series."""
    if not events or not Subscription.objects.exists():
        return
    holders = Holder.objects.filter(
        player__game__code__in={code for code, _ in events},
        player__game__series__is_supervised=False,  # A class's device changes hands.
        browser__in=Subscription.objects.values("browser"),
    ).values_list("player__game__code", "player__seat", "player__game__series", "browser")
    order = {code_and_seat: number for number, code_and_seat in enumerate(events)}
    to_notify = sorted(
        (row for row in holders if row[:2] in events), key=lambda row: order[row[:2]]
    )
    # For each browser, the game code and occasion of the latest event in each series.
    latest: dict[str, dict[str, tuple[str, str]]] = {}
    for code, seat, series, browser in to_notify:
        latest.setdefault(browser, {})[series] = code, events[code, seat]
    now = timezone.now()
    times = {"created_at": now, "due_at": now + SEND_DELAY}
    notices = [
        Notice(subscription=subscription, series=series, code=code, occasion=occasion, **times)
        for subscription in Subscription.objects.filter(browser__in=latest)
        for series, (code, occasion) in latest[subscription.browser].items()
    ]
    Notice.objects.bulk_create(
        # Every process locks rows in the same order, so that two cannot deadlock.
        sorted(notices, key=lambda notice: (notice.subscription_id, notice.series)),
        update_conflicts=True,
        unique_fields=["subscription", "series"],
        update_fields=["code", "occasion", *times],
    )


def next_due() -> dict[str, datetime]:
    """Return, for each push service that has notices, when the first of them may be sent."""
    first = Min(Greatest("due_at", "subscription__paused_until"))
    return dict(_unexpired().values_list("subscription__service").annotate(first=first))


def due(service: str, limit: int) -> list[Notice]:
    now = timezone.now()
    ready = _unexpired().filter(
        due_at__lte=now, subscription__service=service, subscription__paused_until__lte=now
    )
    return list(ready.select_related("subscription").order_by("due_at")[:limit])


def claim(notice: Notice) -> bool:
    """Reserve a notice by compare-and-swap. If several processes try, only one gets True."""
    lease = timezone.now() + LEASE
    is_ours = bool(_unchanged(notice).update(due_at=lease))
    notice.due_at = lease
    return is_ours


def record_result(notice: Notice, result: Result) -> None:
    """Delete or postpone a notice that has been posted, and update its subscription."""
    subscription = Subscription.objects.filter(pk=notice.subscription_id)
    failures = notice.subscription.failures
    match result.outcome:
        case Outcome.GONE:
            subscription.delete()
        case Outcome.RETRY:
            asked = timedelta(seconds=min(max(result.retry_after, 0), TIME_TO_LIVE.total_seconds()))
            later = timezone.now() + max(asked, FIRST_PAUSE * 2**failures)
            subscription.update(failures=min(failures + 1, MAX_DOUBLINGS), paused_until=later)
            _unchanged(notice).update(due_at=later)
        case Outcome.DONE:
            drop(notice)
            if failures:
                subscription.update(failures=0)


def drop(notice: Notice) -> None:
    _unchanged(notice).delete()


def delete_expired() -> None:
    old = Notice.objects.filter(created_at__lte=timezone.now() - TIME_TO_LIVE)
    if old.exists():  # Checking first avoids taking SQLite's write lock for nothing.
        old.delete()


def _unexpired() -> QuerySet[Notice]:
    return Notice.objects.filter(created_at__gt=timezone.now() - TIME_TO_LIVE)


def _unchanged(notice: Notice) -> QuerySet[Notice]:
    """Select the notice's row, unless it has been claimed or replaced since we read it."""
    return Notice.objects.filter(pk=notice.pk, due_at=notice.due_at)

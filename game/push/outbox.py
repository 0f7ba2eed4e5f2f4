"""The notices in the database: putting them in, claiming them, and settling them."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Final

from django.db.models import Min, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from game.models import Holder
from game.push.delivery import LIFE, Answer, Verdict
from game.push.models import Notice, Subscription

GRACE: Final = timedelta(seconds=3)  # For a page that is loading to say that it is in view.
LEASE: Final = timedelta(seconds=60)  # After this, a claim's process is taken to have died.
FIRST_PAUSE: Final = timedelta(seconds=10)
DOUBLINGS: Final = 8

# The occasion for each pair of a game's code and a seat, from the oldest to the newest.
Calls = Mapping[tuple[str, int], str]


def put(calls: Calls) -> None:
    """A notice for each subscription of each seat, in place of any older one for that series."""
    if not calls or not Subscription.objects.exists():
        return
    holders = Holder.objects.filter(
        player__game__code__in={code for code, _ in calls},
        browser__in=Subscription.objects.values("browser"),
    ).values_list("player__game__code", "player__seat", "player__game__series", "browser")
    age = {call: number for number, call in enumerate(calls)}
    called = sorted((row for row in holders if row[:2] in calls), key=lambda row: age[row[:2]])
    news: dict[str, dict[str, tuple[str, str]]] = {}
    for code, seat, series, browser in called:
        news.setdefault(browser, {})[series] = code, calls[code, seat]
    now = timezone.now()
    times = {"created_at": now, "due_at": now + GRACE}
    notices = [
        Notice(subscription=subscription, series=series, code=code, occasion=occasion, **times)
        for subscription in Subscription.objects.filter(browser__in=news)
        for series, (code, occasion) in news[subscription.browser].items()
    ]
    Notice.objects.bulk_create(
        # In one order, or two processes could each wait for a row that the other has.
        sorted(notices, key=lambda notice: (notice.subscription_id, notice.series)),
        update_conflicts=True,
        unique_fields=["subscription", "series"],
        update_fields=["code", "occasion", *times],
    )


def next_due() -> dict[str, datetime]:
    """For each service that has notices, when the first of them may be sent."""
    first = Min(Greatest("due_at", "subscription__paused_until"))
    return dict(_fresh().values_list("subscription__service").annotate(first=first))


def due(service: str, limit: int) -> list[Notice]:
    now = timezone.now()
    ready = _fresh().filter(
        due_at__lte=now, subscription__service=service, subscription__paused_until__lte=now
    )
    return list(ready.select_related("subscription").order_by("due_at")[:limit])


def claim(notice: Notice) -> bool:
    """Of all the processes that have read it, one gets True."""
    lease = timezone.now() + LEASE
    is_ours = bool(_unchanged(notice).update(due_at=lease))
    notice.due_at = lease
    return is_ours


def settle(notice: Notice, answer: Answer) -> None:
    subscription = Subscription.objects.filter(pk=notice.subscription_id)
    failures = notice.subscription.failures
    match answer.verdict:
        case Verdict.GONE:
            subscription.delete()
        case Verdict.LATER:
            asked = timedelta(seconds=min(max(answer.wait_seconds, 0), LIFE.total_seconds()))
            later = timezone.now() + max(asked, FIRST_PAUSE * 2**failures)
            subscription.update(failures=min(failures + 1, DOUBLINGS), paused_until=later)
            _unchanged(notice).update(due_at=later)
        case Verdict.DONE:
            drop(notice)
            if failures:
                subscription.update(failures=0)


def drop(notice: Notice) -> None:
    _unchanged(notice).delete()


def forget_the_old() -> None:
    old = Notice.objects.filter(created_at__lte=timezone.now() - LIFE)
    if old.exists():  # Reading needs no lock.
        old.delete()


def _fresh() -> QuerySet[Notice]:
    return Notice.objects.filter(created_at__gt=timezone.now() - LIFE)


def _unchanged(notice: Notice) -> QuerySet[Notice]:
    return Notice.objects.filter(pk=notice.pk, due_at=notice.due_at)

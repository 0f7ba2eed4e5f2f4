"""Stores and deletes push subscriptions."""

from typing import Final

from django.db import transaction

from game.common.errors import RefusedError
from game.common.locks import lock
from game.models import Holder
from game.play import refusals
from game.push.endpoints import service_of
from game.push.models import Subscription

# A browser has one subscription at a time. Any others are old ones that it never cancelled.
PER_BROWSER: Final = 3


class UnknownSubscriptionError(Exception):
    """A browser has sent an old subscription that is not stored.

    We delete a subscription when its push service reports it gone, but the browser may never hear
    of that. Storing it again would bring a dead endpoint back, so the browser must make a new one.
    """


def subscribe(
    *,
    browser: str,
    endpoint: str,
    p256dh: str,
    auth: str,
    language: str,
    site: str,
    reused: bool = False,
) -> None:
    """Store a subscription. Every page load repeats this, so it writes only what has changed."""
    fields = {"browser": browser, "service": service_of(endpoint), "site": site}
    fields |= {"p256dh": p256dh, "auth": auth, "language": language}
    if Subscription.objects.filter(endpoint=endpoint, **fields).exists():
        return
    # Requiring a seat means that the rate limit on new games also limits subscriptions.
    if not Holder.objects.filter(
        browser=browser, player__game__series__is_supervised=False
    ).exists():
        raise RefusedError(refusals.NOT_A_PLAYER)
    if reused and not Subscription.objects.filter(endpoint=endpoint).exists():
        raise UnknownSubscriptionError
    with transaction.atomic():
        lock(browser)
        Subscription.objects.update_or_create(endpoint=endpoint, defaults=fields)
        others = Subscription.objects.filter(browser=browser).exclude(endpoint=endpoint)
        surplus = others.order_by("-pk").values_list("pk", flat=True)[PER_BROWSER - 1 :]
        Subscription.objects.filter(pk__in=list(surplus)).delete()


def unsubscribe(*, browser: str) -> None:
    Subscription.objects.filter(browser=browser).delete()


def delete_unused() -> None:
    """Delete the subscriptions of browsers with no game left. A new game subscribes them again."""
    Subscription.objects.exclude(browser__in=Holder.objects.values("browser")).delete()

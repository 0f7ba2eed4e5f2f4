"""The browsers that want notifications, and the notifications that are waiting to be sent."""

from typing import Final

from django.db import models
from django.utils import timezone

from game.common import codes

ENDPOINT_LENGTH: Final = 2000
SITE_LENGTH: Final = 255


class Subscription(models.Model):
    """Where to send one browser's notifications, for all of its games.

    `endpoint` is a secret URL at the browser's push service. `p256dh` and `auth` are the keys with
    which we encrypt a message for that browser.
    """

    browser = models.CharField(max_length=64, db_index=True)
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, unique=True)
    service = models.CharField(max_length=16)
    p256dh = models.CharField(max_length=87)
    auth = models.CharField(max_length=22)
    language = models.CharField(max_length=8)
    # The host name at which the browser reached us. Push services ask who is sending.
    site = models.CharField(max_length=SITE_LENGTH)
    # The backoff is stored here rather than on a notice, so that a new notice cannot reset it.
    failures = models.PositiveSmallIntegerField(default=0)
    paused_until = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "game_subscription"
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.service} {self.pk}"


class Notice(models.Model):
    """A notification in the outbox. Its words are chosen when it is sent, from the game's state."""

    # This key has no database constraint, and the game is named only by its code. Otherwise a
    # notice inserted at the wrong moment could make deleting a subscription or a game fail.
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, db_index=False, db_constraint=False
    )
    code = models.CharField(max_length=codes.LENGTH)
    series = models.CharField(max_length=codes.LENGTH)
    occasion = models.CharField(max_length=8)
    created_at = models.DateTimeField()
    # When to send it. This is also the row's version for compare-and-swap: claiming or replacing
    # the notice changes it, so a process that holds an older copy cannot update or delete the row.
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "game_notice"
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(name="notice_latest_only", fields=["subscription", "series"]),
        )

    def __str__(self) -> str:
        return f"{self.code} {self.occasion}"

"""Who wants notifications, and those that are still to be sent."""

from typing import Final

from django.db import models
from django.utils import timezone

from game import codes

ENDPOINT_LENGTH: Final = 2000
SITE_LENGTH: Final = 255


class Subscription(models.Model):
    """A browser's mailbox at its maker's push service. It serves all that browser's games."""

    browser = models.CharField(max_length=64, db_index=True)
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, unique=True)
    service = models.CharField(max_length=16)
    p256dh = models.CharField(max_length=87)
    auth = models.CharField(max_length=22)
    language = models.CharField(max_length=8)
    site = models.CharField(max_length=SITE_LENGTH)  # Our host name: services ask who is sending.
    # Kept here and not with a notice, so that fresh news cannot cut a pause short.
    failures = models.PositiveSmallIntegerField(default=0)
    paused_until = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.service} {self.pk}"


class Notice(models.Model):
    """News to send. Its words are chosen when it is sent, from the game as it then stands."""

    # No constraint and no key to the game: a notice being written must never fail a deletion.
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, db_index=False, db_constraint=False
    )
    code = models.CharField(max_length=codes.LENGTH)
    series = models.CharField(max_length=codes.LENGTH)
    occasion = models.CharField(max_length=8)
    created_at = models.DateTimeField()
    # Also its version: a claim or newer news changes it, and only its last writer may end it.
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(name="notice_latest_only", fields=["subscription", "series"]),
        )

    def __str__(self) -> str:
        return f"{self.code} {self.occasion}"

import secrets
from collections.abc import Collection

from django.db import models
from django.utils import timezone

from game.common.codes import new_link_key


def new_desk_id() -> str:
    """It has the form of a browser's id, so that one column can hold either."""
    return secrets.token_hex(32)


class Desk(models.Model):
    owner = models.CharField(max_length=64, unique=True, default=new_desk_id)
    # This salts the private link, so changing it withdraws the link.
    link_key = models.CharField(max_length=16, default=new_link_key)
    # The key of the last link that she has copied, printed or opened, if any.
    kept_key = models.CharField(max_length=16, blank=True)
    creator = models.CharField(max_length=32, blank=True)  # A keyed hash of its maker's address.
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def is_link_kept(self) -> bool:
        """She is reminded until it is."""
        return self.kept_key == self.link_key


class SignIn(models.Model):
    """A browser is at one desk at most."""

    browser = models.CharField(primary_key=True, max_length=64)
    desk = models.ForeignKey(Desk, models.CASCADE, "sign_ins")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.desk_id)


def owner_of(browser: str | None) -> str:
    """Return the id under which this browser's classes, sets and boards are stored."""
    desks = SignIn.objects.filter(browser=browser).values_list("desk__owner", flat=True)
    return desks.first() or browser or ""


def browsers_of(owners: Collection[str]) -> frozenset[str]:
    """Return every browser for which `owner_of` gives one of these."""
    signed_in = SignIn.objects.filter(desk__owner__in=owners).values_list("browser", flat=True)
    return frozenset([*owners, *signed_in])

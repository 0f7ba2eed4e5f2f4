"""Administrators' accounts. django-axes locks an address out after too many wrong passwords."""

from typing import Any

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from game.common.addresses import client_address


@receiver(user_logged_in)
def forgive_typos(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Forget this address's failed logins, except those that named somebody else's account.

    `AXES_RESET_ON_SUCCESS` would forget those too. Anybody with an account could then guess at
    another's password for ever, by logging in between guesses.
    """
    other_accounts = User.objects.exclude(pk=user.pk).values("username")
    failures = AccessAttempt.objects.filter(ip_address=client_address(request))
    failures.exclude(username__in=other_accounts).delete()


@receiver(post_delete, sender=User)
def remove_name_from_history(instance: User, **kwargs: Any) -> None:
    entries = LogEntry.objects.filter(content_type__model="user", object_id=str(instance.pk))
    entries.update(object_repr=f"#{instance.pk}")

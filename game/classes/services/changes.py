"""What every write to a class has in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.classes.models import Classroom
from game.common import broadcast
from game.common.errors import RefusedError
from game.common.locks import lock


@contextmanager
def locked(classroom: Classroom) -> Iterator[Classroom]:
    """Lock a class and yield it as it now stands, inside a transaction.

    A class is always locked before any of its series, so two writes cannot deadlock.
    """
    with transaction.atomic():
        lock(classroom.code)
        current = Classroom.objects.filter(pk=classroom.pk).first()
        if current is None:
            raise RefusedError(_("This class has been deleted."))
        yield current


@contextmanager
def changing(classroom: Classroom) -> Iterator[Classroom]:
    """As `locked`, and afterwards the class is saved and its open pages are told."""
    with locked(classroom) as current:
        yield current
        current.changed_at = timezone.now()
        current.save()
        announce(current.code)


def announce(code: str) -> None:
    """After the commit, have every process that has this class open read it again."""
    message = {"type": "class.changed", "code": code}
    transaction.on_commit(partial(broadcast.send, broadcast.group_of(code), message))

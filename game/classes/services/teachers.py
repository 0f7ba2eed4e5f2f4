"""Keeps a class's teachers in step with their desks."""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from game.classes.models import Classroom, Teacher
from game.classes.services.changes import announce
from game.desk.signals import browsers_changed, owner_changed


@receiver(owner_changed)
def _move_classes(old: str, new: str, **kwargs: Any) -> None:
    already = Teacher.objects.filter(browser=new).values("classroom")
    Teacher.objects.filter(browser=old, classroom__in=already).delete()
    Teacher.objects.filter(browser=old).update(browser=new)


@receiver(browsers_changed)
def _tell_open_walls(owner: str, **kwargs: Any) -> None:
    """A wall that is open in a browser which has been signed out must close at once."""
    classes = Classroom.objects.filter(teachers__browser=owner)
    # A feed reloads when this differs. One microsecond is enough, and an idle class stays idle.
    classes.update(changed_at=F("changed_at") + timedelta(microseconds=1))
    for code in classes.values_list("code", flat=True):
        announce(code)

"""What the home page and a game's page show of classes."""

from datetime import timedelta
from typing import Any, Final

from django import template
from django.db.models import Count, Value
from django.utils import timezone

from game.classes import supervisor
from game.classes.models import HOMEWORK_ROUND, Classroom, Place, Pupil, Teacher
from game.classes.services import homework
from game.desk.models import owner_of
from game.play.records import Record

register = template.Library()

LISTED_CLASSES: Final = 5
IDLE_AFTER: Final = timedelta(days=60)  # This is longer than any holiday within a school year.
# A pupil is offered the way back only this soon after anything happened in their class. Any later,
# and the tablet may be in the hands of the next class.
WAY_BACK_LASTS: Final = timedelta(minutes=5)


@register.simple_tag
def classes_of(browser: str) -> dict[str, Any]:
    """A browser that is in no class, as most are, costs two queries."""
    roles = dict(
        Teacher.objects.filter(browser=owner_of(browser))
        .values_list("classroom", Value(True))
        .union(
            Pupil.objects.filter(browser=browser).order_by().values_list("classroom", Value(False))
        )
    )
    if not roles:
        return {}
    classes = Classroom.objects.order_by("-changed_at")
    taught = classes.filter(pk__in=[pk for pk, teaches in roles.items() if teaches])
    joined = classes.filter(pk__in=[pk for pk, teaches in roles.items() if not teaches])
    idle = joined.idle_since(timezone.now() - WAY_BACK_LASTS)
    return {
        "taught": taught[:LISTED_CLASSES],
        "joined": joined.exclude(pk__in=idle.values("pk")).first(),
    }


@register.simple_tag
def classes_on_desk(browser: str) -> list[tuple[Classroom, bool]]:
    """Return her classes, the latest first, and whether each has been idle for long."""
    classes = Classroom.objects.filter(teachers__browser=owner_of(browser))
    idle = set(classes.idle_since(timezone.now() - IDLE_AFTER).values_list("pk", flat=True))
    listed = classes.annotate(pupil_count=Count("pupils")).order_by("-changed_at")
    return [(classroom, classroom.pk in idle) for classroom in listed]


@register.simple_tag
def homework_at(game: Record) -> homework.Task | None:
    """Return how far the pupil has got, if this game is open homework."""
    places = Place.objects.filter(table__series=game.series, table__round=HOMEWORK_ROUND)
    place = places.select_related("pupil", "table").first()
    tasks = homework.tasks_of(place.pupil) if place else []
    return next((one for one in tasks if place and one.homework.pk == place.table.lesson_id), None)


@register.filter
def class_code(game: Record) -> str:
    return supervisor.code_of_class(game.series)

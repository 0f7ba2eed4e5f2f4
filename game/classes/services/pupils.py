"""The class list: adding to it, and renaming, merging and removing its lines."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from game.classes import animals
from game.classes.models import MOST_PUPILS, Classroom, Dismissal, Pupil, Table, players_in
from game.classes.name_lists import spelling
from game.classes.services import devices, door
from game.classes.services.changes import changing
from game.common.errors import RefusedError
from game.models import Game
from game.play.services import supervised
from game.play.services.deletion import delete_games


def add(*, classroom: Classroom, names: Sequence[str]) -> list[str]:
    """Add the names that the list lacks, and return those that it had. A repeat adds nobody."""
    with changing(classroom) as classroom:
        listed = list(classroom.pupils.all())
        unmatched = Counter(spelling(pupil.name) for pupil in listed)
        new, known = [], []
        for name in names:
            if unmatched[spelling(name)]:
                unmatched[spelling(name)] -= 1
                known.append(name)
            else:
                new.append(Pupil(classroom=classroom, name=name))
        number_new_pupils(new, listed)
        Pupil.objects.bulk_create(new)
        confirmed = set(map(spelling, known))
        kept = [pupil.pk for pupil in listed if spelling(pupil.name) in confirmed]
        classroom.pupils.filter(pk__in=kept).update(is_provisional=False)
        door.renew_number(classroom)
    return known


def number_new_pupils(new: Sequence[Pupil], listed: Sequence[Pupil]) -> None:
    """Give each an animal that nobody else in the class has, or refuse if there is no room."""
    if len(listed) + len(new) > MOST_PUPILS:
        full = _("This class is full: it can have up to %(count)d pupils.")
        raise RefusedError(full % {"count": MOST_PUPILS})
    numbers = animals.free_numbers(pupil.animal_number for pupil in listed)
    for pupil in new:
        pupil.animal_number = next(numbers)


def rename(*, classroom: Classroom, pupil: int, name: str) -> None:
    with changing(classroom) as classroom:
        renamed = devices.pupil_of(classroom, pupil)
        renamed.name, renamed.is_provisional = name, False
        renamed.is_renamed = bool(renamed.browser)
        renamed.save()
        supervised.rename(players_in(renamed.places.all()), name)


def remove(*, classroom: Classroom, pupil: int) -> None:
    """Robot plays on for them, under no name. A table at which nobody is left is deleted."""
    with changing(classroom) as classroom:
        removed = devices.pupil_of(classroom, pupil)
        browsers = {removed.browser, *removed.card_holders.values_list("browser", flat=True)}
        supervised.remove(players_in(removed.places.all()))
        removed.delete()
        devices.dismiss(classroom, browsers - {""}, Dismissal.Reason.REMOVED)
        empty = Table.objects.filter(classroom=classroom, places=None)
        delete_games(games=Game.objects.filter(series__table__in=empty))


def merge(*, classroom: Classroom, pupil: int, into: int) -> None:
    """Give one line all that belongs to another. It keeps its own name, animal and card."""
    with changing(classroom) as classroom:
        merged, kept = (devices.pupil_of(classroom, pk) for pk in (pupil, into))
        if merged == kept:
            raise RefusedError(_("Choose two different pupils."))
        playing = _keep_one_place(classroom, kept, merged)
        for field in devices.SIGNED_OUT:
            setattr(kept, field, getattr(playing, field))
        kept.is_provisional, kept.gone_until = False, playing.gone_until
        kept.save()
        supervised.rename(players_in(merged.places.all()), kept.name)
        _move_rows(merged, kept)
        merged.delete()


def _keep_one_place(classroom: Classroom, *twins: Pupil) -> Pupil:
    """Return the line under which the child is playing. Robot takes the other's seat.

    A child usually becomes two by joining again on another device, so the later device wins.
    """
    seated = set(devices.current_places(classroom, twins).values_list("pupil", flat=True))
    long_ago = datetime.min.replace(tzinfo=UTC)
    other, playing = sorted(
        twins, key=lambda one: (bool(one.browser), one.pk in seated, one.signed_in_at or long_ago)
    )
    devices.part(classroom, [other], Dismissal.Reason.MOVED)
    places = devices.current_places(classroom, [other])
    supervised.set_stand_in(players_in(places), True)
    places.update(is_vacated=True)
    return playing


def _move_rows(merged: Pupil, kept: Pupil) -> None:
    """Where a pupil may have only one such row, that of `kept` stays."""
    relations: Sequence[Any] = Pupil._meta.get_fields(include_hidden=True)
    for relation in (one for one in relations if one.auto_created and not one.concrete):
        key = relation.field.name
        with suppress(IntegrityError), transaction.atomic():
            relation.related_model._base_manager.filter(**{key: merged}).update(**{key: kept})

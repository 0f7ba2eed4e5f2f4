"""Pupils coming and going, and what the teacher does to one of them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.classes.models import MOST_PUPILS, Classroom, Place, Pupil, Stage, Table, players_in
from game.classes.services.changes import changing
from game.classes.services.tables import add_tables
from game.common.errors import RefusedError
from game.common.names import fold
from game.models import Game
from game.play.services import supervised
from game.play.services.deletion import delete_games

MOST_REQUESTS: Final = 30


def join(*, classroom: Classroom, browser: str, names: Sequence[str]) -> None:
    """Add the pupils who share a device. If a round is being played, they get a table at once.

    A pupil from an earlier lesson is known by their name, and keeps their line in the report.
    """
    with changing(classroom) as classroom:
        if is_member(classroom, browser):
            return
        if classroom.is_closed:
            raise RefusedError(_("The door of this class is closed. Ask your teacher."))
        absent = list(_absent(classroom))
        pupils = []
        for name in names:
            known = next((one for one in absent if one.search_name == fold(name)), None)
            absent = [one for one in absent if one is not known]
            pupils.append(known or Pupil(classroom=classroom, name=name))
        if classroom.pupils.count() + sum(one.pk is None for one in pupils) > MOST_PUPILS:
            full = _("This class is full: it can have up to %(count)d pupils. Tell your teacher.")
            raise RefusedError(full % {"count": MOST_PUPILS})
        _sign_in(classroom, pupils, browser)
    _leave_other_classes(classroom, browser)


def name_in_use(classroom: Classroom, names: Sequence[str]) -> str | None:
    """Return the first of these names that somebody in this lesson already has."""
    present = classroom.pupils.exclude(pk__in=_absent(classroom))
    taken = set(present.values_list("search_name", flat=True))
    return next((name for name in names if fold(name) in taken), None)


def leave(*, classroom: Classroom, browser: str) -> None:
    with changing(classroom) as classroom:
        sign_out(classroom, browser)


def sign_out(classroom: Classroom, browser: str) -> None:
    """Part a device from its pupils, inside `changing`. Any who never played are forgotten."""
    pupils = classroom.pupils.filter(browser=browser)
    _release_seats(list(pupils))
    pupils.filter(places=None).delete()
    pupils.update(browser="")
    classroom.requests.filter(browser=browser).delete()


def rename(*, classroom: Classroom, pupil: int, name: str) -> None:
    with changing(classroom) as classroom:
        renamed = _pupil(classroom, pupil)
        renamed.name = name
        renamed.save()
        supervised.rename(players_in(renamed.places.all()), name)


def remove(*, classroom: Classroom, pupil: int) -> None:
    """Robot plays on for them, under no name. A table at which nobody is left is deleted."""
    with changing(classroom) as classroom:
        removed = _pupil(classroom, pupil)
        supervised.remove(players_in(removed.places.all()))
        removed.delete()
        empty = Table.objects.filter(classroom=classroom, places=None)
        delete_games(games=Game.objects.filter(series__table__in=empty))


def set_stand_in(*, classroom: Classroom, pupil: int, has_stand_in: bool) -> None:
    with changing(classroom) as classroom:
        places = _current_places(classroom, [_pupil(classroom, pupil)])
        if not supervised.set_stand_in(players_in(places), has_stand_in):
            raise RefusedError(_("That pupil is not in a game just now."))


# When a pupil's device has died


def ask_for_place(*, classroom: Classroom, browser: str, name: str) -> None:
    with changing(classroom) as classroom:
        if is_member(classroom, browser):
            return
        if classroom.stage == Stage.ENDED:
            raise RefusedError(_("This lesson is over."))
        if classroom.requests.exclude(browser=browser).count() >= MOST_REQUESTS:
            raise RefusedError(_("Too many devices are waiting for the teacher. Try later."))
        named = classroom.pupils.filter(search_name=fold(name)).first()
        classroom.requests.update_or_create(browser=browser, defaults={"pupil": named})


def grant_request(*, classroom: Classroom, request_id: int, pupil: int) -> None:
    """Move a pupil, and whoever shared their device, to the device that asked."""
    with changing(classroom) as classroom:
        request = classroom.requests.filter(pk=request_id).first()
        if request is None:
            raise RefusedError(_("That device is no longer waiting."))
        _move(classroom, _pupil(classroom, pupil), request.browser)
    _leave_other_classes(classroom, request.browser)


def refuse_request(*, classroom: Classroom, request_id: int) -> None:
    with changing(classroom) as classroom:
        classroom.requests.filter(pk=request_id).delete()


def share_device(*, classroom: Classroom, pupil: int, beside: int) -> None:
    """Move a pupil, and whoever shared their device, to that of another pupil at their table."""
    with changing(classroom) as classroom:
        moved, host = _pupil(classroom, pupil), _pupil(classroom, beside)
        tables = [place.table_id for place in _current_places(classroom, [moved, host])]
        if not host.browser or len(tables) != 2 or tables[0] != tables[1]:
            raise RefusedError(_("Only pupils at the same table can share a device."))
        _move(classroom, moved, host.browser)


def _move(classroom: Classroom, pupil: Pupil, browser: str) -> None:
    pupils = list(classroom.pupils.filter(browser=pupil.browser)) if pupil.browser else [pupil]
    _release_seats(pupils)
    _sign_in(classroom, pupils, browser)


def _sign_in(classroom: Classroom, pupils: Sequence[Pupil], browser: str) -> None:
    """Give a device to these pupils, with the seats that they have or, in a round, new ones."""
    for pupil in pupils:
        pupil.browser = browser
        pupil.save()
    classroom.requests.filter(browser=browser).delete()
    if places := _current_places(classroom, pupils):
        supervised.hand_over(players_in(places), browser)
    elif classroom.stage == Stage.PLAYING:
        add_tables(classroom, [pupils])


def _release_seats(pupils: Sequence[Pupil]) -> None:
    supervised.release(players_in(Place.objects.filter(pupil__in=pupils)))


def _leave_other_classes(classroom: Classroom, browser: str) -> None:
    """A device is in one class at a time, so it does not lead its next pupil to the last one's."""
    others = Classroom.objects.filter(pupils__browser=browser).exclude(pk=classroom.pk)
    for other in others.distinct():
        with suppress(RefusedError):  # It has just been deleted.
            leave(classroom=other, browser=browser)


def is_member(classroom: Classroom, browser: str) -> bool:
    return classroom.pupils.filter(browser=browser).exists() or classroom.is_taught_by(browser)


def _absent(classroom: Classroom) -> QuerySet[Pupil]:
    """The pupils who have neither a device nor a place in this round."""
    seated = Place.objects.filter(table__in=classroom.current_tables())
    return classroom.pupils.filter(browser="").exclude(pk__in=seated.values("pupil"))


def _current_places(classroom: Classroom, pupils: Sequence[Pupil]) -> QuerySet[Place]:
    return Place.objects.filter(pupil__in=pupils, table__in=classroom.current_tables())


def _pupil(classroom: Classroom, pk: int) -> Pupil:
    pupil = classroom.pupils.filter(pk=pk).first()
    if pupil is None:
        raise RefusedError(_("That pupil is no longer in this class."))
    return pupil

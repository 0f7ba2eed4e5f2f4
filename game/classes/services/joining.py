"""A device joins a lesson, by tapping names on the list or by typing them, and leaves it."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from game.classes.models import Classroom, Dismissal, Pupil, Stage
from game.classes.name_lists import spelling
from game.classes.services import devices
from game.classes.services.changes import changing
from game.classes.services.pupils import number_new_pupils
from game.common.errors import RefusedError
from game.common.names import fold


class NameTakenError(RefusedError):
    """Somebody in this lesson has that name. The `reason` is that pupil."""


class LookAlikeError(RefusedError):
    """A name differs only in its accents from one on the list. The `reason` is that pupil."""


def join_from_list(*, classroom: Classroom, browser: str, pupils: Sequence[int]) -> None:
    """Give a device to pupils who have none. They share it with whoever is on it already."""
    with changing(classroom) as classroom:
        tapped = [devices.pupil_of(classroom, pk) for pk in dict.fromkeys(pupils)]
        tapped = [pupil for pupil in tapped if pupil.browser != browser]
        if not tapped or classroom.is_taught_by(browser):
            return
        _check_door(classroom)
        if not classroom.shows_list:
            raise RefusedError(_("The list is no longer on show. Type your name instead."))
        for pupil in tapped:
            if pupil.is_gone:
                raise RefusedError(Dismissal.Reason.GONE.label)
            if pupil.browser:
                raise NameTakenError(pupil)
        devices.sign_in(classroom, tapped, browser)
    leave_other_classes(classroom, browser)


def join_by_name(
    *,
    classroom: Classroom,
    browser: str,
    names: Sequence[str],
    check_names: bool = False,
    is_new: bool = False,
) -> None:
    """Sign in the pupils who have these very names and are free, and add the rest to the list.

    With `check_names` nobody becomes a twin, and a look-alike is queried unless it `is_new`.
    """
    with changing(classroom) as classroom:
        listed = list(classroom.pupils.all())
        if any(one.browser == browser for one in listed) or classroom.is_taught_by(browser):
            return
        free = _free(classroom, listed)
        pupils: list[Pupil] = []
        for name in names:
            same = [one for one in free if spelling(one.name) == spelling(name)]
            if check_names and not same:
                _check_new_name(
                    name, [*listed, *pupils], free, is_new=is_new or classroom.is_closed
                )
            if check_names and len(same) > 1:
                raise RefusedError(_("Two pupils have that name. Tap yours, or use your card."))
            pupils.append(same[0] if same else Pupil(classroom=classroom, name=name))
            free = [one for one in free if one is not pupils[-1]]
        _check_door(classroom)
        number_new_pupils([one for one in pupils if one.pk is None], listed)
        devices.sign_in(classroom, pupils, browser)
    leave_other_classes(classroom, browser)


def _free(classroom: Classroom, pupils: Sequence[Pupil]) -> list[Pupil]:
    """Return those who have neither a device nor a place in this round."""
    unclaimed = [one for one in pupils if not one.browser and not one.is_gone]
    seated = set(devices.current_places(classroom, unclaimed).values_list("pupil", flat=True))
    return [one for one in unclaimed if one.pk not in seated]


def _check_new_name(
    name: str, others: Sequence[Pupil], free: Sequence[Pupil], *, is_new: bool
) -> None:
    folded = fold(spelling(name))
    for pupil in (one for one in others if fold(spelling(one.name)) == folded):
        if pupil not in free:
            raise NameTakenError(pupil)
        if not is_new:
            raise LookAlikeError(pupil)


def _check_door(classroom: Classroom) -> None:
    if classroom.is_closed:
        raise RefusedError(_("The door of this class is closed. Ask your teacher."))


def leave(*, classroom: Classroom, browser: str, while_waiting: bool = False) -> None:
    """The waiting page sends `while_waiting`, and its button may be out of date."""
    with changing(classroom) as classroom:
        pupils = devices.pupils_on(classroom, browser)
        if not (while_waiting and pupils) or may_change_names(classroom, pupils):
            devices.sign_out(classroom, browser)


def may_change_names(classroom: Classroom, pupils: Sequence[Pupil]) -> bool:
    """It must not cost them their game or their way in, nor undo what the teacher has done."""
    is_open = classroom.stage == Stage.GATHERING and not classroom.is_closed
    return is_open and not any(pupil.is_renamed for pupil in pupils)


def leave_other_classes(classroom: Classroom, browser: str) -> None:
    """A device is in one lesson at a time, so it does not lead its next pupil to the last one's."""
    others = Classroom.objects.filter(pupils__browser=browser).exclude(pk=classroom.pk)
    for other in others.distinct():
        with suppress(RefusedError):  # It has just been deleted.
            leave(classroom=other, browser=browser)

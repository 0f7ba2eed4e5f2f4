"""What the teacher does when a pupil cannot play on: their device has died, or they have left."""

from typing import Final

from django.utils import timezone
from django.utils.translation import gettext as _

from game.classes.models import Classroom, Dismissal, Stage, players_in
from game.classes.services import devices
from game.classes.services.changes import changing
from game.classes.services.joining import leave_other_classes
from game.common.errors import RefusedError
from game.common.names import fold
from game.play.services import supervised

MOST_REQUESTS: Final = 30


def set_stand_in(*, classroom: Classroom, pupil: int, has_stand_in: bool) -> None:
    """Have Robot throw for a pupil, in later rounds too, or end that."""
    with changing(classroom) as classroom:
        places = devices.current_places(classroom, [devices.pupil_of(classroom, pupil)])
        if not supervised.set_stand_in(players_in(places), has_stand_in):
            raise RefusedError(_("That pupil is not in a game just now."))


def mark_gone(*, classroom: Classroom, pupil: int) -> None:
    """Robot finishes their game, and nobody can join as them until the lesson ends."""
    with changing(classroom) as classroom:
        gone = devices.pupil_of(classroom, pupil)
        gone.gone_until, gone.is_provisional = timezone.now() + devices.SCHOOL_DAY, False
        gone.save()
        devices.part(classroom, [gone], Dismissal.Reason.GONE)
        supervised.set_stand_in(players_in(devices.current_places(classroom, [gone])), True)


def mark_returned(*, classroom: Classroom, pupil: int) -> None:
    with changing(classroom) as classroom:
        classroom.pupils.filter(pk=pupil).update(gone_until=None)
        classroom.dismissals.filter(reason=Dismissal.Reason.GONE).delete()


def ask_for_place(
    *, classroom: Classroom, browser: str, name: str = "", pupil: int | None = None
) -> None:
    """Ask for the place of a pupil who was tapped on the list, or else of the one with a name."""
    with changing(classroom) as classroom:
        if devices.pupils_on(classroom, browser) or classroom.is_taught_by(browser):
            return
        if classroom.stage == Stage.ENDED:
            raise RefusedError(_("This lesson is over."))
        if classroom.requests.exclude(browser=browser).count() >= MOST_REQUESTS:
            raise RefusedError(_("Too many devices are waiting for the teacher. Try later."))
        wanted = {"search_name": fold(name)} if pupil is None else {"pk": pupil}
        named = classroom.pupils.filter(**wanted).first()
        # A second request changes nothing, because she may be answering the first.
        classroom.requests.get_or_create(browser=browser, defaults={"pupil": named})
        classroom.dismissals.filter(browser=browser).delete()


def grant_request(
    *, classroom: Classroom, request_id: int, pupil: int, with_sharers: bool = False
) -> None:
    """Move a pupil to the device that asked. Whoever shared their old one keeps it, by default."""
    with changing(classroom) as classroom:
        request = classroom.requests.filter(pk=request_id).first()
        if request is None:
            raise RefusedError(_("That device is no longer waiting."))
        moved = [devices.pupil_of(classroom, pupil)]
        if with_sharers and moved[0].browser:
            moved = devices.pupils_on(classroom, moved[0].browser)
        devices.sign_in(classroom, moved, request.browser)
    leave_other_classes(classroom, request.browser)


def refuse_request(*, classroom: Classroom, request_id: int) -> None:
    with changing(classroom) as classroom:
        if request := classroom.requests.filter(pk=request_id).first():
            devices.dismiss(classroom, [request.browser], Dismissal.Reason.REFUSED)
            request.delete()


def share_device(*, classroom: Classroom, pupil: int, beside: int) -> None:
    """Move a pupil to the device of another at their table."""
    with changing(classroom) as classroom:
        moved, host = (devices.pupil_of(classroom, pk) for pk in (pupil, beside))
        if not host.browser or devices.current_places(classroom, [moved, host]).count() != 2:
            raise RefusedError(_("Only pupils at the same table can share a device."))
        devices.sign_in(classroom, [moved], host.browser)

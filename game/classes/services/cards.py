"""A card makes a browser its pupil's: always for homework, and for the lesson if they are in it."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.classes.models import CardHolder, Classroom, Dismissal, Pupil, Stage
from game.classes.services import devices
from game.classes.services.changes import changing
from game.classes.services.joining import leave_other_classes
from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.common.locks import lock
from game.play.services import supervised


@transaction.atomic
def hold(*, classroom: Classroom, browser: str, pupil: Pupil) -> None:
    """Let a browser do this pupil's homework, and no other's. The lesson does not notice."""
    lock(classroom.code)
    _check_card(classroom, pupil)
    earlier = classroom.card_holder(browser)
    if earlier == pupil:
        return
    if earlier:
        in_lesson = classroom.current_tables().values("series")
        seats = devices.seats_held(classroom, [browser], [earlier])
        supervised.take_back(seats.exclude(player__game__series__in=in_lesson))
    CardHolder.objects.filter(pupil__classroom=classroom, browser=browser).delete()
    pupil.card_holders.create(browser=browser)
    classroom.dismissals.filter(browser=browser).delete()


def enter_lesson(*, classroom: Classroom, browser: str, pupil: Pupil, alone: bool = False) -> None:
    """Put a pupil in their place, even behind a closed door. `alone` signs any sharers out."""
    with changing(classroom) as classroom:
        pupil = _check_card(classroom, pupil)
        if classroom.stage == Stage.ENDED:
            raise RefusedError(_("This lesson is over."))
        if pupil.is_gone:
            raise RefusedError(Dismissal.Reason.GONE.label)
        if alone:
            sharers = devices.pupils_on(classroom, browser)
            devices.part(classroom, [one for one in sharers if one != pupil])
        devices.sign_in(classroom, [pupil], browser, by_card=True)
    leave_other_classes(classroom, browser)


def _check_card(classroom: Classroom, pupil: Pupil) -> Pupil:
    """Return the pupil as they are now. Their card may have been voided since it was read."""
    current = classroom.pupils.filter(pk=pupil.pk, link_key=pupil.link_key).first()
    if current is None:
        raise RefusedError(Dismissal.Reason.VOIDED.label)
    return current


def void(*, classroom: Classroom, pupil: int) -> None:
    """Give a pupil a new card, and sign out every browser that came in with the old one."""
    with changing(classroom) as classroom:
        owner = devices.pupil_of(classroom, pupil)
        owner.link_key = new_link_key()
        owner.save()
        browsers = set(owner.card_holders.values_list("browser", flat=True))
        if owner.came_by_card:
            browsers.add(owner.browser)
            devices.part(classroom, [owner])
        else:
            browsers.discard(owner.browser)  # They tapped their name there, and play on.
        supervised.take_back(devices.seats_held(classroom, browsers, [owner]))
        owner.card_holders.all().delete()
        devices.dismiss(classroom, browsers, Dismissal.Reason.VOIDED)


def keep_for_printing(classroom: Classroom) -> None:
    """A child can no longer take back a name once it is on a card."""
    classroom.pupils.filter(is_provisional=True).update(is_provisional=False)


def end_the_day() -> None:
    """Sign out of their lesson those whom a card put there yesterday, perhaps from home.

    The browser keeps the card. This matters when a teacher has not ended her lesson.
    """
    yesterday = timezone.now() - devices.SCHOOL_DAY
    stale = Pupil.objects.filter(came_by_card=True, signed_in_at__lt=yesterday)
    for found in Classroom.objects.filter(pk__in=stale.values("classroom")):
        with suppress(RefusedError), changing(found) as classroom:
            pupils = list(stale.filter(classroom=classroom))
            seats = devices.seats_held(classroom, [one.browser for one in pupils], pupils)
            in_lesson = classroom.current_tables().values("series")
            supervised.take_back(seats.filter(player__game__series__in=in_lesson))
            stale.filter(classroom=classroom).update(**devices.SIGNED_OUT)
    old = Dismissal.objects.filter(created_at__lt=yesterday)
    if old.exists():  # An idle server writes nothing.
        old.delete()

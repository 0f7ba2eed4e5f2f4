"""Which device each pupil has in this lesson. Call these inside `changing`.

No query here grows with the rounds that a class has played.
"""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Final

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.classes.models import (
    CardHolder,
    Classroom,
    Dismissal,
    Place,
    Pupil,
    Stage,
    players_in,
)
from game.classes.services.tables import add_tables
from game.common.errors import RefusedError
from game.core.rules import SEAT_COUNTS
from game.models import Holder, Player
from game.play.services import supervised

MOST_SHARERS: Final = SEAT_COUNTS[-1]
# Whatever is only true "today" lapses after this long, even if the teacher never ends the lesson.
SCHOOL_DAY: Final = timedelta(hours=8)
# The fields of a pupil that are about this lesson only, as they are when signed out.
SIGNED_OUT: Final = {
    "browser": "",
    "signed_in_at": None,
    "came_by_card": False,
    "is_renamed": False,
}


def sign_in(
    classroom: Classroom, pupils: Sequence[Pupil], browser: str, *, by_card: bool = False
) -> None:
    """Give a device to these pupils, with the seats that they have or, in a round, new ones.

    Whoever has this device already keeps it, as does whoever shared the one that they leave.
    """
    pupils = [pupil for pupil in pupils if pupil.browser != browser]
    if not pupils:
        return
    if obstacle := obstacle_to_sharing(classroom, pupils, browser):
        raise RefusedError(obstacle)
    part(classroom, pupils, Dismissal.Reason.MOVED)
    for pupil in pupils:
        pupil.browser, pupil.signed_in_at, pupil.came_by_card = browser, timezone.now(), by_card
        pupil.is_provisional, pupil.gone_until = pupil.pk is None, None
        pupil.save()
    classroom.requests.filter(browser=browser).delete()
    classroom.dismissals.filter(browser=browser).delete()
    if classroom.stage != Stage.PLAYING:
        return
    places = current_places(classroom, pupils)
    if places.exists():
        supervised.hand_over(players_in(places), browser)
    else:
        add_tables(classroom, [pupils])


def obstacle_to_sharing(classroom: Classroom, pupils: Sequence[Pupil], browser: str) -> str | None:
    """Say why these pupils cannot join those on a device, which shows one game at a time."""
    sharers = [*pupils, *(one for one in pupils_on(classroom, browser) if one not in pupils)]
    if len(sharers) > MOST_SHARERS:
        return _("Up to %(count)d pupils can share a device.") % {"count": MOST_SHARERS}
    if len(sharers) > 1 and classroom.stage == Stage.PLAYING:
        places = current_places(classroom, [one for one in sharers if one.pk])
        tables = dict(places.values_list("pupil", "table"))
        if len({tables.get(one.pk) for one in sharers}) > 1:
            return _("Only pupils at the same table can share a device.")
    return None


def part(classroom: Classroom, pupils: Sequence[Pupil], reason: str = "") -> None:
    """Take from these pupils' devices their seats and their cards.

    A device that is left with nobody is told the `reason`.
    """
    browsers = {pupil.browser for pupil in pupils} - {""}
    if not browsers:
        return
    leaving = [pupil for pupil in pupils if pupil.browser]
    supervised.take_back(seats_held(classroom, browsers, leaving))
    CardHolder.objects.filter(pupil__in=leaving, browser__in=browsers).delete()
    Pupil.objects.filter(pk__in=[pupil.pk for pupil in leaving]).update(**SIGNED_OUT)
    if reason:
        dismiss(classroom, browsers, reason)


def dismiss(classroom: Classroom, browsers: Collection[str], reason: str) -> None:
    in_use = classroom.pupils.filter(browser__in=browsers).values_list("browser", flat=True)
    Dismissal.objects.bulk_create(
        Dismissal(classroom=classroom, browser=browser, reason=reason)
        for browser in set(browsers) - set(in_use)
    )


def sign_out(classroom: Classroom, browser: str) -> None:
    """Leave nothing of the class on a device. A name that was only just typed is forgotten.

    Behind a closed door the name stays, because its owner could not type it again.
    """
    supervised.take_back(seats_held(classroom, [browser]))
    CardHolder.objects.filter(pupil__classroom=classroom, browser=browser).delete()
    pupils = classroom.pupils.filter(browser=browser)
    if not classroom.is_closed:
        pupils.filter(is_provisional=True, places=None).delete()
    pupils.update(**SIGNED_OUT)
    classroom.requests.filter(browser=browser).delete()
    classroom.dismissals.filter(browser=browser).delete()


def sign_out_everybody(classroom: Classroom) -> None:
    """Clear the lesson's devices. A browser at home keeps its card and its homework."""
    browsers = set(classroom.pupils.exclude(browser="").values_list("browser", flat=True))
    supervised.take_back(seats_held(classroom, browsers))
    CardHolder.objects.filter(pupil__classroom=classroom, browser__in=browsers).delete()
    classroom.pupils.update(**SIGNED_OUT, is_provisional=False, gone_until=None)
    classroom.requests.all().delete()
    classroom.dismissals.all().delete()


def pupils_to_deal(classroom: Classroom) -> list[Pupil]:
    """Return those who have a device. Ask before the round ends, to learn who has a stand-in."""
    standing_in = Player.objects.filter(
        game__series=OuterRef("table__series"),
        game__rematch=None,
        label=OuterRef("label"),
        has_stand_in=True,
    )
    pupils = list(classroom.pupils.exclude(browser=""))
    places = current_places(classroom, pupils).filter(Exists(standing_in))
    stood_in = set(places.values_list("pupil", flat=True))
    for pupil in pupils:
        pupil.has_stand_in = pupil.pk in stood_in
    return pupils


def seats_held(
    classroom: Classroom, browsers: Collection[str], pupils: Sequence[Pupil] | None = None
) -> QuerySet[Holder]:
    """Return the seats that these browsers hold in the class: all, or those of some pupils."""
    places = Place.objects.filter(
        table__classroom=classroom,
        table__series=OuterRef("player__game__series"),
        label=OuterRef("player__label"),
    )
    if pupils is not None:
        places = places.filter(pupil__in=pupils)
    return Holder.objects.filter(Exists(places), browser__in=browsers)


def current_places(classroom: Classroom, pupils: Sequence[Pupil]) -> QuerySet[Place]:
    tables = classroom.current_tables()
    return Place.objects.filter(pupil__in=pupils, table__in=tables, is_vacated=False)


def pupils_on(classroom: Classroom, browser: str) -> list[Pupil]:
    return list(classroom.pupils.filter(browser=browser))


def pupil_of(classroom: Classroom, pk: int) -> Pupil:
    pupil = classroom.pupils.filter(pk=pk).first()
    if pupil is None:
        raise RefusedError(_("That pupil is no longer in this class."))
    return pupil

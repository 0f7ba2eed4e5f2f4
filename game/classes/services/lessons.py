"""What the teacher does to the whole class."""

import logging
from collections import defaultdict
from random import SystemRandom

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.classes import private_link
from game.classes.grouping import form_tables
from game.classes.models import Classroom, Pupil, Stage
from game.classes.services.changes import announce, changing
from game.classes.services.pupils import sign_out
from game.classes.services.tables import add_tables
from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.common.limits import check_allowance
from game.common.locks import lock
from game.desk.models import owner_of
from game.models import Hold, Player, Series
from game.play.services import supervised
from game.play.services.deletion import delete_games
from game.play.setups import Setup
from game.questions.models import Deck

logger = logging.getLogger(__name__)


@transaction.atomic
def create_class(
    *, browser: str, creator: str = "", title: str = "", size: int, setup: Setup
) -> Classroom:
    too_many = _("That's a lot of new classes! Wait a minute, then try again.")
    check_allowance(Classroom.objects.all(), creator, too_many)
    classroom = Classroom(title=title, size=size, creator=creator)
    classroom.setup = setup
    classroom.save()
    classroom.teachers.create(browser=owner_of(browser))
    logger.info("Class %s created", classroom.code)
    return classroom


def deal(*, classroom: Classroom, after: int | None = None) -> None:
    """Begin a round: end the current games, and seat every pupil who has a device at a new one.

    `after` is the round that the teacher's page showed. If another has been dealt since, this is a
    second tap on the same button, and does nothing.
    """
    setup = classroom.setup.with_fresh_board()  # This is slow, so it comes before the lock.
    with changing(classroom) as classroom:
        if after not in {None, classroom.round}:
            return
        devices: dict[str, list[Pupil]] = defaultdict(list)
        for pupil in classroom.pupils.exclude(browser=""):
            devices[pupil.browser].append(pupil)
        if not devices:
            raise RefusedError(_("Nobody has joined yet."))
        _hold_tables(classroom, Hold.ENDED)
        classroom.stage, classroom.round = Stage.PLAYING, classroom.round + 1
        classroom.setup = setup
        add_tables(classroom, form_tables(devices.values(), classroom.size, SystemRandom()))


def set_paused(*, classroom: Classroom, is_paused: bool) -> None:
    with changing(classroom) as classroom:
        if classroom.is_paused == is_paused:
            return
        classroom.is_paused = is_paused
        _hold_tables(classroom, classroom.hold)


def set_closed(*, classroom: Classroom, is_closed: bool) -> None:
    """Shut or open the door. Opening it after the end of a lesson begins another."""
    with changing(classroom) as classroom:
        classroom.is_closed = is_closed
        if classroom.stage == Stage.ENDED and not is_closed:
            classroom.stage = Stage.GATHERING


def end_lesson(*, classroom: Classroom) -> None:
    """Stop the games and sign every device out, so that the next class finds nothing on it."""
    with changing(classroom) as classroom:
        _hold_tables(classroom, Hold.ENDED)
        supervised.release(Player.objects.filter(game__in=classroom.games()))
        classroom.pupils.update(browser="")
        classroom.requests.all().delete()
        classroom.stage, classroom.is_closed, classroom.is_paused = Stage.ENDED, True, False


def _hold_tables(classroom: Classroom, hold: str) -> None:
    supervised.set_hold(Series.objects.filter(table__in=classroom.current_tables()), hold)


def add_teacher(*, classroom: Classroom, browser: str, token: str) -> None:
    with changing(classroom) as classroom:
        if not private_link.is_valid(classroom, token):
            raise RefusedError(_("That private link no longer works."))
        sign_out(classroom, browser)
        classroom.teachers.get_or_create(browser=owner_of(browser))


def withdraw_link(*, classroom: Classroom, browser: str) -> None:
    with changing(classroom) as classroom:
        classroom.link_key = new_link_key()
        classroom.teachers.exclude(browser=owner_of(browser)).delete()


def delete_classes(classrooms: QuerySet[Classroom], *, quietly: bool = False) -> int:
    """Delete classes with their pupils, games and answers. Return how many there were.

    A class goes last, so a deletion that is interrupted leaves no game that nobody could find.
    With `quietly`, open pages find out at their next check.
    """
    doomed = list(classrooms)
    for classroom in doomed:
        delete_games(games=classroom.games(), quietly=quietly)  # In short transactions.
        with transaction.atomic():
            lock(classroom.code)
            its_series = Series.objects.filter(table__classroom=classroom)
            lock(*its_series.values_list("pk", flat=True))
            delete_games(games=classroom.games(), quietly=quietly)  # Any that were dealt meanwhile.
            its_series.delete()
            Classroom.objects.filter(pk=classroom.pk).delete()
            if not quietly:
                announce(classroom.code)
        Deck.objects.filter(pk=classroom.deck_id).delete_unused()
        logger.info("Class %s deleted", classroom.code)
    return len(doomed)

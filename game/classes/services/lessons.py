"""What the teacher does to the whole class."""

import logging
from collections import defaultdict
from random import SystemRandom
from typing import Final

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.classes import private_link
from game.classes.grouping import form_tables
from game.classes.models import Classroom, Pupil, Stage, Table
from game.classes.services.changes import announce, changing
from game.classes.services.pupils import sign_out
from game.classes.services.tables import add_table, changing_tables, lock_tables
from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.common.limits import check_allowance
from game.common.locks import lock
from game.models import Hold, Holder, Status, rule_fields
from game.play.services.deletion import delete_games
from game.play.services.setups import Setup
from game.questions.models import Deck

logger = logging.getLogger(__name__)

# Each of a class's games has its own seats and its own secret order of questions.
COLUMNS_OF_EACH_GAME: Final = {"seats", "seed"}


@transaction.atomic
def create_class(
    *, browser: str, creator: str = "", title: str = "", size: int, setup: Setup
) -> Classroom:
    """Raise `TooManyGamesError` if the address has made too many classes in the last minute."""
    check_allowance(Classroom.objects.all(), creator)
    columns = {name: it for name, it in setup.columns().items() if name not in COLUMNS_OF_EACH_GAME}
    classroom = Classroom.objects.create(title=title, size=size, creator=creator, **columns)
    classroom.teachers.create(browser=browser)
    logger.info("Class %s created", classroom.code)
    return classroom


def deal(*, classroom: Classroom, after: int | None = None) -> None:
    """Begin a round: end the current games, and seat every pupil who has a device at a new one.

    `after` is the round that the teacher's page showed. If another has been dealt since, this is a
    second tap on the same button, and does nothing.
    """
    board = rule_fields(classroom.setup().with_fresh_board().rules)  # Slow, so before the lock.
    with changing(classroom) as classroom:
        if after not in {None, classroom.round}:
            return
        devices: dict[str, list[Pupil]] = defaultdict(list)
        for pupil in classroom.pupils.exclude(browser=""):
            devices[pupil.browser].append(pupil)
        if not devices:
            raise RefusedError(_("Nobody has joined yet."))
        _end_round(classroom)
        classroom.stage, classroom.round = Stage.PLAYING, classroom.round + 1
        classroom.side, classroom.jumps = board["side"], board["jumps"]
        for pupils in form_tables(devices.values(), classroom.size, SystemRandom()):
            add_table(classroom, pupils)


def set_paused(*, classroom: Classroom, is_paused: bool) -> None:
    with changing(classroom) as classroom:
        if classroom.is_paused == is_paused:
            return
        classroom.is_paused = is_paused
        with changing_tables(classroom.current_tables()) as games:
            games.update(hold=classroom.hold)
            if not is_paused:  # The time of a pause does not count against whoever is on turn.
                games.filter(status=Status.PLAYING).update(resumed_at=timezone.now())


def set_closed(*, classroom: Classroom, is_closed: bool) -> None:
    """Shut or open the door. Opening it after the end of a lesson begins another."""
    with changing(classroom) as classroom:
        classroom.is_closed = is_closed
        if classroom.stage == Stage.ENDED and not is_closed:
            classroom.stage = Stage.GATHERING


def end_lesson(*, classroom: Classroom) -> None:
    """Stop the games and sign every device out, so that the next class finds nothing on it."""
    with changing(classroom) as classroom:
        _end_round(classroom)
        Holder.objects.filter(player__game__in=classroom.games()).delete()
        classroom.pupils.update(browser="")
        classroom.requests.all().delete()
        classroom.stage, classroom.is_closed, classroom.is_paused = Stage.ENDED, True, False


def _end_round(classroom: Classroom) -> None:
    with changing_tables(classroom.current_tables()) as games:
        games.update(hold=Hold.ENDED)


def add_teacher(*, classroom: Classroom, browser: str, token: str) -> None:
    with changing(classroom) as classroom:
        if not private_link.is_valid(classroom, token):
            raise RefusedError(_("That private link no longer works."))
        sign_out(classroom, browser)
        classroom.teachers.get_or_create(browser=browser)


def withdraw_link(*, classroom: Classroom, browser: str) -> None:
    with changing(classroom) as classroom:
        classroom.link_key = new_link_key()
        classroom.teachers.exclude(browser=browser).delete()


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
            dealt_meanwhile = lock_tables(Table.objects.filter(classroom=classroom))
            delete_games(games=dealt_meanwhile, quietly=quietly)
            Classroom.objects.filter(pk=classroom.pk).delete()
            if not quietly:
                announce(classroom.code)
        Deck.objects.filter(pk=classroom.deck_id).delete_unused()
        logger.info("Class %s deleted", classroom.code)
    return len(doomed)

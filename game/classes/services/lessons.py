"""What the teacher does to the whole class."""

import logging

from django.db import transaction
from django.utils.translation import gettext as _

from game.classes import private_link
from game.classes.models import Classroom, Stage
from game.classes.services import devices, door
from game.classes.services.changes import changing
from game.classes.services.rounds import Plan, finish_lesson
from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.common.limits import check_allowance
from game.desk.models import Desk, owner_of
from game.models import Series
from game.play.services import supervised

logger = logging.getLogger(__name__)


@transaction.atomic
def create_class(*, browser: str, creator: str = "", title: str = "", plan: Plan) -> Classroom:
    too_many = _("That's a lot of new classes! Wait a minute, then try again.")
    check_allowance(Classroom.objects.all(), creator, too_many)
    classroom = Classroom(title=title, creator=creator)
    plan.give_to(classroom)
    classroom.save()
    door.renew_number(classroom)
    classroom.teachers.create(browser=owner_of(browser))
    logger.info("Class %s created", classroom.code)
    return classroom


def set_paused(*, classroom: Classroom, is_paused: bool) -> None:
    with changing(classroom) as classroom:
        if classroom.is_paused == is_paused:
            return
        classroom.is_paused = is_paused
        series = Series.objects.filter(table__in=classroom.current_tables())
        supervised.set_hold(series, classroom.hold)


def set_closed(*, classroom: Classroom, is_closed: bool) -> None:
    """Shut or open the door. Opening it after the end of a lesson begins another."""
    with changing(classroom) as classroom:
        classroom.is_closed = is_closed
        if classroom.stage == Stage.ENDED and not is_closed:
            classroom.stage = Stage.GATHERING
        door.renew_number(classroom)


def end_lesson(*, classroom: Classroom) -> None:
    """Stop the games and sign every device out, so that the next class finds nothing on it."""
    with changing(classroom) as classroom:
        finish_lesson(classroom)
        devices.sign_out_everybody(classroom)
        classroom.stage, classroom.is_closed, classroom.is_paused = Stage.ENDED, True, False
        door.renew_number(classroom)


def add_teacher(*, classroom: Classroom, browser: str, token: str) -> None:
    with changing(classroom) as classroom:
        if not private_link.is_valid(classroom, token):
            raise RefusedError(_("That private link no longer works."))
        devices.sign_out(classroom, browser)
        classroom.teachers.get_or_create(browser=owner_of(browser))


def withdraw_link(*, classroom: Classroom, browser: str) -> None:
    with changing(classroom) as classroom:
        others = Desk.objects.exclude(kept_key="").exclude(owner=owner_of(browser))
        if others.filter(owner=classroom.browser).exists():
            raise RefusedError(
                _("This class is on another teacher's desk. Withdraw its link there.")
            )
        classroom.link_key = new_link_key()
        classroom.teachers.exclude(browser=owner_of(browser)).delete()

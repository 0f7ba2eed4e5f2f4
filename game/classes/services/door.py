"""The lesson's number: eight digits that a child can type instead of the class's code.

It could be guessed in time, so it lapses, and wrong guesses are limited.
"""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.db import IntegrityError, transaction
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.classes.models import LESSON_LASTS, Classroom, WrongNumber
from game.classes.services.changes import changing
from game.common.errors import RefusedError

NUMBERS: Final = range(10**7, 10**8)
PERIOD: Final = timedelta(minutes=1)
# A whole school shares an address. One browser is stopped long before it can lock the others out.
WRONG_FROM_A_BROWSER: Final = 10
WRONG_FROM_AN_ADDRESS: Final = 200


def renew_number(classroom: Classroom) -> None:
    """Give an open door a number that works, and take it from a closed one. Call in `changing`."""
    if classroom.is_closed:
        classroom.number = classroom.number_lapses_at = None
        return
    while not classroom.shows_list:
        number, lapses_at = secrets.choice(NUMBERS), timezone.now() + LESSON_LASTS
        with suppress(IntegrityError), transaction.atomic():  # Another class has it.
            row = Classroom.objects.filter(pk=classroom.pk)
            row.update(number=number, number_lapses_at=lapses_at)
            classroom.number, classroom.number_lapses_at = number, lapses_at


def with_number(classroom: Classroom) -> Classroom:
    """Return the class as it is once its open door has a number that works."""
    if not (classroom.is_closed or classroom.shows_list):
        with suppress(RefusedError), changing(classroom) as classroom:
            renew_number(classroom)
    return classroom


def find_class(*, number: int, browser: str, creator: str) -> Classroom | None:
    """Past a limit it refuses a right number too, or the refusal would tell them apart."""
    now = timezone.now()
    wrong = WrongNumber.objects.filter(created_at__gt=now - PERIOD).aggregate(
        by_browser=Count("pk", filter=Q(browser=browser)),
        by_address=Count("pk", filter=Q(creator=creator)),
    )
    if wrong["by_browser"] >= WRONG_FROM_A_BROWSER or wrong["by_address"] >= WRONG_FROM_AN_ADDRESS:
        refusal = _("That's a lot of wrong numbers! Wait a minute, or scan the QR code.")
        raise RefusedError(refusal, wait=PERIOD)
    classroom = Classroom.objects.filter(number=number).first()
    if classroom and classroom.shows_list:
        return classroom
    WrongNumber.objects.create(browser=browser, creator=creator)
    return None


def forget_wrong_numbers() -> None:
    old = WrongNumber.objects.filter(created_at__lt=timezone.now() - PERIOD)
    if old.exists():  # An idle server writes nothing.
        old.delete()

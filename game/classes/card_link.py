"""The link on a pupil's card, which makes any browser that pupil."""

from django.core import signing
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from game.classes.models import Classroom, Pupil
from game.common.codes import read_seat_token


def path_for(classroom: Classroom, pupil: Pupil) -> str:
    return with_token(classroom, _token(pupil))


def with_token(classroom: Classroom, token: str) -> str:
    return f"{reverse('class_card', args=[classroom.code])}#{token}"


def pupil_named(classroom: Classroom, text: str) -> Pupil | None:
    token = read_seat_token(text)
    pupils = classroom.pupils.all()
    return next((one for one in pupils if constant_time_compare(_token(one), token)), None)


def _token(pupil: Pupil) -> str:
    """It has the form of a seat's, so it too is found in whatever is pasted around it."""
    return signing.Signer(salt=f"classes.card.{pupil.pk}.{pupil.link_key}", sep=".").sign("0")

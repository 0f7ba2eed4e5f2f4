"""The link that gives another browser the teacher's powers."""

from django.core import signing
from django.urls import reverse

from game.classes.models import Classroom
from game.common.codes import read_seat_token


def path_for(classroom: Classroom) -> str:
    """Its token has the form of a seat's, so it too is found in whatever is pasted around it."""
    return with_token(classroom, _signer(classroom).sign("0"))


def with_token(classroom: Classroom, token: str) -> str:
    # After the #, the token reaches no log, no proxy and no chat app's link preview.
    return f"{reverse('class_teacher', args=[classroom.code])}#{token}"


def is_valid(classroom: Classroom, text: str) -> bool:
    try:
        _signer(classroom).unsign(read_seat_token(text))
    except signing.BadSignature:
        return False
    return True


def _signer(classroom: Classroom) -> signing.Signer:
    return signing.Signer(salt=f"classes.teacher.{classroom.code}{classroom.link_key}", sep=".")

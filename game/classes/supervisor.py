"""The answers to the questions that `game.play.supervision` asks about classes."""

from collections.abc import Mapping, Sequence
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.urls import reverse

from game.classes import private_link
from game.classes.models import Classroom, Pupil, Teacher
from game.common.identity import browser_in


def admits(code: str, cookies: Mapping[str, str]) -> bool:
    member = {"classroom__code": code, "browser": browser_in(cookies)}
    is_member = any(model.objects.filter(**member).exists() for model in (Teacher, Pupil))
    return is_member or _is_host(cookies)


def address(code: str) -> str:
    return reverse("class", args=[code])


def find(codes: Sequence[str], token: str) -> str | None:
    classroom = Classroom.objects.filter(code__in=codes).first()
    if classroom is None:
        return None
    return private_link.with_token(classroom, token) if token else address(classroom.code)


def _is_host(cookies: Mapping[str, str]) -> bool:
    """A socket passes through no session middleware, so this reads the session itself."""
    request = HttpRequest()
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    user = auth.get_user(request)
    return user.is_staff and user.has_perm("game.view_game")

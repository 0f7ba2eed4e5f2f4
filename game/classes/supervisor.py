"""The answers to the questions that `game.play.supervision` asks about classes."""

from collections.abc import Mapping, Sequence

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from game.classes import card_link, memory, private_link
from game.classes.models import Classroom, Place, Pupil, Table, Teacher
from game.classes.services import door
from game.common.identity import browser_in
from game.desk.models import owner_of
from game.models import Player
from game.play.setups import Setup


def admits(series: str, cookies: Mapping[str, str]) -> bool:
    browser, of_its_class = browser_in(cookies), {"classroom__tables__series": series}
    return (
        Teacher.objects.filter(browser=owner_of(browser), **of_its_class).exists()
        or Pupil.objects.filter(browser=browser, **of_its_class).exists()
        or _is_host(cookies)
    )


def code_of_class(series: str) -> str:
    return get_object_or_404(Classroom.objects.only("code"), tables__series=series).code


def address(series: str) -> str:
    table = get_object_or_404(Table.objects.select_related("classroom", "lesson"), series=series)
    page = "class_homework" if table.lesson.is_homework else "class"
    return reverse(page, args=[table.classroom.code])


def adjust_rematch(series: str, setup: Setup, players: Sequence[Player]) -> Setup:
    pupils = Place.objects.filter(table__series=series).values_list("label", "pupil")
    return memory.for_rematch(setup, players, dict(pupils))


def find(codes: Sequence[str], token: str) -> str | None:
    classroom = Classroom.objects.filter(code__in=codes).first()
    if classroom is None:
        return None
    if token and card_link.pupil_named(classroom, token):
        return card_link.with_token(classroom, token)
    return private_link.with_token(classroom, token) if token else classroom.get_absolute_url()


def find_by_number(number: int, browser: str, creator: str) -> str | None:
    classroom = door.find_class(number=number, browser=browser, creator=creator)
    return classroom.get_absolute_url() if classroom else None


def _is_host(cookies: Mapping[str, str]) -> bool:
    """A socket passes through no session middleware, so this reads the session itself."""
    request = HttpRequest()
    request.session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    user = auth.get_user(request)
    return user.is_staff and user.has_perm("game.view_game")

"""Finding the class that an address names, and keeping the teacher's views to her."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from game.classes.models import Classroom
from game.common.codes import read_code
from game.common.identity import View, identified
from game.common.problems import explain

# Given the request, then `classroom` and `browser`.
ClassView = Callable[..., HttpResponse]


def in_class(view: ClassView) -> View:
    @wraps(view)
    def with_class(request: HttpRequest, code: str, browser: str) -> HttpResponse:
        classroom = find_class(code)
        if classroom is None:
            title = _("We can't find that class")
            advice = _("The code may be wrong, or the class was deleted. Ask your teacher.")
            return explain(request, HTTPStatus.NOT_FOUND, title, advice)
        return view(request, classroom=classroom, browser=browser)

    return never_cache(identified(with_class))


def teacher_only(view: ClassView) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, classroom: Classroom, **more: Any) -> HttpResponse:
        if not classroom.is_taught_by(more["browser"]):
            title = _("This is for the teacher")
            advice = _("If this is your class, open its private link in this browser first.")
            return explain(request, HTTPStatus.FORBIDDEN, title, advice)
        return view(request, classroom=classroom, **more)

    return in_class(guarded)


def find_class(code: str) -> Classroom | None:
    return Classroom.objects.filter(code=read_code(code)).first()

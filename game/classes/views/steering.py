"""The teacher's forms. Each leads back to the wall, which says why if it was not allowed."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from game.classes.models import Classroom
from game.classes.roster import Roster
from game.classes.services import deletion, lessons
from game.classes.views.access import find_class, in_class, teacher_only
from game.classes.views.wall import render_wall
from game.common.errors import RefusedError
from game.common.identity import View
from game.common.problems import post_only


def action(
    service: Callable[..., None],
    form_class: type[forms.Form] = forms.Form,
    done: object = "",
    **fixed: Any,
) -> View:
    """Make the view that calls a service with the class, the form's fields and `fixed`.

    `done` is said afterwards, where the wall would not show that anything had happened.
    """

    def view(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
        form = form_class(request.POST)
        if not form.is_valid():
            for errors in form.errors.values():
                messages.warning(request, str(errors[0]))
            return render_wall(request, Roster.of(classroom), HTTPStatus.BAD_REQUEST)
        try:
            service(classroom=classroom, **form.cleaned_data, **fixed)
        except RefusedError as refusal:
            messages.warning(request, str(refusal))
        else:
            messages.success(request, str(done))
        return redirect(classroom)

    return post_only(teacher_only(view))


pause = action(lessons.set_paused, is_paused=True)
resume = action(lessons.set_paused, is_paused=False)
close_door = action(lessons.set_closed, is_closed=True)
open_door = action(lessons.set_closed, is_closed=False)
end = action(lessons.end_lesson)


@post_only
@teacher_only
def withdraw_link(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    try:
        lessons.withdraw_link(classroom=classroom, browser=browser)
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
    else:
        done = _("The old private link no longer works. Only this browser runs the class.")
        messages.success(request, done)
    return redirect(classroom)


@sensitive_post_parameters("token")
@require_http_methods(["GET", "HEAD", "POST"])
@in_class
def claim(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    """The private link. Its page posts the token, which is in the address's fragment."""
    context = {"classroom": classroom, "here": request.path}
    if request.method != "POST":
        return render(request, "classes/claim.html", context)
    token = request.POST.get("token", "")
    try:
        lessons.add_teacher(classroom=classroom, browser=browser, token=token)
    except RefusedError:
        context["refused"] = "wrong" if token else "empty"
        return render(request, "classes/claim.html", context, status=HTTPStatus.FORBIDDEN)
    return redirect(classroom)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, code: str) -> HttpResponse:
    if find_class(code) is None:  # Perhaps the button was pressed twice.
        return redirect("home")
    return _delete(request, code=code)


@teacher_only
def _delete(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    """A GET asks whether the teacher is sure."""
    if request.method != "POST":
        return render(request, "classes/delete.html", {"classroom": classroom})
    deletion.delete_classes(Classroom.objects.filter(pk=classroom.pk))
    messages.success(request, _("The class has been deleted, with all its names and answers."))
    return redirect("home")

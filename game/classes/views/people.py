"""The teacher's forms about her pupils."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_http_methods

from game.classes.forms import (
    GrantForm,
    ListForm,
    MergeForm,
    PupilForm,
    RenameForm,
    RequestForm,
    ShareForm,
)
from game.classes.models import Classroom
from game.classes.name_lists import NameList, spelling
from game.classes.services import cards, places, pupils
from game.classes.views.access import teacher_only
from game.classes.views.steering import action
from game.common.errors import RefusedError

rename = action(pupils.rename, RenameForm)
remove = action(pupils.remove, PupilForm)
merge = action(pupils.merge, MergeForm)
void = action(
    cards.void, PupilForm, gettext_lazy("The old card no longer works. Print the new one.")
)
stand_in = action(places.set_stand_in, PupilForm, has_stand_in=True)
come_back = action(places.set_stand_in, PupilForm, has_stand_in=False)
gone = action(places.mark_gone, PupilForm)
returned = action(places.mark_returned, PupilForm)
grant = action(places.grant_request, GrantForm)
refuse = action(places.refuse_request, RequestForm)
share = action(places.share_device, ShareForm)


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_only
def add(request: HttpRequest, classroom: Classroom, browser: str) -> HttpResponse:
    form = ListForm(request.POST if request.method == "POST" else None, auto_id="%s")
    if form.is_valid():
        found = form.cleaned_data["names"]
        try:
            known = pupils.add(classroom=classroom, names=found.names)
        except RefusedError as refusal:
            form.add_error("names", str(refusal))
        else:
            messages.success(request, _summary(found, known))
            return redirect(classroom)
    context = {"here": request.path, "classroom": classroom, "form": form}
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "classes/add_pupils.html", context, status=status)


def _summary(found: NameList, known: list[str]) -> str:
    count = len(found.names) - len(known)
    if not count:
        return _("They are all on the list already. Give a namesake a letter of their surname.")
    spellings = [spelling(name) for name in found.names]
    namesakes = dict.fromkeys(name for name in found.names if spellings.count(spelling(name)) > 1)
    notes = {
        _("Already on the list: %(names)s."): known,
        _("Not taken for a name: %(names)s."): found.skipped,
        _("More than one has this name, each with their own animal: %(names)s."): [*namesakes],
    }
    lines = [
        ngettext("Added %(count)d pupil.", "Added %(count)d pupils.", count) % {"count": count}
    ]
    for note, names in notes.items():
        if names:  # A message travels in a cookie, so a long list is cut.
            lines.append(note % {"names": Truncator(" · ".join(names)).chars(160)})
    return " ".join(lines)

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.common import lanes, problems
from game.common.errors import RefusedError
from game.offline import page
from game.play.forms.games import ChoicesForm
from game.play.kinds import KINDS


@lanes.use(lanes.SOLVING)
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    """It takes no `like`, because a game's code must not give away the answers to its questions."""
    # A kind's further options, such as typed answers, need the site.
    names = [*ChoicesForm.base_fields, *(kind.chosen_by for kind in KINDS.values())]
    form = ChoicesForm({name: value for name in names if (value := request.GET.get(name))})
    try:
        if not form.is_valid():
            raise RefusedError(" ".join(form.choice_errors()))
        file = page.for_download(form.setup.with_fresh_board())
    except RefusedError as refusal:
        title = _("This game can't be downloaded")
        return problems.explain(request, HTTPStatus.BAD_REQUEST, title, str(refusal))
    disposition = content_disposition_header(True, f"{_('Snakes and Ladders')}.html")
    return HttpResponse(file.html, headers=file.headers | {"Content-Disposition": disposition})


@lanes.use(lanes.SOLVING)
@require_safe
def game(request: HttpRequest) -> HttpResponse:
    """The service worker answers this address itself, once the browser has kept the page."""
    made = page.for_site()
    return HttpResponse(made.html, headers=made.headers)


urlpatterns = [
    path("download/", download, name="download"),
    path("offline/", game, name="offline"),
]

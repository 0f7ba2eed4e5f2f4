"""Deleting any number of games. Django's action has a form field for each, and one long lock."""

import logging
from collections.abc import Callable
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, Final

from django.contrib import admin, messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext, gettext_lazy, ngettext

from game.errors import first_line
from game.models import Game
from game.services import series

logger = logging.getLogger(__name__)

ATTEMPTS: Final = 3
GAMES_NAMED: Final = 20

_SALT: Final = "game.admin.deletion"


@admin.action(permissions=["delete"], description=gettext_lazy("Delete the selected games"))
def delete_selected(
    model_admin: Any, request: HttpRequest, queryset: QuerySet[Game]
) -> TemplateResponse | None:
    confirmed = request.POST.get("games")
    ids = _unpack(confirmed) if confirmed else sorted(queryset.values_list("pk", flat=True))
    if ids and not request.POST.get("post"):
        return _confirmation(model_admin, request, ids)
    deleted = 0
    for batch in series.with_pauses(ids):
        count = _keep_trying(partial(_delete, model_admin, request, batch, batch != ids))
        if count is None:
            messages.error(request, gettext("The database is busy or away. Delete the rest later."))
            break
        deleted += count
    done = ngettext("Deleted %(count)d game.", "Deleted %(count)d games.", deleted)
    messages.success(request, done % {"count": deleted})
    return None


def _keep_trying(delete: Callable[[], int]) -> int | None:
    """On a busy site, one turn of hundreds may well lose the lock to the players."""
    for _ in range(ATTEMPTS):
        try:
            return delete()
        except OperationalError as error:
            logger.warning("Some games could not be deleted: %s", first_line(error))
    return None


@transaction.atomic
def _delete(model_admin: Any, request: HttpRequest, ids: list[int], one_of_many: bool) -> int:
    games = Game.objects.filter(pk__in=ids)
    model_admin.log_deletions(request, games.only("code"))
    return series.delete_games(games=games, quietly=one_of_many)


def _confirmation(model_admin: Any, request: HttpRequest, ids: list[int]) -> TemplateResponse:
    named = model_admin.get_queryset(request).filter(pk__in=ids[-GAMES_NAMED:]).order_by("-pk")
    context = {
        **model_admin.admin_site.each_context(request),
        "title": ngettext("Delete %(count)d game?", "Delete %(count)d games?", len(ids))
        % {"count": len(ids)},
        "opts": model_admin.opts,
        "media": model_admin.media,
        "named": named,
        "unnamed": max(0, len(ids) - GAMES_NAMED),
        "any_id": ids[0],
        "games": _pack(ids),
    }
    return TemplateResponse(request, "admin/game/game/delete_games.html", context)


def _pack(ids: list[int]) -> str:
    """The very games that were counted, so that none begun since is lost. Gaps compress well."""
    gaps = [later - earlier for earlier, later in pairwise([0, *ids])]
    return signing.dumps(gaps, salt=_SALT, compress=True)


def _unpack(packed: str) -> list[int]:
    try:
        return list(accumulate(signing.loads(packed, salt=_SALT)))
    except signing.BadSignature as error:
        raise BadRequest("The list of games to delete is damaged") from error

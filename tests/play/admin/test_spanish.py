"""Django's own Spanish, where it is wrong on pages that this site shows."""

import re

import pytest

from game.models import DrawnBoard
from tests.support.panel import BOARDS, words

pytestmark = pytest.mark.django_db

MISTAKES = r"\bVista\b|Histórico|salto:|Añadir vínculo|los usuario\b|seleccionado/s|carácteres"


def test_the_spanish_admin_has_none_of_djangos_mistranslations(admin_client, admin_user):
    drawn = DrawnBoard.objects.create(side=5, jumps=[])
    user = f"/admin/auth/user/{admin_user.pk}"
    paths = ["/admin/", "/admin/game/", "/admin/auth/user/", f"{BOARDS}{drawn.pk}/change/"]
    for path in [*paths, f"{user}/change/", f"{user}/history/", f"{user}/delete/"]:
        page = admin_client.get(path, headers={"Accept-Language": "es"})
        assert (page.status_code, re.findall(MISTAKES, words(page.text))) == (200, []), path

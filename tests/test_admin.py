import re

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game import services
from game.codes import spaced
from game.models import Game
from tests.support.games import EVENTFUL, SHORTEST
from tests.support.stored import read, started

pytestmark = pytest.mark.django_db

LIST = "/admin/game/game/"


def log_in(client, user):
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def admin(admin_user):
    return log_in(Client(), admin_user)


def listed(client, **query):
    return [game.code for game in client.get(LIST, query).context["cl"].result_list]


def cells(html):
    return [" ".join(re.sub("<.*?>", "", cell).split()) for cell in re.findall("<td.*?</td>", html)]


def test_the_list_shows_how_each_game_stands(admin):
    game = started(*EVENTFUL)
    page = admin.get(LIST).text
    assert game.code in page
    assert cells(page[page.index("result_list") :])[1:7] == [
        "Ana · Ben",
        "With a friend",
        "Finished",
        "100 · 67",
        "Ana",
        "12",
    ]


def test_the_list_filters_and_sorts(admin):
    finished, playing = started(*SHORTEST).code, started().code
    computer = services.create_game(browser="eva", mode="computer").code
    assert listed(admin, status__exact="finished") == [finished]
    assert listed(admin, mode__exact="computer") == [computer]
    assert listed(admin, created_at__lt="2020-01-01 00:00+00:00") == []
    assert listed(admin, o="-7")[0] == finished
    assert listed(admin, o="8") == [finished, playing, computer]


def test_search_takes_a_code_a_link_or_a_name(admin):
    code = started(names=("Ángel María", "Ángela")).code
    started()
    for typed in (spaced(code).lower(), f"https://example.org/g/{code}/", "ángel", "l mar"):
        assert listed(admin, q=typed) == [code]
    assert listed(admin, q="nobody") == []


def test_a_game_shows_its_board_and_every_move(admin):
    game = started(*EVENTFUL)
    page = admin.get(f"{LIST}{game.id}/change/").text
    assert re.findall(r'data-token="\d" data-square="(\d+)"', page) == ["100", "67"]
    moves = cells(page[page.index('id="moves"') :])
    assert len(moves) == 7 * len(EVENTFUL)
    assert moves[14:20] == [
        *("3", "Ana", "1 + 1", "▼ Snake 16 → 6", "6", "¡Jugador 1 está en la casilla 6!")
    ]
    assert moves[-2] == "¡Jugador 1 Gana!"
    assert f'href="http://testserver/g/{game.code}/"' in page


def test_games_of_a_series_link_to_each_other(admin):
    first = started(*SHORTEST)
    second = read(services.rematch(game=first, browser="ana"))
    assert f'{LIST}{second.id}/change/">Next game' in admin.get(f"{LIST}{first.id}/change/").text
    assert f'{LIST}{first.id}/change/">Previous' in admin.get(f"{LIST}{second.id}/change/").text


def test_names_stay_text(admin):
    game = started(*SHORTEST, names=("<img src=x>", ""))
    for path in (LIST, f"{LIST}{game.id}/change/", f"{LIST}{game.id}/delete/"):
        page = admin.get(path).text
        assert "&lt;img src=x&gt;" in page
        assert "<img src=x" not in page


def test_even_a_superuser_cannot_add_or_edit(admin):
    game = started()
    assert admin.post(f"{LIST}{game.id}/change/", {"status": "waiting"}).status_code == 403
    assert admin.get(f"{LIST}add/").status_code == 403


def test_deleting_one_game_or_many(admin):
    first, *others = (started(*SHORTEST) for _ in range(3))
    admin.post(f"{LIST}{first.id}/delete/", {"post": "yes"})
    assert Game.objects.count() == 2
    chosen = [game.id for game in others]
    admin.post(LIST, {"action": "delete_selected", "_selected_action": chosen, "post": "yes"})
    assert Game.objects.count() == 0


def test_the_view_permission_is_enough_to_inspect_but_not_to_delete(client, django_user_model):
    game = started(*SHORTEST)
    viewer = django_user_model.objects.create_user("viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_game"))
    assert listed(log_in(client, viewer)) == [game.code]
    assert "¡Jugador 1 Gana!" in client.get(f"{LIST}{game.id}/change/").text
    assert client.post(f"{LIST}{game.id}/delete/", {"post": "yes"}).status_code == 403


def test_query_counts_do_not_grow(admin):
    def queries(game):
        with CaptureQueriesContext(connection) as captured:
            for path in (LIST, f"{LIST}?q=Ana", f"{LIST}{game.id}/change/"):
                assert admin.get(path).status_code == 200
        return len(captured)

    small = started((1, 2))
    queries(small)  # Fills Django's caches.
    few = queries(small)
    assert queries([started(*EVENTFUL) for _ in range(5)][-1]) == few <= 20


def test_logging_in_and_out_keeps_the_seat(client, admin_user):
    record = client.post("/games/").url + "record.json"
    assert client.post("/admin/login/", {"username": "admin", "password": "password"}).url
    assert client.get(record).json()["you"] == [1]
    client.post("/admin/logout/")
    assert client.get(LIST).status_code == 302
    assert client.get(record).json()["you"] == [1]


def test_logins_are_throttled_by_address(client, admin_user):
    def attempt(client, password):
        return client.post("/admin/login/", {"username": "admin", "password": password}).status_code

    assert [attempt(client, "wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert attempt(client, "password") == 429
    assert attempt(Client(REMOTE_ADDR="10.0.0.2"), "password") == 302

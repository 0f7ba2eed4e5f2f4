"""The host renames a player."""

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command

from game.models import Game
from game.play.services import absence, seating, series
from tests.support.games import SHORTEST
from tests.support.panel import LIST, hidden_fields, listed, page_of, words
from tests.support.stored import age, new_game, read, started

pytestmark = pytest.mark.django_db


def path_of(game, seat):
    return f"{LIST}{game.pk if isinstance(game, Game) else game.id}/seats/{seat}/name/"


def rename(client, game, seat, name):
    form = hidden_fields(client.get(path_of(game, seat)).text)
    return client.post(path_of(game, seat), form | {"name": name}, follow=True)


def names_in(game):
    return [seat.name for seat in read(game).seats]


def test_it_covers_the_series_is_logged_and_is_not_play(admin, admin_user):
    first = started(*SHORTEST)
    second = read(series.play_again(game=first, browser="ana"))
    for game in (first, second):
        age(game, days=40)
    assert 'value="Ben"' in admin.get(path_of(second, 1)).text
    answer = rename(admin, second, 1, " <b>Søren</b> ")
    assert answer.redirect_chain == [(page_of(second), 302)]
    assert "<b>Søren" not in answer.text
    assert (names_in(first), names_in(second)) == (["Ana", "<b>Søren</b>"], ["<b>Søren</b>", "Ana"])
    assert (listed(admin, q="soren"), listed(admin, q="ben")) == ([second.code, first.code], [])
    assert LogEntry.objects.get().user == admin_user
    history = words(admin.get(f"{LIST}{second.id}/history/").text)
    assert "Changed name for player “1”" in history
    assert "Ben" not in history
    assert "Søren" not in history
    call_command("prune", "--days=30")
    assert not Game.objects.exists()


def test_a_form_that_is_sent_twice_is_logged_once(admin):
    game = started()
    form = hidden_fields(admin.get(path_of(game, 2)).text) | {"name": ""}
    for _ in range(2):
        assert "is now called Player 2" in words(
            admin.post(path_of(game, 2), form, follow=True).text
        )
    assert (names_in(game), LogEntry.objects.count()) == (["Ana", ""], 1)


@pytest.mark.parametrize(
    ("name", "reason"), [("x" * 41, "up to 40 characters"), ("a\u202eb", "hidden characters")]
)
def test_a_refused_name_is_explained_and_kept(admin, name, reason):
    game = started()
    answer = rename(admin, game, 1, name)
    assert (answer.status_code, names_in(game)) == (400, ["Ana", "Ben"])
    assert reason in answer.text
    assert f'value="{name}"' in answer.text


def test_somebody_who_has_left_can_be_renamed_but_robot_cannot(admin):
    game = started()
    absence.leave(game=game, browser="ben")
    assert path_of(game, 2) in admin.get(page_of(game)).text
    rename(admin, game, 2, "Eva")
    assert names_in(game) == ["Ana", "Eva"]
    against_robot = new_game(browser="eva", mode="computer")
    assert admin.get(path_of(against_robot, 2)).status_code == 404


def test_a_newcomer_in_the_same_seat_is_not_renamed(admin):
    lobby = new_game(browser="tv", mode="screen")
    seating.take_seat(game=read(lobby), browser="ana", name="Ana")
    form = hidden_fields(admin.get(path_of(lobby, 1)).text)
    absence.leave(game=read(lobby), browser="ana")
    seating.take_seat(game=read(lobby), browser="eva", name="Eva")
    assert admin.post(path_of(lobby, 1), form | {"name": "Anita"}).status_code == 409
    assert names_in(lobby) == ["Eva"]


def test_it_needs_its_own_permission(admin, staff):
    game = started()
    path = path_of(game, 1)
    form = hidden_fields(admin.get(path).text) | {"name": "Eva"}
    without = staff("view_game", "change_game", "delete_game", "issue_private_link")
    assert path not in without.get(page_of(game)).text
    for client in (without, staff("rename_player")):
        assert client.get(path).status_code == client.post(path, form).status_code == 403
    trusted = staff("view_game", "rename_player")
    assert path in trusted.get(page_of(game)).text
    assert trusted.post(path, form).status_code == 302
    assert names_in(game) == ["Eva", "Ben"]

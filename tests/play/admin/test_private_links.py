"""The host gives a player a new private link."""

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.test import Client

from game.models import Game, Holder, Player
from game.play import private_links
from game.play.services import returning, series
from tests.support.games import SHORTEST
from tests.support.panel import LIST, page_of, six_on_a_tiny_board
from tests.support.stored import age, at_once, finish, new_game, read, started, succeeds

pytestmark = pytest.mark.django_db


def link_form(client, game, seat):
    path = f"{LIST}{game.id}/seats/{seat}/link/"
    return path, {"version": client.get(path).context["version"]}


def issue(client, game, seat):
    return client.post(*link_form(client, game, seat)).context["link"].url


def test_it_gives_the_seat_back_and_withdraws_the_old_way_in(admin):
    first = started(*SHORTEST)
    second = read(series.play_again(game=first, browser="ana"))
    old = {seat.name: private_links.path_for(first, seat) for seat in first.seats}
    link = issue(admin, second, seat=2)  # Ana's, now that Ben starts.
    path, token = link.split("#")
    phone = Client()
    assert phone.post(path, {"token": token}).status_code == 302
    assert phone.get(f"/g/{second.code}/record.json").json()["you"] == [2]
    assert read(first).seats_of("ana") == read(second).seats_of("ana") == []
    assert private_links.seat_in(read(first), old["Ana"]) is None
    assert private_links.seat_in(read(first), old["Ben"]).name == "Ben"
    assert read(second).seats_of("ben") == [1]


def test_those_on_one_screen_come_back_together(admin):
    game = six_on_a_tiny_board()
    issue(admin, game, seat=1)
    link = issue(admin, game, seat=4)
    seat = private_links.seat_in(read(game), link)
    assert succeeds(returning.share_seat, game=read(game), seat=seat.number, browser="tablet")
    assert read(game).seats_of("tablet") == [1, 2, 3, 4, 5, 6]


def test_a_seat_from_the_first_release_loses_its_old_link_too(admin):
    game = started()
    Player.objects.update(link_key="")
    old = private_links.path_for(read(game), read(game).seats[1])
    link = issue(admin, game, seat=2)
    assert private_links.seat_in(read(game), link).name == "Ben"
    assert private_links.seat_in(read(game), old) is None


def test_it_is_logged_and_its_token_is_in_the_answer_alone(admin, admin_user, caplog):
    game = started()
    answer = admin.post(*link_form(admin, game, 2))
    token = answer.context["link"].url.split("#")[1]
    assert token in answer.text
    assert "no-store" in answer["Cache-Control"]
    entry = LogEntry.objects.get()
    assert (entry.user, entry.object_repr) == (admin_user, game.code)
    history = admin.get(f"{LIST}{game.id}/history/").text
    assert "Added private link “2”" in history
    assert "seat 2 has a new private link" in caplog.text
    elsewhere = [history, caplog.text, answer.headers, admin.cookies, dict(admin.session)]
    assert token not in repr(elsewhere) + admin.get(page_of(game)).text


def test_sending_the_form_again_shows_the_same_working_link(admin):
    game = started()
    form = link_form(admin, game, 1)
    link = admin.post(*form).context["link"].url
    seats_in = open_link(link)
    assert link in admin.post(*form).text
    assert (seats_in(game), LogEntry.objects.count()) == ([1], 1)


@pytest.mark.django_db(transaction=True)
def test_two_requests_at_once_make_one_link(admin):
    game = started()
    form = link_form(admin, game, 1)
    pages = at_once(2, lambda _: admin.post(*form).text)
    link = private_links.path_for(game, read(game).seat(1))
    assert all(link in page for page in pages)
    assert LogEntry.objects.count() == 1


def test_an_old_form_neither_shows_nor_withdraws_a_newer_link(admin, staff):
    game, colleague = started(), staff("view_game", "issue_private_link")
    form = link_form(admin, game, 1)
    admin.post(*form)
    assert colleague.post(*form).status_code == 409
    newer = issue(admin, game, seat=1)
    refused = admin.post(*form)
    assert (refused.status_code, refused.context["link"]) == (409, None)
    assert private_links.seat_in(read(game), newer).name == "Ana"


def test_it_needs_its_own_permission(admin, staff):
    game = started()
    path, fields = link_form(admin, game, 1)
    without = staff("view_game", "change_game", "delete_game")
    assert path not in without.get(page_of(game)).text
    for client in (without, staff("issue_private_link")):
        assert client.get(path).status_code == client.post(path, fields).status_code == 403
    assert read(game).seats_of("ana") == [1]
    trusted = staff("view_game", "issue_private_link")
    assert path in trusted.get(page_of(game)).text
    assert trusted.post(path, fields).status_code == 200


def test_only_a_person_can_have_one(admin):
    game = new_game(browser="eva", mode="computer")
    for pk, seat in [(game.pk, 2), (game.pk, 3), (game.pk + 1, 1), ("x", 1), (10**30, 1)]:
        assert admin.post(f"{LIST}{pk}/seats/{seat}/link/").status_code == 404


def series_of(count):
    games = [started(*SHORTEST)]
    while len(games) < count:
        games.append(finish(series.play_again(game=games[-1], browser="ana")))
    return games


def open_link(link):
    path, token = link.split("#")
    phone = Client()
    assert phone.post(path, {"token": token}).status_code == 302
    return lambda game: phone.get(f"/g/{game.code}/record.json").json()["you"]


@pytest.mark.parametrize(("made_on", "seat"), [(0, 1), (1, 2), (2, 1)])
def test_it_gives_back_every_game_of_the_series(admin, made_on, seat):
    games = series_of(3)
    seats_in = open_link(issue(admin, games[made_on], seat))
    assert [seats_in(game) for game in games] == [[1], [2], [1]]


def test_a_link_never_adds_an_opponents_seat_in_an_earlier_game():
    first, second = series_of(2)
    Holder.objects.create(player=Player.objects.get(game=first.id, name="Ben"), browser="tablet")
    returning.share_seat(game=second, seat=2, browser="tablet")  # Ana's.
    assert [read(game).seats_of("tablet") for game in (first, second)] == [[2], [2]]


def test_making_it_is_not_play_but_open_rooms_notice(admin):
    games = series_of(3)
    for game in games:
        age(game, days=40)
    before = [read(game).stamp for game in games]
    issue(admin, games[1], seat=1)
    assert all(read(game).stamp != stamp for game, stamp in zip(games, before, strict=True))
    call_command("prune", "--days=30")
    assert not Game.objects.exists()


def test_opening_it_does_not_make_the_rest_of_the_series_recent(admin):
    games = series_of(3)
    link = issue(admin, games[1], seat=1)
    for game in games:
        age(game, days=40)
    open_link(link)
    call_command("prune", "--days=30")
    assert [game.code for game in Game.objects.all()] == [games[1].code]

"""The page on which a rematch is given other choices."""

import pytest
from django.test import Client

from game.models import DrawnBoard
from tests.support.stored import finish, read

pytestmark = pytest.mark.django_db


def finished(client, **choices):
    address = client.post("/games/", {"mode": "local", **choices}).url
    finish(address.split("/")[-2])
    return address


def test_only_a_player_of_a_finished_game_without_a_rematch_gets_the_page(client):
    playing = client.post("/games/", {"mode": "local"}).url
    assert client.get(f"{playing}again/").url == playing
    address = finished(client)
    assert "again/" in client.get(f"{address}ending/").text
    assert client.get(f"{address}again/").status_code == 200
    assert "again/" not in Client().get(f"{address}ending/").text
    assert Client().get(f"{address}again/").url == address
    client.post(f"{address}rematch/")
    assert client.get(f"{address}again/").url == address


def test_a_refusal_comes_back_to_the_choices_and_keeps_them(client):
    address = finished(client)
    page = client.post(f"{address}rematch/", {"page": "choices", "board": "gone", "dice": 1})
    assert (page.status_code, page.context["values"]["dice"]) == (400, "1")
    assert "find that board" in page.text


def test_choices_that_come_too_late_are_said_to_be_unused(client):
    address = finished(client)
    rematch = client.post(f"{address}rematch/").url
    page = client.post(f"{address}rematch/", {"page": "choices", "board": "small"}, follow=True)
    assert page.redirect_chain == [(rematch, 302)]
    assert "had already started" in page.text
    assert read(rematch.split("/")[-2]).setup.board_choice == "classic"


def test_a_board_that_was_since_deleted_is_still_offered(client):
    code = client.post("/boards/", {"side": 5, "jumps": "3-12"}).url.split("/")[-2]
    address = finished(client, board=code)
    DrawnBoard.objects.all().delete()
    assert f'id="board-{code}"\nchecked' in client.get(f"{address}again/").text
    length = client.get("/new/length/", {"board": code, "like": address.split("/")[-2]})
    assert "minute" in length.text


@pytest.mark.parametrize(
    ("choices", "is_suggested"), [({}, True), ({"board": "small"}, False), ({"hand": 3}, False)]
)
def test_only_the_default_game_suggests_tactics(client, choices, is_suggested):
    address = finished(client, **choices)
    assert ("again/?hand=3" in client.get(f"{address}ending/").text) == is_suggested
    assert client.get(f"{address}again/?hand=3").context["kind"] == "tactics"


def test_the_same_questions_are_offered_without_the_id_that_opens_their_answers(client):
    key = Client().post("/questions/", {"text": "France,Paris\nItaly,Rome"}).url.split("/")[-2]
    page = client.get(f"{finished(client, questions=key)}again/")
    assert page.context["chosen_set"] == "same"
    assert key not in page.text


def test_a_link_to_a_removed_set_says_so_and_offers_the_others(client):
    page = client.get("/new/?questions=ABCDEFGHJKMN")
    assert (page.context["kind"], page.context["chosen_set"]) == ("questions", "add-10")
    assert "find those questions" in page.text


def test_adding_is_remembered_kept_by_a_rematch_and_ended_by_plain_counting(client):
    address = finished(client, counting="add", page="choices")
    assert "Classic · adding" in client.get("/").text
    assert client.get("/new/").context["values"]["counting"] == "add"
    for changes, is_adding in [({}, True), ({"counting": "on"}, False)]:
        address = client.post(f"{address}rematch/", changes).url
        game = finish(address.split("/")[-2])
        assert game.setup.counting == ("add" if is_adding else "on")

"""The parts that a finished game's page fetches."""

import pytest

from tests.support.stored import finish, started

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("part", ["ending", "review"])
def test_a_game_in_play_has_no_ending(client, part):
    assert client.get(f"/g/{started().code}/{part}/").status_code == 404


@pytest.mark.parametrize(
    ("choices", "shows_luck"), [({}, True), ({"hand": 3}, False), ({"questions": "add-10"}, False)]
)
def test_every_kind_has_the_replay_and_only_the_plain_game_has_luck(client, choices, shows_luck):
    address = client.post("/games/", {"mode": "local", **choices}).url
    finish(address.split("/")[-2])
    review = client.get(f"{address}review/").text
    assert 'id="replay-scrubber"' in review
    assert ("Who was lucky?" in review) == shows_luck

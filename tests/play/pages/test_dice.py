"""The page about the dice must not make fair ones look rigged."""

import re
from collections import Counter
from math import comb
from unittest.mock import patch

import pytest

from game.play.views import dice


def page_with(client, counts):
    with patch.object(dice, "count_faces", return_value=(Counter(counts), Counter())):
        return client.get("/dice/")


@pytest.mark.parametrize("total", [*range(1, 40), 60, 100, 300, 1000, 3000])
def test_fair_dice_stay_within_the_stated_range_99_times_in_100(total):
    least, most = dice.usual_range(total)
    ways = sum(comb(total, count) * 5 ** (total - count) for count in range(least, most + 1))
    assert 6 * (1 - ways / 6**total) <= 0.01  # Any of the six faces could stray.


@pytest.mark.django_db
def test_two_throws_draw_no_full_bar_and_are_said_to_be_too_few(client):
    page = page_with(client, {"6": 2, "3": 1, "1": 1}).text
    assert max(map(int, re.findall(r'<rect width="(\d+)" height="10"', page))) <= 50
    assert "too few to judge" in page


@pytest.mark.django_db
def test_dice_that_are_rigged_would_look_it(client):
    page = page_with(client, dict.fromkeys("12345", 90) | {"6": 150})
    assert page.context["people"]["usual"][1] < 150
    assert "too few to judge" not in page.text

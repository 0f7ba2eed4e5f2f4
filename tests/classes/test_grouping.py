from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.classes.grouping import form_tables


def devices_of(sizes):
    return [[(device, n) for n in range(size)] for device, size in enumerate(sizes)]


@given(st.lists(st.integers(1, 6), min_size=1, max_size=40), st.integers(1, 6), st.randoms())
def test_everybody_sits_once_and_with_those_who_share_their_device(sizes, size, chance):
    devices = devices_of(sizes)
    tables = form_tables(devices, size, chance)
    assert sorted(one for table in tables for one in table) == [one for d in devices for one in d]
    assert all(1 <= len(table) <= 6 for table in tables)
    assert all(any(set(device) <= set(table) for table in tables) for device in devices)


@pytest.mark.parametrize(
    ("sizes", "size", "expected"),
    [
        ([1] * 28, 2, [2] * 14),
        ([2] * 14, 4, [4] * 7),
        ([1] * 5, 2, [2, 3]),
        ([1] * 7, 6, [1, 6]),
        ([1] * 3, 1, [1, 1, 1]),
        ([3, 1, 1], 2, [2, 3]),
    ],
)
def test_the_sizes_of_the_tables(sizes, size, expected):
    assert sorted(map(len, form_tables(devices_of(sizes), size, Random(0)))) == expected


def test_partners_are_chosen_at_random():
    deals = [form_tables(devices_of([1] * 4), 2, Random(seed)) for seed in range(30)]
    assert len({frozenset(table) for tables in deals for table in tables}) == 6

import pytest

from tests.released.comparing import changes


@pytest.mark.parametrize(
    ("today", "is_kept"),
    [
        ({"a": [{"b": 1, "new": 2}], "new": 3}, True),
        ({"a": [{"b": 2}]}, False),
        ({"a": [{"b": True}]}, False),
        ({"a": [{}]}, False),
        ({"a": [{"b": 1}, {"b": 1}]}, False),
    ],
)
def test_only_new_fields_are_no_change(today, is_kept):
    assert (not changes({"a": [{"b": 1}]}, today)) == is_kept

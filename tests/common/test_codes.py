import pytest

from game.common.codes import ALPHABET, new_code, read_code, spaced

CODE = "CDFH34JK79MN"


def test_codes_differ_and_have_no_look_alikes():
    codes = {new_code() for _ in range(1000)}
    assert len(codes) == 1000
    assert len(ALPHABET) ** len(new_code()) > 2**51
    assert set("".join(codes)) == set(ALPHABET)
    assert not set(ALPHABET) & set("0O1IL2Z5S6G8BU")


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        spaced(CODE),
        " cdfh-34jk–79mn\n",
        f"https://example.org/g/{CODE}/?utm=chat#top",
        f"Play with me! http://192.168.1.4:8000/g/{CODE.lower()}.",
        f"It's on my TV: {spaced(CODE)}",
        f"my TV {CODE[:8]} or {CODE}",
        f"{spaced(CODE)} my TV",
        f"代码{CODE}です",
        f"https://l.example/?u=https%3A%2F%2Fexample.org%2Fg%2F{CODE}%2F&h=CCCCCCCCCCCC",
        f"https://a.example/?u=b.example%2F%3Fu%3Dexample.org%252Fg%252F{CODE}%252F",
        f"example.org/g/CDFH… I mean example.org/g/{CODE}/",
        f"example.org/?h=CCCCCCCCCCCC example.org/b/{CODE}/",
        spaced(CODE).replace(" ", "%20"),
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == CODE


@pytest.mark.parametrize("typed", ["", CODE[:-1], CODE + "C", "O" * 12, "/g//", "\0"])
def test_anything_else_is_no_code(typed):
    assert read_code(typed) is None

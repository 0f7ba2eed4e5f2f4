"""Questions that were not written in columns, and the table that is made of them."""

from collections.abc import Sequence
from typing import NamedTuple

from game.questions.reading import options
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Row, Table


class Item(NamedTuple):
    line: int
    text: str
    options: list[str]
    key: str  # Without options, it is the answer.


def layout(items: Sequence[Item], left_out: Sequence[Row] = ()) -> Layout:
    """Each row has a question, its options, and then its key."""
    width = min(max(len(item.options) for item in items), options.MOST)
    rows = [
        Row(item.line, (item.text, *(item.options + [""] * width)[:width], item.key))
        for item in items
    ]
    table = Table(rows, above=left_out)
    if not width:
        return Layout.of(table, question=[0], answer=[1])
    return Layout.of(table, question=[0], option=range(1, width + 1), key=[width + 1])

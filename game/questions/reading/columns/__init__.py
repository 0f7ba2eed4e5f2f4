"""Telling what each column of a table holds, from its header or else from its cells."""

from game.questions.reading.columns import headers, named, unnamed
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Assumption, Table


def layouts(table: Table) -> list[Layout]:
    start = headers.find(table.rows)
    if start is not None:
        return named.layouts(_from(start, table))
    plain = unnamed.layouts(table, range(table.width))
    start = headers.first_full_row(table.rows)
    if not headers.may_be_header(table.rows[start:]):
        return plain
    headed = named.layouts(_from(start, table).assuming(Assumption.HEADER))
    return headed[:4] + [layout.assuming(Assumption.NO_HEADER) for layout in plain]


def _from(start: int, table: Table) -> Table:
    return table._replace(rows=table.rows[start:], above=(*table.above, *table.rows[:start]))

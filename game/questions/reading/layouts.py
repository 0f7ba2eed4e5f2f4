"""A layout says what each column of a table holds. This module reads the questions out of it."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple, Self

from game.common.names import fold
from game.core.questions import Question
from game.questions.reading import keys, words
from game.questions.reading.checks import check
from game.questions.reading.results import (
    Assumption,
    Entry,
    Reading,
    Reason,
    Role,
    Row,
    Table,
    excerpt,
)
from game.questions.reading.tables import BadCell

SPARE_ROWS: Final = 3  # This many bare numbers at the end of a list are a template's spare rows.


class Layout(NamedTuple):
    table: Table
    roles: dict[int, Role]  # By column. The others hold nothing.
    has_header: bool = False

    @classmethod
    def of(cls, table: Table, has_header: bool = False, **columns: Sequence[int]) -> Self:
        """The keywords are roles: `Layout.of(table, question=[0], answer=[1])`."""
        roles = {column: Role(role) for role, some in columns.items() for column in some}
        return cls(table, roles, has_header)

    def assuming(self, *assumptions: Assumption) -> Self:
        return self._replace(table=self.table.assuming(*assumptions))

    def columns(self, *roles: Role) -> list[int]:
        """A key means the option called "B", wherever that column has been moved to."""
        found = sorted(column for column, role in self.roles.items() if role in roles)
        if self.has_header and roles == (Role.OPTION,):
            names = [self.table.rows[0].cell(column) for column in found]
            if all(words.name(name) is words.Name.OPTION for name in names):
                return [
                    column for _, column in sorted(zip(map(str.lower, names), found, strict=True))
                ]
        return found


def reread(table: Table, roles: Sequence[Role], has_header: bool) -> tuple[Reading, ...]:
    """Read a table with the roles that the teacher chose. Only its key can still be ambiguous."""
    layout = Layout(table, dict(enumerate(map(Role, roles))), has_header and bool(table.rows))
    return tuple(readings(layout))


def readings(layout: Layout) -> Iterator[Reading]:
    table, roles, has_header = layout
    every_role = tuple(roles.get(column, Role.NOTHING) for column in range(table.width))
    header = table.rows[0].cells if has_header else ()
    unused = [name for name, role in zip(header, every_role, strict=False) if role is Role.NOTHING]
    titles = [row.filled[0] for row in table.above if len(row.filled) == 1]
    left_out = tuple(map(excerpt, filter(None, titles + unused)))
    above = [
        Entry(*row, Question(row.filled[0], (row.filled[1],)), Reason.ABOVE_HEADER)
        for row in table.above
        if len(row.filled) > 1
    ]
    for assumed, entries in _entries(layout, _body(layout)):
        assumptions = (*table.assumptions, *assumed)
        yield Reading(check(above + entries), table, every_role, has_header, left_out, assumptions)


def _body(layout: Layout) -> list[Row]:
    """The rows without the header, its repeats, and the spare rows of a template."""
    rows = list(layout.table.rows)
    if layout.has_header:
        content = layout.columns(Role.QUESTION, Role.ANSWER, Role.WRONG, Role.OPTION)
        return [
            row
            for row in rows
            if row.cells != rows[0].cells
            and (any(map(row.cell, content)) or any(map(str.isalpha, "".join(row.cells))))
        ]
    end = len(rows)
    while end and len(cells := rows[end - 1].filled) == 1 and cells[0].isdigit():
        end -= 1
    has_answers = any(len(row.filled) > 1 for row in rows)
    return rows[:end] if has_answers and len(rows) - end >= SPARE_ROWS else rows


def _entries(
    layout: Layout, rows: list[Row]
) -> Iterator[tuple[tuple[Assumption, ...], list[Entry]]]:
    at = {role: layout.columns(role) for role in Role}
    if not (at[Role.OPTION] and at[Role.KEY]):
        yield (), [Entry(*row, _question(row, at)) for row in rows]
        return
    key = at[Role.KEY][0]
    # Blooket and Kahoot call their key "Correct answer(s)", and it always holds numbers.
    by_position = layout.has_header and "(s)" in layout.table.rows[0].cell(key).lower()
    column = [(row.cell(key), [row.cell(one) for one in at[Role.OPTION]]) for row in rows]
    at[Role.KEY] = []
    for assumed, found in keys.readings(column, by_position):
        yield (
            assumed,
            [_keyed(row, at, row.cell(key), one) for row, one in zip(rows, found, strict=True)],
        )


def _question(row: Row, at: dict[Role, list[int]]) -> Question:
    def filled(*roles: Role) -> tuple[str, ...]:
        return tuple(cell for role in roles for column in at[role] if (cell := row.cell(column)))

    parts = filled(Role.QUESTION)
    text = parts[0] if len(parts) == 1 else " ".join(parts)
    right, wrong = filled(Role.ANSWER, Role.KEY), filled(Role.OPTION, Role.WRONG)
    order = wrong if at[Role.OPTION] and set(right) <= set(wrong) else ()
    return Question(text, right, wrong, order)


def _keyed(row: Row, at: dict[Role, list[int]], key: str, right: frozenset[str] | Reason) -> Entry:
    waiting = _question(row, at)
    text, options = waiting.text, waiting.wrong
    if not key:
        # Blooket marks a question whose answer is typed. Every answer that it lists is right.
        others = (cell for cell in row.cells if cell != text and cell not in options)
        is_typed = any(fold(cell).startswith("typing") for cell in others)
        return Entry(*row, Question(text, options) if is_typed else waiting)
    if not options and words.place(key) is None:  # An open question, among the others.
        return Entry(*row, Question(text, (key,)))
    if isinstance(right, Reason):
        bad = [cell.reason for cell in (key, *options) if isinstance(cell, BadCell)]
        return Entry(*row, waiting, bad[0] if bad else right)
    right_ones = tuple(option for option in options if option in right)
    wrong_ones = tuple(option for option in options if option not in right)
    reason = key.reason if isinstance(key, BadCell) else None
    return Entry(*row, Question(text, right_ones, wrong_ones, options), reason)

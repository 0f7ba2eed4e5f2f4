"""Finding the questions in a table, whichever way its columns are laid out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from game.common.names import fold
from game.core.questions import Question
from game.questions.reading import headers, keys, pairs
from game.questions.reading.checks import check
from game.questions.reading.keys import Scheme
from game.questions.reading.results import (
    Assumption,
    Entry,
    Reading,
    Reason,
    Refusal,
    Role,
    Row,
    Table,
    UnreadableError,
    excerpt,
)
from game.questions.reading.tables import MAX_COLUMNS, BadCell

SPARE_ROWS: Final = 3  # This many bare numbers at the end of a list are a template's spare rows.
BY_POSITION: Final = {Scheme.LETTER, Scheme.NUMBER}

# One way to read some rows: what it assumes, its columns' roles, and the questions it finds.
Way = tuple[tuple[Assumption, ...], dict[int, Role], list[Entry]]


def readings(table: Table) -> Iterator[Reading]:
    rows = _without_empty_columns(table.rows)
    header = headers.find(rows)
    if header and header.has_answers:
        ways, left_out = _with_header(header, rows), _left_out(header, rows)
    else:
        ways, left_out = _without_header(rows[1:] if header else rows), ()
    start = rows.index(header.row) if header else 0
    table = table._replace(rows=rows[start:], above=rows[:start])
    for way in ways:
        yield replace(_reading(table, bool(header), way), left_out=left_out)


def reread(table: Table, roles: Sequence[Role], has_header: bool) -> tuple[Reading, ...]:
    """Read a table with the roles that the teacher chose. Only its key can still be ambiguous."""
    at = {role: [column for column, one in enumerate(roles) if one is role] for role in Role}
    body, question = list(table.rows[has_header:]), [*at[Role.QUESTION], MAX_COLUMNS][0]
    if at[Role.OPTION] and at[Role.KEY]:
        ways = list(_keyed(body, question, at[Role.OPTION], at[Role.KEY][0]))
    else:
        right, wrong = at[Role.ANSWER] + at[Role.KEY], at[Role.WRONG] + at[Role.OPTION]
        ways = [((), {}, [_plain(row, question, right, wrong) for row in body])]
    chosen = dict(enumerate(roles))
    return tuple(_reading(table, has_header, (way[0], chosen, way[2])) for way in ways)


def _reading(table: Table, has_header: bool, way: Way) -> Reading:
    assumptions, roles, entries = way
    if table.rows and len(table.rows[0].cells) == 1 and Role.ANSWER in roles.values():
        table = table._replace(rows=[Row(one.number, one.cells) for one in entries])
        has_header = False
    width = max((len(row.cells) for row in table.rows), default=0)
    end = len(entries)
    while end and "".join(entries[end - 1].cells).isdigit() and not entries[end - 1].question.right:
        end -= 1
    if end and len(entries) - end >= SPARE_ROWS:
        entries = entries[:end]
    above = [
        Entry(*row, Question(row.filled[0]), Reason.ABOVE_HEADER)
        for row in table.above
        if len(row.filled) > 1
    ]
    return Reading(
        check(above + entries),
        table,
        tuple(roles.get(column, Role.NOTHING) for column in range(width)),
        has_header,
        assumptions=(*table.assumptions, *assumptions),
    )


def _roles(question: int, **columns: Sequence[int]) -> dict[int, Role]:
    roles = {column: Role(name) for name, some in columns.items() for column in some}
    return {**roles, question: Role.QUESTION}


def _without_empty_columns(rows: Sequence[Row]) -> list[Row]:
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(used) > MAX_COLUMNS:
        raise UnreadableError(Refusal.TOO_MANY_CELLS)
    return [Row(row.number, tuple(map(row.cell, used))) for row in rows]


def _with_header(header: headers.Header, rows: list[Row]) -> Iterator[Way]:
    if not header.right:
        raise UnreadableError(Refusal.NO_KEY_COLUMN)
    start = rows.index(header.row)
    body = [row for row in rows[start:] if row.cells != header.row.cells]
    body = [row for row in body if not _is_unfilled(row, header)]
    yield from _under_header(header, body)


def _under_header(header: headers.Header, body: list[Row]) -> Iterator[Way]:
    key, wrong = header.right[0], _wrong_columns(header)
    keyed = _keyed(body, header.question, header.options, key, header.key_is_position)
    if header.options and (key > header.options[0] or header.key_is_position):
        yield from keyed
        return
    # Under "Question, Correct answer, Option 1, Option 2", the options may be the wrong answers.
    column = [
        _meanings(row, header.options, key) for row in body if header.options and row.cell(key)
    ]
    if sum(map(bool, column)) > len(column) / 2:
        for assumptions, roles, drafts in keyed:
            yield assumptions or (Assumption.KEY_IS_POSITION,), roles, drafts
        if Scheme.NUMBER not in keys.schemes_in_use(column):
            return
    plain = [_plain(row, header.question, header.right, wrong) for row in body]
    roles = _roles(header.question, answer=header.right, wrong=wrong)
    yield (Assumption.KEY_IS_TEXT,) if header.options else (), roles, plain


def _is_unfilled(row: Row, header: headers.Header) -> bool:
    """A template's spare rows hold only their number, and perhaps a time limit or a key."""
    content = [header.question, *(header.options or header.right), *header.wrong]
    return not any(map(row.cell, content)) and not any(map(str.isalpha, "".join(row.cells)))


def _wrong_columns(header: headers.Header) -> list[int]:
    """Unnamed columns hold wrong answers too, if they directly follow the named answers."""
    columns = header.wrong + header.options
    for column in range(max(header.right + columns) + 1, len(header.row.cells)):
        if header.row.cells[column]:
            break
        columns.append(column)
    return columns


def _left_out(header: headers.Header, rows: list[Row]) -> tuple[str, ...]:
    titles = [row.filled[0] for row in rows[: rows.index(header.row)] if len(row.filled) == 1]
    used = {header.question, *header.right, *header.wrong, *header.options}
    names = [name for column, name in enumerate(header.row.cells) if name and column not in used]
    return tuple(map(excerpt, titles + names))


def _without_header(rows: list[Row]) -> Iterator[Way]:
    width = len(rows[0].cells) if rows else 0
    if width <= 1:
        yield from _one_column(rows)
        return
    last = width - 1
    first = [_plain(row, 0, [1], range(2, width)) for row in rows]
    yield (Assumption.RIGHT_ANSWER_FIRST,), _roles(0, answer=[1], wrong=range(2, width)), first
    if width > 2 and _is_numbered(rows):
        unnumbered = [Row(row.number, row.cells[1:]) for row in rows if any(row.cells[1:])]
        for assumptions, roles, drafts in _without_header(unnumbered) if unnumbered else ():
            shifted = {column + 1: role for column, role in roles.items()}
            cells = {row.number: row.cells for row in rows}
            whole = [one._replace(cells=cells[one.number]) for one in drafts]
            yield (Assumption.NUMBERED_ROWS, *assumptions), shifted, whole
    elif width > 3 and _ends_in_key(rows):
        for assumptions, roles, drafts in _keyed(rows, 0, range(1, last), last):
            yield (Assumption.KEY_LAST, *assumptions), roles, drafts


def _is_numbered(rows: list[Row]) -> bool:
    """Whether the first column counts the rows, and the second could hold their questions."""
    counts = all(row.cells[0] == str(number) for number, row in enumerate(rows, 1))
    return counts and not any(row.cells[1].isdigit() for row in rows)


def _ends_in_key(rows: list[Row]) -> bool:
    last = len(rows[0].cells) - 1
    full = [row for row in rows if len(row.filled) > 1]
    found = [_meanings(row, range(1, last), last) for row in full]
    # Among numbers, a last cell of "2" is more likely to be one more wrong answer.
    signs = [
        one and not (set(one) == {Scheme.NUMBER} and row.cells[1].isdigit() and last <= 4)
        for row, one in zip(full, found, strict=True)
    ]
    return len(full) > 1 and sum(map(bool, signs)) > 0.8 * len(full)


def _one_column(rows: list[Row]) -> Iterator[Way]:
    """The lines are pairs if all have that shape, and prompts if few do. Otherwise we ask."""
    split = [Row(row.number, pairs.split_loosely(row.cells[0]) or row.cells) for row in rows]
    if sum(len(row.cells) > 1 for row in split) > len(rows) / 2:
        drafts = [_plain(row, 0, [1], []) for row in split]
        yield (Assumption.PAIRS,), _roles(0, answer=[1]), drafts
        if all(pairs.split(row.cells[0]) for row in rows):
            return
    yield (Assumption.PROMPTS,), _roles(0), [_plain(row, 0, [], []) for row in rows]


def _plain(row: Row, question: int, right: Sequence[int], wrong: Sequence[int]) -> Entry:
    answers = (tuple(filter(None, map(row.cell, columns))) for columns in (right, wrong))
    return Entry(*row, Question(row.cell(question), *answers))


def _keyed(
    rows: list[Row], question: int, options: Sequence[int], key: int, by_position: bool = False
) -> Iterator[Way]:
    column = [_meanings(row, options, key) for row in rows]
    if by_position:
        column = [
            {scheme: found[scheme] for scheme in BY_POSITION & found.keys()}
            if row.cell(key).isdigit()
            else found
            for row, found in zip(rows, column, strict=True)
        ]
    in_use = BY_POSITION if by_position else keys.schemes_in_use(column)
    choices: dict[tuple[Assumption, ...], set[Scheme]] = {(): in_use}
    if any(keys.is_ambiguous(found) and not in_use & found.keys() for found in column):
        choices = {
            (Assumption.KEY_IS_POSITION,): BY_POSITION,
            (Assumption.KEY_IS_TEXT,): {Scheme.TEXT},
        }
    for assumptions, preferred in choices.items():
        drafts = [
            _keyed_row(row, question, options, key, keys.resolve(found, preferred))
            for row, found in zip(rows, column, strict=True)
        ]
        yield assumptions, _roles(question, option=options, key=[key]), drafts


def _keyed_row(
    row: Row, question: int, options: Sequence[int], key: int, right: frozenset[str] | Reason
) -> Entry:
    answers = tuple(filter(None, map(row.cell, options)))
    text, key_cell = row.cell(question), row.cell(key)
    if isinstance(key_cell, BadCell):
        return Entry(*row, Question(text, (), answers, answers), key_cell.reason)
    if not key_cell:
        # Blooket marks a question whose answer is typed. Every answer that it lists is right.
        others = (cell for column, cell in enumerate(row.cells) if column not in options)
        is_typed = any(fold(cell).startswith("typing") for cell in others if cell != text)
        return Entry(
            *row, Question(text, answers) if is_typed else Question(text, (), answers, answers)
        )
    if isinstance(right, Reason):
        bad = [answer.reason for answer in answers if isinstance(answer, BadCell)]
        return Entry(*row, Question(text, (), answers, answers), bad[0] if bad else right)
    right_ones = tuple(answer for answer in answers if answer in right)
    wrong_ones = tuple(answer for answer in answers if answer not in right)
    return Entry(*row, Question(text, right_ones, wrong_ones, answers))


def _meanings(row: Row, options: Sequence[int], key: int) -> keys.Meanings:
    return keys.meanings(row.cell(key), [row.cell(column) for column in options])

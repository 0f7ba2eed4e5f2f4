"""Finding a table's header, and the layouts that it describes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations, takewhile
from typing import Final

from game.questions.reading import columns, keys, options, words
from game.questions.reading.columns import Sample
from game.questions.reading.keys import Scheme
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Assumption, Role, Row, Table
from game.questions.reading.tables import MAX_COLUMNS, is_bold, is_question, share
from game.questions.reading.words import Name

SEARCHED_ROWS: Final = 30

_SIDES: Final = (Name.QUESTION, Name.TERM, Name.LANGUAGE, Name.ANSWER, Name.MEANING)
_WORD: Final = re.compile(r".*[^\W\d]{3}")  # Above numbers or symbols.
_CAPITALS: Final = (re.compile(r"[A-ZÀ-Ý]"), re.compile(r"[A-ZÀ-Ý ]{3,}$"))
_BETWEEN_OPTIONS: Final = ("\n", "|", ";", ",", "/")

Named = dict[Name | None, list[int]]


def layouts(table: Table) -> list[Layout]:
    """The layouts of a table of several columns, which may or may not have a header."""
    start = find(table.rows)
    if start is not None:
        return _under_header(_spread(_from(start, table)))
    every = range(max(len(row.cells) for row in table.rows))
    plain = columns.layouts(table, every)
    start = _first_full_row(table.rows)
    if not _may_be_header(table.rows[start:]):
        return plain
    headed = _under_header(_from(start, table).assuming(Assumption.HEADER))
    return headed[:4] + [layout.assuming(Assumption.NO_HEADER) for layout in plain]


def find(rows: Sequence[Row]) -> int | None:
    """Return the index of the row that plainly names the columns."""
    named = [_named(row) for row in rows[:SEARCHED_ROWS]]
    for index, at in enumerate(named):
        has_answers = at[Name.RIGHT] or at[Name.ANSWER] or at[Name.OPTIONS] or at[Name.OPTION][1:]
        if at[Name.QUESTION] and has_answers:
            return index
    # The questions may be called anything, as in "Country, A, B, C, D, Correct".
    found = [index for index, at in enumerate(named) if _names_answers(rows[index], at)]
    if len(found) == 1 and len(rows) > 1:
        return found[0]
    start = _first_full_row(rows)
    if len(rows) < start + 2:
        return None
    names = _telling_names(rows[start:])
    sides = [name for name in names if name in _SIDES]
    # "Word, Palabra" is a row of vocabulary, and "English, Español" is a header.
    is_named = sides and (len(set(names)) > 1 or sides.count(Name.LANGUAGE) > 1)
    bold = [len(row.filled) > 1 and all(map(is_bold, row.filled)) for row in rows[start:][:5]]
    return start if is_named or (bold[0] and not any(bold[1:])) else None


def _first_full_row(rows: Sequence[Row]) -> int:
    return next((at for at, row in enumerate(rows[:SEARCHED_ROWS]) if len(row.filled) > 1), 0)


def _named(row: Row) -> Named:
    named: Named = defaultdict(list)
    for column, cell in enumerate(row.cells[:MAX_COLUMNS]):
        if cell:
            named[words.name(cell)].append(column)
    if named[Name.QUESTION] and [row.cells[one] for one in named[Name.OPTION]] == ["A"]:
        named[Name.ANSWER] += named.pop(Name.OPTION)  # As in "Q, A".
    return named


def _names_answers(row: Row, at: Named) -> bool:
    """The words "Right" and "Wrong" are not enough, because they may answer a question."""
    if len(at[Name.OPTION]) > 1:
        return bool(at[Name.RIGHT] or at[Name.ANSWER]) and not any(map(is_question, row.cells[:1]))
    return bool(at[Name.WRONG]) and any(words.split(row.cells[one])[1:] for one in at[Name.RIGHT])


def _telling_names(rows: Sequence[Row]) -> list[Name]:
    """The names in the first row, except those of a sort that the rows below it have too."""
    first = rows[0]
    below = [row for row in rows[1:6] if row.cells != first.cells]
    if any(is_question(cell) and words.name(cell) is None for cell in first.cells):
        return []
    return [
        name
        for column, cell in enumerate(first.cells[:MAX_COLUMNS])
        if (name := words.name(cell))
        and name not in {Name.RIGHT, Name.WRONG}
        and (len(cell) > 2 or cell in {"Q", "P", "#"})
        and not any(words.name(row.cell(column)) is name for row in below)
    ]


def _may_be_header(rows: Sequence[Row]) -> bool:
    """Whether the first row has a header's words, or is written unlike all the others."""
    first, sample = rows[0], Sample(rows[1:])
    if not sample.rows or any(len(cell.split()) > 3 or is_question(cell) for cell in first.cells):
        return False
    names = _telling_names(rows)
    if len(set(names)) == 1 < len(names):  # A word and its translation.
        return False
    if names or all("subject" in words.first_senses(cell) for cell in first.filled):
        return True
    if len(sample.rows) < 2 or any(map(str.isdigit, "".join(first.cells))):
        return False

    def differs(style: re.Pattern[str]) -> list[bool]:
        return [
            bool(style.match(cell) and sample.cells(column))
            and sample.share(column, style.match) < 0.1
            for column, cell in enumerate(first.cells)
            if cell
        ]

    heads_questions = len(sample.rows) > 4 and sample.share(0, is_question) == 1
    return heads_questions or any(differs(_WORD)) or any(all(differs(one)) for one in _CAPITALS)


def _from(start: int, table: Table) -> Table:
    return table._replace(rows=table.rows[start:], above=(*table.above, *table.rows[:start]))


def _spread(table: Table) -> Table:
    """Give each option a column, if a row's options share one cell or follow its question."""
    header, *body = table.rows
    at, sample = _named(header), Sample(body)
    if at[Name.OPTION] or at[Name.WRONG]:
        return table

    def split(cell: str, is_list: bool) -> tuple[str, list[str]]:
        start, labelled = options.inline(cell)
        between = next((one for one in _BETWEEN_OPTIONS if one in cell), None)
        if is_list and between and not labelled:
            return cell, [one.strip(" '\"") for one in cell.strip("[]").split(between)]
        return cell if is_list else start, list(labelled.values())

    for column in at[Name.OPTIONS][:1] + at[Name.QUESTION][:1]:
        is_list = column in at[Name.OPTIONS]
        if share([split(cell, is_list)[1] for cell in sample.cells(column)], bool) > 0.5:
            width, rows = max(len(row.cells) for row in table.rows), []
            for row in body:
                cells = [row.cell(one) for one in range(width)]
                cells[column], found = split(cells[column], is_list)
                rows.append(Row(row.number, (*cells, *found[:8])))
            names = map(keys.letters, zip(range(max(len(row.cells) for row in rows) - width)))
            header = Row(header.number, (*map(header.cell, range(width)), *names))
            return table._replace(rows=[header, *rows])
    return table


def _under_header(table: Table) -> list[Layout]:
    header, sample = table.rows[0], Sample(table.rows[1:])
    at, width = _named(header), max(len(row.cells) for row in table.rows)
    unnamed = [column for column in range(width) if not header.cell(column)]
    sides = sorted(column for name in _SIDES for column in at[name])
    right = at[Name.RIGHT] or at[Name.ANSWER][:1]
    choices = at[Name.OPTION]
    if len(choices) < 2 and len(alike := at[Name.OPTIONS] or at[Name.ANSWER]) > 1:
        choices = [column for column in alike if at[Name.RIGHT] or at[Name.OPTIONS]]
    if not (right or at[Name.WRONG] or choices[1:]) or (len(sides) > 2 and not at[Name.QUESTION]):
        played = [column for column in range(width) if column not in at[Name.ASIDE]]
        return _sides(table, sides, played or [0])

    candidates = [one for one in sides + at[None] + unnamed if one not in right + choices]
    question = at[Name.QUESTION][:1] or sorted(candidates, key=sample.length)[-1:]
    unknown = [column for column in at[None] if column not in question]

    def layout(**roles: Sequence[int]) -> Layout:
        made = Layout.of(table, True, question=question, **roles)
        return options.tidied(made) if "option" in roles else made

    if not right and at[Name.WRONG]:  # As in "Country, Capital, Wrong 1".
        first, *right = sorted(candidates)[:2] or [width]
        question = [first]
    if not right:
        waiting = layout(option=choices)
        for key in unknown + unnamed:
            if schemes := sample.key_schemes(key, choices):
                keyed = layout(option=choices, key=[key]).assuming(Assumption.KEY_COLUMN)
                return [keyed, waiting] if Scheme.NUMBER in schemes else [keyed]
        return [waiting]

    # Unnamed columns hold wrong answers too, if they directly follow the named answers.
    following = takewhile(
        unnamed.__contains__, range(max(right + at[Name.WRONG] + choices) + 1, width)
    )
    extra = [one for one in following if sample.cells(one)]
    plain = layout(answer=right, wrong=at[Name.WRONG] + choices + extra)
    if at[Name.WRONG]:
        return [plain]
    if choices:
        found = _key_or_answer(sample, layout(option=choices, key=right[:1]), plain)
        return _with_rest_of_question(sample, found[0]) + found
    if schemes := sample.key_schemes(right[0], unknown or extra):
        keyed = layout(option=unknown or extra, key=right[:1]).assuming(Assumption.KEY_COLUMN)
        return [keyed, plain] if Scheme.NUMBER in schemes else [keyed]
    if question and not all(sample.could_be_wrong(one, question[0], right[0]) for one in extra):
        return [layout(answer=right), plain]
    return [plain]


def _key_or_answer(sample: Sample, keyed: Layout, plain: Layout) -> list[Layout]:
    """Under "Question, Correct answer, Option 1, Option 2", the options may be the wrong ones."""
    (key,), choices = keyed.columns(Role.KEY), keyed.columns(Role.OPTION)
    schemes = sample.key_schemes(key, choices, enough=0.5)
    is_letter = sample.share(key, lambda cell: len(cell) == 1 and cell.isalpha()) > 0.5
    is_labelled = (
        share(sample.rows, lambda row: options.unlabelled([*map(row.cell, choices)])) > 0.5
    )
    if is_letter or is_labelled or not sample.cells(key) or "(s)" in keyed.table.rows[0].cell(key):
        return [keyed]
    both = [keyed.assuming(Assumption.KEY_IS_POSITION), plain.assuming(Assumption.KEY_IS_TEXT)]
    if key > min(choices):
        return [keyed] if schemes or sample.key_schemes(key, choices, enough=0) else both
    return both if Scheme.NUMBER in schemes else [keyed] if schemes else [plain]


def _with_rest_of_question(sample: Sample, layout: Layout) -> list[Layout]:
    """After "Find the next term:", an unused column may hold the sequence."""
    for column in layout.columns(Role.QUESTION):
        continued = [row.cell(column) for row in sample.rows if row.cell(column + 1)]
        is_unused = column + 1 not in layout.roles and not sample.is_label(column + 1)
        if is_unused and share(continued, lambda text: text.endswith(":")) > 0.5:
            return [layout._replace(roles=layout.roles | {column + 1: Role.QUESTION})]
    return []


def _sides(table: Table, sides: list[int], played: list[int]) -> list[Layout]:
    """Vocabulary is two of the columns. If more are named, the teacher says which."""
    if len(sides) < 2:
        return columns.layouts(table, played, has_header=True)
    pairs = [sides] if len(sides) == 2 else list(map(list, permutations(sides[:3], 2)))
    if len(sides) == 2 and words.name(table.rows[0].cells[sides[1]]) is Name.QUESTION:
        pairs = [sides[::-1], sides]
    return [Layout.of(table, True, question=[one], answer=[other]) for one, other in pairs]

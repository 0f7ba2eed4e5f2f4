"""The layouts of a table whose first row is its header."""

from functools import partial
from itertools import permutations, takewhile
from typing import Final

from game.questions.reading import keys, options, words
from game.questions.reading.columns import unnamed
from game.questions.reading.columns.headers import SIDES, names_in
from game.questions.reading.columns.sample import Sample
from game.questions.reading.keys import Scheme
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Assumption, Role, Row, Table
from game.questions.reading.tables import share
from game.questions.reading.words import Name

_BETWEEN_OPTIONS: Final = ("\n", "|", ";", ",", "/")


def layouts(table: Table) -> list[Layout]:
    table = _spread(table)
    header, sample, at = table.rows[0], Sample(table.rows[1:]), names_in(table.rows[0])
    sides = sorted(column for name in SIDES for column in at[name])
    right, wrong, choices = at[Name.RIGHT] or at[Name.ANSWER][:1], at[Name.WRONG], at[Name.OPTION]
    alike = at[Name.OPTIONS] or (at[Name.ANSWER] if at[Name.RIGHT] else [])
    if len(choices) < 2 <= len(alike):  # Several columns are all called "Answer".
        choices = alike
    if not (right or wrong or choices[1:]) or (len(sides) > 2 and not at[Name.QUESTION]):
        return _sides(
            table, sides, [one for one in range(table.width) if one not in at[Name.ASIDE]]
        )

    blank = [column for column in range(table.width) if not header.cell(column)]
    free = sorted(one for one in sides + at[None] + blank if one not in right + choices)
    if not right and wrong:  # As in "Country, Capital, Wrong 1".
        return [Layout.of(table, True, question=free[:1], answer=free[1:2], wrong=wrong)]
    question = at[Name.QUESTION][:1] or sorted(free, key=sample.length)[-1:]
    layout = partial(Layout.of, table, True, question=question)
    unknown = [column for column in at[None] if column not in question]
    if not right:
        waiting = options.tidied(layout(option=choices))
        keyed = (layout(option=choices, key=[key]) for key in unknown + blank)
        return next(filter(None, (_if_keyed(sample, one, waiting) for one in keyed)), [waiting])

    # Unnamed columns hold wrong answers too, if they directly follow the named answers.
    following = range(max(right + wrong + choices) + 1, table.width)
    extra = list(takewhile(blank.__contains__, following))
    plain = layout(answer=right, wrong=wrong + choices + extra)
    if wrong:
        return [plain]
    if choices:
        found = _key_or_answer(sample, options.tidied(layout(option=choices, key=right[:1])), plain)
        return _with_rest_of_question(sample, found[0]) + found
    if found := _if_keyed(sample, layout(option=unknown or extra, key=right[:1]), plain):
        return found
    if all(sample.could_be_wrong(one, asked, right[0]) for one in extra for asked in question):
        return [plain]
    return [layout(answer=right), plain]


def _spread(table: Table) -> Table:
    """Give each option a column, if a row's options share one cell or follow its question."""
    header, *body = table.rows
    at, width = names_in(header), table.width
    if at[Name.OPTION] or at[Name.WRONG]:
        return table
    for column in at[Name.OPTIONS][:1] + at[Name.QUESTION][:1]:
        split = _listed if column in at[Name.OPTIONS] else options.inline
        if share([split(cell)[1] for cell in Sample(body).cells(column)], bool) > 0.5:
            rows = []
            for row in body:
                cells = [row.cell(one) for one in range(width)]
                cells[column], found = split(cells[column])
                rows.append(Row(row.number, (*cells, *found.values())))
            count = max(len(row.cells) for row in rows) - width
            names = (*map(header.cell, range(width)), *(keys.letters([at]) for at in range(count)))
            return table._replace(rows=[Row(header.number, names), *rows])
    return table


def _listed(cell: str) -> tuple[str, dict[int, str]]:
    """As `options.inline` does, but the options need no labels, and the cell stays whole."""
    found = options.inline(cell)[1]
    between = next((one for one in _BETWEEN_OPTIONS if one in cell), None)
    if between and not found:
        is_array = cell.startswith(("['", '["'))
        parts = (cell[1:-1] if is_array else cell).split(between)[: options.MOST]
        found = {at: one.strip(" '\"" if is_array else " ") for at, one in enumerate(parts)}
    return cell, found


def _if_keyed(sample: Sample, keyed: Layout, otherwise: Layout) -> list[Layout]:
    """Test a key that the header does not vouch for. Numbers may be levels or points instead."""
    schemes = sample.key_schemes(keyed.columns(Role.KEY)[0], keyed.columns(Role.OPTION))
    if not schemes:
        return []
    keyed = options.tidied(keyed).assuming(Assumption.KEY_COLUMN)
    return [keyed, otherwise] if Scheme.NUMBER in schemes else [keyed]


def _key_or_answer(sample: Sample, keyed: Layout, plain: Layout) -> list[Layout]:
    """Under "Question, Correct answer, Option 1, Option 2", the options may be the wrong ones."""
    (key,), choices = keyed.columns(Role.KEY), keyed.columns(Role.OPTION)
    schemes = sample.key_schemes(key, choices, enough=0.5)
    is_letter = sample.share(key, lambda cell: len(cell) == 1 and cell.isalpha()) > 0.5
    rows = [[row.cell(column) for column in choices] for row in sample.rows]
    is_labelled = share(rows, options.unlabelled) > 0.5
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
        return unnamed.layouts(table, played or [0], has_header=True)
    pairs = [sides] if len(sides) == 2 else list(map(list, permutations(sides[:3], 2)))
    if len(sides) == 2 and words.name(table.rows[0].cells[sides[1]]) is Name.QUESTION:
        pairs = [sides[::-1], sides]
    return [Layout.of(table, True, question=[one], answer=[other]) for one, other in pairs]

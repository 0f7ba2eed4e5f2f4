"""Columns: a workbook's sheet, or text with tabs, semicolons, commas or bars between its cells."""

import re
from collections.abc import Sequence
from typing import Final

from game.questions.reading import columns, furniture, pairs, text, words
from game.questions.reading.columns import headers
from game.questions.reading.kinds import lines
from game.questions.reading.kinds.source import Source
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Assumption, Row, Table
from game.questions.reading.tables import filled_rows, share
from game.questions.reading.text import is_plainly_split, is_split

_DECLARED_SEPARATOR: Final = re.compile(r'"?sep=([\t;,|])"?[\t;,]*\n', re.IGNORECASE)
_ARABIC: Final = "\N{ARABIC SEMICOLON}\N{ARABIC COMMA}"  # Its keyboards type these instead.


def with_header(source: Source) -> list[Layout]:
    """A header shows what the separator is, and that the list is of no other kind."""
    if source.sheet:
        return _columns(source.sheet) if _has_header(source.sheet.rows[:60]) else []
    if declared := _DECLARED_SEPARATOR.match(source.text):
        return _columns(text.table(source.text[declared.end() :], declared[1], markdown=False))
    for separator in "\t;,|":
        markdown = separator in "\t|"  # The others come from programs, which mean every asterisk.
        if _has_header(text.table(source.text, separator, markdown=markdown, limit=60).rows):
            return _columns(text.table(source.text, separator, markdown=markdown))
    return []


def _has_header(rows: Sequence[Row]) -> bool:
    """A test may end with a table of its answers, and any sentence may have a comma."""
    start = headers.find(rows)
    if start is None or any(re.match(r"\W*[bB][).]", row.cell(0)) for row in rows[:start]):
        return False
    if start == 0 and rows[0].cell(1) and words.name(rows[0].cell(0)) is words.Name.QUESTION:
        return True  # Even above a talking game's single cells.
    return share(rows[start:], lambda row: row.filled[1:] or row.cell(0).isdigit()) > 0.5


def layouts(source: Source) -> list[Layout]:
    if source.sheet:
        return _columns(source.sheet)
    kept, above = furniture.removed(source.text.split("\n"))
    return [
        layout
        for table in _tables("\n".join(kept))
        for layout in _columns(table._replace(above=above), is_bare=True)
    ]


def _columns(table: Table, is_bare: bool = False) -> list[Layout]:
    if table.width > 1:
        return columns.layouts(table)
    return lines.layouts(table if is_bare else _without_furniture(table))


def _without_furniture(table: Table) -> Table:
    """Treat a table of one column as lines, with one blank line for each run of empty rows."""
    spaced: list[Row] = []
    for row in table.rows:
        if spaced and row.number > spaced[-1].number + 1:
            spaced.append(Row(0, ("",)))
        spaced.append(row)
    kept, above = furniture.removed([row.cell(0) for row in spaced])
    rows = filled_rows((row.number, [line]) for row, line in zip(spaced, kept, strict=True))
    return table._replace(rows=rows, above=above)


def _tables(body: str) -> list[Table]:
    """Return the text as a table, or as several if it is unclear where its cells end."""
    samples = {separator: text.sample(body, separator) for separator in "\t;,|#" + _ARABIC}
    if share(samples["\t"], is_split) >= 0.5:
        return _with_second_lines(text.table(body, "\t"), body)
    if share(samples["|"], lambda cells: len(cells) > 3 and not cells[0].strip()) > 0.5:
        return [text.table(body, "|")]
    whole = text.table(body, text.WHOLE_LINES)
    all_pairs = all(pairs.split(row.cells[0]) for row in whole.rows)
    for separator in ";,":  # As in "banco - bank;bench", beside "perro - dog".
        starts = [pairs.split(cells[0].strip()) for cells in samples[separator]]
        if all(starts) and 0 < share(samples[separator], is_split) < 1:
            return [whole]
    if mixed := _mixed_with_pairs(body, samples[";"], all_pairs):
        return [mixed]
    if share(samples[";"], is_split) == 1 or share(samples[";"], is_plainly_split) > 0.5:
        has_dashes = all(re.search(r"[^\W\d] - [^\W\d]", cells[0]) for cells in samples[";"])
        return [whole] * has_dashes + [text.table(body, ";")]
    if share(samples["|"], is_split) > 0.8 and not all_pairs:
        return [text.table(body, "|")]
    # Sentences and decimals have commas too, so a comma is only a weak sign of columns.
    if share(samples[","], is_plainly_split) > 0.5:
        return [text.table(body, ",")] + [whole] * all_pairs
    weak = {"|": 0.8} if all_pairs else {";": 0.6, "|": 0.5, "#": 0.8, ",": 0.8, "\t": 0.2}
    for separator, enough in (weak | dict.fromkeys(_ARABIC, 0.8)).items():
        if share(samples[separator], is_split) >= enough:
            return [text.table(body, separator).assuming(Assumption.COLUMNS), whole]
    aligned = re.sub(r"(?<=[^\s.]) {2,}(?=\S)", "\t", body)
    if not all_pairs and share(text.sample(aligned, "\t"), is_split) > 0.6:
        return [text.table(aligned, "\t").assuming(Assumption.COLUMNS), whole]
    return [whole]


def _mixed_with_pairs(body: str, sample: list[list[str]], all_pairs: bool) -> Table | None:
    """Somebody who types "perro - dog" may give the next line wrong answers, with semicolons."""
    typed = [bool(pairs.split(cells[0].strip())) for cells in sample if not is_split(cells)]
    if not typed or not all(typed) or all_pairs:
        return None
    table = text.table(body, ";")
    if len(typed) == 1 and not is_split(sample[0]):  # It may be a title: "Pets - Animals".
        return table
    rows = [
        row._replace(cells=pairs.split(row.cells[0]) or row.cells) if len(row.cells) == 1 else row
        for row in table.rows
    ]
    return Table(rows)


def _with_second_lines(table: Table, body: str) -> list[Table]:
    """Quizlet does not quote a definition of two lines, so its second looks like a lone term."""
    has_tab = [is_split(cells) for cells in text.records(body, "\t")]
    rows: list[Row] = []
    for previous, row in zip([None, *table.rows], table.rows, strict=False):
        follows = previous and previous.number == row.number - 1 and len(rows[-1].cells) == 2
        if follows and not has_tab[row.number - 1] and not row.cells[0].isdigit():
            term, definition = rows[-1].cells
            is_phrase = " " in row.cells[0] and not row.cells[0][0].isupper()
            if is_phrase or definition.count(" ") > 1 or definition[-1] in ",;:":
                rows[-1] = Row(rows[-1].number, (term, f"{definition}\n{row.cells[0]}"))
                continue
        rows.append(row)
    if len(rows) == len(table.rows) or any(len(row.cells) > 2 for row in rows):
        return [table]
    return [Table(rows).assuming(Assumption.SECOND_LINES), table]

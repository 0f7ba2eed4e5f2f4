"""Pasted text and text files: finding the separator, and splitting at it."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from statistics import median_low
from typing import Final

from charset_normalizer import from_bytes

from game.questions.reading import headers, pairs
from game.questions.reading.results import Assumption, Reason, Refusal, Table, UnreadableError
from game.questions.reading.tables import BadCell, CellBudget, filled_rows

CODE_PAGES: Final = {"windows": "cp1252", "mac": "mac_roman", "dos": "cp850"}
SAMPLED_ROWS: Final = 200
MAX_CONTROL_CHARACTERS: Final = 10  # A text file may have a stray one. Other files have many.
WHOLE_LINES: Final = "\n"  # As a separator, it gives one cell for each line.

_OTHER_FORMATS: Final = (b"%PDF", b"{\\rtf")
_CONTROL: Final = re.compile(r"[\x00-\x08\x0e-\x1f]")
_DECLARED_SEPARATOR: Final = re.compile(r'"?sep=([\t;,|])"?[\t;,]*\n', re.IGNORECASE)
# The number or bullet that a word processor puts before each item of a list.
_LIST_MARKER: Final = re.compile(r"^ *(?:\d{1,4}(?:\.-|[.)])|[-*•·\uf0b7])[ \t]+(?![-= \t])", re.M)
# A Markdown code fence, or the rule under a table's header.
_DECORATION: Final = re.compile(r"```\w*|(?=.*---)[-|: ]+")


def decode(data: bytes, code_page: str = "") -> str:
    encodings = ["utf_8", "utf_16", CODE_PAGES[code_page or "windows"]]
    # The library's own ranking takes some short Spanish files for Chinese, and some UTF-8 for
    # Windows text. Its usual threshold refuses a file that is full of symbols.
    matches = from_bytes(data, cp_isolation=encodings, threshold=100)
    match = min(matches, key=lambda one: encodings.index(one.encoding), default=None)
    if match is None or data.startswith(_OTHER_FORMATS):
        raise UnreadableError(Refusal.UNKNOWN_FORMAT)
    text = str(match)
    if len(_CONTROL.findall(text)) > MAX_CONTROL_CHARACTERS:
        raise UnreadableError(Refusal.UNKNOWN_FORMAT)
    return text


def tables(text: str) -> list[Table]:
    """Return the text as a table, or as two if it is unclear whether it has columns."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    if declared := _DECLARED_SEPARATOR.match(text):
        return [_table(text[declared.end() :], declared[1])]
    for separator in "\t;,|":
        header = headers.find(filled_rows(enumerate(_sample(text, separator))))
        if header and header.has_answers:
            return [_table(text, separator)]

    text = _without_list_markers(text)
    samples = {separator: _sample(text, separator) for separator in "\t;,"}
    if _share(samples["\t"], _is_split) >= 0.5:
        return [_table(text, "\t")]
    if mixed := _mixed_with_pairs(text, samples[";"]):
        return [mixed]
    if _share(samples[";"], _is_split) == 1 or _share(samples[";"], _is_plainly_split) > 0.5:
        return [_table(text, ";")]
    return _lines_or_columns(text, samples)


def _mixed_with_pairs(text: str, sample: list[list[str]]) -> Table | None:
    """Somebody who types "perro - dog" may give the next line wrong answers, with semicolons."""
    typed = [bool(pairs.split(cells[0].strip())) for cells in sample if not _is_split(cells)]
    only_pairs = all(pairs.split(";".join(cells).strip()) for cells in sample)
    if not typed or not all(typed) or only_pairs:
        return None
    table = _table(text, ";")
    if len(typed) == 1 and not _is_split(sample[0]):  # It may be a title: "Unit 3 - Animals".
        return table
    rows = [
        row._replace(cells=pairs.split(row.cells[0]) or row.cells) if len(row.cells) == 1 else row
        for row in table.rows
    ]
    return Table(rows)


def _lines_or_columns(text: str, samples: dict[str, list[list[str]]]) -> list[Table]:
    """Sentences and decimals have commas too, so a comma is only a weak sign of columns."""
    lines = _table(text, WHOLE_LINES)
    all_pairs = all(pairs.split(row.cells[0]) for row in lines.rows)
    if _share(samples[","], _is_plainly_split) > 0.5:
        return [_table(text, ","), lines] if all_pairs else [_table(text, ",")]
    if not all_pairs:
        for separator, enough in ((";", 0.6), (",", 0.8), ("\t", 0.2)):
            if _share(samples[separator], _is_split) >= enough:
                columns = _table(text, separator)._replace(assumptions=(Assumption.COLUMNS,))
                return [columns, lines]
    return [lines]


def _table(text: str, separator: str) -> Table:
    records = list(_records(text, separator))
    if separator == ",":
        _mark_stray_commas(records)
    return Table(filled_rows(enumerate(records, 1)))


def _sample(text: str, separator: str) -> list[list[str]]:
    """The first rows that hold more than a row number."""
    records = (
        cells
        for cells in _records(text, separator)
        if "".join(cells).strip() and not (len(cells) == 1 and cells[0].isdigit())
    )
    return list(islice(records, SAMPLED_ROWS))


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """Split text as a spreadsheet does when it is pasted: only a wholly quoted cell is unquoted.

    The `csv` module would take the quotation marks out of `"Dog" in Spanish`, and would let one
    that is never closed swallow the rest of the list.
    """
    ends = re.escape(separator) + "\n"
    field = re.compile(rf'(?: *"([^"]*(?:""[^"]*)*)" *|([^{ends}]*))([{ends}]|\Z)')
    budget, cells = CellBudget(), []
    for match in field.finditer(text):
        quoted, plain, end = match.groups()
        budget.spend(1)
        cells.append(plain if quoted is None else quoted.replace('""', '"'))
        if end in "\n":  # The end of a line, or of the text.
            yield [] if _DECORATION.fullmatch("".join(cells)) else cells
            cells = []


def _share(records: list[list[str]], test: Callable[[list[str]], bool]) -> float:
    return sum(map(test, records)) / max(len(records), 1)


def _is_split(cells: list[str]) -> bool:
    return len(cells) > 1


def _is_plainly_split(cells: list[str]) -> bool:
    """Whether no separator could be punctuation, as in "old, or new" and "1,5 + 1"."""
    return len(cells) > 1 and not any(
        after.startswith(" ") or (before[-1:].isdigit() and re.match(r"\d+ ", after))
        for before, after in pairwise(cells)
    )


def _mark_stray_commas(records: list[list[str]]) -> None:
    """A row that is wider than most, and has a comma as in a sentence, has lost its columns."""
    split = [cells for cells in records if _is_split(cells)]
    if _share(split, _is_plainly_split) >= 0.5:
        usual_width = median_low(map(len, split))
        for cells in split:
            if len(cells) > usual_width and any(cell[:1] == " " for cell in cells[1:]):
                cells[:] = (BadCell(cell, Reason.AMBIGUOUS_SPLIT) for cell in cells)


def _without_list_markers(text: str) -> str:
    bare, markers = _LIST_MARKER.subn("", text)
    lines = sum(1 for line in text.split("\n") if line.strip())
    return bare if markers > 1 and markers >= lines - 1 else text  # One line may be a title.

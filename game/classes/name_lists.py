"""Reading a class list as teachers paste it, from a document, a message or a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from game.common.errors import RefusedError
from game.common.names import fold, tidy

Row = Sequence[str]

ROWS_ABOVE_A_HEADER: Final = 5
LONGEST_SURNAME: Final = 3  # In words. A longer cell is more likely a note.

# These match headers, without case or accents, in the languages that teachers use here.
_SURNAME: Final = re.compile(
    r"(last|family) ?names?|last|surnames?|((primer|segundo) )?apellidos? ?[12]?"
    r"|sobrenome|apelido|nom de famille"
)
_FIRST_NAME: Final = re.compile(r"(first|given) ?names?|first|forenames?|prenoms?")
_PUPIL: Final = (
    r"(pupil|student|child|learner|alumn[oa]|estudiante|alun[oa]|eleve)('?s|/a|ren|ado)?"
)
_NAME: Final = re.compile(
    rf"((full|{_PUPIL}) )?names?|{_PUPIL}|(nombre|nome|nom)s?( complet[o]?| de\w* {_PUPIL})?"
    r"|nombre y apellidos?|apellidos?(,| y) nombre|(last ?name|surname), (first )?name|नाम|الاسم"
)
_TITLE: Final = re.compile(
    r".*:|(class|year|grade|room|group|clase|curso|grupo|grado|turma|classe) (list\b.*|\d.*|\w)"
    r"|(list|lista|listado|liste) (of|de|des) .*|register|roster|\d ?[o°] ?(de )?[a-z]*( [a-z])?"
)
_ARABIC_SEPARATORS: Final = str.maketrans("\N{ARABIC COMMA}\N{ARABIC SEMICOLON}", ",;")
_BULLET: Final = r"[-\u2013\u2014*•·◦▪●○■□☐✓➢>\uf0b7]+\s*"
_NUMBER: Final = r"#?\d+(\s*[-\u2013.):º°]+\s*|\s+)"
_MARKER: Final = re.compile(rf"^({_BULLET})?({_NUMBER}(?=\D))?")
_NO_NAME: Final = re.compile(r"[\W\d_]*|\S+@\S+|[A-Za-z]{0,3}-?\d[\w/.-]*|\dº ?\w")
_PUNCTUATION: Final = re.compile(r"[-\u2013\u2014*•·_=.,;\s]*|\d+[.)]")


class NameList(NamedTuple):
    names: list[str]
    skipped: list[str]  # Titles and headers, so that she can be told.


def spelling(name: str) -> str:
    """Two names with one spelling are the same. Accents count: Peña and Pena are two families."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'").split())


def read(text: str) -> NameList:
    """Raise `RefusedError` if it is not clear which words are names."""
    text = text.translate(_ARABIC_SEPARATORS)
    lines = [line for line in text.splitlines() if not _PUNCTUATION.fullmatch(tidy(line))]
    separator = next((one for one in "\t;," if one in text), "\t")
    rows = [_cells(line, separator) for line in lines]
    start = _heading_length(lines, rows)
    header, body = rows[start - 1] if start else (), rows[start:]
    if len(header) > 1 and (columns := _name_columns(header)):
        if separator == "," and _NAME.fullmatch(_label(lines[start - 1])):
            names = [_clean(line) for line in lines[start:]]  # Such as "Surname, Name".
        else:
            names = [_joined(row, columns) for row in body]
    elif len(body) == 1 and len(_texts(body[0])) > 2:
        names = [_clean(cell) for cell in _texts(body[0])]
    else:
        unmarked = [_cells(_MARKER.sub("", line), separator) for line in lines[start:]]
        names = _without_header(unmarked, separator)
    skipped = [" ".join(line.split()) for line in lines[:start]]
    return NameList([name for name in names if name], skipped)


def _cells(line: str, separator: str) -> Row:
    cells = [line]
    if separator in line:
        (cells,) = csv.reader([line], delimiter=separator, skipinitialspace=True)
    return [" ".join(tidy(cell).split()) for cell in cells]


def _label(cell: str) -> str:
    return " ".join(fold(cell).replace("_", " ").split()).strip(" :*#")


def _heading_length(lines: Sequence[str], rows: Sequence[Row]) -> int:
    """Return how many rows come before the first pupil."""
    for index, row in enumerate(rows[:ROWS_ABOVE_A_HEADER]):
        is_under_titles = all(len(_texts(above)) <= 1 for above in rows[:index])
        if len(row) > 1 and is_under_titles and _name_columns(row):
            return index + 1
    titles = 0
    for line, row in zip(lines[:ROWS_ABOVE_A_HEADER], rows, strict=False):
        if not (_TITLE.fullmatch(fold(" ".join(line.split()))) or _name_columns(row)):
            break
        titles += 1
    return titles


def _name_columns(header: Row) -> list[int]:
    """Return the columns that make up a name, with the first name first."""
    first, whole, last = (
        [index for index, cell in enumerate(header) if pattern.fullmatch(_label(cell))]
        for pattern in (_FIRST_NAME, _NAME, _SURNAME)
    )
    if first:  # In French, "Nom" beside "Prénom" is the surname.
        return first[:1] + (last or [index for index in whole if _label(header[index]) == "nom"])
    return whole[:1] + last


def _without_header(rows: Sequence[Row], separator: str) -> list[str]:
    columns = list(zip_longest(*rows, fillvalue=""))
    if len(columns) <= 1:
        return [_clean(cell) for row in rows for cell in row]
    wordy = [index for index, column in enumerate(columns) if _holds_names(column)]
    if len(wordy) == 1:
        return [_joined(row, wordy) for row in rows]
    if len(wordy) == 2 and separator == ",":  # "García López, Ana" stays as she wrote it.
        return [_joined(row, wordy, ", ") for row in rows]
    if len(wordy) == 2 and wordy[1] == wordy[0] + 1 and _are_surnames(columns[wordy[1]]):
        return [_joined(row, wordy) for row in rows]
    raise RefusedError(
        _(
            "It is not clear which of these columns hold the names. Put one pupil on each line, "
            "or write “Name” above their column."
        )
    )


def _holds_names(column: Sequence[str]) -> bool:
    """Numbers, dates, addresses, initials and a column that says "Girl" or "Boy" do not."""
    texts = [cell for cell in _texts(column) if len(cell) > 1 or not cell.isascii()]
    return bool(texts) and not (len(texts) > 3 and len(set(texts)) <= 2)


def _are_surnames(column: Sequence[str]) -> bool:
    return all(cell and len(cell.split()) <= LONGEST_SURNAME for cell in column)


def _texts(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if not _NO_NAME.fullmatch(cell)]


def _joined(row: Row, columns: Sequence[int], glue: str = " ") -> str:
    cells = [row[index] for index in columns if index < len(row)]
    return _clean(glue.join(filter(None, cells)))


def _clean(name: str) -> str:
    return _MARKER.sub("", " ".join(tidy(name).split())).strip(" ,;")

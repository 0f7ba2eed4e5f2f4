"""Reading a list of jumps that somebody typed, or pasted from a spreadsheet or a document.

Each row is read by itself, so a missing number never pairs up with one from the next row. A row
that could mean two things is refused by its number.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.boards.jump_columns import KIND, LADDER, SNAKE, Role, kinds_in
from game.boards.jump_rows import split_rows
from game.boards.jump_tables import NUMBER, Row
from game.core.board import Pairs

LONGEST_TEXT: Final = 1000
LONGEST_QUOTE: Final = 16

_PROBLEMS: Final = {
    "unreadable": _("We can't read “%(text)s”. Write each snake or ladder like this: 3-12, 14-4."),
    "ambiguous": _(
        "“%(text)s” could mean more than one thing. "
        "Write each snake or ladder like this: 3-12, 14-4."
    ),
    "direction": _("“%(text)s” goes the wrong way. Ladders go up, and snakes go down."),
    "columns": _("“%(text)s” has the end before the start. Put the starting square first."),
    "column": _(
        "The column “%(text)s” has squares, but we can't tell which column it goes with. "
        "Name the columns “From” and “To”, or delete this one."
    ),
    "kind": _("Is “%(text)s” a snake or a ladder? Write “Snakes” or “Ladders” above its header."),
}


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_DASH: Final = r"[-=\u2010-\u2015\u2212\u30fc]"
_BULLET: Final = "*+•◦‣▪■●○·"
_ARROW: Final = (
    rf"(?:{_DASH}{{0,3}}>|{_DASH}|[:→⇒⟶➡➔➜↗↘↑↓]\ufe0f?|(?:up |down )?to|(?:sube |baja )?al?|hasta)"
)
_ARTICLE: Final = r"(?:(?:the|el|la) )?(?:(?:square|casilla) )?"
_SQUARE: Final = rf"{_ARTICLE}(\d{{1,4}})(?:\.0+)?(?!\d)"
_START: Final = rf"(?:(?:from|desde|del?) )?{_SQUARE}"

# Each matches one jump, and captures its start, what stands between its squares, and its end.
_WITH_ARROW: Final = _pattern(rf"{_START}(\s*{_ARROW}\s*){_SQUARE}")
_WITH_ARROW_OR_SPACE: Final = _pattern(rf"{_START}(\s*{_ARROW}\s*| ){_SQUARE}")
_IN_TWO_CELLS: Final = _pattern(rf"{_START}(\s*[,;|]\s*|\s+){_SQUARE}")

_BETWEEN_JUMPS: Final = _pattern(
    rf"(?:[\s,;./|、。،()\[\]{{}}{_BULLET}]|and\b|y\b|{KIND.pattern})*"
)
_START_NAME: Final = _pattern(rf"{Role.START.value}|\b(?:head|cabeza)")
_END_NAME: Final = _pattern(rf"{Role.END.value}|\b(?:tail|cola\b)")
_JUMP_IN_WORDS: Final = _pattern(rf"\w+(?: ?{_DASH} ?| {_ARROW} )\w+")


class UnreadableJumpsError(ValidationError):
    """Its message names the first problem. `readable` has the jumps that are not in doubt."""

    def __init__(self, message: str, code: str, readable: Pairs = ()) -> None:
        super().__init__(message, code)
        self.readable = readable


class _RowError(Exception):
    def __init__(self, code: str, text: str) -> None:
        self.code = code
        self.text = text


def read_jumps(text: str) -> Pairs:
    """Return each jump's start and end, or raise `UnreadableJumpsError`."""
    text = text.replace("\r\n", "\n")  # A browser adds the \r as it sends the form.
    if len(text) > LONGEST_TEXT:
        raise UnreadableJumpsError(gettext("That list is too long for a board."), "too_long")
    rows = split_rows(text)
    with_numbers = [row.number for row in rows if NUMBER.search(row.text)]
    pairs: list[tuple[int, int]] = []
    problems: list[tuple[Row, _RowError]] = []
    heading = ""
    for row in rows:
        try:
            if row.problem:
                problems.append((row, _RowError(row.problem, row.text)))
                continue
            if row.number not in with_numbers:
                _check_heading(row.text, is_on_top=row.number < min(with_numbers, default=0))
                heading = row.text if _BETWEEN_JUMPS.fullmatch(row.text) else heading
                continue
            if kinds_in(row.text):
                heading = ""
            # If the row has a problem, `extend` keeps the jumps that came before it.
            pairs.extend(_read_row(row.text, kinds_in(heading or row.text), in_table=len(rows) > 1))
        except _RowError as error:
            problems.append((row, error))
    if problems:
        row, problem = problems[0]
        message = _PROBLEMS[problem.code] % {"text": problem.text[:LONGEST_QUOTE]}
        if len(text.strip().splitlines()) > 1:
            message = gettext("Row %(row)d: %(problem)s") % {"row": row.number, "problem": message}
        raise UnreadableJumpsError(message, problem.code, tuple(pairs))
    return tuple(pairs)


def write_jumps(pairs: Pairs) -> str:
    return ", ".join(f"{start}-{end}" for start, end in pairs)


def _check_heading(text: str, *, is_on_top: bool) -> None:
    """A row without numbers may name the columns or a kind of jump, or be a title on top."""
    start, end = _START_NAME.search(text), _END_NAME.search(text)
    if start and end:
        if end.start() < start.start():
            raise _RowError("columns", text)
    elif not _BETWEEN_JUMPS.fullmatch(text) and (not is_on_top or _JUMP_IN_WORDS.fullmatch(text)):
        raise _RowError("unreadable", text)


def _read_row(text: str, kinds: set[str], *, in_table: bool) -> Iterator[tuple[int, int]]:
    # Beside arrows, a comma separates two jumps. Without arrows, it may separate two squares.
    if _WITH_ARROW.search(text):
        jumps = _scan(text, _WITH_ARROW_OR_SPACE)
    else:
        jumps = iter(_read_cells(text, in_table=in_table))
    for jump in jumps:
        start, end = int(jump[1]), int(jump[3])
        if kinds and (LADDER if end > start else SNAKE) not in kinds:
            raise _RowError("direction", jump[0])
        yield start, end


def _read_cells(text: str, *, in_table: bool) -> list[re.Match[str]]:
    """Pair up a row's numbers, unless its punctuation suggests another way to group them."""
    count = len(NUMBER.findall(text))
    if count > 1 and count % 2 and not re.search(r"[^\d\s,;|]", text):
        raise _RowError("ambiguous", text)
    jumps = list(_scan(text, _IN_TWO_CELLS))
    within = {jump[2] for jump in jumps}
    between = {text[one.end() : other.start()] for one, other in pairwise(jumps)}
    # Four cells of a table may be two jumps, or one jump and two other columns.
    has_more_columns = in_table and (within & between) - {" "}
    if len(within) > 1 or has_more_columns:
        raise _RowError("ambiguous", text)
    return jumps


def _scan(text: str, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """Yield the jumps from left to right. Only separators may stand between them."""
    position = 0
    while True:
        if separators := _BETWEEN_JUMPS.match(text, position):
            position = separators.end()
        if position == len(text):
            return
        jump = pattern.match(text, position)
        if jump is None:
            raise _RowError("unreadable", text[position:])
        yield jump
        position = jump.end()

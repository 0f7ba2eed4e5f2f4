"""What the kinds of list read: pasted text, a text file or one sheet of a workbook."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.questions.reading import text
from game.questions.reading.results import Locale, Table


class Line(NamedTuple):
    number: int
    text: str  # Without Markdown. Tabs stay.
    bold: tuple[str, ...] = ()


@dataclass(frozen=True)
class Source:
    locale: Locale
    text: str = ""
    sheet: Table | None = None

    @cached_property
    def tabbed(self) -> Table:
        return self.sheet or text.table(self.text, "\t")

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that hold something. A sheet has one for each row."""
        return [
            Line(
                row.number,
                "\t".join(row.filled),
                tuple(span for cell in row.cells for span in getattr(cell, "bold", ())),
            )
            for row in self.tabbed.rows
            if not re.fullmatch(r"[;,]+", "".join(row.cells))
        ]

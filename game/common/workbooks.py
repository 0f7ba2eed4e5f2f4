"""Writing .xlsx files in which text stays text. It is plain Python, so the solver can run it."""

import re
from io import BytesIO
from typing import Final, NamedTuple

CONTENT_TYPE: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
COLUMN_WIDTHS: Final = (12, 60)  # The least and the most, in characters.
SHEET_NAME_LENGTH: Final = 31
TEXT_FORMAT: Final = "@"

_NOT_IN_XML: Final = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_SHEET_NAME: Final = re.compile(r"[\\/*?:\[\]'\x00-\x1f]")


class Sheet(NamedTuple):
    name: str
    rows: tuple[tuple[str | float | None, ...], ...]  # The first row is the header.


def write_workbook(*sheets: Sheet) -> bytes:
    """A string is never taken for a formula, a number or a date, even when its cell is edited.

    In a view, call `solver.run(write_workbook, *sheets)`, so that no game's moves wait.
    """
    # Importing openpyxl is slow, and the server's own process never needs it.
    from openpyxl import Workbook  # noqa: PLC0415
    from openpyxl.styles import Alignment, Font  # noqa: PLC0415

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for name, rows in sheets:
        sheet = workbook.create_sheet(_NOT_IN_SHEET_NAME.sub(" ", name)[:SHEET_NAME_LENGTH])
        sheet.freeze_panes = "A2"
        for row_number, row in enumerate(rows, 1):
            for column_number, value in enumerate(row, 1):
                cell = sheet.cell(row_number, column_number)
                if isinstance(value, str):
                    cell.value = _NOT_IN_XML.sub("", value) or None
                    cell.data_type, cell.number_format = "s", TEXT_FORMAT
                else:
                    cell.value = value
                cell.alignment = wrapped
                if row_number == 1:
                    cell.font = bold
        least, most = COLUMN_WIDTHS
        for column in sheet.columns:
            longest = max(len(str(cell.value or "")) for cell in column)
            dimensions = sheet.column_dimensions[column[0].column_letter]
            dimensions.width = min(max(longest + 2, least), most)
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()

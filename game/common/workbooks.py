"""Writing .xlsx files in which text stays text. It is plain Python, so the solver can run it.

It writes the XML itself, a few rows at a time, because a class's year has 1.6 million cells. With
openpyxl that took a minute and 700 MB, and XlsxWriter needs 13 times this module's CPU.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from io import BytesIO
from itertools import chain, count, islice, zip_longest
from string import ascii_uppercase
from typing import IO, Final, NamedTuple
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

CONTENT_TYPE: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
COLUMN_WIDTHS: Final = (12, 60)  # The least and the most, in characters.
SHEET_NAME_LENGTH: Final = 26  # Excel takes 31, and a sheet that continues another adds a number.
LONGEST_TEXT: Final = 16_000  # Excel takes 32,767 code units, and a character may need two.
MOST_ROWS: Final = 1_000_000  # Excel takes slightly more. Later rows go on another sheet.
ROWS_AT_ONCE: Final = 200  # Compressing them lets other threads run, so no move waits for long.
DAY_ZERO: Final = date(1899, 12, 30)

_NOT_IN_XML: Final = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_SHEET_NAME: Final = re.compile(r"[\\/*?:\[\]'\x00-\x1f]")
_LIKE_AN_ESCAPE: Final = re.compile(r"_(?=x[\da-fA-F]{4}_)")

_COLUMNS: Final = [first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase]
_SCHEMAS: Final = "http://schemas.openxmlformats.org"
_MAIN: Final = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONSHIPS: Final = f"{_SCHEMAS}/officeDocument/2006/relationships"
_DECLARATION: Final = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# Each style is a built-in number format (general, text or date) and a font (plain or bold).
_NUMBER, _TEXT, _DATE, _HEADING = range(4)
_STYLES: Final = (
    f"<styleSheet {_MAIN}><fonts>"
    '<font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills>'
    '<fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    "<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs>"
    + "".join(
        f'<xf numFmtId="{number_format}" fontId="{font}" xfId="0" applyNumberFormat="1"'
        ' applyFont="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>'
        for number_format, font in ((0, 0), (49, 0), (14, 0), (49, 1))
    )
    + '</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)

Cell = str | float | date | None


class Sheet(NamedTuple):
    name: str
    rows: Iterable[Sequence[Cell]]  # The first row is the header.


class _Cells(dict[Cell, str]):
    """For each value, the end of its cell's XML. Each text is stored once, in `texts`."""

    def __init__(self) -> None:
        self.texts: list[str] = []

    def __missing__(self, value: Cell) -> str:
        if value is None or value == "":
            xml = f' s="{_TEXT}"/>'
        elif isinstance(value, str):
            xml = f' s="{_TEXT}" t="s"><v>{len(self.texts)}</v></c>'
            self.texts.append(value)
        elif isinstance(value, date):
            xml = f' s="{_DATE}"><v>{(value - DAY_ZERO).days}</v></c>'
        else:
            xml = f' s="{_NUMBER}"><v>{value}</v></c>'
        self[value] = xml
        return xml


def write_workbook(*sheets: Sheet) -> bytes:
    """A string is never taken for a formula, a number or a date, even when its cell is edited."""
    file, cells, names = BytesIO(), _Cells(), list[str]()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for name, rows in chain.from_iterable(map(_within_limits, sheets)):
            names.append(name)
            with archive.open(f"xl/worksheets/sheet{len(names)}.xml", "w") as part:
                _write_sheet(part, iter(rows), cells)
        for path, xml in _other_parts(names, cells.texts).items():
            archive.writestr(path, _DECLARATION + xml)
    return file.getvalue()


def _within_limits(sheet: Sheet) -> Iterator[Sheet]:
    name = _NOT_IN_XML.sub("", _NOT_IN_SHEET_NAME.sub(" ", sheet.name))[:SHEET_NAME_LENGTH]
    rows = iter(sheet.rows)
    header = next(rows)
    yield Sheet(name, chain([header], islice(rows, MOST_ROWS)))
    for number, first in enumerate(rows, 2):
        yield Sheet(f"{name} ({number})", chain([header, first], islice(rows, MOST_ROWS - 1)))


def _write_sheet(part: IO[bytes], rows: Iterator[Sequence[Cell]], cells: _Cells) -> None:
    """The first rows decide the widths of the columns."""
    header, some = next(rows), list(islice(rows, ROWS_AT_ONCE))
    columns = "".join(
        f'<col min="{n}" max="{n}" customWidth="1" width="{_width(column)}"/>'
        for n, column in enumerate(zip_longest(header, *some), 1)
    )
    bold = _row(1, header, cells).replace(f' s="{_TEXT}"', f' s="{_HEADING}"')
    part.write(
        f'{_DECLARATION}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        f"</sheetView></sheetViews><cols>{columns}</cols><sheetData>{bold}".encode()
    )
    numbers = count(2)
    while some:
        part.write("".join([_row(next(numbers), row, cells) for row in some]).encode())
        some = list(islice(rows, ROWS_AT_ONCE))
    part.write(b"</sheetData></worksheet>")


def _width(column: Iterable[Cell]) -> int:
    least, most = COLUMN_WIDTHS
    return min(max(least, *(len(str(cell or "")) + 2 for cell in column)), most)


def _row(number: int, row: Sequence[Cell], cells: _Cells) -> str:
    n, lettered = str(number), zip(_COLUMNS, row, strict=False)
    xml = "".join([f'<c r="{letter}{n}"{cells[value]}' for letter, value in lettered])
    return f'<row r="{n}">{xml}</row>'


def _other_parts(names: Sequence[str], texts: Iterable[str]) -> dict[str, str]:
    parts = [("worksheet", f"worksheets/sheet{n}.xml") for n in range(1, len(names) + 1)]
    parts += [("styles", "styles.xml"), ("sharedStrings", "sharedStrings.xml")]
    family = CONTENT_TYPE.removesuffix(".sheet")
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{family}.{kind}+xml"/>'
        for kind, path in [("sheet.main", "workbook.xml"), *parts]
    )
    sheets = "".join(
        f'<sheet name={quoteattr(name)} sheetId="{n}" r:id="rId{n}"/>'
        for n, name in enumerate(names, 1)
    )
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels"'
            ' ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>'
        ),
        "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/workbook.xml": (
            f'<workbook {_MAIN} xmlns:r="{_RELATIONSHIPS}"><bookViews><workbookView/></bookViews>'
            f"<sheets>{sheets}</sheets></workbook>"
        ),
        "xl/styles.xml": _STYLES,
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{''.join(map(_shared_text, texts))}</sst>",
    }


def _relationships(parts: Iterable[tuple[str, str]]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{n}" Type="{_RELATIONSHIPS}/{kind}" Target="{path}"/>'
        for n, (kind, path) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


def _shared_text(text: str) -> str:
    safe = _LIKE_AN_ESCAPE.sub("_x005F_", _NOT_IN_XML.sub("", text[:LONGEST_TEXT]))
    return f'<si><t xml:space="preserve">{escape(safe)}</t></si>'

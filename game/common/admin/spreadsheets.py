"""Streaming a CSV file that spreadsheets read correctly."""

import csv
import io
import re
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from datetime import datetime
from typing import Final, TypeVar

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.text import capfirst

BYTE_ORDER_MARK: Final = "\ufeff"  # Without it, Excel reads UTF-8 as a Windows code page.

# An Excel that expects semicolons begins a new cell after each one, even inside quotes.
_FORMULA: Final = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-+=@\uff0b\uff0d\uff1d\uff20])""")
_MONTH: Final = (
    r"(?:january|february|march|april|may|june|july|august|september|october|november|december"
    r"|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|ene|abr|ago|dic)"
)
# A spreadsheet turns these into dates, numbers or truth values, and shows them differently.
_CONVERTED: Final = re.compile(
    rf"(?=.*\d)(?:[\d\s/:.,%$€£()-]|(?<=\d)e\+?|[ap]m|{_MONTH})+|true|false|verdadero|falso",
    re.IGNORECASE,
)
_WHOLE_NUMBER: Final = re.compile(r"0|[1-9]\d{0,10}")  # This is shown just as it was written.

Key = TypeVar("Key")
Row = Sequence[object]


def csv_response(
    name: str,
    headings: Sequence[str],
    keys: Sequence[Key],
    rows_for: Callable[[Sequence[Key]], Iterable[Row]],
    keys_per_piece: int,
) -> StreamingHttpResponse:
    """Make the file a piece at a time while it is sent, in the request's language and zone."""
    zone, language = timezone.get_current_timezone(), translation.get_language()

    @sync_to_async
    def piece(first: int) -> str:
        with timezone.override(zone), translation.override(language):
            return _csv(rows_for(keys[first : first + keys_per_piece]))

    # Under ASGI, Django would read a synchronous iterator to its end before sending any of it.
    async def pieces() -> AsyncIterator[str]:
        yield BYTE_ORDER_MARK + _csv([[capfirst(heading) for heading in headings]])
        for first in range(0, len(keys), keys_per_piece):
            yield await piece(first)

    return StreamingHttpResponse(
        pieces(),
        content_type="text/csv; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, f"{name}.csv"),
            # GZipMiddleware would compress each piece separately, and browsers read only the first.
            "Content-Encoding": "identity",
        },
    )


def as_text(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run as a formula, or rewrite."""
    if _CONVERTED.fullmatch(text) and not _WHOLE_NUMBER.fullmatch(text):
        text = f"'{text}"
    return _FORMULA.sub(r"\1'", text)


def time_heading(words: str) -> str:
    return f"{words} ({timezone.get_current_timezone_name()})"


def time_cell(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M:%S}"


def _csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()

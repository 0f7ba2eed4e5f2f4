"""Reads questions from pasted text and from files. It is plain Python, with no Django.

`text` and `workbooks` turn the input into rows. One of the `kinds` recognizes the list, and says
what each column holds: that is a layout. `layouts` reads the questions out of it, and `checks`
gives a reason for each that cannot be played. A step that could go two ways yields both, so that
the teacher can be asked which is meant.
"""

import re
from typing import Final

from game.questions.reading import kinds, text, workbooks
from game.questions.reading.checks import reasons
from game.questions.reading.kinds.source import Source
from game.questions.reading.layouts import reread
from game.questions.reading.results import ENGLISH, Locale, Reading
from game.questions.reading.text import CODE_PAGES
from game.questions.reading.workbooks import archives

__all__ = ["CODE_PAGES", "read", "reasons", "reread"]

_LINE_END: Final = re.compile(r"\r\n?|[\v\u2028\u2029]")


def read(source: str | bytes, locale: Locale = ENGLISH, encoding: str = "") -> tuple[Reading, ...]:
    """Return each sensible reading of pasted text or of a file's bytes, the likeliest first.

    If no row can be used, the one reading has no questions. If the input cannot be read at all,
    this raises `UnreadableError`. `encoding` is one of `CODE_PAGES`, for a text file that is not
    Unicode.
    """
    if isinstance(source, bytes) and archives.is_archive(source):
        found = workbooks.readings(source, locale)
    else:
        typed = source if isinstance(source, str) else text.decode(source, encoding)
        found = kinds.readings([Source(locale, _LINE_END.sub("\n", typed.lstrip("\ufeff")))])
    return tuple(found) or (Reading(),)

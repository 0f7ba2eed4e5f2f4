"""A drawn board as it is sent: a side, and jumps as people type them."""

import re
import unicodedata
from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy as _

from game.core.board import SIDES, Board, InvalidBoardError, Pairs
from game.forms.fields import OneOf
from game.wording import fault_in_words

LONGEST_TEXT: Final = 1000
QUOTED: Final = 16  # How much of what cannot be read is shown.

_SQUARE: Final = r"(\d{1,4})(?!\d)"
_DASH: Final = r"[-=\u2010-\u2015\u2212\u30fc]"
_ARROW: Final = rf"(?:{_DASH}{{0,3}}>|{_DASH}|[:→⇒⟶➡➔➜↗↘↑↓]\ufe0f?|to|al?|hasta)"
_BETWEEN_JUMPS: Final = re.compile(r"(?:[\s,;./|、。()\[\]{}\u200b-\u200f\ufeff]|and\b|y\b)*")
_JUMP: Final = re.compile(rf"{_SQUARE}(?:\s*{_ARROW}\s*|[ \t]+){_SQUARE}")
_BARE_JUMP: Final = re.compile(rf"{_SQUARE}[\s,]+{_SQUARE}")


def read_jumps(text: str) -> Pairs:
    """The pairs in "3-12, 14 → 4", in "3 12" with one on each line, or in "[[3, 12]]"."""
    if len(text) > LONGEST_TEXT:
        raise forms.ValidationError(_("That list is too long for a board."), code="too_long")
    text = unicodedata.normalize("NFKC", text).lower()
    # Beside arrows a comma parts two jumps, so a forgotten number is never guessed at.
    jump = _JUMP if re.search(_ARROW, text.replace("and", "")) else _BARE_JUMP
    pairs, place = [], _past_separators(text, 0)
    while place < len(text):
        found = jump.match(text, place)
        if found is None:
            raise forms.ValidationError(
                _("We can't read “%(text)s”. Write each snake or ladder like this: 3-12, 14-4."),
                code="unreadable",
                params={"text": text[place : place + QUOTED].splitlines()[0]},
            )
        pairs.append((int(found[1]), int(found[2])))
        place = _past_separators(text, found.end())
    return tuple(pairs)


def write_jumps(pairs: Pairs) -> str:
    return ", ".join(f"{start}-{end}" for start, end in pairs)


def _past_separators(text: str, place: int) -> int:
    separators = _BETWEEN_JUMPS.match(text, place)
    return separators.end() if separators else place


class JumpsField(forms.Field):
    widget = forms.Textarea({"rows": 3, "spellcheck": "false", "autocapitalize": "off"})

    def to_python(self, value: Any) -> Pairs:
        return read_jumps(value or "")


class DrawingForm(forms.Form):
    """It solves nothing. What a solver finds wrong is added with `refuse`."""

    side = OneOf(SIDES, _("A board has from 5 to 10 squares on each side."))
    jumps = JumpsField(required=False)

    board: Board | None = None
    squares_at_fault: tuple[int, ...] = ()

    def clean(self) -> None:
        if not self.errors:
            try:
                self.board = Board(self.cleaned_data["side"], self.cleaned_data["jumps"])
            except InvalidBoardError as error:
                self.refuse(error)

    def refuse(self, error: InvalidBoardError) -> None:
        self.squares_at_fault = tuple(error.squares)
        self.add_error(None, fault_in_words(error))

    @property
    def problems(self) -> list[str]:
        return [str(error) for errors in self.errors.values() for error in errors]

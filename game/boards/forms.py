"""The forms of the board editor: a drawing, and its title."""

from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.boards.jumps import UnreadableJumpsError, read_jumps
from game.boards.wording import fault_in_words
from game.common.fields import Form, NameField, OneOf
from game.core.board import SIDES, Board, InvalidBoardError, Pairs


class JumpsField(forms.Field):
    widget = forms.Textarea({"rows": 5, "spellcheck": "false", "autocapitalize": "off"})

    def to_python(self, value: Any) -> Pairs:
        return read_jumps(value or "")


class DrawingForm(forms.Form):
    """Checks the size and the jumps.

    Whether a game on the board can end is slow to work out, so the view asks the solver, and adds
    its error with `add_board_error`.
    """

    side = OneOf(SIDES, _("A board has from 5 to 10 squares on each side."))
    jumps = JumpsField(required=False)

    board: Board | None = None
    squares_at_fault: tuple[int, ...] = ()

    def clean(self) -> None:
        if not self.errors:
            try:
                self.board = Board(self.cleaned_data["side"], self.cleaned_data["jumps"])
            except InvalidBoardError as error:
                self.add_board_error(error)

    def add_board_error(self, error: InvalidBoardError) -> None:
        self.squares_at_fault = tuple(error.squares)
        self.add_error(None, fault_in_words(error))

    @property
    def readable_jumps(self) -> Pairs:
        """All the jumps, or those that could be read around a mistake in the text."""
        for error in self.errors.as_data().get("jumps", []):
            if isinstance(error, UnreadableJumpsError):
                return error.readable
        jumps: Pairs = self.cleaned_data["jumps"]
        return jumps

    @property
    def paintable_board(self) -> Board | None:
        """The board without any jump that makes it invalid, so that the rest can be shown."""
        if "side" in self.errors:
            return None
        board = Board(self.cleaned_data["side"])
        for pair in self.readable_jumps:
            with suppress(InvalidBoardError):
                board = Board(board.side, [*board.pairs, pair])
        return board

    @property
    def problems(self) -> list[str]:
        return [str(error) for errors in self.errors.values() for error in errors]


class TitleForm(Form):
    title = NameField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("auto_id", "%s")
        super().__init__(*args, **kwargs)
        self.fields["title"].widget.attrs |= {
            "autocomplete": "off",
            "placeholder": _("Title (if you like)"),
        }

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy as _

from game.boards.wording import fault_in_words
from game.common.fields import Form, NameField, OneOf, token_field
from game.core.board import Board, InvalidBoardError
from game.core.presets import Preset
from game.core.rules import CLASSIC, DICE_COUNTS, FINISHES, SEAT_COUNTS
from game.core.stock import STOCK_BOARDS
from game.models import SURPRISE, Counting, DrawnBoard, Mode
from game.play.kinds import KINDS, PLAIN, Kind
from game.play.records import Record
from game.play.setups import Setup, check_board

OTHER_NAMES: Final = [f"name{seat}" for seat in SEAT_COUNTS]


class CountingField(forms.BooleanField):
    """Gives a value of `Counting`, or an empty one. Whatever ticks a checkbox means `ON`."""

    widget = forms.TextInput  # A checkbox would reduce every value to a boolean.

    def to_python(self, value: Any) -> Any:
        if value == Counting.ADD:
            return value
        return Counting.ON.value if super().to_python(value) else ""


class ChoicesForm(Form):
    """The choices of a game, with the fields of every kind. Once it is valid, it has a `setup`.

    Whatever is left out is as in the setup `like` or, without one, as in the kata.
    """

    seats = OneOf(SEAT_COUNTS, _("A game is for 2 to 6 players."), CLASSIC.seats)
    board = forms.CharField(required=False, empty_value=Preset().board)
    dice = OneOf(DICE_COUNTS, _("Choose one die or two."), CLASSIC.dice)
    finish = OneOf(FINISHES, _("Choose one of the ways to finish."), CLASSIC.finish)
    counting = CountingField(required=False)

    setup: Setup
    may_be_on_one_screen = True  # Whether one browser may hold every seat of this game.
    # A surprise board is made only when a game needs it. Until then the kata's takes its place.
    _board: Board = CLASSIC.board

    def __init__(
        self, data: Mapping[str, Any] | None = None, like: Setup | None = None, **options: Any
    ) -> None:
        self.like = like
        if like and data is not None:
            before = like.choices()
            if any(data.get(kind.chosen_by) for kind in KINDS.values()):
                before.pop(like.kind.chosen_by, None)  # One kind of game replaces another.
            data = before | {name: data[name] for name in data}
        super().__init__(data, **options)
        for kind in KINDS.values():
            self.fields |= deepcopy(kind.fields)

    @staticmethod
    def defaults() -> dict[str, Any]:
        return {"seats": CLASSIC.seats, **Preset()._asdict()}

    @property
    def kind(self) -> type[Kind]:
        """The kind that is asked for, even if the form is not valid."""
        return next(iter(self._kinds_asked_for()), KINDS[PLAIN])

    def _kinds_asked_for(self) -> list[type[Kind]]:
        return [kind for kind in KINDS.values() if kind.chosen_by and self[kind.chosen_by].value()]

    def clean_board(self) -> str:
        choice: str = self.cleaned_data["board"]
        if self.like and choice == self.like.board_choice:  # The original may have been deleted.
            self._board = self.like.rules.board
        elif choice in STOCK_BOARDS:
            self._board = STOCK_BOARDS[choice]
        elif choice != SURPRISE:
            drawn = DrawnBoard.objects.named_in(choice).first()
            if drawn is None:
                raise forms.ValidationError(_("We can't find that board. Choose another."))
            drawn.note_use()  # It is about to be shown, played or printed.
            self._board, choice = drawn.board, drawn.code
        return choice

    def clean(self) -> None:
        chosen = self.cleaned_data
        kind = self._clean_kind()
        if kind is None or self.errors.keys() & ChoicesForm.base_fields.keys():
            return
        rules = kind.rules(chosen["seats"], chosen["dice"], chosen["finish"], self._board)
        self.setup = Setup(rules, chosen["board"], chosen["counting"], kind)
        if not self._is_for_one_screen() and (reason := kind.why_only_one_screen()):
            self.add_error(None, reason)
        if self.is_drawn:
            try:
                check_board(rules)
            except InvalidBoardError as error:
                advice = _("This board does not work with those dice and that finish.")
                self.add_error("board", f"{advice} {fault_in_words(error)}")

    def _is_for_one_screen(self) -> bool:
        return self.may_be_on_one_screen

    def _clean_kind(self) -> Kind | None:
        for surplus in self._kinds_asked_for()[1:]:
            self.add_error(surplus.chosen_by, _("A game can be of one kind only. Choose one."))
        if self.errors.keys() & self.kind.fields.keys():
            return None
        try:
            return self.kind.chosen(self.cleaned_data, self.like.kind if self.like else None)
        except forms.ValidationError as error:
            self.add_error(self.kind.chosen_by, error)
            return None

    def choice_errors(self) -> list[Any]:
        """Return every error except those of typed fields, which are shown beside their fields."""
        typed = {name for name, field in self.fields.items() if isinstance(field, NameField)}
        return [error for name in self.errors if name not in typed for error in self.errors[name]]

    @property
    def is_drawn(self) -> bool:
        return self.cleaned_data["board"] not in {*STOCK_BOARDS, SURPRISE}


class NewGameForm(ChoicesForm):
    mode = OneOf(Mode.values, _("Choose one of the ways to play."), Mode.FRIEND.value)
    name = NameField()
    token = token_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {name: NameField() for name in OTHER_NAMES}

    def _is_for_one_screen(self) -> bool:
        return self.cleaned_data.get("mode") == Mode.LOCAL

    def other_names(self) -> list[forms.BoundField]:
        return [self[name] for name in OTHER_NAMES]

    def has_errors_only_in_other_names(self) -> bool:
        """Say whether to open the dialog of other names, which would cover any other error."""
        return bool(self.errors) and self.errors.keys() <= set(OTHER_NAMES)

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data[name] for name in ("name", *OTHER_NAMES)]


class RematchForm(ChoicesForm):
    """The choices for a rematch, in which the number of seats cannot change."""

    def __init__(self, data: Mapping[str, Any], game: Record) -> None:
        given = {name: data[name] for name in data if name != "seats"}
        super().__init__(given, like=game.setup, auto_id="%s")
        self.may_be_on_one_screen = game.mode == Mode.LOCAL and not game.is_supervised

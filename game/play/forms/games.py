from collections.abc import Mapping, Sequence
from typing import Any, Final

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.boards.wording import fault_in_words
from game.common.codes import LONGEST_TEXT, possible_codes, read_seat_token
from game.common.fields import CountingField, Form, NameField, OneOf, token_field
from game.core.board import Board, InvalidBoardError
from game.core.presets import ADDING, Preset, counting_level
from game.core.questions import Question
from game.core.quiz import QuizRules
from game.core.rules import CLASSIC, DICE_COUNTS, FINISHES, SEAT_COUNTS, Rules
from game.core.stock import STOCK_BOARDS
from game.core.tactics.robots import DEFAULT_ROBOT, ROBOTS
from game.core.tactics.rules import HAND_SIZE, TacticsRules
from game.models import SURPRISE, DrawnBoard, Game, Mode
from game.play import supervision
from game.play.records import Record
from game.play.services.setups import Setup, check_board
from game.questions import choices as question_sets

OTHER_NAMES: Final = [f"name{seat}" for seat in SEAT_COUNTS]
# A rematch's form names its game's questions by this word, because a set's id opens its answers.
SAME_QUESTIONS: Final = "same"


class ChoicesForm(Form):
    """The rules of a game. Whatever is left out is as in the kata."""

    seats = OneOf(SEAT_COUNTS, _("A game is for 2 to 6 players."), CLASSIC.seats)
    board = forms.CharField(required=False, empty_value=Preset().board)
    dice = OneOf(DICE_COUNTS, _("Choose one die or two."), CLASSIC.dice)
    finish = OneOf(FINISHES, _("Choose one of the ways to finish."), CLASSIC.finish)
    counting = CountingField(required=False)
    questions = forms.CharField(required=False)
    hand = OneOf([HAND_SIZE], _("In Tactics a hand has three dice."), "")
    robots = OneOf(ROBOTS, _("Choose easy robots or sharp ones."), DEFAULT_ROBOT)

    # This also stands in for a surprise, which takes no longer and is only made when it is needed.
    _board: Board = CLASSIC.board
    _questions: Sequence[Question] = ()

    @staticmethod
    def defaults() -> dict[str, Any]:
        return {"seats": CLASSIC.seats, **Preset()._asdict()}

    def clean_board(self) -> str:
        choice: str = self.cleaned_data["board"]
        if choice in STOCK_BOARDS:
            self._board = STOCK_BOARDS[choice]
        elif choice != SURPRISE:
            drawn = DrawnBoard.objects.named_in(choice).first()
            if drawn is None:
                raise forms.ValidationError(_("We can't find that board. Choose another."))
            self._board, choice = drawn.board, drawn.code
        return choice

    def clean_questions(self) -> str:
        if not self.cleaned_data["questions"]:
            return ""
        found = question_sets.find(self.cleaned_data["questions"])
        if found is None:
            raise forms.ValidationError(_("We can't find those questions. Choose another set."))
        self._questions = found.questions
        return found.key

    def clean(self) -> None:
        if self._questions and self.cleaned_data.get("hand"):
            self.add_error("hand", _("A game has questions or Tactics, not both. Choose one."))
        if not self.errors.keys() & ChoicesForm.base_fields.keys() and self.is_drawn:
            try:
                check_board(self.rules)
            except InvalidBoardError as error:
                advice = _("This board does not work with those dice and that finish.")
                self.add_error("board", f"{advice} {fault_in_words(error)}")

    def choice_errors(self) -> list[Any]:
        """Return every error except those of typed fields, which are shown beside their fields."""
        typed = {name for name, field in self.fields.items() if isinstance(field, NameField)}
        return [error for name in self.errors if name not in typed for error in self.errors[name]]

    @property
    def is_drawn(self) -> bool:
        return self.cleaned_data["board"] not in {*STOCK_BOARDS, SURPRISE}

    @property
    def rules(self) -> Rules:
        """A kind of game overrides the dice and the finish where it has its own."""
        chosen = self.cleaned_data
        if self._questions:
            return QuizRules(chosen["seats"], board=self._board)
        if chosen["hand"]:
            return TacticsRules(chosen["seats"], finish=chosen["finish"], board=self._board)
        return Rules(chosen["seats"], chosen["dice"], chosen["finish"], self._board)

    @property
    def setup(self) -> Setup:
        chosen = self.cleaned_data
        return Setup(
            self.rules,
            chosen["board"],
            bool(chosen["counting"]),
            self._questions,
            chosen["robots"],
            adding=chosen["counting"] == ADDING,
        )

    @property
    def choices(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ChoicesForm.base_fields}


class NewGameForm(ChoicesForm):
    mode = OneOf(Mode.values, _("Choose one of the ways to play."), Mode.FRIEND.value)
    name = NameField()
    token = token_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {name: NameField() for name in OTHER_NAMES}

    def other_names(self) -> list[forms.BoundField]:
        return [self[name] for name in OTHER_NAMES]

    def has_errors_only_in_other_names(self) -> bool:
        """Say whether to open the dialog of other names, which would cover any other error."""
        return bool(self.errors) and self.errors.keys() <= set(OTHER_NAMES)

    def game(self) -> dict[str, Any]:
        """Return the arguments for `create_game`."""
        chosen = self.cleaned_data
        second, *others = (chosen[name] for name in OTHER_NAMES)
        return {
            **{name: chosen[name] for name in ("mode", "name", "token")},
            **{"name2": second, "more_names": others},
            **self.setup.with_fresh_board()._asdict(),
        }


class RematchForm(ChoicesForm):
    """The choices for a rematch. Whatever is left out stays as it was in the finished game."""

    def __init__(self, data: Mapping[str, Any], game: Record) -> None:
        self._game = game
        given = {name: data[name] for name in self.base_fields if name in data}
        before = self.choices_of(game)
        if given.get("questions") or given.get("hand"):  # One kind of game replaces another.
            before |= {"questions": "", "hand": ""}
        super().__init__(before | given | {"seats": game.rules.seats}, auto_id="%s")

    @staticmethod
    def choices_of(game: Record) -> dict[str, Any]:
        """Return the fields that ask for the same game again, without those that its kind fixes."""
        setup, rules = Setup.of(game), game.rules
        common = {
            "board": setup.board_choice,
            "counting": counting_level(setup.counting, setup.adding),
        }
        if isinstance(rules, QuizRules):
            return common | {"questions": SAME_QUESTIONS}
        if isinstance(rules, TacticsRules):
            return common | {"hand": HAND_SIZE, "robots": setup.robots, "finish": rules.finish}
        return common | {"dice": rules.dice, "finish": rules.finish}

    @property
    def size_of_same_questions(self) -> int:
        return len(Setup.of(self._game).questions)

    def clean_board(self) -> str:
        """The game has its own copy of its board, which may since have been changed or deleted."""
        if self.cleaned_data["board"] != self._game.board_choice:
            return super().clean_board()
        self._board = self._game.rules.board
        return self._game.board_choice

    def clean_questions(self) -> str:
        if self.cleaned_data["questions"] != SAME_QUESTIONS:
            return super().clean_questions()
        self._questions = Setup.of(self._game).questions
        return SAME_QUESTIONS


class FindGameForm(Form):
    code = forms.CharField(
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
        error_messages={"required": _("Type the code, or paste the link.")},
    )

    def clean_code(self) -> str:
        """Return the address of the game, seat, board, class or question set that is named."""
        text = self.cleaned_data["code"][:LONGEST_TEXT]
        candidates, token = possible_codes(text), read_seat_token(text)
        games = Game.objects.only("code").in_bulk(candidates, field_name="code")
        boards = DrawnBoard.objects.in_bulk(candidates, field_name="code")
        for code in candidates:
            if code in games and token:
                return f"{reverse('seat', args=[code])}#{token}"
            if found := games.get(code) or boards.get(code):
                return found.get_absolute_url()
        if address := supervision.supervisor().find(candidates, token):
            return address
        if question_set := question_sets.find(text):
            return reverse("question_set", args=[question_set.key])
        raise forms.ValidationError(
            _("No game has that code. Check it, or ask for the link again."), code="unknown"
        )

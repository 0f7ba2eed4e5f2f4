"""The forms in which a teacher chooses what is played: a class, a round, homework and a level."""

from collections.abc import Mapping
from typing import Any, Final

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from game.classes.models import TABLE_SIZES, USUAL_TABLE_SIZE
from game.classes.services.rounds import Plan
from game.common.fields import Form, NameField, OneOf
from game.kinds.questions.kind import Questions
from game.kinds.questions.sets import SAME_QUESTIONS
from game.play.forms.games import ChoicesForm
from game.questions.choices import OfferedSet
from game.questions.choices import find as find_set

GOALS: Final = range(1, 1001)
USUAL_GOAL: Final = 20
LARGEST_ID: Final = 2**63 - 1


def _whole_number(error: Any, least: int = 0, most: int = LARGEST_ID) -> forms.IntegerField:
    errors = dict.fromkeys(["required", "invalid", "min_value", "max_value"], error)
    return forms.IntegerField(min_value=least, max_value=most, error_messages=errors)


class PlanForm(ChoicesForm):
    """A game's choices and the size of a table. Whatever is left out is as in the plan `before`."""

    size = OneOf(TABLE_SIZES, _("A table is for 1 to 6 pupils."), USUAL_TABLE_SIZE)

    may_be_on_one_screen = False

    def __init__(self, data: Mapping[str, Any], before: Plan | None = None) -> None:
        self.before = before
        given = {name: data[name] for name in data}
        if before and not given.get("size"):
            given["size"] = before.size
        super().__init__(given, before and before.setup, auto_id="%s")

    @property
    def plan(self) -> Plan:
        plan = Plan(self.setup, self.cleaned_data["size"])
        if not isinstance(self.setup.kind, Questions):
            return plan
        key = self.cleaned_data[Questions.chosen_by]
        if self.before and key == SAME_QUESTIONS:
            return plan._replace(set_key=self.before.set_key, set_title=self.before.set_title)
        chosen = find_set(key)
        return plan._replace(set_key=chosen.key, set_title=chosen.title) if chosen else plan


class ClassForm(PlanForm):
    title = NameField()
    title.widget.attrs |= {"autocomplete": "off"}


class DealForm(PlanForm):
    after = forms.IntegerField(required=False)


class HomeworkForm(PlanForm):
    goal = _whole_number(_("Choose a goal from 1 to 1,000 right answers."), GOALS[0], GOALS[-1])
    due = forms.DateField(
        required=False,
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": _("Choose a date, or leave it empty.")},
    )

    def clean(self) -> None:
        super().clean()
        if not self.errors and not isinstance(self.setup.kind, Questions):
            self.add_error(None, _("Homework needs questions. Choose a set."))

    def choice_errors(self) -> list[Any]:
        beside_their_fields = [*self.errors.get("goal", ()), *self.errors.get("due", ())]
        return [error for error in super().choice_errors() if error not in beside_their_fields]


class LessonForm(Form):
    lesson = _whole_number(_("That homework has been closed."))


class LevelForm(Form):
    """`pupil` may be sent several times. Empty `questions` mean the class's own."""

    pupil = forms.TypedMultipleChoiceField(
        coerce=int,
        error_messages={
            "required": _("Choose one of the pupils."),
            "invalid_choice": _("That pupil is no longer in this class."),
        },
    )
    questions = forms.CharField(required=False)

    def __init__(self, data: QueryDict, pupils: list[int]) -> None:
        super().__init__(data)
        self.fields["pupil"].choices = [(pk, pk) for pk in pupils]  # type: ignore[attr-defined]

    def clean_questions(self) -> OfferedSet | None:
        text = self.cleaned_data["questions"]
        chosen = find_set(text) if text else None
        if text and chosen is None:
            raise forms.ValidationError(_("We can't find those questions. Choose another set."))
        return chosen

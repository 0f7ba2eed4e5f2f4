"""The forms about pupils: those that they send, and those with which the teacher keeps her list."""

from typing import Any, Final

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from game.classes import name_lists
from game.classes.models import MOST_PUPILS
from game.common.errors import RefusedError
from game.common.fields import Form, NameField
from game.common.names import NAME_LENGTH
from game.play.forms.games import OTHER_NAMES

NAMES: Final = ["name", *OTHER_NAMES]
LARGEST_ID: Final = 2**63 - 1
LONGEST_LIST: Final = 50_000  # In characters. A register may bring many other columns with it.
CHOOSE_A_PUPIL: Final = _("Choose one of the pupils.")


def _name_field() -> NameField:
    """A tablet passes from child to child, so its browser must not suggest the last one's name."""
    field = NameField()
    field.widget.attrs |= {"autocomplete": "off", "autocapitalize": "words", "spellcheck": "false"}
    return field


def _id_field(error: Any = CHOOSE_A_PUPIL) -> forms.IntegerField:
    errors = dict.fromkeys(["required", "invalid", "min_value", "max_value"], error)
    return forms.IntegerField(min_value=0, max_value=LARGEST_ID, error_messages=errors)


class JoinForm(Form):
    """It takes pupils who were tapped on the list, or else names that were typed."""

    pupil = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    check_names = forms.BooleanField(required=False)
    # These answer "Are you this pupil?" with the name as the list spells it, or with no.
    listed_as = _name_field()
    is_new = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.auto_id = "%s"
        self.fields |= {name: _name_field() for name in NAMES}

    def other_names(self) -> list[forms.BoundField]:
        return [self[name] for name in OTHER_NAMES]

    def clean_pupil(self) -> list[int]:
        return [_id_field().clean(one) for one in self.cleaned_data["pupil"][:MOST_PUPILS]]

    def clean(self) -> None:
        if not (self.errors or self.names or self.cleaned_data["pupil"]):
            if "sharing" in self.data:
                self.add_error("pupil", CHOOSE_A_PUPIL)
            else:
                self.add_error("name", _("Type your name."))

    @property
    def names(self) -> list[str]:
        return [name for field in NAMES if (name := self.cleaned_data.get(field))]


class CardForm(Form):
    """Without a token it means the card that this browser already holds."""

    token = forms.CharField(required=False)
    # The card's own page sends `check`, to be asked where there is a choice, and then the answers.
    check = forms.BooleanField(required=False)
    where = forms.ChoiceField(required=False, choices=[(one, one) for one in ("class", "home")])
    alone = forms.NullBooleanField()


class ListForm(Form):
    names = forms.CharField(
        strip=False,
        widget=forms.Textarea({"rows": 10, "dir": "auto", "spellcheck": "false"}),
        error_messages={"required": _("Type or paste the names, one on each line.")},
    )

    def clean_names(self) -> name_lists.NameList:
        text = self.cleaned_data["names"]
        too_long = _("A class can have up to %(count)d pupils. That list is longer.")
        if len(text) > LONGEST_LIST:
            raise forms.ValidationError(too_long % {"count": MOST_PUPILS})
        try:
            found = name_lists.read(text)
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if not found.names:
            raise forms.ValidationError(self.fields["names"].error_messages["required"])
        if len(found.names) > MOST_PUPILS:
            raise forms.ValidationError(too_long % {"count": MOST_PUPILS})
        for name in found.names:
            try:
                NameField().clean(name)
            except forms.ValidationError as error:
                shown = Truncator(name).chars(NAME_LENGTH)
                raise forms.ValidationError(f"{shown}: {error.messages[0]}") from None
        return found


class PupilForm(Form):
    pupil = _id_field()


class RenameForm(PupilForm):
    name = _name_field()

    def clean_name(self) -> str:
        if not self.cleaned_data["name"]:
            raise forms.ValidationError(_("A pupil needs a name."))
        return str(self.cleaned_data["name"])


class MergeForm(PupilForm):
    into = _id_field()


class ShareForm(PupilForm):
    beside = _id_field()


class RequestForm(Form):
    request_id = _id_field(_("That device is no longer waiting."))


class GrantForm(RequestForm, PupilForm):
    with_sharers = forms.BooleanField(required=False)

from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy as _

from game.common.fields import Form, NameField
from game.play.forms.games import OTHER_NAMES

NAMES: Final = ["name", *OTHER_NAMES]
LARGEST_ID: Final = 2**63 - 1


def _name_field() -> NameField:
    """A tablet passes from child to child, so its browser must not suggest the last one's name."""
    field = NameField()
    field.widget.attrs |= {"autocomplete": "off", "autocapitalize": "words", "spellcheck": "false"}
    return field


def _id_field(error: Any) -> forms.IntegerField:
    errors = dict.fromkeys(["required", "invalid", "min_value", "max_value"], error)
    return forms.IntegerField(min_value=0, max_value=LARGEST_ID, error_messages=errors)


class JoinForm(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.auto_id = "%s"
        self.fields |= {name: _name_field() for name in NAMES}

    def other_names(self) -> list[forms.BoundField]:
        return [self[name] for name in OTHER_NAMES]

    def clean(self) -> None:
        if not self.errors and not self.names:
            self.add_error("name", _("Type your name."))

    @property
    def names(self) -> list[str]:
        return [name for field in NAMES if (name := self.cleaned_data.get(field))]


class PupilForm(Form):
    pupil = _id_field(_("Choose one of the pupils."))


class RenameForm(PupilForm):
    name = _name_field()

    def clean_name(self) -> str:
        if not self.cleaned_data["name"]:
            raise forms.ValidationError(_("A pupil needs a name."))
        return str(self.cleaned_data["name"])


class ShareForm(PupilForm):
    beside = _id_field(_("Choose one of the pupils."))


class RequestForm(Form):
    request_id = _id_field(_("That device is no longer waiting."))


class GrantForm(RequestForm, PupilForm):
    pass

import re
import unicodedata
from typing import Any, Final

from django import forms
from django.core.validators import MaxLengthValidator
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.codes import read_code
from game.models import NAME_LENGTH, Game, Mode

# Controls, line breaks and broken characters. Joiners stay: emoji and Persian need them.
FORBIDDEN_CATEGORIES: Final = {"Cc", "Cs", "Zl", "Zp"}
DIRECTION_OVERRIDES: Final = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def validate_plain_text(text: str) -> None:
    if any(
        unicodedata.category(character) in FORBIDDEN_CATEGORIES
        or unicodedata.bidirectional(character) in DIRECTION_OVERRIDES
        for character in text
    ):
        raise forms.ValidationError(
            _("That name has hidden characters in it. Please type it again by hand."),
            code="hidden_characters",
        )


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocomplete": "nickname", "dir": "auto"})
        super().__init__(required=False, widget=widget, **kwargs)
        # Not `max_length`: browsers would cut a pasted name in silence, and count an emoji twice.
        too_long = _(
            "A name can have up to %(limit_value)d characters. That one has %(show_value)d."
        )
        self.validators = [MaxLengthValidator(NAME_LENGTH, too_long), validate_plain_text]


class Form(forms.Form):
    def full_clean(self) -> None:
        """On a phone, a refused field may be out of view unless it has the focus."""
        super().full_clean()
        for name in self.errors.keys() & self.fields.keys():
            self.fields[name].widget.attrs["autofocus"] = True


class NameForm(Form):
    name = NameField()


class NewGameForm(NameForm):
    name2 = NameField()
    mode = forms.ChoiceField(
        choices=Mode.choices,
        required=False,
        error_messages={"invalid_choice": _("Choose one of the ways to play.")},
    )

    def clean_mode(self) -> str:
        return self.cleaned_data["mode"] or Mode.FRIEND.value


class FindGameForm(Form):
    code = forms.CharField(
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
        error_messages={"required": _("Type the code, or paste the link.")},
    )

    def clean_code(self) -> str:
        code = read_code(self.cleaned_data["code"])
        if code is None or not Game.objects.filter(code=code).exists():
            raise forms.ValidationError(
                _("No game has that code. Check it, or ask for the link again."), code="unknown"
            )
        return code

    def destination(self) -> str:
        """The game's page, or the seat's if a private link was pasted."""
        code = self.cleaned_data["code"]
        private = re.search(r"/seat/[^#]+(#[\w.-]+)", self.data["code"], re.ASCII)
        return (
            reverse("seat", args=[code]) + private[1] if private else reverse("game", args=[code])
        )

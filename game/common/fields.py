import unicodedata
from collections.abc import Iterable
from typing import Any, Final

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from game.common.names import NAME_LENGTH, tidy
from game.core.rules import SEAT_COUNTS
from game.core.tokens import TOKENS

# Controls, line breaks and broken characters. Joiners stay: emoji and Persian need them.
FORBIDDEN_CATEGORIES: Final = {"Cc", "Cs", "Zl", "Zp"}
DIRECTION_OVERRIDES: Final = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
LONGEST_READ: Final = 10 * NAME_LENGTH  # Anything longer is refused without a closer look.


def validate_plain_text(text: str) -> None:
    if any(
        unicodedata.category(character) in FORBIDDEN_CATEGORIES
        or unicodedata.bidirectional(character) in DIRECTION_OVERRIDES
        for character in text[:LONGEST_READ]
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

    def to_python(self, value: Any) -> str:
        name = super().to_python(value) or ""
        return tidy(name) if len(name) <= LONGEST_READ else name


class OneOf(forms.TypedChoiceField):
    """A choice among a few values, with an error that does not repeat what was sent."""

    def __init__(self, values: Iterable[Any], error: Any, default: Any = None) -> None:
        by_text = {str(value): value for value in values}
        super().__init__(
            choices=[(text, text) for text in by_text],
            coerce=by_text.__getitem__,
            required=default is None,
            empty_value=default,
            error_messages={"invalid_choice": error, "required": error},
        )


def seat_field() -> OneOf:
    return OneOf(range(1, SEAT_COUNTS[-1] + 1), _("Choose one of the seats."))


def token_field(default: str | None = "") -> OneOf:
    return OneOf(TOKENS, _("Choose one of the tokens."), default)


class Form(forms.Form):
    def full_clean(self) -> None:
        """Focus a refused field, because on a phone it may otherwise be out of view."""
        super().full_clean()
        for name in self.errors.keys() & self.fields.keys():
            self.fields[name].widget.attrs["autofocus"] = True

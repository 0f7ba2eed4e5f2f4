"""The form that takes a teacher's text or file."""

from pathlib import PurePath
from typing import Any, Final

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from game.core.solver import solver
from game.questions import wording
from game.questions.models import TITLE_LENGTH
from game.questions.reading import read
from game.questions.reading.results import MAX_BYTES, Reading, UnreadableError
from game.questions.reading.tables import clean

TOO_LARGE: Final = _("That is more than 1 MiB. Send only the questions, without pictures.")
TEXT_BOX: Final = {
    "rows": 8,
    "dir": "auto",
    "wrap": "off",
    "spellcheck": "false",
    "autocapitalize": "off",
    "placeholder": _("perro - dog\ngato - cat"),
}


class SourceField(forms.Field):
    """Unlike a `CharField`, it keeps the blank lines and tabs that place each row and cell."""

    def to_python(self, value: Any) -> str:
        return str(value) if value and value.strip() else ""


class NewSetForm(forms.Form):
    """Once it is valid, `readings` holds exactly one reading, with at least one question."""

    # Not `max_length`, with which browsers would silently cut a pasted title.
    title = forms.CharField(
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
        validators=[
            MaxLengthValidator(
                TITLE_LENGTH, _("A title can have up to %(limit_value)d characters.")
            )
        ],
    )
    text = SourceField(required=False, widget=forms.Textarea(TEXT_BOX))
    file = forms.FileField(
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.ods,text/*"}),
    )
    reading = forms.CharField(required=False)  # The fingerprint of the reading that was chosen.

    readings: tuple[Reading, ...] = ()

    def clean(self) -> None:
        if self.errors:
            return
        try:
            readings = solver.run(read, self._source(), wording.locale())
        except UnreadableError as error:
            raise forms.ValidationError(wording.refusal(error.refusal)) from error
        chosen = self.cleaned_data["reading"]
        self.readings = tuple(one for one in readings if one.fingerprint == chosen) or readings
        if len(self.readings) > 1:
            raise forms.ValidationError(_("This can be read in more than one way. Which is right?"))
        if not self.readings[0].questions:
            raise forms.ValidationError(_("We found no question that can be played."))

    def _source(self) -> str | bytes:
        text: str = self.cleaned_data["text"]
        file = self.cleaned_data["file"]
        if text and file:
            raise forms.ValidationError(_("There is both text and a file. Remove one of them."))
        if not text and not file:
            raise forms.ValidationError(_("Paste your questions, or choose a file."))
        if (file.size if file else len(text.encode())) > MAX_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        return bytes(file.read()) if file else text

    def set_title(self) -> str:
        """A set that was given no title takes its file's name, or else its first question."""
        file = self.cleaned_data["file"]
        name = PurePath(file.name).stem.replace("_", " ") if file else ""
        titles = (self.cleaned_data["title"], name, self.readings[0].questions[0].text)
        title = next(filter(None, map(clean, titles)))
        return Truncator(title.replace("\n", " ")).chars(TITLE_LENGTH)

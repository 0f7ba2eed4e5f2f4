"""The forms that take a teacher's list, and the sheet on which she has corrected it."""

import re
from functools import cached_property
from pathlib import PurePath
from typing import Any, Final

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from game.core.solver import solver
from game.questions import wording
from game.questions.languages import UNNAMED, Languages
from game.questions.models import TITLE_LENGTH
from game.questions.reading import CODE_PAGES, read, reread
from game.questions.reading.results import MAX_BYTES, Reading, Role, UnreadableError
from game.questions.reading.tables import clean
from game.questions.sheet import BadSheetError, read_sheet

TOO_LARGE: Final = _("That is more than 1 MiB. Send only the questions, without pictures.")
NOTHING_TO_PLAY: Final = _("We found no question that can be played.")
TEXT_BOX: Final = {
    "rows": 8,
    "dir": "auto",
    "wrap": "off",
    "spellcheck": "false",
    "autocapitalize": "off",
    "autocomplete": "off",
    "placeholder": _("perro - dog\ngato - cat"),
}


class SourceField(forms.Field):
    """Unlike a `CharField`, it keeps the blank lines and tabs that place each row and cell."""

    def to_python(self, value: Any) -> str:
        return str(value) if value and value.strip() else ""


class LanguageField(forms.CharField):
    """A language, with its script and its region if they matter. `es_mx` is cleaned to `es-MX`."""

    TAG: Final = re.compile(r"([a-z]{2,3})(-[a-z]{4})?(-[a-z]{2}|-\d{3})?", re.ASCII)

    def to_python(self, value: Any) -> str:
        if not (text := super().to_python(value)):
            return ""
        if not (tag := self.TAG.fullmatch(text.lower().replace("_", "-"))):
            raise forms.ValidationError(_("Name a language by a tag such as en or es-MX."))
        language, script, region = tag.groups("")
        return language + script.title() + region.upper()


class TitledForm(forms.Form):
    """What a set has besides its questions."""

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
    question_language = LanguageField(required=False)
    answer_language = LanguageField(required=False)

    def languages_or(self, earlier: Languages = UNNAMED) -> Languages:
        """A language whose field was left out stays as it was. An empty field removes it."""
        fields = {part: f"{part}_language" for part in Languages._fields}
        sent = {part: self.cleaned_data[name] for part, name in fields.items() if name in self.data}
        return earlier._replace(**sent)

    def title_or(self, *fallbacks: str) -> str:
        """Return the title that was given, or else the first fallback that is not empty."""
        title = next(filter(None, map(clean, (self.cleaned_data["title"], *fallbacks))), "")
        return Truncator(title.replace("\n", " ")).chars(TITLE_LENGTH)

    @property
    def all_errors(self) -> list[Any]:
        return [error for errors in self.errors.values() for error in errors]


class ListForm(TitledForm):
    """Once it is valid, `readings` has every sensible reading. They may have no usable row."""

    text = SourceField(required=False, widget=forms.Textarea(TEXT_BOX))
    file = forms.FileField(
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.ods,text/*"}),
    )
    encoding = forms.ChoiceField(required=False, choices=[(name, name) for name in CODE_PAGES])
    reading = forms.CharField(required=False)  # The fingerprint of the reading that was chosen.

    readings: tuple[Reading, ...] = ()

    def clean(self) -> None:
        if self.errors:
            return
        try:
            readings = solver.run(
                read, self.source, wording.locale(), self.cleaned_data["encoding"]
            )
        except UnreadableError as error:
            raise forms.ValidationError(wording.refusal(error.refusal)) from error
        chosen = self.cleaned_data["reading"]
        matching = tuple(one for one in readings if chosen and one.fingerprint == chosen)
        self.readings = matching[:1] or readings

    @cached_property
    def source(self) -> str | bytes:
        text: str = self.cleaned_data["text"]
        file = self.cleaned_data["file"]
        if text and file:
            raise forms.ValidationError(_("There is both text and a file. Remove one of them."))
        if not text and not file:
            raise forms.ValidationError(_("Paste your questions, or choose a file."))
        if (file.size if file else len(text.encode())) > MAX_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        return bytes(file.read()) if file else text

    @property
    def name_of_file(self) -> str:
        """The file's name as a title, if there is a file."""
        file = self.cleaned_data["file"]
        return PurePath(file.name).stem.replace("_", " ") if file else ""


class NewSetForm(ListForm):
    """Once it is valid, `readings` holds exactly one reading, with at least one question."""

    def clean(self) -> None:
        super().clean()
        if len(self.readings) > 1:
            raise forms.ValidationError(_("This can be read in more than one way. Which is right?"))
        if self.readings and not self.readings[0].questions:
            raise forms.ValidationError(NOTHING_TO_PLAY)


class RereadForm(ListForm):
    """A list, with what the teacher has said about it on the sheet. `chosen` is the result."""

    # A place among the readings. Their fingerprints change with the code page.
    way = forms.IntegerField(required=False, min_value=0)
    roles = forms.TypedMultipleChoiceField(
        required=False, coerce=Role, choices=[(role, role) for role in Role]
    )
    has_header = forms.BooleanField(required=False)

    chosen = Reading()

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if (self.cleaned_data["way"] or 0) >= len(self.readings):
            self.cleaned_data["way"] = None
        self.chosen = self.readings[self.cleaned_data["way"] or 0]
        roles = tuple(self.cleaned_data["roles"])
        if roles and len(roles) == len(self.chosen.roles):
            table = self.chosen.table
            table = table._replace(rows=tuple(table.rows), above=tuple(table.above))  # To hash it.
            try:
                self.chosen = solver.run(reread, table, roles, self.cleaned_data["has_header"])[0]
            except UnreadableError as error:
                raise forms.ValidationError(wording.refusal(error.refusal)) from error


class SheetForm(TitledForm):
    """Once it is valid, `sheet` is a reading with at least one question."""

    # It comes as a file, to which Django's limit on the size of a form does not apply.
    sheet = forms.FileField()
    replaces = forms.CharField(required=False)  # The code of a set. Without it, a new set is made.

    def clean_sheet(self) -> Reading:
        try:
            reading = solver.run(read_sheet, self.cleaned_data["sheet"].read())
        except BadSheetError as error:
            raise forms.ValidationError(_("We didn't understand that")) from error
        except UnreadableError as error:
            raise forms.ValidationError(wording.refusal(error.refusal)) from error
        if not reading.questions:
            raise forms.ValidationError(NOTHING_TO_PLAY)
        return reading

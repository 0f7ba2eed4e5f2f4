from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from game.common.fields import Form, NameField, OneOf, seat_field, token_field
from game.core.rules import SEAT_COUNTS


class JoinForm(Form):
    name = NameField()
    token = token_field()
    check_name = forms.BooleanField(required=False)


class SeatForm(Form):
    seat = seat_field()


class NameForm(SeatForm):
    name = NameField()


class NamesForm(Form):
    """A `seat` and a `name`, repeated for each person on a screen."""

    def __init__(self, data: QueryDict, **options: Any) -> None:
        super().__init__(data, **options)
        pairs = zip_longest(data.getlist("seat", [""]), data.getlist("name"), fillvalue="")
        self.rows = [NameForm({"seat": seat, "name": name}) for seat, name in pairs]

    def clean(self) -> dict[str, Any]:
        if len(self.rows) > SEAT_COUNTS[-1] or any(row.has_error("seat") for row in self.rows):
            raise forms.ValidationError(_("Choose one of the seats."))
        return {
            "names": {row.cleaned_data["seat"]: row.cleaned_data.get("name") for row in self.rows}
        }

    def is_valid(self) -> bool:
        return super().is_valid() and all(row.is_valid() for row in self.rows)

    def row_for(self, seat: int) -> NameForm | None:
        return next((row for row in self.rows if row.data["seat"] == str(seat)), None)


class TokenForm(SeatForm):
    token = token_field(default=None)


class AnswerForm(Form):
    request_id = forms.IntegerField()
    answer = OneOf(["yes", "no"], _("Answer yes or no."))

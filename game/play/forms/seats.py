from django import forms
from django.utils.translation import gettext_lazy as _

from game.common.fields import Form, NameField, OneOf, seat_field, token_field


class JoinForm(Form):
    name = NameField()
    token = token_field()


class SeatForm(Form):
    seat = seat_field()


class NameForm(SeatForm):
    name = NameField()


class TokenForm(SeatForm):
    token = token_field(default=None)


class AnswerForm(Form):
    request_id = forms.IntegerField()
    answer = OneOf(["yes", "no"], _("Answer yes or no."))

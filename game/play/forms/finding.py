from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.common.codes import LONGEST_TEXT, possible_codes, read_number, read_seat_token
from game.common.errors import RefusedError
from game.common.fields import Form
from game.desk import links
from game.models import DrawnBoard, Game
from game.play import supervision
from game.questions import choices as question_sets


class FindGameForm(Form):
    code = forms.CharField(
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
        error_messages={"required": _("Type the code, or paste the link.")},
    )

    def __init__(self, *args: Any, browser: str = "", creator: str = "", **kwargs: Any) -> None:
        """Wrong guesses at a lesson's number are counted by `browser` and by `creator`."""
        super().__init__(*args, **kwargs)
        self._guesser = browser, creator
        self.refusal: RefusedError | None = None

    def _find_lesson(self, number: int) -> str:
        try:
            address = supervision.supervisor.find_by_number(number, *self._guesser)
        except RefusedError as refusal:
            self.refusal = refusal
            raise forms.ValidationError(str(refusal)) from None
        if address is None:
            raise forms.ValidationError(
                _("No lesson has that number just now. Check it, or ask your teacher.")
            )
        return address

    def clean_code(self) -> str:
        """Return the address of the desk, game, seat, board, class or set that is named."""
        text = self.cleaned_data["code"][:LONGEST_TEXT]
        if desk := links.path_in(text):
            return desk
        if (number := read_number(text)) is not None:
            return self._find_lesson(number)
        candidates, token = possible_codes(text), read_seat_token(text)
        games = Game.objects.existing().only("code").in_bulk(candidates, field_name="code")
        boards = DrawnBoard.objects.in_bulk(candidates, field_name="code")
        for code in candidates:
            if code in games and token:
                return f"{reverse('seat', args=[code])}#{token}"
            if found := games.get(code) or boards.get(code):
                return found.get_absolute_url()
        if address := supervision.supervisor.find(candidates, token):
            return address
        if question_set := question_sets.find(text):
            return reverse("question_set", args=[question_set.key])
        raise forms.ValidationError(
            _("No game has that code. Check it, or ask for the link again."), code="unknown"
        )

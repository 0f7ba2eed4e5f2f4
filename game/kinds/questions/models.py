from django.db import models

from game.models import Game
from game.questions.models import Deck


class DeckUse(models.Model):
    """Keeps a deck for as long as a game asks from it, even after its set is edited or removed."""

    game = models.ForeignKey(Game, models.CASCADE, "deck_uses")
    deck = models.ForeignKey(Deck, models.PROTECT, "uses")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.deck_id

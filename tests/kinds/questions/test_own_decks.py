"""A player who is asked from another deck than the rest of their table."""

import pytest

from game.core.questions import Question
from game.core.rules import CLASSIC
from game.kinds.questions.kind import Questions
from game.models import Mode
from game.play.services.series import play_again
from game.questions.models import Deck
from tests.support.stored import finish, new_game, read

pytestmark = pytest.mark.django_db

HARD = [Question(f"Hard {n}", ("yes",), ("no",)) for n in range(3)]
EASY = [Question(f"Easy {n}", ("yes",), ("no",)) for n in range(30)]


def asked(game):
    """The first word of what each label was asked."""
    return {
        (game.seat(move.throw.seat).label, move.decision["text"].split()[0]) for move in game.moves
    }


def test_each_player_keeps_their_deck_and_their_progress_when_the_seats_rotate():
    kind = Questions.of(HARD).with_own_decks({2: Deck.objects.store(EASY).digest})
    first = finish(new_game(CLASSIC, kind, browser="ana", mode=Mode.LOCAL))
    assert Deck.objects.all().delete_unused() == 0
    second = read(play_again(game=first, browser="ana"))
    assert [len(seat.earlier_progress["met"]) > len(HARD) for seat in second.seats] == [True, False]
    assert asked(first) == asked(finish(second)) == {(1, "Hard"), (2, "Easy")}

"""No question is stored until it has been answered.

The one on turn follows from the game's secret seed and its moves, so it is the same after a reload
or a restart, and in every process.
"""

import random
import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from typing import Final, NamedTuple, Self, get_args

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from game.common.admin.spreadsheets import as_text
from game.common.fields import OneOf
from game.core.board import Board
from game.core.questions import Question
from game.core.rules import Dice, Finish, Rules
from game.kinds.questions import sets
from game.kinds.questions.answering import Answering, as_choice, read_answer, wire_fields
from game.kinds.questions.models import DeckUse
from game.kinds.questions.progress import Progress, question_order
from game.kinds.questions.review import analyse
from game.models import Game
from game.play.history import History, Json
from game.play.kinds import Choice, Kind
from game.questions import display
from game.questions.choices import find as find_set
from game.questions.languages import UNNAMED, Languages
from game.questions.models import DECKS_CACHED, Deck, digest_of, languages_of, questions_of
from game.questions.options import Card, Quiz
from game.questions.reading.results import ANSWER_LENGTH

ROBOT_ACCURACY: Final = 0.75
ASKED_FIELDS: Final = ("text", "given", "right", "correct")
VOICES: Final = ("read", "listen")
USUAL_OPTIONS: Final = {"answering": "choose", "voice": ""}
_TO_DICTATE: Final = re.compile(f".{{1,{ANSWER_LENGTH}}}")  # One line that can be typed.

robot_chance: Final = random.SystemRandom()


class OwnDeck(NamedTuple):
    """What one player is asked from, in place of the game's deck."""

    label: int  # Seats rotate from game to game, but a player keeps their label.
    deck: str
    quiz: Quiz


@dataclass(frozen=True)
class Questions(Kind):
    """A right answer earns two dice. A wrong one earns one die, and the turn passes.

    A move's decision has the `ASKED_FIELDS`, and `question`, which is its index in the deck of
    the seat that moved. If the question has a `drawing`, the decision has its recipe.
    """

    deck: str  # Its digest.
    quiz: Quiz = field(compare=False, repr=False)
    own_decks: tuple[OwnDeck, ...] = field(default=(), kw_only=True)
    answering: Answering = field(default="choose", kw_only=True)
    # With "read", every device reads its questions aloud. With "listen", it also hides their text.
    voice: str = field(default="", kw_only=True)

    name = "questions"
    title = _("Questions")

    @classmethod
    def of(cls, questions: Sequence[Question], languages: Languages = UNNAMED) -> Self:
        return cls(digest_of(questions, languages), Quiz(questions, languages))

    def with_own_decks(self, decks: Mapping[int, str]) -> Self:
        """Ask the players with these labels from other decks, which must be stored already."""
        own = (OwnDeck(label, deck, _quiz(deck)) for label, deck in sorted(decks.items()))
        return replace(self, own_decks=tuple(own))

    def deck_for(self, game: History, seat: int) -> OwnDeck:
        label = game.seats[seat - 1].label
        own = (one for one in self.own_decks if one.label == label)
        return next(own, OwnDeck(label, self.deck, self.quiz))

    # Choosing it

    fields = {  # noqa: RUF012
        "questions": forms.CharField(required=False),
        "answering": OneOf(get_args(Answering), _("Choose one of the ways to answer."), "choose"),
        "voice": OneOf(VOICES, _("Choose one of the ways to ask."), ""),
    }
    chosen_by = "questions"
    settles = ("dice", "finish")

    @classmethod
    def chosen(cls, choices: Json, before: Kind | None) -> Self:
        kind = cls._of_set(choices["questions"], before)
        kind = replace(kind, answering=choices["answering"], voice=choices["voice"])
        return kind._with_deck_to_suit()

    @classmethod
    def _of_set(cls, key: str, before: Kind | None) -> Self:
        if key == sets.SAME_QUESTIONS and isinstance(before, cls):
            return before
        found = find_set(key)
        if found is None:
            raise forms.ValidationError(_("We can't find those questions. Choose another set."))
        if found.digest:
            return cls(found.digest, _quiz(found.digest))
        return cls.of(found.questions, found.languages)

    def _with_deck_to_suit(self) -> Self:
        """In a dictation each line of a spelling list is its own answer, and elsewhere a prompt."""
        lines, language = self.quiz.questions, self.quiz.languages.question
        if (self.answering, self.voice) != ("type", "listen"):
            if not all(line.is_dictated for line in lines):
                return self
            suited = self.of([line._replace(right=()) for line in lines], Languages(language, ""))
        elif self.quiz.is_talking and all(_TO_DICTATE.fullmatch(line.text) for line in lines):
            words = [line._replace(right=(line.text,)) for line in lines]
            suited = self.of(words, Languages(language, language))
        else:
            return self
        return replace(self, deck=suited.deck, quiz=suited.quiz)

    def suit(self, deck: str) -> str:
        """Return the stored deck as this game would ask it, which is then stored too."""
        suited = replace(self, deck=deck, quiz=_quiz(deck))._with_deck_to_suit()
        return deck if suited.deck == deck else suited.store_deck().pk

    def choices(self) -> Json:
        return {"questions": sets.SAME_QUESTIONS, "answering": self.answering, "voice": self.voice}

    def why_only_one_screen(self) -> str:
        if self.answering != "say":
            return ""
        return gettext("To say the answers aloud, everybody must play on one screen.")

    @classmethod
    def choices_context(cls, form: forms.Form, browser: str, before: Kind | None) -> Json:
        size_before = len(before.quiz.questions) if isinstance(before, cls) else 0
        return {
            **sets.on_offer(browser, form["questions"].value() or "", size_before),
            **{name: form[name].value() or usual for name, usual in USUAL_OPTIONS.items()},
        }

    @staticmethod
    def rules(seats: int, dice: int, finish: Finish, board: Board) -> Rules:
        """With `bounce`, one die is better than two near the goal, so a wrong answer would pay."""
        return Rules(seats, 2, "reach", board, allows_one_die=True)

    # Storing it

    def options(self) -> Json:
        own = {str(one.label): one.deck for one in self.own_decks}
        return {"deck": self.deck} | ({"own_decks": own} if own else {}) | self._unusual_options()

    def _unusual_options(self) -> Json:
        chosen = {"answering": self.answering, "voice": self.voice}
        return {name: value for name, value in chosen.items() if value != USUAL_OPTIONS[name]}

    @classmethod
    def from_options(cls, options: Json) -> Self:
        own = {int(label): deck for label, deck in options.get("own_decks", {}).items()}
        chosen = {name: options.get(name, usual) for name, usual in USUAL_OPTIONS.items()}
        return cls(options["deck"], _quiz(options["deck"]), **chosen).with_own_decks(own)

    @staticmethod
    def digest_for(options: Json, label: int) -> str:
        """Return a player's deck from a game's stored options, or "" if it has no questions."""
        return str(options.get("own_decks", {}).get(str(label), options.get("deck", "")))

    def store_deck(self) -> Deck:
        return Deck.objects.store(self.quiz.questions, self.deck, self.quiz.languages)

    @classmethod
    def attach(cls, games: Mapping[Game, Self]) -> None:
        for kind in {kind.deck: kind for kind in games.values()}.values():
            kind.store_deck()
        DeckUse.objects.bulk_create(
            DeckUse(game=game, deck_id=deck)
            for game, kind in games.items()
            for deck in {kind.deck, *(one.deck for one in kind.own_decks)}
        )

    def deal(self, are_robots: Sequence[bool]) -> Json:
        return {"seed": secrets.token_hex(16)}  # It gives the answers away, so no page gets it.

    def check(self, game: History) -> None:
        for number, move in enumerate(game.moves, 1):
            size = len(self.deck_for(game, move.throw.seat).quiz.questions)
            is_in_the_deck = move.decision["question"] in range(size)
            if not is_in_the_deck or len(move.throw.dice) != (2 if move.decision["correct"] else 1):
                raise ValueError(f"The answer of move {number} does not fit its deck or dice")

    def carried_over(self, game: History, seat: int, following: Kind) -> Json | None:
        deck = self.deck_for(game, seat).deck
        if not (isinstance(following, Questions) and following.deck_for(game, seat).deck == deck):
            return None
        progress = self._progress(game, seat)
        return {"met": sorted(progress.met), "missed": list(progress.missed)}

    # Playing it

    seconds_to_decide = 10
    robot_slowness = 6

    def card(self, game: History) -> Card:
        """Return the question for the seat on turn."""
        seat, seed = game.state.turn, game.deal["seed"]
        quiz = self.deck_for(game, seat).quiz
        size = len(quiz.questions)
        # Players see the order as they play, so it is made from a hash and not from the seed.
        order_seed = int.from_bytes(sha256(seed.encode()).digest()[:8])
        order = question_order(size, order_seed, seat, game.rules.seats)
        previous = game.moves[-1].decision["question"] if game.moves else None
        index = self._progress(game, seat).next_question(order, size=size, previous=previous)
        return quiz.card(index, random.Random(f"{seed} {game.last}"))  # noqa: S311

    def decide(self, game: History, choice: Choice, thrown: Dice) -> tuple[Dice, Json]:
        card = self.card(game)
        given, is_correct = read_answer(self.answering, card, choice)
        asked = {"text": card.text, "given": given, "right": [*card.right], "correct": is_correct}
        asked |= {"drawing": card.drawing} if card.drawing else {}
        return thrown if is_correct else thrown[:1], {"question": card.question, **asked}

    def robot_choice(self, game: History) -> Choice:
        card = self.card(game)
        if not card.options:
            return {}
        is_right = robot_chance.random() < ROBOT_ACCURACY
        fitting = [option for option in card.options if (option in card.right) == is_right]
        return as_choice(self.answering, card, robot_chance.choice(fitting or card.options))

    def review(self, game: History, you: list[int]) -> Json:
        return analyse(game, you)

    def _progress(self, game: History, seat: int) -> Progress:
        earlier = game.seats[seat - 1].earlier_progress or {"met": [], "missed": []}
        progress = Progress(set(earlier["met"]), dict.fromkeys(earlier["missed"], 0))
        size = len(self.deck_for(game, seat).quiz.questions)
        for move in game.moves:
            if move.throw.seat == seat:
                # A stand-in's mistake is not the player's own, so it does not come back to them.
                is_missed = not (move.decision["correct"] or move.by_stand_in)
                question = move.decision["question"]
                progress.note(question, size=size, is_missed=is_missed, ends_turn=not move.again)
        return progress

    # The wire messages

    def rules_fields(self) -> Json:
        return super().rules_fields() | self._unusual_options()

    def update_fields(self, game: History) -> Json:
        if game.turn is None:
            return {}
        card, quiz = self.card(game), self.deck_for(game, game.turn).quiz
        question = {"text": card.text, **wire_fields(self.answering, card, quiz)}
        return {"question": question | display.wire_fields(card.drawing) | _languages(quiz)}

    def private_fields(self, game: History) -> Json:
        if self.answering != "say" or game.turn is None:
            return {}
        return {"question": self.update_fields(game)["question"] | {"right": self.card(game).right}}

    def move_fields(self, game: History, index: int) -> Json:
        asked = self.move_details(game, index)
        asked |= display.wire_fields(asked.get("drawing", ""))
        asked |= _languages(self.deck_for(game, game.moves[index].throw.seat).quiz)
        return super().move_fields(game, index) | {"asked": asked}

    # The admin panel

    move_heading = _("Question")
    export_headings = (_("Question"), _("Answer"), _("Right answer"), _("Correct"))

    def move_details(self, game: History, index: int) -> Json:
        decision = game.moves[index].decision
        return {name: decision[name] for name in (*ASKED_FIELDS, "drawing") if name in decision}

    def export_cells(self, details: Json) -> list[object]:
        question = display.as_words(details["text"], details.get("drawing", ""))
        texts = question, details["given"] or "", " · ".join(details["right"])
        verdict = gettext("yes") if details["correct"] else gettext("no")
        return [*map(as_text, texts), verdict if details["right"] else ""]

    def facts(self, request: HttpRequest) -> list[tuple[str, str]]:
        ways = {
            "type": pgettext("way to answer", "Type"),
            "say": gettext("Say it"),
            "read": gettext("Aloud too"),
            "listen": gettext("Listening"),
        }
        headings = {
            "answering": gettext("How do players answer?"),
            "voice": gettext("How are questions asked?"),
        }
        unusual = [(headings[name], ways[way]) for name, way in self._unusual_options().items()]
        return [(gettext("Questions"), sets.origin(request, self.deck)), *unusual]


def _languages(quiz: Quiz) -> Json:
    return {"languages": quiz.languages._asdict()} if any(quiz.languages) else {}


@lru_cache(DECKS_CACHED)
def _quiz(digest: str) -> Quiz:
    return Quiz(questions_of(digest), languages_of(digest))

"""Which deck each pupil is asked from, and what they bring to it from earlier days."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import CharField, OuterRef, Subquery
from django.db.models.functions import Coalesce

from game.classes import results
from game.classes.models import Level
from game.core.questions import Question
from game.kinds.questions.kind import Questions
from game.models import Player
from game.play.history import Json
from game.play.setups import Setup
from game.questions.models import QuestionSet, questions_of


class Start(NamedTuple):
    deck: str
    progress: Json  # See `Kind.carried_over`.


def decks_of(pupils: Collection[int], setup: Setup) -> dict[int, str]:
    """Return each pupil's deck. A game without questions has none."""
    if not isinstance(setup.kind, Questions):
        return {}
    current = QuestionSet.objects.filter(code=OuterRef("set_key")).values("deck")
    levels = Level.objects.filter(pupil__in=pupils)
    deck = Coalesce(Subquery(current), "deck", output_field=CharField())
    own = dict(levels.values_list("pupil", deck))
    suited = {one: setup.kind.suit(one) for one in set(own.values())}
    return {pupil: suited[own[pupil]] if pupil in own else setup.kind.deck for pupil in pupils}


def starts(decks: Mapping[int, str], setup: Setup) -> dict[int, Start]:
    """Find what each pupil has met of their deck, and what they last got wrong."""
    pupils_of = defaultdict(list)
    for pupil, deck in decks.items():
        pupils_of[deck].append(pupil)
    found = {}
    for deck, pupils in pupils_of.items():
        questions = _questions(deck, setup)
        wanted = dict.fromkeys(pupils, range(len(questions)))
        for pupil, latest in results.latest_answers(wanted, _finder(questions)).items():
            missed = [index for index, is_right in latest.items() if not is_right]
            found[pupil] = Start(deck, {"met": sorted(latest), "missed": missed})
    return found


def _questions(deck: str, setup: Setup) -> Sequence[Question]:
    """The setup's own deck may be a stock one that is not stored yet."""
    kind = setup.kind
    if isinstance(kind, Questions) and kind.deck == deck:
        return kind.quiz.questions
    return questions_of(deck)


def _finder(questions: Sequence[Question]) -> Callable[[Question], int | None]:
    """Return a function that finds a question of any deck among these."""
    indexes = {question.identity: index for index, question in enumerate(questions)}
    return lambda question: indexes.get(question.identity)


def with_decks(
    setup: Setup, players: Sequence[Player], decks: Mapping[int, str], fresh: Mapping[int, Start]
) -> Setup:
    """Give the pupils of a game their decks, and some of them a fresh start. Both go by label.

    Robot is asked from the pupils' deck if they have only one, so that it marks nobody out.
    """
    kind = setup.kind
    if not isinstance(kind, Questions):
        return setup
    in_use = set(decks.values())
    robots_deck = in_use.pop() if len(in_use) == 1 else kind.deck
    own = {}
    for player in players:
        deck = decks.get(player.label, robots_deck)
        if player.label in fresh:
            player.earlier_progress = fresh[player.label].progress
        elif deck != Questions.digest_for(kind.options(), player.label):
            player.earlier_progress = None
        if deck != kind.deck:
            own[player.label] = deck
    return replace(setup, kind=kind.with_own_decks(own))


def for_rematch(setup: Setup, players: Sequence[Player], pupils: Mapping[int, int]) -> Setup:
    """`pupils` go by label. One whose set has been changed starts afresh with the new one."""
    decks, before = decks_of(pupils.values(), setup), setup.kind.options()
    by_label = {label: decks[pupil] for label, pupil in pupils.items() if pupil in decks}
    changed = [one for one in by_label if by_label[one] != Questions.digest_for(before, one)]
    found = starts({pupils[label]: by_label[label] for label in changed}, setup)
    return with_decks(setup, players, by_label, {label: found[pupils[label]] for label in changed})

"""What each pupil did at each table, counted from the moves.

A table that has ended takes no more moves, so its results are stored and its moves are not read
again. The others are counted whenever somebody asks.
"""

import json
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, Final, NamedTuple, TypeVar

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from game.classes.models import Place, Result
from game.core.questions import Question
from game.kinds.questions.kind import Questions
from game.models import Move, Player, Status
from game.play.history import Json
from game.questions.models import Deck

Key = TypeVar("Key", bound=Hashable)

ROWS_AT_ONCE: Final = 300
COUNTS: Final = ("throws", "games", "wins", "asked", "correct")


class Counted(NamedTuple):
    """A `Result` with its pupil and its lesson. A year has thousands, so it is not a model."""

    place: int
    pupil: int
    lesson: int
    deck: str
    throws: int
    games: int
    wins: int
    asked: int
    correct: int
    right: list[list[int]]
    wrong: list[list[Any]]

    @property
    def last_move(self) -> int:
        return max([0, *self.right[0], *self.wrong[0]])


class Sitter(NamedTuple):
    """Who played one seat of one game."""

    place: int
    pupil: int
    lesson: int
    round: int
    deck: str
    has_finished: bool
    has_won: bool


def sitters(places: QuerySet[Place]) -> dict[tuple[int, int], Sitter]:
    """Return the pupils of these places, by game and seat."""
    rows = places.values_list(
        "table__series", "label", "pk", "pupil", "table__lesson", "table__round"
    )
    labels = {(series, label): place for series, label, *place in rows}
    players = Player.objects.filter(game__series__in={series for series, _ in labels}).order_by()
    columns = (
        "seat",
        "label",
        "game",
        "game__series",
        "game__status",
        "game__winner",
        "game__options",
    )
    found = {}
    for seat, label, game, series, status, winner, options in players.values_list(*columns):
        if (series, label) in labels:
            place, pupil, lesson, round_ = labels[series, label]
            deck, has_finished = Questions.digest_for(options, label), status == Status.FINISHED
            found[game, seat] = Sitter(
                place, pupil, lesson, round_, deck, has_finished, winner == seat
            )
    return found


def own_moves(seats: Mapping[tuple[int, int], Sitter]) -> Iterator[tuple[Sitter, int, Json | None]]:
    """Yield the sitter, the id and the decision of each move, in the order of play.

    Robot's moves count for nobody, whether it made them for itself or for a pupil.
    """
    moves = Move.objects.filter(game__in={game for game, _ in seats}, by_stand_in=False)
    rows = moves.order_by("pk").values_list("game", "seat", "pk", "decision")
    for game, seat, move, decision in rows:
        if (game, seat) in seats:
            yield seats[game, seat], move, decision


def count(places: QuerySet[Place]) -> list[Counted]:
    """Count from the moves. A place has a result for each deck that it was asked from."""
    seats = sitters(places)
    totals: dict[tuple[int, str], dict[str, Any]] = {}
    for one in seats.values():
        empty = {"pupil": one.pupil, "lesson": one.lesson, "right": [[], []], "wrong": [[], [], []]}
        total = totals.setdefault((one.place, one.deck), dict.fromkeys(COUNTS, 0) | empty)
        total["games"] += one.has_finished
        total["wins"] += one.has_won
    for one, move, decision in own_moves(seats):
        total = totals[one.place, one.deck]
        total["throws"] += 1
        if one.deck and decision:
            total["asked"] += 1
            total["correct"] += decision["correct"]
            lists = total["right" if decision["correct"] else "wrong"]
            answer = move, decision["question"], decision["given"]
            for values, value in zip(lists, answer, strict=False):
                values.append(value)
    return [Counted(place=place, deck=deck, **total) for (place, deck), total in totals.items()]


def fresh_and_stored(places: QuerySet[Place]) -> tuple[list[Counted], QuerySet[Result]]:
    """Return the results of these places, each once, even if some are stored in between."""
    fresh = count(places.filter(is_counted=False))
    stored = Result.objects.filter(place__in=places)
    return fresh, stored.exclude(place__in={one.place for one in fresh})


def read(stored: QuerySet[Result]) -> Iterator[Counted]:
    """The JSON of many rows is parsed in one call, because a year has so many."""
    columns = "place", "place__pupil", "place__table__lesson", "deck", *COUNTS
    as_text = Cast("right", TextField()), Cast("wrong", TextField())
    rows = stored.values_list(*columns, *as_text).iterator(ROWS_AT_ONCE)
    while some := list(islice(rows, ROWS_AT_ONCE)):
        texts = ",".join([f"[{row[-2]},{row[-1]}]" for row in some])
        answers = json.loads(f"[{texts}]")
        for row, (right, wrong) in zip(some, answers, strict=True):
            yield Counted._make((*row[:-2], right, wrong))


def of(places: QuerySet[Place]) -> list[Counted]:
    fresh, stored = fresh_and_stored(places)
    return [*read(stored), *fresh]


def decks(digests: Iterable[str | None]) -> dict[str, list[Question]]:
    """A year can have more decks than `questions_of` keeps, so these come in one query."""
    rows = Deck.objects.filter(pk__in=set(filter(None, digests))).values_list("pk", "content")
    return {digest: list(map(Question.from_json, json.loads(content))) for digest, content in rows}


def latest_answers(
    wanted: Mapping[int, Collection[Key]], key_of: Callable[[Question], Key | None], after: int = 0
) -> dict[int, dict[Key, bool]]:
    """Return, by pupil, whether their latest answer to each wanted question was right.

    It reads from the present back to the move `after`, skips the decks that have none of the
    questions, and stops when no answer that is left can be later.
    """
    fresh, stored = fresh_and_stored(Place.objects.filter(pupil__in=wanted))
    stored = stored.filter(Q(last_move__gte=after))
    digests = {one.deck for one in fresh} | {*stored.values_list("deck", flat=True).distinct()}
    keys = {digest: list(map(key_of, deck)) for digest, deck in decks(digests).items()}
    every_key = set(chain.from_iterable(wanted.values()))
    relevant = [digest for digest in keys if not every_key.isdisjoint(keys[digest])]
    found: dict[int, dict[Key, tuple[int, bool]]] = {pupil: {} for pupil in wanted}

    def note(result: Counted) -> None:
        answers: Sequence[Any]
        for answers, is_right in ((result.right, True), (result.wrong, False)):
            for move, index, *_ in zip(*answers, strict=True) if result.deck in relevant else ():
                if (key := keys[result.deck][index]) is not None and key in wanted[result.pupil]:
                    own = found[result.pupil]
                    own[key] = max(own.get(key, (0, False)), (move, is_right))

    for result in fresh:
        note(result)
    unfinished = set(wanted)
    for result in read(stored.filter(deck__in=relevant).order_by("-last_move")):
        if result.pupil in unfinished:
            own = found[result.pupil]
            # Homework spans several lessons, so an answer from it may be older than this result.
            if len(own) == len(wanted[result.pupil]) and min(own.values())[0] > result.last_move:
                unfinished.remove(result.pupil)
            else:
                note(result)
        if not unfinished:
            break
    return {pupil: {key: last[1] for key, last in own.items()} for pupil, own in found.items()}

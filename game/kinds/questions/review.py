"""What the review of a game with questions shows: each player's own score, and what they missed."""

from typing import Any, NamedTuple

from game.play.history import History, Json


class Miss(NamedTuple):
    text: str
    drawing: str
    right: list[str]
    given: list[str]  # Each wrong answer, once. One that was said aloud is not known.
    was_put_right: bool  # Whether the player's last answer to it was right.


class Score(NamedTuple):
    asked: int
    correct: int
    misses: list[Miss]


def analyse(game: History, you: list[int]) -> dict[str, Any]:
    """Return the context of `kinds/questions/review.html`. It lists nobody else's mistakes."""
    own = [(seat, _answers_by(game, seat.number)) for seat in game.seats if seat.number in you]
    return {"scores": [(seat, _score(answers)) for seat, answers in own if answers]}


def _answers_by(game: History, seat: int) -> list[Json]:
    """Return a player's own decisions, without a stand-in's and without prompts."""
    own = (move for move in game.moves if move.throw.seat == seat and not move.by_stand_in)
    return [move.decision for move in own if move.decision["right"]]


def _score(answers: list[Json]) -> Score:
    tries: dict[int, list[Json]] = {}
    for answer in answers:
        tries.setdefault(answer["question"], []).append(answer)
    misses = [
        Miss(
            last["text"],
            last.get("drawing", ""),
            last["right"],
            [*filter(None, dict.fromkeys(wrong))],
            last["correct"],
        )
        for *earlier, last in tries.values()
        if (wrong := [one["given"] for one in (*earlier, last) if not one["correct"]])
    ]
    return Score(len(answers), sum(answer["correct"] for answer in answers), misses)

"""A question, as a teacher wrote it."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Question(NamedTuple):
    """A question with no wrong answers borrows some in play. One with no answers is a prompt."""

    text: str
    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    order: tuple[str, ...] = ()  # All the options as they were written, if a key chose among them.

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> "Question":
        text, *answers = fields
        return cls(text, *map(tuple, answers))

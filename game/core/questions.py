"""A question, as a teacher wrote it."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Question(NamedTuple):
    """A question with no wrong answers borrows some in play. One with no answers is a prompt."""

    text: str
    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    order: tuple[str, ...] = ()  # All the options as they were written, if a key chose among them.
    drawing: str = ""  # A recipe, such as "clock 3 30". The text is then one that pages translate.

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> "Question":
        values: list[Any] = [tuple(one) if isinstance(one, list) else one for one in fields]
        return cls(*values)

"""A question, as a teacher wrote it."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple


class Question(NamedTuple):
    """A question with no wrong answers borrows some in play. One with no answers is a prompt."""

    text: str
    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    order: tuple[str, ...] = ()  # All the options as they were written, if a key chose among them.
    drawing: str = ""  # A recipe, such as "clock 3 30". The text is then one that pages translate.

    @property
    def identity(self) -> Hashable:
        """It is the same question in any set that gives it this text and these right answers."""
        return self.text, self.drawing, self.right

    @property
    def is_dictated(self) -> bool:
        return self.right == (self.text,) and not self.wrong

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> "Question":
        values: list[Any] = [tuple(one) if isinstance(one, list) else one for one in fields]
        return cls(*values)

"""What the admin panel's search looks through. It is plain Python."""

from collections.abc import Iterable

from game.common.names import fold
from game.core.questions import Question


def search_words(questions: Iterable[Question]) -> str:
    """Return each word of the questions and their answers once, without case or accents."""
    texts = (text for one in questions for text in (one.text, *one.right, *one.wrong))
    return fold(" ".join(dict.fromkeys(word for text in texts for word in text.split())))

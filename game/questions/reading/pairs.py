"""Typed lines that hold a question and its answer, such as "perro - dog"."""

import re
from typing import Final

from game.questions.reading.results import Reason
from game.questions.reading.tables import BadCell

_DASH: Final = "[-\u2013\u2014]"
_QUESTION_MARK: Final = "[?\uff1f\u061f]"
# The first of these that fits a line splits it. So "9 - 4 = 5" asks "9 - 4".
_SHAPES: Final = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        rf"(.+?{_QUESTION_MARK}) ?(?:=>?|->|→|{_DASH} ) ?(.+)",  # ¿Qué tal? - How are you?
        rf"(?!.*{_QUESTION_MARK}$)(.+{_QUESTION_MARK}) (.+)",  # Capital of Peru? Lima
        r"(.+)(?:=>|->|→)(.+)",
        r"(.+)(?<![<>!=])=(?![=,;])(.+)",
    )
]
_SPACED_DASH: Final = re.compile(f" {_DASH} ")
_ONLY_A_GAP: Final = re.compile(r"[ ?_.…]*")  # As in "9 - 4 = ?".


def split(line: str) -> tuple[str, str] | None:
    """Return the line's question and answer, or None if it does not have that shape."""
    for shape in _SHAPES:
        match = shape.fullmatch(line)
        if match and not _ONLY_A_GAP.fullmatch(match[2]):
            return match[1].strip(), match[2].strip()
    question, *answers = _SPACED_DASH.split(line)
    if not answers or _is_a_sum(line):
        return None
    if len(answers) > 1:
        return question, BadCell(" - ".join(answers), Reason.AMBIGUOUS_SPLIT)
    return question, answers[0]


def split_loosely(line: str) -> tuple[str, str] | None:
    """Also split at a colon, which is as common in a prompt as it is before an answer."""
    question, _, answer = line.partition(": ")
    return split(line) or ((question.strip(), answer) if answer else None)


def _is_a_sum(line: str) -> bool:
    """In "9 - 4" and in "What is 9 - 4?" the dash is a minus sign."""
    between_digits = re.search(rf"\d {_DASH} \d", line)
    return bool(between_digits) and ("?" in line or not any(map(str.isalpha, line)))

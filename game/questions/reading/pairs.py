"""Typed lines that hold a question and its answer, such as "perro - dog"."""

import re
from typing import Final

from game.questions.reading import words
from game.questions.reading.results import Reason
from game.questions.reading.tables import LONGEST_LINE, BadCell

_DASH: Final = "[-\u2013\u2014]"
_QUESTION_MARK: Final = "[?\uff1f\u061f]"
_ARROW: Final = "(?:=>|-+>|[→⇒➔➜])"
_OPERATOR: Final = "[-+*/x\u00d7÷\u2212]"
_BRACKETED: Final = r"[(\[][^()]*[)\]]"
_GAP: Final = r"(?:\?|_+|□)"


def _shapes(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.DOTALL) for pattern in patterns]


# The first of these that fits a line splits it. So "9 - 4 = 5" asks "9 - 4".
_SHAPES: Final = _shapes(
    rf"(.+?{_QUESTION_MARK}) ?(?:{_ARROW}|=|{_DASH} ) ?(.+)",  # ¿Qué tal? - How are you?
    rf"(?!.*{_QUESTION_MARK}$)(.+{_QUESTION_MARK}) (?!{_BRACKETED}$)(.+)",  # Peru? Lima
    rf"(.*[^-]){_ARROW}(.+)",
    r"(.+)(?<![<>!=])=(?![=,;])(.+)",
)
# These are as common in a prompt as they are before an answer.
_LOOSE_SHAPES: Final = _shapes(
    r"(.+?)(?: ?::+ ?| ?-{2,} ?|: )(.+)",
    r"(.+?) ?[(\[]([^()\[\]]+)[)\]]\.?",  # The capital of Peru is ____. (Lima)
    rf"(.+{_QUESTION_MARK})(\w.*)",
    r"([^.…]+?) ?(?:\.{3,}|…+) ?(\w.*)",
    rf"(.*?[^\d ])(?: {_DASH}|{_DASH} )(.+)",
    r"(.*?[^\d\s]) ?[:/\\>~*\u2013\u2014] ?(.+)",
    r"((?:\S+ ){,2}\S*[^\d\s])-((?:\S+ ){,3}\S+)",  # perro-dog
)
# In "3 + ? = 7" the equals sign is part of the question.
_SUM_WITH_GAP: Final = re.compile(
    rf"[^=]*?(?:\d ?{_OPERATOR} ?{_GAP}|{_GAP} ?{_OPERATOR} ?\d)[^=]*="
)
_AFTER_SUM: Final = _shapes(rf"(.+=.+?)(?:{_ARROW}|=)(.+)")
_LOOSELY_AFTER_SUM: Final = _shapes(rf"(.+=.+)(?: {_DASH} |: )(.+)", r"(.+=.+) \((.+)\)")
_SPACED_DASH: Final = re.compile(f" {_DASH} ")
_ONLY_A_GAP: Final = re.compile(r"[ ?_.…]*")  # As in "9 - 4 = ?".

Pair = tuple[str, str]


def split(line: str) -> Pair | None:
    """Return the line's question and answer, or None if it does not plainly have that shape."""
    line = line[:LONGEST_LINE]
    if "=" in line and _SUM_WITH_GAP.match(line):
        return _first(_AFTER_SUM, line)
    return _first(_SHAPES, line) or split_at_dash(line)


def split_at_dash(line: str) -> Pair | None:
    question, *answers = _SPACED_DASH.split(line)
    # In "9 - 4" and in "What is 9 - 4?" the dash is a minus sign.
    is_minus = re.search(rf"\d {_DASH} \d", line) and (
        "?" in line or not any(map(str.isalpha, line))
    )
    if not answers or is_minus:
        return None
    if len(answers) > 1:
        return question, BadCell(" - ".join(answers), Reason.AMBIGUOUS_SPLIT)
    return question, answers[0]


def split_loosely(line: str) -> Pair | None:
    line = line[:LONGEST_LINE]
    is_sum = "=" in line and _SUM_WITH_GAP.match(line)
    return split(line) or _first(_LOOSELY_AFTER_SUM if is_sum else _LOOSE_SHAPES, line)


def _first(shapes: list[re.Pattern[str]], line: str) -> Pair | None:
    for shape in shapes:
        match = shape.fullmatch(line)
        if match and not _ONLY_A_GAP.fullmatch(match[2]):
            return match[1].strip(), _without_caption(match[2].strip())
    return None


def _without_caption(answer: str) -> str:
    caption, _, rest = answer.partition(": ")
    return rest if rest and words.name(caption) in {words.Name.ANSWER, words.Name.RIGHT} else answer


def is_task(text: str) -> bool:
    """Whether it asks for more, as "Describe it." does after "Do you have a pet?"."""
    return "task" in words.first_senses(text)

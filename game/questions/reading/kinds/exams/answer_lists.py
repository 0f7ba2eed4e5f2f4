"""The list of answers that ends a test: "Answers: 1. b, 2. a"."""

import re
from collections.abc import Sequence
from typing import Final

from game.questions.reading import options, words
from game.questions.reading.kinds.source import Line
from game.questions.reading.words import Name

_LETTER: Final = re.compile(r"(\d{1,4})\W{0,5}([^\W\d])(?!\w)")
_ENTRY: Final = re.compile(r"\W*(?:[^\W\d]+ ?)?(\d{1,4})(?: ?[-.):|\u2013]+(?!\d)|\t)\s*(.+)")
_NEXT_ENTRY: Final = re.compile(r"[,;]? (?=\d{1,4}[.)-] )")
_STARTS_WITH_LETTER: Final = re.compile(r"\(?[^\W\d](?:\)|\.?$)")
_OPTION: Final = re.compile(r"\W*[bB][).:] ?\w")
_ICONS: Final = "✅🔑📝 "
_IDLE: Final = {"question", "title", "number", "aside", "and"}  # As in "Answers to the test".

Answers = list[tuple[int | None, str]]  # Each may have its question's number.


def split(lines: Sequence[Line]) -> tuple[Sequence[Line], Answers]:
    """Return the lines before the list of answers, and those answers."""
    start = len(lines)
    for at in range(len(lines) - 1, 0, -1):
        text = lines[at].text
        heading, _, rest = text.partition(":")
        if _is_heading(heading) and "|" not in heading and "\t" not in heading:
            texts = [rest, *(line.text for line in lines[at + 1 :])]
            answers = [answer for one in texts for answer in _entries(one.strip())]
            is_list = len(answers) > 1 and (not rest or len(_entries(rest.strip())) > 1)
            return (lines[:at], answers) if is_list else (lines, [])
        if _OPTION.match(text) or options.inline(text)[1]:
            break
        if any(number and _STARTS_WITH_LETTER.match(key) for number, key in _entries(text)):
            start = at
    answers = [one for line in lines[start:] for one in _entries(line.text) if one[0]]
    return (lines[:start], answers) if len(answers) > 1 else (lines, [])


def _is_heading(text: str) -> bool:
    if len(text) > 40 or not words.first_senses(text.lstrip(_ICONS)) or any(map(str.isdigit, text)):
        return False
    found = [word for word in words.split(text.lstrip(_ICONS)) if not words.senses(word) & _IDLE]
    return words.name(" ".join(found)) in {Name.ANSWER, Name.RIGHT}


def _entries(text: str) -> Answers:
    if not re.search(r"\w", _LETTER.sub("", text)):
        return [(int(number), letter) for number, letter in _LETTER.findall(text)]
    if re.fullmatch(r"(?:[a-hA-H](?:\W++|$))+", text):
        return [(None, letter) for letter in re.findall(r"\w", text)]
    found = map(_ENTRY.fullmatch, _NEXT_ENTRY.split(text))
    return [(int(match[1]), match[2].strip(" |")) for match in found if match]

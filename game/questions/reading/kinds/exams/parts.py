"""What each line of a test looks like, before the lines around it are taken into account."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import Final, NamedTuple

from game.questions.reading import furniture, options, words
from game.questions.reading.kinds.source import Line
from game.questions.reading.tables import LONGEST_LINE, is_question
from game.questions.reading.words import Name

_ASKS: Final = {Name.QUESTION, Name.TERM}
_ANSWERS: Final = {Name.ANSWER, Name.RIGHT, Name.MEANING}
_LEAD: Final = re.compile(rf"(?:(?:{options.TICK}|{options.NO_TICK}|{furniture.BULLET}|[>#])\s*)*")
_NUMBER: Final = re.compile(
    rf"(?:{furniture.NUMBER}|(\d{{1,4}})(?::| -(?! ?\d)|(?=\t| ¿)))(?!\d)\s*"
)
_CAPTION: Final = re.compile(
    r"\(?([^\d:=/.()\t,\u2013-]{1,30}?)\.? ?(\d{0,4}) ?(?:(?:\.-|[:=/.)\t])\s*|$)"
)
_INLINE_KEY: Final = re.compile(r"[\s;,|(\[\u2013→-]+((?:[^\s:;,(]{1,20} )?[^\s:;,(]{1,20}) ?: ?")
_LAST_LETTER: Final = re.compile(
    r"(?: ?(?:[\t;|→]|[-=]>) ?| \((?=.\))|,(?=[A-H]))([a-hA-H1-8])\)?$"
)


class Sort(Enum):
    QUESTION = auto()  # "Question 3: Why?"
    NUMBERED = auto()  # "3. Why?"
    OPTION = auto()  # "b) Lima"
    KEY = auto()  # "Answer: b"
    SENTENCE_KEY = auto()  # "The answer is b"
    NOTE = auto()  # "Explanation: ..."
    TEXT = auto()


class Part(NamedTuple):
    sort: Sort
    text: str  # Without its label.
    line: Line
    number: int | None = None  # Of a question, or the place of an option.
    lead: str = ""  # The bullets and ticks before it.

    @property
    def whole(self) -> str:
        """With its label, but without its lead."""
        return self.line.text.removeprefix(self.lead)


def split(line: Line) -> Iterator[Part]:
    """A question's options and its answer may share its line."""
    text, key = _without_key(line.text)
    start, found = options.inline(text)
    if found and (first := _part(line._replace(text=start))).text and first.sort is not Sort.OPTION:
        yield first
        if not key and (tail := _LAST_LETTER.search(last := found[max(found)])):
            found[max(found)], key = last[: tail.start()], tail[1]
        yield from (Part(Sort.OPTION, option, line, at) for at, option in found.items())
    else:
        yield _part(line._replace(text=text))
    if key:
        yield Part(Sort.KEY, key, line)


def _without_key(text: str) -> tuple[str, str]:
    """Split "Peru? Answer: Lima", and "Q: Peru? A: Lima"."""
    if ":" not in text or len(text) > LONGEST_LINE:
        return text, ""
    for match in _INLINE_KEY.finditer(text):
        for caption in (match[1], match[1].rpartition(" ")[2]):
            before = text[: match.end(1) - len(caption)]
            if caption == "A":
                is_key = " B:" not in text and _caption(text)[0] in _ASKS
            else:
                is_key = words.name(caption) in {Name.ANSWER, Name.RIGHT}
            if is_key and text[match.end() :] and _follows_question(before):
                key = text[match.end() :]
                key = key.rstrip(")]") if before.endswith(("(", "[")) else key
                return before.rstrip(" \t-([\u2013→|,;"), key
    return text, ""


def _follows_question(before: str) -> bool:
    """Whether a caption follows a question, and is not the end of "The correct answer:"."""
    return any(map(str.isalnum, before)) and words.name(before) not in _ANSWERS


def _part(line: Line) -> Part:
    text = _LEAD.sub("", line.text, count=1)
    lead = line.text.removesuffix(text)
    numbered = _NUMBER.match(text)
    number = int(numbered[1] or numbered[2]) if numbered else None
    text = text[numbered.end() :] if numbered else text
    name, named_number, rest = _caption(text)
    label = options.LABEL.match(text)
    if name in _ASKS:
        return Part(Sort.QUESTION, rest, line, number or named_number, lead)
    if numbered:
        return Part(Sort.NUMBERED, text, line, number, lead)
    if label and label[1].isalpha() and (place := words.place(label[1])) is not None:
        return Part(Sort.OPTION, text[label.end() :], line, place, lead)
    if name in _ANSWERS or (name is Name.OPTION and named_number and rest):  # Or "A1: Lima".
        return Part(Sort.KEY, rest.removesuffix(")") if text[0] == "(" else rest, line, lead=lead)
    if name in {Name.ASIDE, Name.OPTIONS} and (":" in text or not rest) and not is_question(text):
        return Part(Sort.NOTE, text, line, lead=lead)
    if text.startswith("... "):
        return Part(Sort.NOTE, text, line)
    if key := _key_in_sentence(text):
        return Part(Sort.SENTENCE_KEY, key, line, lead=lead)
    return Part(Sort.TEXT, text, line, lead=lead)


def _caption(text: str) -> tuple[Name | None, int | None, str]:
    """Split "Question 3: Why?" into what it is, its number and the rest."""
    match = _CAPTION.match(text)
    if not match or re.search(r" \w$", match[1]):  # It has swallowed a key, as in "Answer B".
        return None, None, text
    return words.name(match[1]), int(match[2]) if match[2] else None, text[match.end() :]


def _key_in_sentence(text: str) -> str:
    """As in "The correct answer is Lima", "Answer - b" and "ANSWER b"."""
    found = text.split(" ", 7) if words.first_senses(text) else []
    for count in range(len(found) - 1, 0, -1):
        start, rest = " ".join(found[:count]), " ".join(found[count:])
        if (
            len(found[count - 1]) > 1
            and start.replace(" ", "").isalpha()
            and words.name(start) in _ANSWERS
        ):
            is_key = count > 1 or rest[0] in "-\u2013" or len(rest.strip("().")) == 1
            return rest.lstrip("-\u2013 ") if is_key and not is_question(rest) else ""
    return ""

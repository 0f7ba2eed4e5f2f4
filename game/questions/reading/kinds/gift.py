"""Moodle's GIFT format: "Capital of Peru? {=Lima ~Quito}"."""

import re
from collections.abc import Iterator
from typing import Final

from game.questions.reading import keys
from game.questions.reading.kinds.items import Item, layout
from game.questions.reading.kinds.source import Source
from game.questions.reading.layouts import Layout
from game.questions.reading.markup import from_html
from game.questions.reading.results import Locale
from game.questions.reading.tables import clean

_ANSWERS: Final = re.compile(
    r"\{\s*(?:[=~#][^{}]*|(?:T|F|TRUE|FALSE)\s*(?:#[^{}]*)?)\}", re.IGNORECASE
)
_QUESTION: Final = re.compile(r"([^{}]*)\{([^{}]*)\}(.*)", re.DOTALL)
_COMMENT: Final = re.compile(r"^[ \t]*(?://|\$CATEGORY).*", re.MULTILINE)
_PREFIX: Final = re.compile(r"^\s*(?:::.*?::)?\s*(?:\[(html|moodle|plain|markdown)\])?", re.DOTALL)
_ANSWER: Final = re.compile(r"([=~])\s*(?:%(-?[\d.]+)%)?([^=~#]*)(?:#[^=~]*)?")
# While the text is parsed, each escaped character is held as one for private use.
_SPECIAL: Final = "~=#{}:\\n"
_RESTORED: Final = {0xF700 + at: one.replace("n", "\n") for at, one in enumerate(_SPECIAL)}


def layouts(source: Source) -> list[Layout]:
    text = re.sub(r"\\([~=#{}:\\n])", lambda one: chr(0xF700 + _SPECIAL.index(one[1])), source.text)
    text = _COMMENT.sub("", text)
    paragraphs = list(_paragraphs(text)) if _ANSWERS.search(text) else []
    if sum(bool(_ANSWERS.search(one)) for _, one in paragraphs) * 2 < max(len(paragraphs), 1):
        return []
    return [layout([item for one in paragraphs for item in _items(*one, source.locale)])]


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """A question ends at a blank line outside its braces, or with the line that closes them."""
    start, is_open = 1, False
    lines: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if line.strip():
            start = start if lines else number
            lines.append(line)
        is_open = line.rfind("{") > line.rfind("}") or (is_open and "}" not in line)
        if lines and not is_open and ("}" in line or not line.strip()):
            yield start, "\n".join(lines)
            lines = []
    if lines:
        yield start, "\n".join(lines)


def _items(number: int, paragraph: str, locale: Locale) -> Iterator[Item]:
    def plain(text: str) -> str:
        text = _PREFIX.sub("", text).translate(_RESTORED)
        return from_html(text) if "[html]" in paragraph else clean(text)

    parts = _QUESTION.fullmatch(paragraph)
    before, inside, after = parts.groups() if parts else (paragraph, "", "")
    text, inside = plain(f"{before}_____{after}" if after.strip() else before), inside.strip()
    answers = _ANSWER.findall(inside.partition("####")[0])
    if (truth := inside.partition("#")[0].strip().upper()) in {"T", "TRUE", "F", "FALSE"}:
        yield Item(number, text, [locale.true, locale.false], keys.letters([truth[0] == "F"]))
    elif exact := re.fullmatch(r"#\s*=?(-?\d+(?:\.\d+)?)(?::[\d.]+)?\s*(?:#.*)?", inside):
        yield Item(number, text, [exact[1]], keys.letters([0]))
    elif inside.startswith("#"):  # A range of numbers is no answer to choose.
        yield Item(number, text, [], "")
    elif answers and all("->" in answer for _, _, answer in answers):
        for _, _, answer in answers:
            left, _, right = answer.partition("->")
            yield Item(number, f"{text}\n{plain(left)}".strip(), [plain(right)], keys.letters([0]))
    else:
        right_ones = [
            at
            for at, (sign, weight, _) in enumerate(answers)
            if (weight.strip("0.") and weight[0] != "-") or (sign == "=" and not weight)
        ]
        yield Item(number, text, [plain(one) for _, _, one in answers], keys.letters(right_ones))

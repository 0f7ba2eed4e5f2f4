"""What surrounds the items of a list: bullets and numbers, a title, instructions and headings."""

import re
from collections.abc import Sequence
from typing import Final

from game.questions.reading import pairs, words
from game.questions.reading.markup import from_markdown
from game.questions.reading.results import Row
from game.questions.reading.tables import clean, is_bold, is_question, share

BULLET: Final = r"[-*+•●○◦▪■□·‣➢➤►✓\u2013\u2014\uf0a7\uf0b7\uf0d8]"
NUMBER: Final = r"\(?(\d{1,4})(?: ?\.-|\.?\)|\.|-(?= ))"
MARKER: Final = re.compile(
    rf" *(?:(?:{NUMBER}|\(?[a-zA-Z]\)|[a-z]\.|{BULLET}|o(?=\t))[ \t]+(?![-= \t])"
    r"|\d{1,4}(?:\.-|[.)])(?=[^\W\d]{2}|[¿¡])|\d{1,4} (?=¿)|[•●](?=\w))"
)

_RULE: Final = re.compile(r"[-=_*#~ ]{3,}")
_HASHES: Final = re.compile(r"#{1,6} (?=\w[^\t;]*$)")


def is_heading(line: str) -> bool:
    """As in "## Animals", "Unit 3 - Animals", "Name: ____" and "Instructions: say each word"."""
    if _RULE.fullmatch(line) or _HASHES.match(line):
        return True
    if re.search(r"[\t;|]|,\S", line.rstrip("\t;,")) or is_question(line.replace("_", "")):
        return False
    senses = words.first_senses(line)
    is_numbered = "heading" in senses and re.match(r"\W*\S+ ?(?:\d+|[IVX]+|[A-D])\b", line)
    is_field = senses & {"aside", "title"} and re.match(r"[^:]{,20}: *(?:_|\S+ \S+ \S)", line)
    return bool(is_numbered or is_field) or is_bold(from_markdown(line.strip()))


def removed(lines: Sequence[str]) -> tuple[list[str], list[Row]]:
    """Return the lines with their furniture blanked, and its text to name as left out."""
    filled = [at for at, line in enumerate(lines) if line.strip(" \t;,")]
    markers = {at: match for at in filled if (match := MARKER.match(lines[at]))}
    if len(markers) < max(2, 0.4 * len(filled)):
        markers = {}
    unmarked = [at for at in filled if at not in markers]
    gone = {at for at in unmarked if is_heading(lines[at])}
    if not markers and len(gone) > len(filled) / 2:  # Then they are what the list is about.
        gone = set()
    kept = [line[markers[at].end() :] if at in markers else line for at, line in enumerate(lines)]
    if markers:
        first, item = min(markers), -1
        for at in filled:
            is_item = pairs.split(lines[at]) or re.search(r"\S[\t;].*\w|\?$", lines[at])
            if at in markers:
                item = at
            elif item == at - 1 >= 0 and lines[at].lstrip()[0].islower() and not is_item:
                kept[item], kept[at] = f"{kept[item]} {lines[at].strip()}", ""
            elif not is_item or (at < first and "\t" not in lines[at]):
                gone.add(at)
    elif len(filled) > 2:
        gone.update(_introduction(lines, filled))
        captions = [at for at in filled if re.fullmatch(r"[^\t;,¿?]*:\s*", lines[at])]
        gone.update(captions if len(captions) <= len(filled) / 3 else ())
    names = {at: from_markdown(clean(lines[at].strip("#\t;, "))) for at in sorted(gone)}
    left_out = [Row(at + 1, (name,)) for at, name in names.items() if re.search(r"[^\W_]", name)]
    return ["" if at in gone else line for at, line in enumerate(kept)], left_out


def _introduction(lines: Sequence[str], filled: list[int]) -> list[int]:
    """A line or two that stand apart from the rest, or a first line that calls itself a title."""
    gaps = [index for index in range(1, len(filled)) if filled[index] > filled[index - 1] + 1]
    start = gaps[-1] if gaps and gaps[-1] <= 2 and len(filled) - gaps[-1] > 2 else 0
    first = lines[filled[0]]
    is_title = any("title" in words.senses(word) for word in words.split(first)[:2])
    if not start and is_title and share(filled, lambda at: lines[at][:6] == first[:6]) < 0.5:
        start = int(not pairs.split_loosely(first) or len(first.split()) > 3)
    is_item = any(re.search(r"[\t;|]\s*\S|,\S|\?", lines[at]) for at in filled[:start])
    return [] if is_item or (pairs.split(first) and not is_title) else filled[:start]

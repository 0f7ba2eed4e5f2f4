"""What surrounds the items of a list: bullets and numbers, a title, instructions and headings."""

import re
from collections.abc import Sequence
from typing import Final

from game.questions.reading import pairs, words
from game.questions.reading.markup import from_markdown
from game.questions.reading.results import Row
from game.questions.reading.tables import clean, is_bold, is_question, share

BULLET: Final = r"[-*+•●○◦▪■□·‣➢➤►✓\u2013\u2014\uf0a7\uf0b7\uf0d8]"
NUMBER: Final = r"\(?(\d{1,4})(?: ?\.-|\.?\)|\.?[º°](?= ¿)|\.|-(?= ))"
MARKER: Final = re.compile(
    rf" *(?:(?:{NUMBER}|\(?[a-zA-Z]\)|[a-z]\.|{BULLET}|o(?=\t))[ \t]+(?![-= \t])"
    r"|\d{1,4}(?:\.-|[.)])(?=[^\W\d]{2}|[¿¡])|\d{1,4} (?=¿)|[•●](?=\w))"
)

_RULE: Final = re.compile(r"[-=_*#~ ]{3,}")
_FEW_WORDS: Final = re.compile(r" *(?:\w+ ){,2}\w+ *")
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
    kept = list(lines)
    filled = [at for at, line in enumerate(lines) if line.strip(" \t;,")]
    marked = {at: match.end() for at in filled if (match := MARKER.match(lines[at]))}
    if len(marked) >= max(2, 0.4 * len(filled)):
        gone = _unmarked(kept, filled, marked)
    else:
        gone = _headings(lines, filled)
    names = {at: from_markdown(clean(lines[at].strip("#\t;, "))) for at in sorted(gone)}
    left_out = [Row(at + 1, (name,)) for at, name in names.items() if any(map(str.isalnum, name))]
    return ["" if at in gone else line for at, line in enumerate(kept)], left_out


def _unmarked(lines: list[str], filled: list[int], marked: dict[int, int]) -> set[int]:
    """Take the markers off these lines, join wrapped ones, and return those that are no items."""
    gone, item = set(), -1
    for at in filled:
        line = lines[at]
        if at in marked:
            item, lines[at] = at, line[marked[at] :]
        elif is_heading(line) or (item < 0 and "\t" not in line.strip()):
            gone.add(at)
        elif _is_item(line):
            continue
        elif at == item + 1 and line.lstrip()[:1].islower():
            lines[item], lines[at] = f"{lines[item]} {line.strip()}", ""
        else:
            gone.add(at)
    return gone


def _headings(lines: Sequence[str], filled: list[int]) -> set[int]:
    """Without markers, a heading shows by its words or by where it stands."""
    plain = {at for at in filled if is_heading(lines[at])}
    plain = plain if len(plain) <= len(filled) / 2 else set()  # Or the list is about such things.
    if len(filled) < 3:
        return plain
    starts = [at for at in filled if not at or not lines[at - 1].strip(" \t;,")]
    likely = {at for at in filled if lines[at].rstrip().endswith(":")}
    # One or two lines that stand apart from the rest are a title and its instructions.
    if len(starts) > 1 and (count := filled.index(starts[-1])) <= 2 < len(filled) - count:
        likely.update(filled[:count])
    first = lines[filled[0]]
    if len(first.split()) < 6 and not pairs.is_task(first):
        is_title = any("title" in words.senses(word) for word in words.split(first)[:2])
        likely.update(filled[:is_title])
    # Among sentences, a few words that begin a paragraph name it.
    if share(filled, lambda at: lines[at].rstrip().endswith((".", "?"))) >= 0.6:
        alone = {at - 1 for at in starts} | {filled[-1] + 1}
        likely.update(
            at for at in starts if at + 1 not in alone and _FEW_WORDS.fullmatch(lines[at])
        )
    likely = {at for at in likely if not _is_item(lines[at]) and "," not in lines[at].rstrip(",")}
    is_series = sum(lines[at][:6] == first[:6] for at in filled) > len(filled) / 2
    return plain if is_series or len(likely) > 0.4 * len(filled) else plain | likely


def _is_item(line: str) -> bool:
    line = line.strip(" \t;,")
    return bool(pairs.split(line) or is_question(line) or re.search(r"[\t;|]", line))

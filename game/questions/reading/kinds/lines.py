"""One item on each line: a question with its answer, or something to talk about."""

import re
from collections.abc import Sequence
from typing import Final

from game.questions.reading import columns, pairs, words
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Assumption, Row, Table
from game.questions.reading.tables import Formatted, is_question, share

_SENTENCE: Final = re.compile(r"\S+ [a-zà-ÿ].*[.!]")
_ONE_DASH: Final = re.compile(r"(?!.*\d - \d)[^-\u2013\u2014]+ [-\u2013\u2014] [^-\u2013\u2014]+")
_TWO_WORDS: Final = re.compile(r"[^\sA-Z]+ [^\s?.]+")


def layouts(table: Table) -> list[Layout]:
    """The lines are pairs if they plainly have that shape, and prompts if few have any such."""
    if not table.rows:
        return []
    first = table.rows[0].cell(0)
    is_named = words.name(first) is words.Name.QUESTION and not pairs.split_loosely(first)
    has_header = is_named and len(table.rows) > 1
    prompts = Layout.of(table, has_header, question=[0]).assuming(Assumption.PROMPTS)
    rows = table.rows[has_header:]
    lines = [row.cell(0) for row in rows]
    plain = _plain_pairs(lines)
    loose = [
        pair or pairs.split_loosely(line) or _after_bold(line)
        for pair, line in zip(plain, lines, strict=True)
    ]
    if not any(loose) and _are_two_words(lines):
        loose = [line.partition(" ")[::2] for line in lines]

    def split(found: Sequence[pairs.Pair | None]) -> list[Layout]:
        halves = [Row(row.number, pair or row.cells) for row, pair in zip(rows, found, strict=True)]
        return columns.layouts(table._replace(rows=halves).assuming(Assumption.PAIRS))

    # After a question mark there may be an answer, or only more of the prompt.
    both = list(zip(plain, lines, strict=True))
    tails = [pair[1] for pair, line in both if pair and line == " ".join(pair)]
    others = [line for pair, line in both if not pair]
    if share(loose, bool) <= 0.5 and len(tails) + len(others) > 0.7 * len(lines):
        return [prompts]
    if sum(map(pairs.is_task, tails)) > len(lines) / 4:
        return [prompts, *split(loose)]
    are_sentences = sum(bool(_SENTENCE.fullmatch(tail)) for tail in tails) > len(lines) / 2
    are_headings = len(others) <= len(lines) * (0.1 if any(map(is_question, others)) else 0.4)
    return split(plain) if are_headings and not are_sentences else [*split(loose), prompts]


def _plain_pairs(lines: Sequence[str]) -> list[pairs.Pair | None]:
    """In a list of dashes, the dash also splits "E = mc² - Einstein"."""
    found = [pairs.split(line) for line in lines]
    dashed = [pairs.split_at_dash(line) if _ONE_DASH.fullmatch(line) else None for line in lines]
    both = list(zip(dashed, found, strict=True))
    if sum(bool(one) and one == other for one, other in both) > len(lines) / 2:
        return [one or other for one, other in both]
    return found


def _after_bold(line: str) -> pairs.Pair | None:
    """As in "**perro** dog"."""
    start = line.bold[0] if isinstance(line, Formatted) and line.bold else ""
    return (start, line[len(start) :].strip()) if start and line.startswith(f"{start} ") else None


def _are_two_words(lines: Sequence[str]) -> bool:
    """As in "perro dog". Phrases of two words would often begin alike."""
    starts = {line.split()[0] for line in lines}
    return len(starts) == len(lines) > 2 and all(map(_TWO_WORDS.fullmatch, lines))

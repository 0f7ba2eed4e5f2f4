"""One item on each line: a question with its answer, or something to talk about."""

import re
from collections.abc import Sequence

from game.questions.reading import headers, pairs, words
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Assumption, Row, Table
from game.questions.reading.tables import Formatted, is_question, share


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
    found = [pair or pairs.split_loosely(line) for pair, line in zip(plain, lines, strict=True)]
    found = [pair or _after_bold(line) for pair, line in zip(found, lines, strict=True)]
    if _are_two_words(lines) and not any(found):
        found = [line.partition(" ")[::2] for line in lines]
    # After a question mark there may be an answer, or only more of the prompt.
    tails = [
        one[1] for one, line in zip(plain, lines, strict=True) if one and line == " ".join(one)
    ]
    signed = (sum(map(bool, plain)) - len(tails)) / len(lines)
    if share(found, bool) <= 0.5 and signed < 0.3:
        return [prompts]

    split = [Row(row.number, pair or row.cells) for row, pair in zip(rows, found, strict=True)]
    as_pairs = headers.layouts(table._replace(rows=split).assuming(Assumption.PAIRS))
    if sum(map(pairs.is_task, tails)) > len(lines) / 4:
        return [prompts, *as_pairs]
    sentences = sum(bool(re.fullmatch(r"\S+ [a-zà-ÿ].*[.!]", tail)) for tail in tails)
    rest = [line for pair, line in zip(plain, lines, strict=True) if not pair]
    is_plain = (share(plain, bool) >= 0.6 and not any(map(is_question, rest))) or share(
        plain, bool
    ) > 0.9
    if not is_plain or sentences > len(lines) / 2:
        return [*as_pairs, prompts]
    # Among plain pairs, a line with a mere colon or hyphen is a heading.
    split = [Row(row.number, pair or row.cells) for row, pair in zip(rows, plain, strict=True)]
    return headers.layouts(table._replace(rows=split).assuming(Assumption.PAIRS))


def _plain_pairs(lines: Sequence[str]) -> list[pairs.Pair | None]:
    """In a list of dashes, the dash also splits "E = mc² - Einstein"."""
    found = [pairs.split(line) for line in lines]
    dashed = [None if re.search(r"\d - \d", line) else pairs.split_at_dash(line) for line in lines]
    if (
        share(list(zip(found, dashed, strict=True)), lambda both: both[1] and both[0] == both[1])
        > 0.5
    ):
        return [
            one if one and type(one[1]) is str else other
            for one, other in zip(dashed, found, strict=True)
        ]
    return found


def _after_bold(line: str) -> pairs.Pair | None:
    """As in "**perro** dog"."""
    start = line.bold[0] if isinstance(line, Formatted) and line.bold else ""
    return (start, line[len(start) :].strip()) if start and line.startswith(f"{start} ") else None


def _are_two_words(lines: Sequence[str]) -> bool:
    """As in "perro dog". Phrases of two words would often begin alike."""
    starts = {line.split()[0] for line in lines}
    return len(starts) == len(lines) > 2 and all(
        re.fullmatch(r"[^\sA-Z]+ [^\s?.]+", line) for line in lines
    )

"""A question on one line and its answers on the next, with no labels to say so."""

import re
from collections.abc import Iterator, Sequence
from statistics import mean, mode
from typing import Final

from game.questions.reading import furniture, pairs
from game.questions.reading.columns import unnamed
from game.questions.reading.kinds import separated
from game.questions.reading.kinds.source import Line, Source
from game.questions.reading.layouts import Layout
from game.questions.reading.results import MAX_QUESTIONS, Assumption, Role, Row, Table
from game.questions.reading.tables import SAMPLED_ROWS, Formatted, is_question, share

LONGEST_BLOCK: Final = 8

_NUMBER: Final = re.compile(rf"^{furniture.NUMBER}(?!\d)\s*(?=\S)")
_BULLET: Final = re.compile(r"^(?:[-•●◦○→]|->|=>?)\s+")
_HAS_NUMBER: Final = re.compile(
    r"[^\d.,-]\d|\d[^\d.,]"
)  # Such lines are sums, or a numbered series.
_HAS_CELLS: Final = re.compile(r"[\t;|]|[^\W\d],\S")

Blocks = list[list[Line]]


def layouts(source: Source) -> list[Layout]:
    lines = [line for line in source.lines if not furniture.is_heading(line.text)]
    texts = [_bare(line) for line in lines[:SAMPLED_ROWS]]
    are_whole = share(texts, lambda text: _HAS_CELLS.search(text) or pairs.split(text)) >= 0.5
    if len(lines) < 4 or are_whole or share(texts, pairs.split_loosely) > 0.8:
        return []
    blocks = next(filter(_are_regular, _groupings(lines)), None)
    if blocks is None:
        return []
    size = mode(map(len, blocks))
    table = Table([_row(block, size) for block in blocks]).assuming(Assumption.NEXT_LINES)
    every = range(min(table.width, LONGEST_BLOCK))
    found = unnamed.layouts(table, every)
    if len(found) == 1 and found[0].columns(Role.KEY):
        return found
    # That an option comes first does not make it right.
    waiting = Layout.of(table, question=[0], option=every[1:]).assuming(Assumption.NO_KEY)
    as_lines = separated.layouts(source) if len(lines) <= MAX_QUESTIONS else []
    return found[:3] + [waiting] * (size > 2) + as_lines


def _bare(line: Line) -> str:
    return _BULLET.sub("", _NUMBER.sub("", line.text))


def _row(block: list[Line], usual_size: int) -> Row:
    question, answers = _bare(block[0]), block[1:]
    while (
        len(answers) >= usual_size and answers[0].text[0].islower() and not question.endswith("?")
    ):
        question += f" {answers.pop(0).text}"
    cells = (Formatted(_BULLET.sub("", line.text), line.bold) for line in answers)
    return Row(block[0].number, (question, *cells))


def _groupings(lines: list[Line]) -> Iterator[Blocks]:
    """Blocks may be set apart by blank lines, by their questions, or only by taking turns."""

    def starting(starts: Sequence[object]) -> Blocks:
        blocks: Blocks = []
        for line, is_start in zip(lines, starts, strict=True):
            if is_start or not blocks:
                blocks.append([])
            blocks[-1].append(line)
        return blocks

    places, asks = (
        range(len(lines)),
        [is_question(line.text) or line.text.endswith(":") for line in lines],
    )
    yield starting([lines[at].number > lines[at - 1].number + 1 for at in places])
    for size in range(2, LONGEST_BLOCK):
        heads = asks[::size]
        if len(lines) % size == 0 and sum(heads) > 0.7 * max(len(heads), sum(asks)):
            yield starting([at % size == 0 for at in places])
    if sum(asks) > 1:
        yield starting(asks)
    yield starting([_NUMBER.match(line.text) for line in lines])
    title = len(lines) % 2
    stands_out = lines[0].text[0].isupper() and not lines[1].text[0].isupper()
    if (stands_out or not title) and _take_turns([line.text for line in lines[title:]]):
        yield starting([at % 2 == title for at in places])


def _are_regular(blocks: Blocks) -> bool:
    """Whether most have the same few lines, and are not just the sections of a list of prompts."""
    size = mode(map(len, blocks))
    if len(blocks) < 2 or not 1 < size <= LONGEST_BLOCK:
        return False
    if size == 2:
        return share(blocks, lambda block: len(block) == 2) > 0.6
    later = [line.text for block in blocks for line in block[1:]]
    have_questions = any(is_question(block[0].text) for block in blocks)
    are_items = share(later, furniture.MARKER.match) > 0.9 and not have_questions
    is_regular = share(blocks, lambda block: abs(len(block) - size) < 2) > 0.7
    return is_regular and not are_items and share(later, is_question) < 0.5


def _take_turns(lines: list[str]) -> bool:
    """Whether they are bare words, or every other line is of another sort."""
    if share(lines, furniture.MARKER.match) > 0.6 or share(lines, _HAS_NUMBER.search) > 0.8:
        return False
    sides = lines[::2], lines[1::2]
    short, long = sorted(mean(len(line.split()) for line in side) for side in sides)
    if short < 1.5 or (long <= 3 and share(lines, str.islower) > 0.8):
        return True
    tests = (str.isascii, re.compile(r"[.!?]$").search, re.compile(r"\d").search)
    differ = any(abs(share(sides[0], test) - share(sides[1], test)) > 0.8 for test in tests)
    return len(lines) > 4 and (differ or long > 2.5 * short)

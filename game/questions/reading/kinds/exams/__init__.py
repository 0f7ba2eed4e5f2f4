"""A test as a document has it: each question, its options, and a line or a mark for its answer.

The options are optional, so this also reads "Q:" and "A:".
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Final

from game.questions.reading import furniture, keys, pairs, text
from game.questions.reading.kinds import items
from game.questions.reading.kinds.exams import answer_lists, parts
from game.questions.reading.kinds.exams.blocks import Block, gather
from game.questions.reading.kinds.items import Item
from game.questions.reading.kinds.source import Source
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Row
from game.questions.reading.tables import SAMPLED_ROWS, is_question, share

_REMARK: Final = re.compile(r"(?:\([^\W\d]+\)| [+#]|<-*|←)$", re.MULTILINE)


def layouts(source: Source) -> list[Layout]:
    tabbed = [row.filled for row in source.tabbed.rows[:SAMPLED_ROWS]]
    for rows in (tabbed, text.sample(source.text, ";")):
        if share(rows, lambda cells: len(cells) > 2 and all(cells[:3])) > 0.7:
            return []  # Each line is a whole question, in columns.
    lines, answers = answer_lists.split(source.lines)
    blocks = gather([part for line in lines for part in parts.split(line)])
    asked = [block for block in blocks if block.is_announced or block.is_answered]
    _give(answers, asked)
    if not any(block.is_answered for block in asked):
        return []
    stray = [block.stem[0] for block in blocks if not (block.is_announced or block.is_answered)]
    left_out = [
        Row(one.line.number, (one.whole,)) for one in stray if any(map(str.isalnum, one.whole))
    ]
    found = _with_own_mark([block.item() for block in asked])
    return [items.layout(found, left_out)] if _is_a_test(asked, found, left_out) else []


def _give(answers: answer_lists.Answers, blocks: list[Block]) -> None:
    """Match answers by their numbers or, if these are missing or repeated, by their order."""
    numbers, by_number = [block.stem[0].number for block in blocks], dict(answers)
    are_distinct = len(set(numbers)) == len(blocks) and len(by_number) == len(answers)
    if are_distinct and None not in {*numbers, *by_number}:
        found: Iterable[str | None] = map(by_number.get, numbers)
    else:
        found = (key for _, key in answers if len(answers) == len(blocks))
    for block, key in zip(blocks, found, strict=False):
        block.key = block.key or key


def _with_own_mark(found: list[Item]) -> list[Item]:
    """A remark such as "(checked)" is a mark if most questions have it on just one option."""
    counts = Counter(
        remarks[0]
        for item in found
        if not item.key and len(remarks := _REMARK.findall("\n".join(item.options))) == 1
    )
    mark, count = max(counts.items(), key=lambda one: one[1], default=("", 0))
    if count < max(2, len(found) * 0.6):
        return found
    return [
        item._replace(
            options=[one.removesuffix(mark).rstrip() for one in item.options],
            key=item.key
            or keys.letters(at for at, one in enumerate(item.options) if one.endswith(mark)),
        )
        for item in found
    ]


def _is_a_test(blocks: list[Block], found: list[Item], left_out: list[Row]) -> bool:
    """Letters and bullets also come before the items of a plain list, under its headings."""
    choices = [option for item in found for option in item.options]
    keyed = [item for item in found if item.key]
    if not choices:
        has_pairs = sum(bool(pairs.split(row.cells[0])) for row in left_out) >= len(keyed)
        return len(keyed) >= max(len(found), len(left_out) + 1) / 3 and not has_pairs
    if sum(len(item.options) > 1 for item in keyed) >= (len(found) + len(left_out)) / 20:
        return True
    posed = [
        block
        for block, item in zip(blocks, found, strict=True)
        if block.lettered and len(item.options) > 1
        if block.is_announced
        or is_question(item.text)
        or (found[1:] and not furniture.is_heading(item.text))
    ]
    are_items = share(choices, lambda one: one.endswith("?") or pairs.split_at_dash(one)) > 0.5
    return len(posed) >= len(found) / 3 and not are_items

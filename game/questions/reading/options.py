"""Options as people write them: after labels such as "b)", and with a mark on the right one."""

import re
from collections.abc import Sequence
from typing import Final

from game.questions.reading import keys, words
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Role, Row
from game.questions.reading.tables import LONGEST_LINE, Formatted, is_bold

MOST: Final = 8  # A question with more cannot be played, so the rest need no columns.
TICK: Final = r"(?:[✓✔✅☑☒√]\ufe0f?|\[[xX*]\])"
NO_TICK: Final = r"(?:[✗✘❌☐○]|\[ ?\])"
LABEL: Final = re.compile(r"[(\[]?(\w)(?:\.?[)\]]|\.-|[.:](?!\d|\w\.)|(?= [-\u2013] ) .|(?=\t))\s*")

_INLINE_LABEL: Final = re.compile(
    r"(?:^|(?<=[\s#|?]))(\*?)(?:\(?([^\W\d])\)|([^\W\d])(?:\.-|[.:](?=\s))|(?<![-+*/=] )(\d)\))\s*"
)
_MARKS: Final = (
    re.compile(rf"^{TICK} ?(?=\D|(?<!√)\d)|(?<=.) ?\(?{TICK}\)?$"),
    re.compile(r"^\*(?!\*) ?(?=[^*]+$)|(?<=[^*]) ?(?:\(\*\)|\*{1,3})$"),
)
_REMARK: Final = re.compile(r"(.+?) ?(?:[(\[]|←|<-+| [-\u2013\u2014] ) ?([^()\[\]]{1,30})[)\]]?")
_CROSS: Final = re.compile(rf"^{NO_TICK} ?(?=.)|(?<=.) ?{NO_TICK}$")


def inline(text: str, first: int = 0) -> tuple[str, dict[int, str]]:
    """Split "Peru? a) Quito b) Lima" into its start and its options, by their places.

    A line that begins with an option may skip labels, because documents set options in columns.
    """
    found: list[tuple[int, re.Match[str]]] = []
    for match in _INLINE_LABEL.finditer(text, endpos=LONGEST_LINE):
        at = words.place(match[match.lastindex or 0])
        if at == first and len(found) < 2 and not (found and found[0][1].start() == 0):
            found = [(first, match)]
        elif found and at is not None and match.lastindex == found[0][1].lastindex:
            step = at - found[-1][0]
            if step == 1 or (step == 2 and found[0][1].start() == 0):
                found.append((at, match))
    if len(found) < 2:
        return text, {}
    ends = [match.start() for _, match in found[1:]] + [len(text)]
    options = {
        at: match[1] + text[match.end() : end].strip(" \t\n,;#|")
        for (at, match), end in zip(found, ends, strict=True)
    }
    return text[: found[0][1].start()].strip(" \t\n#|"), options


def unlabelled(cells: Sequence[str]) -> list[str] | None:
    """The cells without their labels, if these are "a)", "b)" and so on."""
    bare = list(cells)
    for at, cell in enumerate(cells):
        if cell:
            match = LABEL.match(cell)
            if not match or words.place(match[1]) != at or match.end() == len(cell):
                return None
            bare[at] = Formatted(cell[match.end() :], getattr(cell, "bold", ()))
    return bare if len(cells) > 1 and cells[1] else None


def unmarked(options: Sequence[str]) -> tuple[list[str], list[int]]:
    """Return the options without marks, and the places of the marked ones.

    What every option has is not a mark.
    """
    bare = [_CROSS.sub("", one) if _CROSS.search(one) else one for one in options]
    count, right = sum(map(bool, options)), set()
    for mark in _MARKS:
        marked = [at for at, one in enumerate(bare) if mark.search(one)]
        if len(marked) < count:
            right.update(marked)
            bare = [mark.sub("", one) if at in marked else one for at, one in enumerate(bare)]
    for at, one in enumerate(bare):
        remark = _REMARK.fullmatch(one) if len(one) < 200 else None
        if remark and (remark[2] == "X" or words.name(remark[2]) is words.Name.RIGHT):
            right.add(at)
            bare[at] = remark[1]
    bold = [at for at, one in enumerate(options) if is_bold(one)]
    return bare, sorted(right) or (bold if len(bold) < count else [])


def tidied(layout: Layout) -> Layout:
    """Take the labels off a layout's options and, if it has no key, make one of their marks."""
    columns, has_key = layout.columns(Role.OPTION), bool(layout.columns(Role.KEY))
    width = layout.table.width
    rows = list(layout.table.rows[: layout.has_header])
    for row in layout.table.rows[layout.has_header :]:
        options = [row.cell(column) for column in columns]
        options, right = unlabelled(options) or options, list[int]()
        if not has_key:
            options, right = unmarked(options)
        changed = dict(zip(columns, options, strict=True))
        cells = [changed.get(column, row.cell(column)) for column in range(width)]
        rows.append(Row(row.number, (*cells, keys.letters(right)) if right else tuple(cells)))
    has_marks = any(len(row.cells) > width for row in rows)
    roles = layout.roles | {width: Role.KEY} if has_marks else layout.roles
    return layout._replace(table=layout.table._replace(rows=rows), roles=roles)

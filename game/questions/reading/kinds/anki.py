"""Anki's export, whose first lines say how to read the rest."""

import re
from itertools import permutations
from typing import Final

from game.questions.reading import columns, text
from game.questions.reading.columns.sample import Sample
from game.questions.reading.kinds.source import Source
from game.questions.reading.layouts import Layout
from game.questions.reading.markup import from_html
from game.questions.reading.results import Assumption, Row, Table
from game.questions.reading.tables import clean, filled_rows, share

SEPARATORS: Final = {
    "tab": "\t",
    "comma": ",",
    "semicolon": ";",
    "space": " ",
    "pipe": "|",
    "colon": ":",
}

_SETTING: Final = re.compile(
    r"^#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)", re.MULTILINE
)
_MEDIA: Final = re.compile(r"\[sound:[^\[\]]*\]")
_CLOZE: Final = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_OLD_EXPORT: Final = re.compile(r"\[sound:|&nbsp;|\w<br ?/?>|</div>|\{\{c\d+::")


def layouts(source: Source) -> list[Layout]:
    if not _SETTING.match(source.text.lstrip()):
        # Older versions wrote no settings, and a lesson about HTML looks much the same.
        lines = source.lines if source.text else []
        if share(lines, lambda line: "\t" in line.text and _OLD_EXPORT.search(line.text)) < 0.2:
            return []
        notes = _notes(source.text, "\t", is_html=True, unused=set())
        return [one.assuming(Assumption.HTML) for one in notes[:3]] + columns.layouts(source.tabbed)
    settings = {
        name: value.rstrip(",;\t ") or value[:1] for name, value in _SETTING.findall(source.text)
    }
    body = _SETTING.sub("", source.text)
    named = settings.get("separator", "").strip(" ")
    found = next((one for one in "\t;,|" if one in body), "\t")
    separator = SEPARATORS.get(named.lower(), named if len(named) == 1 else found)
    unused = {
        int(value) - 1
        for name, value in settings.items()
        if name.endswith(" column") and re.fullmatch(r" ?\d\d?", value)
    }
    return _notes(body, separator, settings.get("html", "true").strip().lower() != "false", unused)


def _notes(body: str, separator: str, is_html: bool, unused: set[int]) -> list[Layout]:
    """A note's further fields are never wrong answers."""
    rows = []
    for row in filled_rows(enumerate(text.records(body, separator), 1)):
        cells = [_MEDIA.sub("", cell) for at, cell in enumerate(row.cells) if at not in unused]
        cells = [
            from_html(cell) if is_html and re.search("[<&]", cell) else clean(cell)
            for cell in cells
        ]
        if cells and (hidden := _CLOZE.findall(cells[0])):
            cells[:2] = _CLOZE.sub("_____", cells[0]), ", ".join(hidden)
        rows.append(Row(row.number, tuple(cells)))
    table, sample = Table(rows), Sample(rows)
    fields = range(2, table.width)
    further = [at for at in fields if sample.variety(at) > 0.7 and not sample.is_label(at)]
    pairs = permutations([0, 1, further[0]], 2) if further else [(0, 1)]
    return [Layout.of(table, question=[one], answer=[other]) for one, other in pairs]

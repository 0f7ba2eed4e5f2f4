"""Gathering the lines of a test into one block for each question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from game.questions.reading import furniture, keys, options, words
from game.questions.reading.kinds.exams.parts import Part, Sort
from game.questions.reading.kinds.items import Item
from game.questions.reading.tables import Formatted, is_question


@dataclass
class Block:
    stem: list[Part]
    lettered: list[Part] = field(default_factory=list)
    listed: list[Part] = field(default_factory=list)  # Options after bullets or numbers.
    key: str | None = None  # It is empty after an "Answer:" whose text is on the next line.
    has_note: bool = False

    @property
    def is_announced(self) -> bool:
        return self.stem[0].sort in {Sort.QUESTION, Sort.NUMBERED}

    @property
    def is_answered(self) -> bool:
        return bool(self.lettered or self.listed) or self.key is not None

    def take(self, part: Part, following: Part, is_adjacent: bool) -> bool:
        """Add the part if it belongs to this question."""
        is_text = part.sort in {Sort.TEXT, Sort.SENTENCE_KEY}
        more_options = following.sort is Sort.OPTION and bool(following.number)
        if self.key == "" and (is_text or (part.sort is Sort.OPTION and not more_options)):
            self.key = part.whole
        elif (
            not self.key
            and part.whole in (one.whole for one in self.lettered)
            and part.line != self.lettered[-1].line
        ):
            self.key = part.whole  # The right option is written again.
        elif part.sort is Sort.OPTION and not self.key and bool(part.number) == bool(self.lettered):
            self.lettered.append(part)
            self.key = None
        elif not self.key and (key := self._key_in(part)) is not None:
            self.key = key
        elif self.has_note and is_text and is_adjacent and part.lead:
            pass  # The note has bullets.
        elif self.key is None and self._lists(part, following):
            self.listed.append(part)
        elif is_text and not self.is_answered and (is_adjacent or self.is_announced):
            self.stem.append(part)
        elif is_text and is_adjacent and (more_options or part.line.text[0].islower()):
            self._continue(part)
        else:
            self.has_note = part.sort is Sort.NOTE and is_adjacent
            return self.has_note
        return True

    def _key_in(self, part: Part) -> str | None:
        if part.sort is Sort.KEY or (part.sort is Sort.SENTENCE_KEY and self.lettered):
            return part.text
        is_label = self.is_answered and words.place(part.whole.strip("().")) is not None
        return part.whole if is_label else None

    def _continue(self, part: Part) -> None:
        """Join a wrapped line to the answer or the option above it, unless it is a remark."""
        parts = self.lettered or self.listed
        if self.key:
            self.key += f" {part.whole}"
        elif parts and part.line.text[0].isalnum():
            line = parts[-1].line._replace(text=f"{parts[-1].line.text} {part.whole}")
            parts[-1] = parts[-1]._replace(text=f"{parts[-1].text} {part.whole}", line=line)

    def _lists(self, part: Part, following: Part) -> bool:
        """Whether the part is an option after a bullet, or one of a run that counts from 1."""
        last = self.stem[-1].text
        asks = self.is_announced or is_question(last) or last.endswith(":")
        if self.lettered or not asks or is_question(part.text):
            return False
        if part.sort is not Sort.NUMBERED:
            return (
                part.sort is Sort.TEXT and part.lead.endswith((" ", "\t")) and "#" not in part.lead
            )
        after = following.number if following.sort is Sort.NUMBERED else None
        return part.number == len(self.listed) + 1 and (after != 1 if self.listed else after == 2)

    def item(self) -> Item:
        stem = [self.stem[0].text if self.is_announced else self._text(self.stem[0])]
        stem = [*filter(None, stem), *map(self._text, self.stem[1:])]
        key = self.key or ""
        if self.lettered:  # Then the listed lines are statements, to which the options refer.
            stem += [part.line.text for part in self.listed]
        parts = self.lettered or self.listed
        choices, marked = options.unmarked(_options(parts))
        if not parts and (start := _bare_options(stem, key)):
            stem, choices = stem[:start], stem[start:]
        if len(choices) == 1 and not key and parts[0].whole[1:2] != ")":  # The "A:" after "Q:".
            key = choices.pop()
        elif self.lettered and key in choices and not key.isalpha():  # It is not the third one.
            key = keys.letters([choices.index(key)])
        elif len(key) == 1 and len(parts) == len(choices) and self._skips_a_letter():
            key = ""
        for sign in (options.TICK, r"\*"):
            ticked = [at for at, part in enumerate(parts) if re.search(sign, part.lead)]
            marked = marked or (ticked if len(ticked) < len(parts) == len(choices) else [])
        text = "\n".join(stem).replace("\t", " ")
        return Item(self.stem[0].line.number, text, choices, key or keys.letters(marked))

    def _skips_a_letter(self) -> bool:
        return any(part.number != at for at, part in enumerate(self.lettered))

    @staticmethod
    def _text(part: Part) -> str:
        """The sign of "-3 + 5" is no bullet."""
        return part.whole if part.lead.endswith((" ", "\t")) else part.line.text


def gather(parts: Sequence[Part]) -> list[Block]:
    blocks: list[Block] = []
    for at, part in enumerate(parts):
        is_adjacent = part.line.number <= parts[at - 1].line.number + 1
        if not blocks or not blocks[-1].take(part, parts[min(at + 1, len(parts) - 1)], is_adjacent):
            blocks.append(Block([part]))
    return [one for at, block in enumerate(blocks) for one in _without_titles(block, at == 0)]


def _without_titles(block: Block, is_first: bool) -> list[Block]:
    """A question with no number may follow a title or a heading directly."""
    texts = [part.whole for part in block.stem]
    if block.is_announced or (not block.lettered and _bare_options(texts, block.key or "")):
        return [block]
    start = len(texts) - 1
    while start and block.is_answered and not furniture.is_heading(texts[start - 1]):
        goes_on = not is_first and texts[start - 1].endswith((",", ".", ":", "?"))
        if not goes_on and not texts[start][:1].islower():
            break
        start -= 1
    titles, block.stem = block.stem[:start], block.stem[start:]
    return [*(Block([part]) for part in titles), block]


def _bare_options(lines: list[str], key: str) -> int:
    """Where the options begin, if they have no labels but the key names one. Otherwise 0."""
    start = next((at + 1 for at, line in enumerate(lines) if is_question(line)), 1)
    return start if len(lines) > start + 1 and keys.meanings(key, lines[start:]) else 0


def _options(parts: Sequence[Part]) -> list[str]:
    """A line may hold several options. If their labels make no sense, they were only initials."""
    found = []
    for part in parts:
        place = part.number or 0
        start, several = options.inline(part.whole, place)
        texts = several if several and not start else {place: part.text}
        found += [(at, text, part) for at, text in texts.items()]
    if sorted(at for at, _, _ in found) != list(range(len(found))):
        found = [(at, part.text, part) for at, part in enumerate(parts)]
    found.sort(key=lambda one: one[0])
    return [Formatted(text.replace("\t", " "), part.line.bold) for _, text, part in found]

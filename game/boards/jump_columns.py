"""Working out from a sheet's header which columns hold the two ends of its jumps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Final

from game.common.names import fold

LADDER: Final = "ladder"
SNAKE: Final = "snake"
KIND: Final = re.compile(
    r"(?:(?P<ladder>ladder|escalera)|(?P<snake>snake|serpiente))s?\b(?: ?:)?", re.IGNORECASE
)


class Role(Enum):
    """What a column holds. Each value matches the words that people head such a column with."""

    LENGTH = r"\b(?:length|distance|steps|diff|gain|longitud|largo|distancia|pasos|avan[cz])"
    HIGH = r"\b(?:top|head|mouth|cima|tope|arriba|cabeza|boca)s?\b"
    LOW = r"\b(?:bottom|foot|base|tail|pie|abajo|cola)s?\b"
    START = r"\b(?:from|start|begin|source|origin|desde|inici|origen|salida|empieza)|^del?$"
    END = r"\b(?:to\b|end|dest|target|hasta|fin|llega|termina)"
    OTHER = r"^(?:id|no?|num|number|numero|index|name|nombre|notes?|notas?|points|puntos)$"


OPPOSITE: Final = {
    Role.START: Role.END,
    Role.END: Role.START,
    Role.HIGH: Role.LOW,
    Role.LOW: Role.HIGH,
}
_STARTS: Final = {LADDER: (Role.START, Role.LOW), SNAKE: (Role.START, Role.HIGH)}
_PART_OF_A_SNAKE: Final = re.compile(r"\b(?:head|mouth|tail|cabeza|boca|cola)")


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    role: Role | None
    kind: str | None

    @property
    def is_about_jumps(self) -> bool:
        return self.role not in {None, Role.OTHER} or self.kind is not None

    def is_start(self, kind: str) -> bool:
        return self.role in _STARTS[kind]


@dataclass(frozen=True)
class Pair:
    """Two columns that hold a jump in each row. Its `kind` is None where either may stand."""

    left: Column
    right: Column
    kind: str | None

    @property
    def needs_kind(self) -> bool:
        """Whether the kind decides the direction: a top starts a snake, and ends a ladder."""
        return not {self.left.role, self.right.role} & {Role.START, Role.END}

    def start_and_end(self, kind: str | None) -> tuple[Column, Column]:
        is_forwards = self.left.role == Role.START or self.right.role == Role.END
        if is_forwards or (self.needs_kind and self.left.is_start(kind or SNAKE)):
            return self.left, self.right
        return self.right, self.left


def kinds_in(text: str) -> set[str]:
    """Return which of "ladder" and "snake" the text mentions, in either language."""
    return {str(match.lastgroup) for match in KIND.finditer(text)}


def only_kind_in(text: str) -> str | None:
    kinds = kinds_in(text)
    return kinds.pop() if len(kinds) == 1 else None


def name_columns(names: Sequence[str], above: Sequence[str] = ()) -> list[Column]:
    """Describe each column. The row `above` may have "Ladders" and "Snakes" in merged cells."""
    groups = [only_kind_in(cell) for cell in above]
    columns: list[Column] = []
    group = None
    for index, name in enumerate(names):
        if {LADDER, SNAKE} <= set(groups) and index < len(groups):
            group = groups[index] or group
        words = _words(name)
        implied = SNAKE if _PART_OF_A_SNAKE.search(words) else None
        rest = KIND.sub("", words).strip()
        role = next((role for role in Role if re.search(role.value, rest)), None)
        # Spanish heads the ends with "A", but so does a sheet whose columns are only lettered.
        if rest in {"a", "al"} and any(column.role == Role.START for column in columns):
            role = Role.END
        columns.append(Column(index, name, role, only_kind_in(words) or group or implied))
    return _with_merged_cells(columns)


def pair_columns(columns: Sequence[Column]) -> list[Pair]:
    """Pair up columns of squares. A column that has no clear partner is left out."""
    ends = [column for column in columns if column.role in OPPOSITE]
    unknown = [column for column in columns if column.role is None]
    if len(ends) == len(unknown) == 1:  # In "Square, Goes to", one name explains the other.
        partner = replace(unknown[0], role=OPPOSITE[ends[0].role or Role.START])
        ends = sorted([*ends, partner], key=lambda column: column.index)
    pairs = []
    while ends:
        left = ends.pop(0)
        partners = [right for right in ends if _can_pair(left, right)]
        if partners:
            right = min(partners, key=lambda right: right.kind != left.kind)
            ends.remove(right)
            pairs.append(Pair(left, right, left.kind or right.kind))
    return pairs


def usual_kind(pair: Pair, pairs: Sequence[Pair]) -> str | None:
    """Return the kind of a bottom and a top that nothing else explains, if it is clear."""
    if pair.left.role == Role.LOW:
        return LADDER
    others = {one.kind or (LADDER if one.left.role == Role.LOW else None) for one in pairs}
    missing = {LADDER, SNAKE} - others
    return missing.pop() if len(missing) == 1 else None


def _words(name: str) -> str:
    """Turn "LadderTop", "ladder_top" and "Ladder (top)" into "ladder top"."""
    return " ".join(re.findall(r"[^\W_]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))))


def _with_merged_cells(columns: list[Column]) -> list[Column]:
    """In the header "Ladders,,Snakes," each word stands over a start and an end."""
    named = [column for column in columns if column.name]
    are_apart = len(named) == 2 and named[1].index > named[0].index + 1
    if not are_apart or {one.kind for one in named if not one.role} != {LADDER, SNAKE}:
        return columns
    merged = {column.index: column for column in columns}
    for column in named:
        merged[column.index] = replace(column, role=Role.START)
        merged[column.index + 1] = replace(column, index=column.index + 1, role=Role.END)
    return list(merged.values())


def _can_pair(left: Column, right: Column) -> bool:
    kind = left.kind or right.kind
    if left.kind and right.kind and left.kind != right.kind:
        return False
    if not left.kind and right.kind and left.role in {Role.HIGH, Role.LOW}:
        return False  # A "Bottom" before a "Head" is a ladder's, and no end of that snake.
    return any(left.is_start(one) != right.is_start(one) for one in ([kind] if kind else _STARTS))

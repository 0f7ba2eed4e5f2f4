"""Who is in a class, and where they sit, at one moment."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from game.classes.models import Classroom, Place, PlaceRequest, Pupil, Table
from game.common.names import by_name
from game.desk.models import browsers_of


@dataclass(frozen=True)
class Roster:
    classroom: Classroom
    teachers: frozenset[str]  # Their browsers.
    pupils: list[Pupil]
    tables: list[Table]  # Those of the current round, each with its latest `game`.
    places: dict[int, tuple[Table, int]]  # By pupil: their table, and their label at it.
    requests: list[PlaceRequest]

    @classmethod
    def of(cls, classroom: Classroom) -> "Roster":
        # Pupils come before tables, so that a latecomer is never seen without a table.
        pupils = list(classroom.pupils.all())
        tables = {table.pk: table for table in classroom.current_tables().with_games()}
        places = Place.objects.filter(table__in=tables, is_vacated=False)
        return cls(
            classroom,
            browsers_of(list(classroom.teachers.values_list("browser", flat=True))),
            pupils,
            list(tables.values()),
            {
                pupil: (tables[table], label)
                for pupil, table, label in places.values_list("pupil", "table", "label")
            },
            list(classroom.requests.all()),
        )

    @property
    def version(self) -> str:
        """It differs whenever a page must be drawn again. The host may delete a table's games."""
        return f"{self.classroom.changed_at.timestamp()}/{len(self.tables)}"

    @property
    def pupils_by_name(self) -> list[Pupil]:
        return by_name(self.pupils)

    def pupils_on(self, browser: str | None) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.browser == browser]

    def waiting_version(self, browser: str | None) -> str:
        """It differs whenever this browser's waiting page must be drawn again."""
        own = [(pupil.pk, pupil.name, pupil.is_renamed) for pupil in self.pupils_on(browser)]
        return f"{zlib.crc32(repr((own, self.classroom.is_closed)).encode()):x}"

    def table_of(self, pupil: Pupil) -> Table | None:
        return self.places[pupil.pk][0] if pupil.pk in self.places else None

    def game_for(self, browser: str | None) -> str | None:
        """Return the code of the game that this browser's pupils should be at."""
        tables = filter(None, map(self.table_of, self.pupils_on(browser)))
        return next((table.game for table in tables), None)

    def request_of(self, browser: str | None) -> PlaceRequest | None:
        return next((request for request in self.requests if request.browser == browser), None)


def load(codes: Sequence[str]) -> list[Roster | None]:
    found = Classroom.objects.in_bulk(codes, field_name="code")
    rosters = {code: Roster.of(classroom) for code, classroom in found.items()}
    return [rosters.get(code) for code in codes]


def stamps(codes: Sequence[str]) -> list[datetime | None]:
    """Return when each class last changed, or None if it has been deleted, in one query."""
    found = dict(Classroom.objects.filter(code__in=codes).values_list("code", "changed_at"))
    return [found.get(code) for code in codes]

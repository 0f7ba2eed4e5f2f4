"""A class's report as a workbook, in the teacher's language."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from django.db.models import Count, Max
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from game.classes import results
from game.classes.models import Classroom, Lesson, Place
from game.classes.report import Report, Tally, lesson_tallies
from game.common.workbooks import Cell, Sheet, write_workbook
from game.core.questions import Question
from game.models import last_move
from game.questions.display import as_words

# A column's heading, and the function that gives its cell for a row.
Columns = dict[str, Callable[[Any], Cell]]


def as_workbook(classroom: Classroom, lesson: Lesson | None) -> bytes:
    """Clicks that queue up behind one another get the first one's file, unless it is stale."""
    moves = classroom.games().aggregate(Count("pk"), latest=Max(last_move("pk")))
    version = classroom.code, classroom.changed_at, *moves.values(), get_language()
    return _write(classroom, lesson, version)


@lru_cache(2)
def _write(classroom: Classroom, lesson: Lesson | None, version: object) -> bytes:
    report = Report(classroom, lesson)
    if lesson:
        report.look_for_mending_in_later_lessons()
    lessons = [lesson] if lesson else list(classroom.lessons.all())
    sheets = [_pupils(report)]
    if report.has_questions:
        answers = Sheet(_("Answers"), _answers(report, lessons))
        sheets += [_questions(report), answers, _lessons(report, lessons)]
    return write_workbook(*sheets)


def _pupils(report: Report) -> Sheet:
    columns: Columns = {_("Pupil"): lambda row: row.pupil.name}
    if report.has_questions:
        columns[_("Asked")] = lambda row: row.asked
    if report.is_marked:
        columns[pgettext("answers", "Right")] = lambda row: row.correct
        columns[_("Percentage right")] = lambda row: row.marked.percent
        columns[_("Missed")] = lambda row: "\n".join(_in_words(one.question) for one in row.missed)
        columns[_("Mended")] = lambda row: len(row.mended)
        columns[_("Still missed")] = lambda row: row.still_missed
    if homework := report.lesson and report.lesson.is_homework and report.lesson:
        columns[_("Done")] = lambda row: _yes_or_no(homework.is_done_with(row.correct))
    columns[_("Throws")] = lambda row: row.throws
    columns[_("Games finished")] = lambda row: row.games
    columns[_("Games won")] = lambda row: row.wins
    return _sheet(_("Pupils"), columns, report.pupils)


def _questions(report: Report) -> Sheet:
    columns: Columns = {_("Question"): lambda row: _in_words(row.question)}
    columns[_("Asked")] = lambda row: row.asked
    if report.is_marked:
        columns[pgettext("answers", "Right")] = lambda row: _if_marked(row, row.correct)
        columns[_("Percentage right")] = lambda row: _if_marked(row, row.percent)
        columns[_("Right answer")] = lambda row: " / ".join(row.question.right)
        columns[_("Commonest wrong answer")] = lambda row: (row.commonest_wrong or [None])[0]
    return _sheet(_("Questions"), columns, report.questions)


def _lessons(report: Report, lessons: Sequence[Lesson]) -> Sheet:
    tallies: dict[int, Tally] = lesson_tallies(report.classroom)
    columns: Columns = {
        _("Date"): lambda row: row.date,
        _("Lesson"): str,
        _("Homework"): lambda row: _yes_or_no(row.is_homework),
        _("Goal"): lambda row: row.goal,
        _("Due"): lambda row: row.due,
        _("Asked"): lambda row: tallies[row.pk].asked,
        pgettext("answers", "Right"): lambda row: tallies[row.pk].correct,
    }
    return _sheet(_("Lessons"), columns, lessons)


def _answers(report: Report, lessons: Sequence[Lesson]) -> Iterator[Sequence[Cell]]:
    """Read one lesson at a time, so that a year's answers are never in memory together."""
    marks = (_("Answer given"), _("Right answer"), _("Was it right?")) if report.is_marked else ()
    yield _("Pupil"), _("Round"), _("Question"), *marks, _("Date"), _("Lesson")
    names = {row.pupil.pk: row.pupil.name for row in report.pupils}
    verdicts, homework = (_yes_or_no(False), _yes_or_no(True)), _("Homework")
    for lesson in lessons:
        seats, title = results.sitters(Place.objects.filter(table__lesson=lesson)), str(lesson)
        for one, _move, asked in results.own_moves(seats):
            if not (one.deck and asked and one.pupil in names):
                continue
            verdict = verdicts[asked["correct"]] if asked["right"] else None
            marked = (asked["given"], " / ".join(asked["right"]), verdict) if marks else ()
            yield (
                names[one.pupil],
                one.round or homework,
                as_words(asked["text"], asked.get("drawing", "")),
                *marked,
                lesson.date,
                title,
            )


def _in_words(question: Question) -> str:
    return as_words(question.text, question.drawing)


def _yes_or_no(is_true: bool) -> str:
    return _("Yes") if is_true else _("No")


def _if_marked(row: Any, cell: Cell) -> Cell:
    return cell if row.question.right else None


def _sheet(name: str, columns: Columns, rows: Iterable[Any]) -> Sheet:
    body = ([cell(row) for cell in columns.values()] for row in rows)
    return Sheet(name, chain([list(columns)], body))

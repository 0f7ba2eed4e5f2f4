"""A class's report as a workbook, in the teacher's language."""

from collections.abc import Callable, Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.classes.report import Report
from game.common.workbooks import Sheet, write_workbook
from game.core.solver import solver

# A column's heading, and the function that gives its cell for a row.
Columns = dict[str, Callable[[Any], str | float | None]]


def as_workbook(report: Report) -> bytes:
    sheets = [_pupils(report)]
    if report.has_questions:
        sheets += [_questions(report), _answers(report)]
    return solver.run(write_workbook, *sheets)


def _pupils(report: Report) -> Sheet:
    columns: Columns = {_("Pupil"): lambda row: row.pupil.name}
    if report.has_questions:
        columns[_("Asked")] = lambda row: row.asked
    if report.is_marked:
        columns[pgettext("answers", "Right")] = lambda row: row.correct
        columns[_("Percentage right")] = lambda row: row.percent
        columns[_("Missed")] = lambda row: "\n".join(question.text for question in row.missed)
    columns[_("Throws")] = lambda row: row.throws
    columns[_("Games finished")] = lambda row: row.games
    columns[_("Games won")] = lambda row: row.wins
    return _sheet(_("Pupils"), columns, report.pupils)


def _questions(report: Report) -> Sheet:
    columns: Columns = {_("Question"): lambda row: row.question.text}
    columns[_("Asked")] = lambda row: row.asked
    if report.is_marked:
        columns[pgettext("answers", "Right")] = lambda row: row.correct
        columns[_("Percentage right")] = lambda row: row.percent
        columns[_("Right answer")] = lambda row: " / ".join(row.question.right)
        columns[_("Commonest wrong answer")] = lambda row: (row.commonest_wrong or [None])[0]
    return _sheet(_("Questions"), columns, report.questions)


def _answers(report: Report) -> Sheet:
    yes, no = _("Yes"), _("No")
    columns: Columns = {_("Pupil"): lambda row: row.pupil.name}
    columns[_("Round")] = lambda row: row.round
    columns[_("Question")] = lambda row: row.question.text
    if report.is_marked:
        columns[_("Answer given")] = lambda row: row.given
        columns[_("Right answer")] = lambda row: " / ".join(row.question.right)
        columns[_("Was it right?")] = lambda row: yes if row.is_correct else no
    return _sheet(_("Answers"), columns, report.answers)


def _sheet(name: str, columns: Columns, rows: Iterable[Any]) -> Sheet:
    body = (tuple(cell(row) for cell in columns.values()) for row in rows)
    return Sheet(name, (tuple(columns), *body))

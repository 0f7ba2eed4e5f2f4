"""A set as text and as a workbook. Both read back as the same questions."""

from collections.abc import Sequence
from string import ascii_uppercase

from django.utils.translation import gettext as _

from game.common.workbooks import Sheet, write_workbook
from game.core.questions import Question
from game.core.solver import solver
from game.questions.display import as_words
from game.questions.options import order


def as_text(questions: Sequence[Question]) -> str:
    """The separator is a semicolon, because nobody can type a tab in a text box."""
    lines = ("; ".join(map(_quoted, row)).rstrip("; ") for row in _rows(questions))
    return "".join(f"{line}\n" for line in lines)


def as_workbook(questions: Sequence[Question]) -> bytes:
    return solver.run(write_workbook, Sheet(_("Questions"), _rows(questions)))


def _rows(questions: Sequence[Question]) -> tuple[tuple[str, ...], ...]:
    """A header, then a row for each question. A drawing is described."""
    questions = [one._replace(text=as_words(one.text, one.drawing)) for one in questions]
    has_order = any(question.order and order.matters(question) for question in questions)
    return _with_key(questions) if has_order else _right_answers_first(questions)


def _with_key(questions: Sequence[Question]) -> tuple[tuple[str, ...], ...]:
    arranged = list(map(order.arrange, questions))
    letters = ascii_uppercase[: max(map(len, arranged))]
    rows = [(_("Question"), *letters, _("Right answer"))]
    for question, options in zip(questions, arranged, strict=True):
        key = ",".join(letters[options.index(answer)] for answer in question.right)
        rows.append((question.text, *options, *[""] * (len(letters) - len(options)), key))
    return tuple(rows)


def _right_answers_first(questions: Sequence[Question]) -> tuple[tuple[str, ...], ...]:
    rights = max([1, *(len(question.right) for question in questions)])
    wrongs = max((len(question.wrong) for question in questions), default=0)
    header = (
        _("Question"),
        *_numbered(_("Right answer"), rights),
        *_numbered(_("Wrong answer"), wrongs),
    )
    body = (
        (one.text, *one.right, *[""] * (rights - len(one.right)), *one.wrong) for one in questions
    )
    return (header, *body)


def _numbered(name: str, count: int) -> list[str]:
    return [name] if count == 1 else [f"{name} {number}" for number in range(1, count + 1)]


def _quoted(cell: str) -> str:
    if any(character in cell for character in ';"\n'):
        return '"{}"'.format(cell.replace('"', '""'))
    return cell

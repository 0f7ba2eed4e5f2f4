"""Reading .xlsx and .ods files, and writing a set so that it reads back."""

import random
import re
from datetime import date, time, timedelta
from io import BytesIO
from itertools import product
from unittest.mock import Mock
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from django.utils import translation
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill

from game.common.workbooks import Sheet, write_workbook
from game.core.questions import Question
from game.questions import export, wording
from game.questions.reading import read
from game.questions.reading.checks import check_questions
from game.questions.reading.results import Locale, Reason, Refusal, UnreadableError
from game.questions.reading.tables import clean
from tests.questions.samples import (
    BLOOKET_HEADER,
    FILES,
    OURS,
    OURS_READ,
    PAIRS_READ,
    archive,
    ods,
    ods_of,
    xlsx,
)


def read_in(language, data):
    with translation.override(language):
        return read(data, wording.locale())


def parts_of(data):
    with ZipFile(BytesIO(data)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


@pytest.mark.parametrize(
    ("value", "code", "english", "spanish"),
    [
        (4.0, "General", "4", "4"),
        (0.1 + 0.2, "General", "0.3", "0,3"),
        (-2.5, "@", "-2.5", "-2,5"),
        (300_000_000, "General", "300000000", "300000000"),
        (0.5, "0%", "50%", "50%"),
        (0.125, "0.0%", "12.5%", "12,5%"),
        (2.5, "0", "3", "3"),
        (7, "000", "007", "007"),
        (1234.5, "#,##0.00", "1,234.50", "1.234,50"),
        (3.5, r"#,##0.00\ [$€-C0A];[Red]\-#,##0.00\ [$€-C0A]", "3.50 €", "3,50 €"),
        (-3, r'"$"#,##0_);\("$"#,##0\)', "($3)", "($3)"),
        (12, '0" cm"', "12 cm", "12 cm"),
        (1.5, "# ?/?", "1 1/2", "1 1/2"),
        (0.75, r"#\ ?/?", "3/4", "3/4"),
        (True, "General", "TRUE", "VERDADERO"),
        (time(3, 30), "h:mm", "3:30", "3:30"),
        (time(15, 5), r"[$-409]h:mm\ AM/PM;@", "3:05 PM", "3:05 PM"),
        ("two_x000D_\nlines", "General", "two\nlines", "two\nlines"),
    ],
)
def test_a_cell_reads_as_the_teacher_saw_it(value, code, english, spanish):
    data = xlsx([["Question 1", value, "no"]], formats={"B1": code})
    shown = [read_in(language, data)[0].questions[0].right[0] for language in ("en", "es")]
    assert shown == [english, spanish]


@pytest.mark.parametrize(("mark", "language"), [(",", "en"), (".", "es")])
def test_the_questions_show_which_decimal_mark_the_teacher_uses(mark, language):
    (reading,) = read_in(language, xlsx([[f"1{mark}5 + 1", 2.5, 2]]))
    assert reading.questions[0].right == (f"2{mark}5",)


@pytest.mark.parametrize(
    ("value", "code", "reason"),
    [
        (date(2026, 2, 1), "d-mmm", Reason.DATE),
        ("#DIV/0!", "General", Reason.CELL_ERROR),
        (1500, "0.00E+00", Reason.NUMBER_FORMAT),
        (1e20, "General", Reason.NUMBER_FORMAT),
        (timedelta(hours=30), "[h]:mm", Reason.NUMBER_FORMAT),
    ],
)
def test_a_cell_that_may_have_been_seen_otherwise_lists_its_row(value, code, reason):
    (reading,) = read(xlsx([*OURS, [], ["Half", "x", value]], formats={"C5": code}))
    assert reading.questions == OURS_READ
    assert [(one.row, one.reason) for one in reading.skipped] == [(5, reason)]


@pytest.mark.parametrize(
    ("language", "answers"), [("en", ["1,125", "1.125"]), ("es", ["1.125", "1,125"])]
)
def test_a_decimal_mark_that_changes_a_cell_gives_two_readings(language, answers):
    data = xlsx(
        [["45 × 25", 1125, 900], ["The x of the point (3,4)", 3, 4]], formats={"B1": "#,##0"}
    )
    assert [one.questions[0].right[0] for one in read_in(language, data)] == answers


def test_a_workbook_is_read_in_any_language():
    (reading,) = read(xlsx([["Oui ?", True, False]]), Locale(",", "VRAI", "FAUX", ""))
    assert reading.questions == (Question("Oui ?", ("VRAI",), ("FAUX",)),)
    assert read_in("ja", xlsx(OURS))[0].questions == OURS_READ


def changed(rows, change):
    workbook, file = load_workbook(BytesIO(xlsx(rows))), BytesIO()
    change(workbook.active)
    workbook.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("shift", "text", "shown"),
    [("superscript", "-12", "x⁻¹²"), ("subscript", "2", "x₂"), ("superscript", "1/2", "x^(1/2)")],
)
def test_raised_and_lowered_characters_stay_so(shift, text, shown):
    def write(sheet):
        sheet["A1"] = CellRichText("x", TextBlock(InlineFont(vertAlign=shift), text))

    assert read(changed([["", "a", "b"]], write))[0].questions[0].text == shown


def test_hidden_rows_and_columns_are_left_out_and_named():
    def hide(sheet):
        sheet.column_dimensions.group("B", "C", hidden=True)
        sheet.row_dimensions[2].hidden = True

    rows = [["niño", "x", "y", "boy"], ["no", "x", "y", "no"], ["la araña", "x", "y", "the spider"]]
    collapsed = 'table:visibility="collapse"'
    parts = parts_of(ods(rows))
    first, second, *rest = parts["content.xml"].decode().split("<table:table-row>", 2)
    columns = (
        f'<table:table-column/><table:table-column table:number-columns-repeated="2" {collapsed}/>'
    )
    content = f"{first}{columns}<table:table-row>{second}<table:table-row {collapsed}>{rest[0]}"
    for data in (changed(rows, hide), archive({"content.xml": content})):
        (reading,) = read_in("es", data)
        assert (reading.questions, reading.left_out) == (PAIRS_READ, ("filas y columnas ocultas",))


@pytest.mark.parametrize(
    "style", [{"font": Font(bold=True)}, {"fill": PatternFill("solid", "92D050")}]
)
def test_bold_or_a_highlight_marks_a_header_and_the_right_answers(style):
    def embolden(sheet):
        for place, (name, value) in product(("A1", "B1", "C1", "C2", "B3"), style.items()):
            setattr(sheet[place], name, value)

    rows = [["Frage", "Eins", "Zwei"], ["Peru?", "Quito", "Lima"], ["Chile?", "Santiago", "Arica"]]
    (reading,) = read(changed(rows, embolden))
    assert [one.right for one in reading.questions] == [("Lima",), ("Santiago",)]


def test_a_question_in_bold_is_not_a_header():
    (reading,) = read(write_workbook(Sheet("Sums", OURS)))  # It makes the first row bold.
    assert reading.questions == OURS_READ


def test_a_test_that_was_pasted_into_a_sheet():
    (reading,) = read(xlsx([["1. Peru?"], ["a)", "Quito"], ["b)", "Lima"], ["Answer:", "b"]]))
    assert reading.questions == (Question("Peru?", ("Lima",), ("Quito",), ("Quito", "Lima")),)


@pytest.mark.parametrize("make", [xlsx, ods])
@pytest.mark.parametrize("error", [TypeError, KeyError])
def test_a_fault_in_our_own_code_is_not_blamed_on_the_file(monkeypatch, make, error):
    monkeypatch.setattr("game.questions.reading.tables.clean", Mock(side_effect=error))
    with pytest.raises(error):
        read(make(OURS))


@pytest.mark.parametrize("kind", ["ods", "xlsx"])
def test_damage_anywhere_in_a_workbook_is_refused_or_does_no_harm(kind):
    chance, refused = random.Random(1), 0
    parts = parts_of((FILES / f"libreoffice-es.{kind}").read_bytes())
    names = [name for name in parts if name.startswith(("xl/", "content"))]
    for _ in range(100):
        name = chance.choice(names)
        damaged = re.sub(
            rb'(?<==")[^"]*',
            lambda value: chance.choice([b"", b"-9", b"x"]) if chance.random() < 0.02 else value[0],
            parts[name],
        )
        try:
            read(archive(parts | {name: damaged}))
        except UnreadableError:
            refused += 1
    assert 0 < refused < 100


def test_a_key_that_became_a_decimal_still_names_two_answers():
    (reading,) = read(xlsx([BLOOKET_HEADER, [1, "Even", 2, 3, 5, 8, 20, 1.4]]))
    assert reading.questions == (Question("Even", ("2", "8"), ("3", "5"), (*"2358",)),)


@pytest.mark.parametrize("kind", ["ods", "xlsx", "csv"])
def test_files_that_libreoffice_saved_in_spanish(kind):
    (reading,) = read((FILES / f"libreoffice-es.{kind}").read_bytes())
    right = {question.text: question.right for question in reading.questions}
    assert right["Mitad de 1"] == ("50,00 %",)
    assert right["1,5 + 1"] == ("2,5",)
    assert right["¿Pares?"] == ("2", "8")
    assert right["¿El cielo es azul?"] == ("VERDADERO",)
    assert right["Hora"] == ("03:30:00",)
    assert right['Dos\nlíneas, "ñ"'] == ("sí",)
    assert right["Suma"] == ("4",)
    skipped = [(5, Reason.DATE)] * (kind != "csv") + [(10, Reason.CELL_ERROR)]
    assert [(one.row, one.reason) for one in reading.skipped] == skipped


def test_the_sheet_with_answers_is_read_and_the_others_are_named():
    data = xlsx(Notes=[["Read me"]], Quiz=OURS, Old=OURS[:2], Empty=[], hidden=["Old"])
    (reading,) = read(data)
    assert (reading.questions, reading.left_out) == (OURS_READ, ("Notes",))


def test_two_sheets_of_questions_are_two_readings():
    assert [one.sheet for one in read(xlsx(Monday=OURS, Friday=OURS[:2]))] == ["Monday", "Friday"]


def repeated(rows, columns):
    return ods_of(
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>a</text:p>'
        "</table:table-cell></table:table-row>"
    )


def one_file_as_many_sheets():
    parts = parts_of(xlsx(OURS))
    before, _, rest = parts["xl/workbook.xml"].partition(b"<sheet ")
    sheet, _, after = rest.partition(b"/>")
    parts["xl/workbook.xml"] = before + b"<sheet %b/>" % sheet * 1000 + after
    parts["xl/worksheets/sheet1.xml"] = b"<a>%b</a>" % (b" " * 10_000_000)
    return archive(parts)


REFUSED = {
    "cut short": (lambda: xlsx(OURS)[:2000], Refusal.UNKNOWN_FORMAT),
    "a document": (lambda: archive({"word/document.xml": "<a/>"}), Refusal.UNKNOWN_FORMAT),
    "bzip2": (lambda: archive(parts_of(xlsx(OURS)), ZIP_BZIP2), Refusal.UNKNOWN_FORMAT),
    "many bytes": (lambda: archive({"a": b" " * 17_000_000}), Refusal.TOO_MANY_CELLS),
    "many tags": (lambda: ods_of("<a/>" * 300_000), Refusal.TOO_MANY_CELLS),
    "repeated rows": (lambda: repeated(10**9, 2), Refusal.TOO_MANY_CELLS),
    "repeated cells": (lambda: repeated(1, 10**9), Refusal.TOO_MANY_CELLS),
    "repeated sheets": (one_file_as_many_sheets, Refusal.TOO_MANY_CELLS),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_damaged_or_enormous_workbook_is_refused(name):
    make, refusal = REFUSED[name]
    with pytest.raises(UnreadableError) as raised:
        read(make())
    assert raised.value.refusal == refusal


def test_a_row_may_be_any_distance_down_a_sheet():
    cell = "<table:table-cell><text:p>Why?</text:p></table:table-cell>"
    gap = '<table:table-row table:number-rows-repeated="99999999999"/>'
    assert read(ods_of(f"{gap}<table:table-row>{cell}</table:table-row>"))[0].questions == (
        Question("Why?"),
    )


def test_written_text_stays_text():
    texts = ("=1+1", "007", "1/2", "#N/A", "TRUE", "@a")
    data = write_workbook(Sheet("A/B: " + "x" * 40, (texts, ("a\0b", 4, None))))
    header, (bell, number, *_) = load_workbook(BytesIO(data)).active
    assert [(cell.value, cell.data_type, cell.number_format) for cell in header] == [
        (text, "s", "@") for text in texts
    ]
    assert (bell.value, number.value) == ("ab", 4)


PIECES = [";", ",", '"', "\n", " - ", "=", "? ", "1", "2. ", "A", "sí", "si", "|", "`", "שלום"]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(("rights", "wrongs"), [(0, 0), (1, 0), (1, 3), (4, 3)])
def test_a_set_reads_back_from_its_text_and_from_its_workbook(language, rights, wrongs):
    chance = random.Random(1)

    def texts(count):
        made = (
            clean("".join(chance.choices(PIECES, k=chance.randint(1, 5)))) for _ in range(count)
        )
        return tuple(filter(None, made))

    for size in [2, 3, 5, 100]:
        questions = check_questions(
            Question(text, texts(chance.randint(0, rights)), texts(chance.randint(0, wrongs)))
            for text in texts(size * 3)
        ).questions
        with translation.override(language):
            sources = (
                [export.as_text(questions), export.as_workbook(questions)] if questions else []
            )
        for source in sources:
            (reading,) = read(source)
            assert (reading.questions, reading.skipped) == (questions, ())
    assert len(questions) > 100

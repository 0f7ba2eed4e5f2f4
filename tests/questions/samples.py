"""Each layout that teachers bring, and each form that it can be saved in."""

import csv
from io import BytesIO, StringIO
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from game.core.questions import Question

FILES = Path(__file__).parent / "files"

OURS = [["7 × 8", 56, 54, 63], ["Año, en inglés", "year", "ear"], ["1,5 + 1", "2,5", "2", "3"]]
OURS_READ = (
    Question("7 × 8", ("56",), ("54", "63")),
    Question("Año, en inglés", ("year",), ("ear",)),
    Question("1,5 + 1", ("2,5",), ("2", "3")),
)
PAIRS_READ = (Question("niño", ("boy",)), Question("la araña", ("the spider",)))
NUMBERED = [
    [1, "2 + 1", 3, 4, 5, 1, 20, 1],
    [2, "¿Cuáles son\npares?", 2, 3, 5, 8, 20, "1,4"],
    [3, "Vocales", "a", "e", "", "", 20, "1, 2"],
    *([number] for number in range(4, 100)),
]
NUMBERED_READ = (
    Question("2 + 1", ("3",), ("4", "5", "1")),
    Question("¿Cuáles son\npares?", ("2", "8"), ("3", "5")),
    Question("Vocales", ("a", "e")),
)
BLOOKET_HEADER = [
    *["Question #", "Question Text", "Answer 1", "Answer 2"],
    *["Answer 3\n(Optional)", "Answer 4\n(Optional)", "Time Limit (sec)\n(Max: 300 seconds)"],
    "Correct Answer(s)\n(Numbers only)",
]
KAHOOT_HEADER = [
    *["", "Question - max 120 characters"],
    *(f"Answer {number} - max 75 characters" for number in (1, 2, 3, 4)),
    *["Time limit (sec) – 5, 10, 20", "Correct answer(s) - one or more"],
]
KEY_HEADER = ["Pregunta", "A", "B", "C", "D", "Respuesta correcta"]

LAYOUTS = {
    "ours": (OURS, OURS_READ),
    "ours with a header": (
        [["PREGUNTA", "Respuesta\ncorrecta", "Incorrecta 1", "Incorrecta 2 (opcional)"], *OURS],
        OURS_READ,
    ),
    "two columns": ([["niño", "boy"], [], ["la araña", "the spider"]], PAIRS_READ),
    "typed lines": (
        [["niño - boy"], ["9 - 4 = 5"], ["Capital of Peru? Lima"], ["¿Qué tal? - How are you?"]],
        (
            Question("niño", ("boy",)),
            Question("9 - 4", ("5",)),
            Question("Capital of Peru?", ("Lima",)),
            Question("¿Qué tal?", ("How are you?",)),
        ),
    ),
    "one column": (
        [["A film you liked, old or new"], ["¿Qué soñaste?"]],
        (Question("A film you liked, old or new"), Question("¿Qué soñaste?")),
    ),
    "Gimkit": (
        [
            ["A title"],
            ["Question", "Correct Answer", "Incorrect Answer 1", "Incorrect Answer 2 (Optional)"],
            *OURS,
        ],
        OURS_READ,
    ),
    "Blooket": (
        [
            ["A title\non two lines"],
            BLOOKET_HEADER + [""] * 30,
            [0, "Niño", "boy", "kid", "", "", 20, "", "", "typing"],
            *NUMBERED,
        ],
        (Question("Niño", ("boy", "kid")), *NUMBERED_READ),
    ),
    "Kahoot": (
        [[], *[["", "A note, on questions; and answers"]] * 5, [], KAHOOT_HEADER, *NUMBERED],
        NUMBERED_READ,
    ),
    "a home-made key": (
        [
            KEY_HEADER,
            ["Perú", "Quito", "Lima", "Bogotá", "", "b"],
            ["Año", "ear", "yard", "year", "day", 3],
            ["Niño", "boy", "girl", "", "", "Boy"],
        ],
        (
            Question("Perú", ("Lima",), ("Quito", "Bogotá")),
            Question("Año", ("year",), ("ear", "yard", "day")),
            Question("Niño", ("boy",), ("girl",)),
        ),
    ),
}


def delimited(rows, separator="\t", line_end="\n", quoting=csv.QUOTE_MINIMAL):
    text = StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    return text.getvalue()


def xlsx(rows=None, *, formats=None, hidden=(), **sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, content in (sheets or {"Sheet": rows}).items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in content:
            sheet.append(row)
        for place, code in (formats or {}).items():
            sheet[place].number_format = code
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()


def ods(rows):
    def cell(value):
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).splitlines())
        return f"<table:table-cell>{lines}</table:table-cell>"

    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    return ods_of(
        "".join(
            f"<table:table-row>{''.join(map(cell, row))}{rest}</table:table-row>" for row in rows
        )
        + f'<table:table-row table:number-rows-repeated="1000000">{rest}</table:table-row>'
    )


def ods_of(rows_xml):
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {namespaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Hoja1">{rows_xml}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return archive({"content.xml": content})


def archive(parts, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as zipped:
        for name, part in parts.items():
            zipped.writestr(name, part)
    return file.getvalue()


FORMS = {
    "pasted": lambda rows: delimited(rows, line_end="\r\n"),
    "commas": lambda rows: delimited(rows, ",").encode(),
    "commas, all quoted": lambda rows: delimited(rows, ",", quoting=csv.QUOTE_ALL).encode(),
    "Windows": lambda rows: delimited(rows, ";", "\r\n").encode("cp1252"),
    "Excel's UTF-8": lambda rows: ("sep=;\r\n" + delimited(rows, ";", "\r\n")).encode("utf-8-sig"),
    "UTF-16": lambda rows: delimited(rows, "\t", "\r\n").encode("utf-16"),
    "old line ends": lambda rows: delimited(rows, ";").replace("\n", "\r").encode(),
    "xlsx": xlsx,
    "ods": ods,
}

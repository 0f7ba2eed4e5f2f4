"""Lists of jumps, as people type them and paste them."""

import json
import random
import re

import pytest
from django.core.exceptions import ValidationError

from game.boards.jumps import LONGEST_TEXT, read_jumps, write_jumps
from game.core.board import KATA_BOARD


@pytest.mark.parametrize(
    "text",
    [
        "3-12, 14-4",
        "3-12,14-4,",
        " 3 - 12 ; 14 – 4. ",
        "3→12 14 → 4",
        "3->12\r\n14-->4\r\n",
        "3 => 12 | 14 > 4",
        "3 12\n14\t4",
        "3 12 14 4",
        "3-12\n14 4",
        "３－１２，１４ー４",
        "٣-١٢ ١٤-٤",
        "3 ➡️ 12, 14 ➡️ 4",
        "3 to 12 and 14 TO 4",
        "3 a 12 y 14 al 4",
        "{3: 12, 14: 4}",
        "[[3, 12], [14, 4]]",
        "(3,12) and (14,4)",
        "03-012,\u00a014-4\u200b",
    ],
)
def test_jumps_are_read_as_people_type_them(text):
    assert read_jumps(text) == ((3, 12), (14, 4))


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("3-12, 14", "14"),
        ("3-12, 14, 9-18", "14, 9-18"),
        ("3-12\n14\n9", "14"),
        ("3-12-14", "-14"),
        ("-3-12", "-3-12"),
        ("3.5-12", "3.5-12"),
        ("12 ← 3", "12 ← 3"),
        ("3-" + "9" * 900, "3-99999999999999"),
        ("three-twelve", "three-twelve"),
    ],
)
def test_what_cannot_be_read_is_quoted_and_never_guessed_at(text, quoted):
    with pytest.raises(ValidationError) as refusal:
        read_jumps(text)
    assert f"“{quoted}”" in refusal.value.messages[0]


def test_any_text_is_read_whole_or_refused():
    chance, read = random.Random(1), 0
    pieces = [*"0123456789" * 3, *"-> ,\n→:a\0\u2028²½\ud800", "to", "３", '"', "from,to\n"]
    for _ in range(5000):
        text = "".join(chance.choices(pieces, k=chance.randrange(9)))
        try:
            pairs = read_jumps(text)
        except ValidationError:
            continue
        read += bool(pairs)
        assert read_jumps(write_jumps(pairs)) == pairs
        assert 2 * len(pairs) == len(re.findall(r"[\d²]+", text))
    assert read > 100


@pytest.mark.parametrize(
    "text",
    [
        "3,12\n14,4",
        "3;12\r\n14;4\r\n",
        "3;12 14;4",
        "3,12,14,4",
        '"3","12"\n"14","4"',
        "“3-12”, «14-4»",
        '{"3": 12, "14": 4}',
        json.dumps([[3, 12], [14, 4]], indent=2),
        "(3, 12), (14,4)",
        "\ufefffrom,to\n3,12\n14,4",
        "sep=;\nDesde;Hasta\n3;12\n;\n14;4\n;",
        "My board\n\nStart square\tEnd square\n3\t12\n14\t4",
        "| From | To |\n|---|---|\n| 3 | 12 |\n| 14 | 4 |",
        ",3,12,,\n,14,4,,",
        "3.0,12.0\n14.0,4.0",
        "1,3,12\n2,14,4",
        "from,to\n1,3,12\n2,14,4",
        "Class 3B, 2025-01-07\nto,from\n12,3\n4,14",
        'id,start_square,,end_square,notes\n7,3,,12,"long, 9 squares"\n9,14,,4,',
        "3-12\nfrom,to\n14,4",
        ",from,to\n0,3,12\n1,14,4",
        "1\t3-12\n2\t14-4",
        "1. 3-12\n2. 14-4",
        "1) 3 12\n5) 14 4",
        "- 3-12\n- 14-4",
        "•\t3 → 12\n* 14 → 4",
        "del 3 al 12 y del 14 al 4",
        "De la casilla 3 a la 12, desde 14 hasta 4",
        "Ladder from 3 up to 12. Snake from square 14 down to square 4.",
        "Ladders: 3 to 12.\nSnakes: 14 to 4.",
        "Serpientes y escaleras\nEscaleras:\n3-12\n\nSerpientes:\n14-4",
        "kind,from,to\nladder,3,12\nsnake,14,4",
        "3-12 (ladder), 14-4 (snake)",
        "\u200e3\u200e-1\u200b2, 14-4",
    ],
)
def test_rows_are_read_as_people_paste_them(text):
    assert read_jumps(text) == ((3, 12), (14, 4))


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("1,38\n2,23", ((1, 38), (2, 23))),
        ("1-38, 4-14\n2-23, 9-31", ((1, 38), (4, 14), (2, 23), (9, 31))),
        ("3 12 14 4\n5 9", ((3, 12), (14, 4), (5, 9))),
        ("3,12, 14,4\n5,9", ((3, 12), (14, 4), (5, 9))),
        ("Snake game\n3-12", ((3, 12),)),
    ],
)
def test_squares_are_not_taken_for_an_index_or_a_heading(text, pairs):
    assert read_jumps(text) == pairs


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("3,12\n14,\n20,33\n30,", "Row 2: We can't read “14,”"),
        ("3-12\n\n14-\n20", "Row 3: We can't read “14-”"),
        ("3\n12\n14\n4", "Row 1: We can't read “3”"),
        ("1,3,12\n2,14,\n3,20,33", "Row 2: We can't read “14,”"),
        ("7,3,12\n9,14,4", "Row 1: “7,3,12” could mean more than one thing"),
        ("1,38,37\n2,23,21", "Row 1: “1,38,37” could mean"),
        ("1 3 12 9\n2 14 4 10", "Row 1: “3 12 9” could mean"),
        ("3,12,9,1\n14,4,10,2", "Row 1: “3,12,9,1” could mean"),
        ("from,to,,\n3,12,14,4", "Row 2: “3,12,14,4” could mean"),
        ("from,to,length\n3,,9", "Row 2: We can't read “3,”"),
        ("kind,from,to\nsnake,4,14", "Row 2: “4,14” goes the wrong way"),
        ("3-12\t9\t1\n14-4\t10\t2", "Row 1: We can't read “9"),
        ("3 12, 14, 20 33, 30", "“3 12, 14, 20 33,” could mean"),
        ("3,12, 14, 20,33, 30", "could mean"),
        ("3,12,14,,20,33,30,", "We can't read “14,,20"),
        ("to from\n12 3", "Row 1: “to from” has the end before the start"),
        ("Snakes\n4-14", "Row 2: “4-14” goes the wrong way"),
        ("3-12\nladder,14,4", "Row 2: “14,4” goes the wrong way"),
        ("three-twelve\n14-4", "Row 1: We can't read “three-twelve”"),
        ("3-12\nand one more\n14-4", "Row 2: We can't read"),
        ("3-12\n14-Apr", "Row 2: We can't read “14-Apr”"),
        ("①3-12", "We can't read “①3-12”"),
        ("3-1²", "We can't read “²”"),
        ("3-12, 100%s", "We can't read “100%s”"),
        pytest.param("snake " * 160 + "x", "We can't read", id="no-backtracking"),
    ],
)
def test_a_row_in_doubt_is_named(text, says):
    with pytest.raises(ValidationError) as refusal:
        read_jumps(text)
    assert says in refusal.value.messages[0]


@pytest.mark.parametrize("row", ["{1},{2}", "{1}\t{2}", "{0};{1};{2}", "{0}. {1} - {2}"])
def test_a_table_with_any_cells_missing_is_refused(row):
    chance = random.Random(1)
    for missing in (0, *[1, 2, 4] * 30):
        cells = [[index, *pair] for index, pair in enumerate(KATA_BOARD.pairs, 1)]
        damaged = chance.sample(cells, missing)
        for cell in damaged:
            cell[chance.choice((1, 2))] = ""
        text = "\n".join(row.format(*cell) for cell in cells)
        if not missing:
            assert read_jumps(text) == KATA_BOARD.pairs
            continue
        with pytest.raises(ValidationError, match=f"Row {min(damaged)[0]}:"):
            read_jumps(text)


def test_a_line_break_counts_once_towards_the_limit():
    assert read_jumps("3-12".ljust(LONGEST_TEXT, "\n").replace("\n", "\r\n")) == ((3, 12),)


SIDE_BY_SIDE = "3,12,14,4\n5,20,,"
SHEETS = [
    f"Bottom,Top,Head,Tail\n{SIDE_BY_SIDE}",
    f"Bottom,Top,Top,Bottom\n{SIDE_BY_SIDE}",
    f"From,To,From,To\n{SIDE_BY_SIDE}",
    f"Ladder start,Ladder top,Snake mouth,Snake end\n{SIDE_BY_SIDE}",
    f"ladder_foot,ladder_head,snake_head,snake_tail\n{SIDE_BY_SIDE}",
    f"LadderFrom,LadderTo,SnakeTop,SnakeBottom\n{SIDE_BY_SIDE}",
    f"Pie,Cima,Cabeza,Cola\n{SIDE_BY_SIDE}",
    f"Inicio de la escalera,Fin de la escalera,Boca de la serpiente,Cola\n{SIDE_BY_SIDE}",
    f"Ladders,,Snakes,\n{SIDE_BY_SIDE}",
    f"Escaleras,,Serpientes,\nDe,A,De,A\n{SIDE_BY_SIDE}",
    "Snakes,,,Ladders,\nTop,Bottom,,Top,Bottom\n14,4,,12,3\n,,,20,5",
    "Top,Bottom,Tail,Head\n12,3,4,14\n20,5",
    "Ladder start,Snake start,Ladder end,Snake end\n3,14,12,4\n5,-,20,-",
    "No.,Ladders,Snakes\n1,3-12,14-4\n2,5-20,",
    "Ladders\nBottom,Top\n3,12\n5,20\n\nSnakes\nHead,Tail\n14,4",
    "Our snakes\nTop,Bottom\n14,4\n\nOur ladders\nTop,Bottom\n12,3\n20,5",
    "Snakes\nFrom,To\n14,4\nBottom,Top\n3,12\n5,20",
    "to,from\n12,3\n20,5\nfrom,to\n14,4",
    "Name,From,To\nLadders,,\nOak,3,12\nElm,5,20\nSnakes,,\nBoa,14,4",
    "Type,Top,Bottom\nLadder,12,3\nSnake,14,4\nLadder,20,5",
    "Nombre,De,A\nLa torre,3,12\nLa boa,14,4\nEl 2 de mayo,5,20",
    "Destino,Casilla\n12,3\n4,14\n20,5",
    "Snake game\nFrom,To\n3,12\n14,4\n5,20",
    "Name,From,To\nOak,3,12\nBoa,14,4\nElm,5,20\nTotal,22,36",
    "A,B\n3,12\n14,4\n5,20",
    "Ladder,From,To,Length,Year\n1,3,12,9,2024\n2,5,20,15,2025\n14-4",
]


@pytest.mark.parametrize("delimiter", [",", "\t", ";", " | "])
@pytest.mark.parametrize("sheet", SHEETS)
def test_every_column_of_squares_is_read_as_its_header_says(sheet, delimiter):
    assert sorted(read_jumps(sheet.replace(",", delimiter))) == [(3, 12), (5, 20), (14, 4)]


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        ("From,To,Up here,Up there\n14,4,3,12", "Row 1: The column “Up here” has squares"),
        ("Start,Arrives,Bites,End\n3,12,14,4", "Row 1: The column “Arrives”"),
        ("From,To,Snakes\n3,12,14-4", "Row 1: The column “Snakes”"),
        ("Ladder start,Snake end\n3,4", "Row 1: The column “Ladder start”"),
        ("Bottom,Head\n3,14", "Row 1: The column “Bottom”"),
        ("Ladders,Snakes\n3,14\n5,20", "Row 1: The column “Ladders”"),
        ("Square,Length\n3,9", "Row 1: The column “Square”"),
        ("Top,Bottom\n12,3", "Row 2: Is “12,3” a snake or a ladder?"),
        ("Bottom,Top,Head,Tail\n3,12,4,14", "Row 2: “4,14” goes the wrong way"),
        ("Bottom,Top,Head,Tail\n3,12,14,4\n20,6", "Row 3: “20,6” goes the wrong way"),
        ("Bottom,Top,Head,Tail\n3,,,4", "Row 2: We can't read “3,”"),
    ],
)
def test_a_column_of_squares_is_never_ignored_or_paired_by_guesswork(sheet, says):
    with pytest.raises(ValidationError) as refusal:
        read_jumps(sheet)
    assert says in refusal.value.messages[0]

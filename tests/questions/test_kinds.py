"""Each kind of list that teachers bring is read as its author meant it, or she is asked."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from game.questions.models import QuestionSet
from game.questions.reading import read
from game.questions.reading.results import Reason
from tests.questions.samples import FILES

# A question is written here as "question > right answers / wrong answers".
CAPITALS = ["Capital of Peru? > Lima / Quito, Cusco", "Capital of Chile? > Santiago / Arica, Talca"]
ANSWERS = ["Capital of Peru? > Lima", "Capital of Chile? > Santiago"]
WORDS = ["perro > dog", "gato > cat", "vaca > cow"]
PROMPTS = ["A film you liked", "Your best holiday", "What scares you?"]


def brief(reading):
    return [
        f"{one.text} > {', '.join(one.right)} / {', '.join(one.wrong)}".removesuffix(
            " / "
        ).removesuffix(" > ")
        for one in reading.questions
    ]


def exam(template, between="\n", before="", after=""):
    """Write two questions. `{A}` is an option, and `{a}` is the mark after `@@` if it is right."""
    template, _, mark = template.partition(" @@ ")
    questions = [
        (1, "Capital of Peru?", ("Quito", "Lima", "Cusco"), 1),
        (2, "Capital of Chile?", ("Santiago", "Arica", "Talca"), 0),
    ]
    written = [
        template.format(
            **{"n": number, "q": text, "k": "abc"[key], "K": "ABC"[key], "t": options[key]},
            **{"place": key + 1, "index": key},
            **dict(zip("ABC", options, strict=True)),
            **{letter: mark * (at == key) for at, letter in enumerate("abc")},
        )
        for number, text, options, key in questions
    ]
    return before + between.join(written) + after


LETTERED = "{n}. {q}\na) {A}\nb) {B}\nc) {C}"
TESTS = [
    *(
        exam(f"{LETTERED}\n{key}", between)
        for between in ("\n", "\n\n")
        for key in [
            *[
                "Answer: {k}",
                "{k}) {t}",
                "Respuesta: {t}",
                "CORRECTA: {K}",
                "Answer: {K}) {t}",
                "{K}",
            ],
            *["**Respuesta correcta:** {k}) {t}", "✅ Correct answer: {K}. {t}", "Ans. ({k})"],
            *["The correct answer is {K}.", "R/ {k}", "Solución:\n{t}", "Answer - {K} {t}"],
            *[
                "Answer: {k}\nExplanation: it is, since 1535.",
                "Gabarito: letra {K}",
                "Réponse : {k}",
            ],
            *[
                "उत्तर: {k}",
                "الإجابة الصحيحة: {k}",
                "(Answer: {k})",
                "Answer: {K} (the largest city)",
            ],
        ]
    ),
    *(
        exam("{n}. {q}\na) {A}{a}\nb) {B}{b}\nc) {C}{c} @@ " + mark)
        for mark in [
            "*",
            " ✓",
            " ✔️",
            " ✅",
            " (correcta)",
            " [Correct answer]",
            " ← correct",
            " (X)",
            " (checked)",
        ]
    ),
    exam("{n}. {q}\n{a}a) {A}\n{b}b) {B}\n{c}c) {C} @@ *"),
    exam("{n}. {q}\n{a}a) {A}\n{b}b) {B}\n{c}c) {C} @@ ✓ "),
    exam("{n}. {q}\na) {a}{A}\nb) {b}{B}\nc) {c}{C} @@ *"),
    exam("**{n}. {q}**\n- {a}a) {A}{a}\n- {b}b) {B}{b}\n- {c}c) {C}{c} @@ **", "\n\n---\n\n"),
    exam("{n}. **{q}**\n   * A. {a}{A}{a}\n   * B. {b}{B}{b}\n   * C. {c}{C}{c} @@ **"),
    exam("### Question {n}\n\n{q}\n\nA. {A}\n\nB. {B}\n\nC. {C}\n\n**Answer: {K}**", "\n\n"),
    exam("Pregunta {n}: {q}\nA: {A}\nB: {B}\nC: {C}\nCORRECTA: {K}"),
    exam("Q{n}. {q}\n(a) {A}\n(b) {B}\n(c) {C}\nAns: {k}"),
    exam("{q}\nA. {A}\nB. {B}\nC. {C}\nANSWER: {K}", before="Capitals\n\n"),
    exam("{n}.- {q}\na.- {A}\nb.- {B}\nc.- {C}\nR= {k}"),
    exam("{n})\t{q}\nA\t{A}\nB\t{B}\nC\t{C}\nAnswer\t{K}"),
    exam("{n}. {q}\nA - {A}\nB - {B}\nC - {C}\nAnswer: {K}"),
    exam("{n}. {q}\n1) {A}\n2) {B}\n3) {C}\nAnswer: {place}"),
    exam("{n}. {q}\n• {A}\n• {B}\n• {C}\nAnswer: {t}"),
    exam("{q}\n{A}\n{B}\n{C}\nAnswer: {t}", "\n\n"),
    exam("{n}. {q}\n{A}\n{B}\n{C}\nAnswer: {t}"),
    exam("{n}. {q}\n- [{a}] {A}\n- [{b}] {B}\n- [{c}] {C} @@ x"),
    exam("{q}\n{A}\n{B}\n{C}\n{k}\n{n}00"),
    exam("{q}\n{A}{a}\n{B}{b}\n{C}{c} @@ *", "\n\n"),
    exam("{n}. {q}\nक) {A}\nख) {B}\nग) {C}\nउत्तर: {t}"),
    exam("{n}. {q}\nأ) {A}\nب) {B}\nج) {C}\nالجواب: {t}"),
    exam("{n}. {q} a) {A} b) {B} c) {C} Answer: {k}"),
    exam("{n}. {q} A. {A}, B. {B}, C. {C} (Respuesta: {K})"),
    exam("{q} (a) {A}{a} (b) {B}{b} (c) {C}{c} @@ *"),
    exam("{q} A: {A} B: {B} C: {C}\nAnswer: {K}"),
    exam("{q} a) {a}{A}{a} b) {b}{B}{b} c) {c}{C}{c} @@ **"),
    exam("{q} a) {A} b) {B} c) {C}\t{k}"),
    exam("{n}. {q}\na) {A}   b) {B}   c) {C}\nAnswer: {k}"),
    exam("{n}. {q}\na) {A}\tb) {B}\tc) {C}\nAnswer: {k}"),
    exam("{n}. {q}\na) {A}\tc) {C}\nb) {B}\nAnswer: {k}"),
    *(
        exam(LETTERED, "\n\n", "Geography test\nName: ______\nCircle the answer.\n\n", f"\n\n{key}")
        for key in [
            *["Answers: 1-b, 2-a", "Answer key\n1. b\n2. a\n\nGood luck!", "Respuestas: b, a"],
            *["**Soluciones:**\n1) Lima\n2) Santiago", "1. b) Lima\n2. a) Santiago", "1B 2A"],
            *["Clave de respuestas\n| Pregunta | Respuesta |\n|---|---|\n| 1 | B |\n| 2 | A |"],
            *["ANSWERS\n2. A\n1. B", "Answers\nb\na", "Answers: 1. Lima 2. Santiago"],
        ]
    ),
    exam("{n}. {q} a) {A} b) {B} c) {C}", after="\nAnswers: 1 b, 2 a"),
]
COLUMNS = [
    exam("{q};{A};{B};{C};{place}", before=f"{header}\n")
    for header in [
        *["enunciado;opcion1;opcion2;opcion3;RespuestaCorrecta", "Q;Opt A;Opt B;Opt C;Key"],
        *["question_text;optiona;optionb;optionc;correctanswer", "Country;R1;R2;R3;Answer"],
        *["Pergunta;Alternativa A;Alternativa B;Alternativa C;Gabarito"],
        *["Énoncé;Choix 1;Choix 2;Choix 3;Bonne réponse", "प्रश्न;क;ख;ग;सही उत्तर"],
        *[
            "السؤال;الخيار 1;الخيار 2;الخيار 3;الإجابة الصحيحة",
            "Question;Choice;Choice;Choice;Answer",
        ],
    ]
] + [
    exam("{q},{A},{B},{C},{index}", before="question,a,b,c,correct_index\n"),
    exam("{q},{A},{B},{C},option_{k}", before="question,option_a,option_b,option_c,answer\n"),
    exam("{q};{A};{B};{C};{t}", before="Pregunta;Uno;Dos;Tres;Respuesta\n"),
    exam("{q};{A};{B};{C};{K}", before="Pregunta;A;B;C;La que vale\n"),
    exam("{q};a) {A};b) {B};c) {C};{k}) {t}", before="Pregunta;A;B;C;Correcta\n"),
    exam("{q};{A}{a};{B}{b};{C}{c} @@ *", before="Pregunta;A;B;C\n"),
    exam('{n},{q},"{A}|{B}|{C}",{t},easy', before="id,question,options,answer,level\n"),
    exam('"{q}\na) {A}\nb) {B}\nc) {C}";{K}', before="Pregunta;Respuesta\n"),
    exam("{q}\t{a}{A}\t{b}{B}\t{c}{C} @@ *"),
    exam("{q}; {A}{a}; {B}{b}; {C}{c} @@  (correct)"),
    exam("{q}\ta) {A}{a}\tb) {B}{b}\tc) {C}{c} @@ ✓"),
    exam(
        "| {q} | {a}{A}{a} | {b}{B}{b} | {c}{C}{c} | @@ **", before="|Question|A|B|C|\n|-|-|-|-|\n"
    ),
    "// Capitals\n::1:: Capital of Peru? {\n=Lima#Yes\n~Quito\n~Cusco\n}\nCapital of Chile?"
    "{~%-50%Arica ~%100%Santiago ~Talca}",
]
PAIRS = [
    *(exam(f"Q: {{q}}{between}A: {{t}}") for between in ("\n", " ", "\n\n")),
    exam("**Pregunta {n}:** {q}\n**Respuesta:** {t}", "\n\n", "Aquí tienes dos preguntas.\n\n"),
    exam("{n}. {q}\n- {t}"),
    exam("P: {q}\nR: {t}"),
    exam("Q{n}: {q}\nA{n}: {t}"),
    exam("{n}. {q}\n   Answer: {t}"),
    exam("Front: {q}\nBack: {t}", "\n\n"),
    exam("{q} Answer: {t}"),
    exam("{q}\tAnswer: {t}"),
    exam("{n}. {q} (Respuesta: {t})"),
    exam("Question: {q} - Answer: {t}"),
    exam("{n}. {q}", after="\n\nAnswers\n1. Lima\n2. Santiago"),
    exam("{q},{t}", before="Q,A\n"),
    exam("{q} {{={t}}}", "\n\n"),
    "Capital of Peru? Answer: Lima\nCapital of Chile? Santiago",
]
VOCABULARY = [
    "Animals\nLearn these for Friday.\n\nOn the farm\n"
    "• perro - dog\n● gato - cat\nWild\n•\tvaca - cow",
    "# Animals\n\n## Pets\n- **perro** – *dog*\n- `gato` – cat\n\n## Farm\n- __vaca__ – cow",
    "Unit 3 - Animals\nperro - dog\ngato - cat\nUnit 4: The farm\nvaca - cow",
    "Translate these words:\na) perro - dog\nb) gato - cat\nc) vaca - cow",
    "Vocabulary - week 2\n1.\tperro\tdog\n2.\tgato\tcat\n3.\tvaca\tcow",
    "Animals\nperro = dog\ngato = cat\nvaca = cow",
    "Español - Inglés\nperro - dog\ngato - cat\nvaca - cow",
    "perro | dog\ngato | cat\nvaca | cow",
    "perro\t=\tdog\ngato\t=\tcat\nvaca\t=\tcow",
    "| Bicho | Critter |\n|---|---|\n| perro | dog |\n| gato | cat |\n| vaca | cow |",
    *(
        f"{header}\nperro,dog\ngato,cat\nvaca,cow"
        for header in [
            "Word,Definition",
            "País,Capital",
            "Mot,Traduction",
            "शब्द,अर्थ",
            "الكلمة,المعنى",
        ]
    ),
    "Unit,Spanish,Part of speech,English,Example\n"
    "1,perro,n,dog,x y\n1,gato,n,cat,z\n2,vaca,n,cow,w",
    "#separator:Semicolon\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
    'a1;Farm;"<div style=""x"">perro&nbsp;</div>";dog[sound:d.mp3];t\n'
    "b2;Farm;gato;<i>cat</i>;\nc3;Farm;vaca;cow;",
    "perro\tdog;gato\tcat;vaca\tcow;",
    "perro,dog;\ngato,cat;\nvaca,cow;",
    "perro - dog; gato - cat; vaca - cow",
]
READ_AT_ONCE = [
    *((source, CAPITALS) for source in TESTS + COLUMNS),
    *((source, ANSWERS) for source in PAIRS),
    *((source, WORDS) for source in VOCABULARY),
    ("Speaking cards\n\nA film you liked\nYour best holiday\nWhat scares you?", PROMPTS),
    ("Talk about these:\na) A film you liked\nb) Your best holiday\nc) What scares you?", PROMPTS),
    ("Home\n• A film you liked\n• Your best holiday\nAway\n• What scares you?", PROMPTS),
    ("Topic;Question\nFun;A film you liked\nFun;Your best holiday\nFear;What scares you?", PROMPTS),
    (
        "Home\nWho cooks?\nWho cleans?\n\nAt school\nWho sings?\nWho draws?",
        ["Who cooks?", "Who cleans?", "Who sings?", "Who draws?"],
    ),
    (
        "List three fruits\nName a big city\nSing a short song",
        ["List three fruits", "Name a big city", "Sing a short song"],
    ),
    ("3 x 4\t=\t12\n2 x 5\t=\t10", ["3 x 4 > 12", "2 x 5 > 10"]),
    ("3\tx\t4\t=\t12\n2\tx\t5\t=\t10", ["3 x 4 > 12", "2 x 5 > 10"]),
    (
        "2*3*4 = 24\n2 * 3 * 5 = 30\nc_t or d_g - pets",
        ["2*3*4 > 24", "2 * 3 * 5 > 30", "c_t or d_g > pets"],
    ),
    ("I ___ a ___ - am\n**2 * 3** - six", ["I ___ a ___ > am", "2 * 3 > six"]),
    ("3 + ? = 7 → 4\n_ + 2 = 5 → 3", ["3 + ? = 7 > 4", "_ + 2 = 5 > 3"]),
    ("3 + ? = 7\n? + 2 = 5", ["3 + ? = 7", "? + 2 = 5"]),
    (
        "E = mc² - Einstein\nRadium - Curie\nGravity - Newton",
        ["E = mc² > Einstein", "Radium > Curie", "Gravity > Newton"],
    ),
    (
        "#html:true\nx<sup>2</sup>\tH<sub>2</sub>O\n{{c1::Lima}} &amp; Peru\t",
        ["x² > H₂O", "_____ & Peru > Lima"],
    ),
    (
        "Ice is hot {F}\n\n2 \\= 1 + {#1} today",
        ["Ice is hot > FALSE / TRUE", "2 = 1 + _____ today > 1"],
    ),
    (
        "1. Who?\na) John B. Smith\nb) Both a) and c)\nc) Ann\nAnswer: a",
        ["Who? > John B. Smith / Both a) and c), Ann"],
    ),
    ("1. 1 + 2?\na) 3\nb) 1\nc) 2\nAnswer: 3", ["1 + 2? > 3 / 1, 2"]),
    (
        "1. Which one\nis red?\na) A ripe\ntomato\nb) Snow\nAnswer: a",
        ["Which one\nis red? > A ripe tomato / Snow"],
    ),
    (
        "2 + 2?\nA) 3\nB) 4\nAnswer: B) 4\n1 - 3?\nA) -2\nB) 2\nAnswer: A) -2",
        ["2 + 2? > 4 / 3", "1 - 3? > -2 / 2"],
    ),
    # These only look like a header, a key or a test.
    ("español,Spanish\nfrancés,French", ["español > Spanish", "francés > French"]),
    (
        "Right - derecha\nLeft - izquierda\nKey - llave",
        ["Right > derecha", "Left > izquierda", "Key > llave"],
    ),
    ("1 + 1;2;3;1;4\n2 + 1;3;4;2;1", ["1 + 1 > 2 / 3, 1, 4", "2 + 1 > 3 / 4, 2, 1"]),
    (
        "dog;perro;gato;vaca\nred;rojo;azul;verde",
        ["dog > perro / gato, vaca", "red > rojo / azul, verde"],
    ),
    (
        "Ice is hot;False;True\nFire is hot;True;False",
        ["Ice is hot > False / True", "Fire is hot > True / False"],
    ),
    ("time;tiempo\nday;día", ["time > tiempo", "day > día"]),
    ("Best?;A;B;C;D\nNext?;B;D;A;C", ["Best? > A / B, C, D", "Next? > B / D, A, C"]),
    (
        "Peru?;Lima;Rome;Oslo\nChad?;Yamena;Rome;Bern",
        ["Peru? > Lima / Rome, Oslo", "Chad? > Yamena / Rome, Bern"],
    ),
    ("Unit 1 - uno\nUnit 2 - dos", ["Unit 1 > uno", "Unit 2 > dos"]),
    ("\n".join([*PROMPTS, "Your dream job"]), [*PROMPTS, "Your dream job"]),
]
ASKED = [
    ("**perro** dog\n**gato** cat", WORDS[:2]),
    ("perro;n.;dog\ngato;n.;cat\nvaca;nf.;cow", WORDS),
    ("perro;pets;dog\ngato;pets;cat\nvaca;pets;cow", WORDS),
    ("Gas,Written\nHydrogen,H\nHelium,He", ["Hydrogen > H", "Helium > He"]),
    (
        "Author;Book\nCervantes;Don Quixote\nHomer;The Iliad",
        ["Cervantes > Don Quixote", "Homer > The Iliad"],
    ),
    ("Question;Data;A;B;Key\nGo on:;2 4;6;8;A", ["Go on: 2 4 > 6 / 8"]),
    (exam("{q}\n{t}"), ANSWERS),
    (exam("{n}. {q}\n{t}", "\n\n", "Capitals\n\n"), ANSWERS),
    (exam("{q} ({t})"), ANSWERS),
    (exam("{q}{t}"), ANSWERS),
    (exam("{t};{q}"), ANSWERS),
    (exam("{q};{t};Geography"), ANSWERS),
    (exam("Geography;{q};{t}"), ANSWERS),
    (exam("{n};{q};{A};{B};{C};{index}"), CAPITALS),
    (exam("{q};{A};{B};{C};{t}"), CAPITALS),
    (exam("{q};{K};{A};{B};{C}"), CAPITALS),
    (exam("{q};{A};{B};{C};{place}", before="Frage;Eins;Zwei;Drei;Richtig\n"), CAPITALS),
    ("Capital of Peru?\nLima\nQuito\nCusco\nCapital of Chile?\nSantiago\nArica\nTalca", CAPITALS),
    *(
        (f"perro{between}dog\ngato{between}cat\nvaca{between}cow", WORDS)
        for between in ["-", ":", ": ", " / ", "---", " ", "    ", "\n", "...", "–", " -", "#"]
    ),
    ("perro\ndog\n\ngato\ncat\n\nvaca\ncow", WORDS),
    ("Animals\nperro\ndog\ngato\ncat\nvaca\ncow", WORDS),
    ("Bicho,Critter\nperro,dog\ngato,cat\nvaca,cow", WORDS),
    ("perro;dog;noun\ngato;cat;noun\nvaca;cow;noun", WORDS),
    ("go;went;gone\neat;ate;eaten\nbe;was;been", ["go > went", "eat > ate", "be > was"]),
    ("to buy,bought,bought\nto see,saw,seen", ["to buy > bought", "to see > saw"]),
    ("big\tbigger\tbiggest\ntall\ttaller\ttallest", ["big > bigger", "tall > taller"]),
    ("actor;actriz;actores\nrey;reina;reyes", ["actor > actriz", "rey > reina"]),
    ("perro;dog;animals\ngato;cat;animals\nvaca;cow;animals", WORDS),
    ("perro;dog;My dog barks.\ngato;cat;The cat sleeps.\nvaca;cow;A cow eats grass.", WORDS),
    ("5,perro,dog\n5,gato,cat\n6,vaca,cow", WORDS),
    ("perro,dog,1\ngato,cat,2\nvaca,cow,3", WORDS),
    ("Français;Español;English\nchien;perro;dog\nchat;gato;cat\nvache;vaca;cow", WORDS),
    ("perro&nbsp;\t<b>dog</b>\ngato[sound:g.mp3]\tcat\nvaca\tcow", WORDS),
    (
        "Peru's capital is ____. (Lima)\nChile's is ____. (Santiago)",
        ["Peru's capital is ____. > Lima", "Chile's is ____. > Santiago"],
    ),
    ("3 + ? = 7 - 4\n? + 2 = 5 - 3", ["3 + ? = 7 > 4", "? + 2 = 5 > 3"]),
    (
        "Any pets? Describe them.\nA hobby? Say why.",
        ["Any pets? Describe them.", "A hobby? Say why."],
    ),
    (
        "Any pets? Act one out.\nA hobby? Mime it now.",
        ["Any pets? Act one out.", "A hobby? Mime it now."],
    ),
    ("Q;A;B;Key\nOne?;x;y;0\nTwo?;v;w;2\nSix?;r;s;1", ["Two? > w / v", "Six? > r / s"]),
    (
        "1\tWhat scares you most?\n2\tWho makes you laugh?",
        ["What scares you most?", "Who makes you laugh?"],
    ),
    (
        "atom\tthe smallest part\nOf an element\ncell\tunit of life",
        ["atom > the smallest part\nOf an element", "cell > unit of life"],
    ),
]


@pytest.mark.parametrize(("source", "expected"), READ_AT_ONCE, ids=lambda one: repr(one)[:70])
def test_a_list_with_one_sensible_reading(source, expected):
    assert list(map(brief, read(source))) == [expected]


@pytest.mark.parametrize(("source", "expected"), ASKED, ids=lambda one: repr(one)[:70])
def test_a_list_with_weak_evidence_is_asked_about(source, expected):
    readings = list(map(brief, read(source)))
    assert 1 < len(readings) <= 6
    assert expected in readings


@pytest.mark.parametrize(
    "source",
    [
        exam(LETTERED),
        exam("{q}\nA. {A}\nB. {B}\nC. {C}", "\n\n"),
        exam("{q} (a) {A} (b) {B} (c) {C}"),
        exam("{q};a) {A};b) {B};c) {C}"),
        exam("{q};{A};{B};{C}", before="Question;A;B;C\n"),
    ],
)
def test_options_with_no_key_wait_to_be_marked(source):
    (reading,) = read(source)
    assert [row.reason for row in reading.rows] == [Reason.NO_RIGHT_ANSWER] * 2
    assert reading.rows[0].question[:3] == ("Capital of Peru?", (), ("Quito", "Lima", "Cusco"))


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("", Reason.NO_RIGHT_ANSWER),
        ("Answer: d", Reason.BAD_KEY),
        ("Answer: b) Talca", Reason.BAD_KEY),
    ],
)
def test_a_missing_or_contradictory_key_costs_only_its_own_question(key, reason):
    (reading,) = read(exam(LETTERED, "\nAnswer: b\n", after=f"\n{key}"))
    assert [(row.number, row.reason) for row in reading.rows] == [(1, None), (6, reason)]
    assert reading.questions[0].order == ("Quito", "Lima", "Cusco")


def test_furniture_is_named_as_left_out():
    (reading,) = read("# Animals\nSay each word.\n1. perro - dog\nFarm\n2. vaca - cow")
    assert (reading.left_out, reading.skipped) == (("Animals", "Say each word.", "Farm"), ())


def test_a_file_in_another_code_page_can_be_seen_before_it_is_chosen():
    data = "pingüino;penguin\nniño;boy".encode("cp850")  # Windows has no letter for the "ü".
    assert len(read(data)[0].questions) == 2
    assert brief(read(data, encoding="dos")[0]) == ["pingüino > penguin", "niño > boy"]


LISTS = FILES / "lists"


@pytest.mark.django_db
@pytest.mark.parametrize(
    "expected", json.loads((LISTS / "expected.json").read_bytes()), ids=lambda one: one["file"]
)
def test_a_file_is_saved_as_a_person_reads_it(client, expected):
    def post(**fields):
        file = SimpleUploadedFile(expected["file"], (LISTS / expected["file"]).read_bytes())
        return client.post("/questions/", {"file": file, **expected.get("fields", {}), **fields})

    response = post()
    if expected.get("is_asked"):
        response = post(reading=re.findall(r'name="reading"\s+value="(\w+)"', response.text)[0])
    if expected["questions"]:
        assert (
            client.get(f"{response.url}questions.json").json()["questions"] == expected["questions"]
        )
    else:
        assert (response.status_code, QuestionSet.objects.count()) == (400, 0)


@pytest.mark.parametrize("separator", ["\N{ARABIC SEMICOLON}", "\N{ARABIC COMMA}"])
def test_arabic_punctuation_separates_columns(separator):
    rows = [("كلب", "dog"), ("قطة", "cat"), ("بقرة", "cow")]
    likeliest, *_ = read("\n".join(f"{separator} ".join(row) for row in rows))
    assert [(one.text, *one.right) for one in likeliest.questions] == rows

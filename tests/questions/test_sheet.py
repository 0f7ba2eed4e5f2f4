"""The sheet's routes, and editing a set in place, through Django's test client."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from game.classes.models import Classroom
from game.questions import services
from game.questions.models import Deck, QuestionSet, Upload, questions_of
from tests.questions.test_pages import contents, save
from tests.support.people import Person

pytestmark = pytest.mark.django_db

PAIRS = "perro - dog\ngato - cat"
KEYED = "Question;A;B;C;Correct answer\nCapital of Chile?;Arica;Santiago;Talca;B\n"


def sheet_in(response):
    assert response.status_code == 200
    return response.context["data"]["sheet"]


def shown(rows):
    """Each row as its cells, with a star on the ticked ones."""
    return [
        [row["text"], *("*" * one["isRight"] + one["text"] for one in row["options"])]
        for row in rows
    ]


def save_sheet(client, rows, **fields):
    if not isinstance(rows, bytes):
        rows = json.dumps({"rows": rows, "leftOut": []}).encode()
    file = SimpleUploadedFile("sheet.json", rows)
    return client.post("/questions/sheet/save/", {"sheet": file, **fields})


def test_checking_a_list_saves_nothing(client):
    response = client.post("/questions/check/", {"text": KEYED + "</script><b>?;x;y;z;A"})
    assert shown(sheet_in(response)["rows"])[0] == [
        *["Capital of Chile?", "Arica", "*Santiago", "Talca"]
    ]
    assert "<b>?" not in response.text
    assert (QuestionSet.objects.count(), Deck.objects.count()) == (0, 0)


def test_a_list_that_cannot_be_read_comes_back_in_the_form(client):
    response = client.post("/questions/check/", {"text": "", "title": "Unit 3"})
    assert response.status_code == 400
    assert 'action="/questions/check/"' in response.text
    assert 'value="Unit 3"' in response.text


@pytest.mark.parametrize(("encoding", "codec"), [("mac", "mac_roman"), ("dos", "cp850")])
def test_a_code_page_can_be_chosen(client, encoding, codec):
    def file(codec=codec):
        return SimpleUploadedFile("list.csv", "niño;boy\nárbol;tree".encode(codec))

    path = save(client, file=file(), encoding=encoding)
    assert contents(client, path)["questions"][1]["text"] == "árbol"
    assert client.post("/questions/", {"file": file(), "encoding": "other"}).status_code == 400
    for sent, offered in ((file(), ""), (file("utf-8"), None), (file("utf-16"), None)):
        sheet = sheet_in(client.post("/questions/check/", {"file": sent}))
        assert sheet["reading"]["encoding"] == offered


def test_a_list_is_read_again_with_her_columns(client):
    fields = {"text": "Tema;Uno;Dos\nU1;perro;dog\nU1;gato;cat", "has_header": "on"}
    roles = ["nothing", "answer", "question"]
    answer = client.post("/questions/sheet/read/", {**fields, "roles": roles}).json()
    assert shown(answer["rows"]) == [["dog", "*perro"], ["cat", "*gato"]]
    assert [column["role"] for column in answer["reading"]["columns"]] == roles


def test_a_row_that_could_not_be_used_stays_whole_and_unticked_until_she_mends_it(client):
    question = "Which of these cities, " + "all of them in the Andes, " * 6 + "is Peru's capital?"
    path = save(client, text=f"{KEYED}{question};Quito;Lima;Cusco;Z")
    for _ in range(2):
        rows = sheet_in(client.get(f"{path}edit/"))["rows"]
        assert shown(rows)[1] == [question, "Quito", "Lima", "Cusco"]
        assert rows[1]["source"].endswith("Cusco | Z")
        save_sheet(client, rows, replaces=path.split("/")[2])
        assert len(contents(client, path)["skipped"]) == 1
    rows[1]["options"][1]["isRight"], rows[1]["reason"] = True, ""
    copy = save_sheet(Client(), rows).json()["address"]
    mended = {"text": question, "right": ["Lima"], "wrong": ["Quito", "Cusco"]}
    assert contents(client, copy)["questions"][1] == mended


def test_a_row_that_an_earlier_release_skipped_is_shown_with_no_tick(client):
    path = save(client, text=PAIRS)
    QuestionSet.objects.update(skipped=[[2, "bad_key", "Peru? | Quito | Lima | Z"]])
    rows = sheet_in(client.get(f"{path}edit/"))["rows"]
    assert shown(rows) == [["perro", "*dog"], ["Peru?", "Quito", "Lima", "Z"], ["gato", "*cat"]]


def test_the_owner_edits_in_place_and_a_colleague_gets_a_copy(client):
    path, colleague = save(client, title="Pets", text=PAIRS), Client()
    before = contents(client, path)
    assert colleague.post(f"{path}edit/", {"text": KEYED}).status_code == 403
    rows = sheet_in(colleague.get(f"{path}edit/", follow=True))["rows"]
    assert save_sheet(colleague, rows[::-1], replaces=path.split("/")[2]).status_code == 403
    assert client.post(f"{path}edit/", {"text": "perro - dog"}).status_code == 400
    assert client.post("/q/times/edit/", {"text": KEYED}).status_code == 403
    assert contents(client, path) == before

    assert client.post(f"{path}edit/", {"text": KEYED, "title": "Capitals"}).url == path
    after = contents(colleague, path)
    assert (after["title"], after["questions"][0]["right"]) == ("Capitals", ["Santiago"])
    assert Deck.objects.count() == 1


def test_an_edit_changes_no_game_that_has_begun_and_no_class():
    teacher = Person()
    key = save(teacher, text=PAIRS).split("/")[2]
    code = teacher.create(questions=key, mode="local")
    teacher.post("/classes/", {"questions": key})
    teacher.post(f"/q/{key}/edit/", {"text": KEYED})
    questions_of.cache_clear()
    assert teacher.record(code)["question"]["text"] in {"perro", "gato"}
    assert [one.text for one in questions_of(Classroom.objects.get().deck_id)] == ["perro", "gato"]
    later = teacher.create(questions=key, mode="local")
    assert teacher.record(later)["question"]["text"] == "Capital of Chile?"


@pytest.mark.parametrize(
    "content",
    [
        b"\xff",
        b"[]",
        b"[" * 100_000,
        b'{"rows": [7], "leftOut": []}',
        b'{"rows": [], "leftOut": []}',
    ],
    ids=lambda content: repr(content[:20]),
)
def test_a_sheet_that_makes_no_sense_is_refused(client, content):
    response = save_sheet(client, content)
    assert (response.status_code, QuestionSet.objects.count()) == (400, 0)
    assert response.json()["error"]


def test_the_cells_of_a_sheet_are_cleaned_and_counted_as_a_lists_are(client):
    (row, other) = sheet_in(client.post("/questions/check/", {"text": PAIRS}))["rows"]
    path = save_sheet(client, [row | {"text": " per\0ro\ud800 "}, other]).json()["address"]
    assert contents(client, path)["questions"][0]["text"] == "perro"
    assert "up to 2000 questions" in save_sheet(client, [row, other] * 1001).json()["error"]


def test_an_address_may_save_only_so_many_bytes_and_edits_count(client, settings, monkeypatch):
    settings.SNAKES_GAMES_PER_MINUTE = 1000
    monkeypatch.setattr(services, "MOST_BYTES_SAVED", 2500)
    text = f"{KEYED}{'A row that is too long. ' * 20};a;b;c;A"
    path = save(client, text=text)
    rows = sheet_in(client.get(f"{path}edit/"))["rows"]
    assert client.post(f"{path}edit/", {"text": text}).status_code == 302
    client.post(f"{path}remove/")
    for refused in (client.post("/questions/", {"text": text}), save_sheet(client, rows)):
        assert (refused.status_code, refused["Retry-After"]) == (429, "600")
        assert "MB of questions in 10 minutes" in refused.text
    assert QuestionSet.objects.count() == 0
    save(Client(REMOTE_ADDR="10.0.0.2"), text=text)
    Upload.objects.update(created_at=Upload.objects.first().created_at - services.SAVING_PERIOD)
    save(client, text=text)
    assert Upload.objects.count() == 1

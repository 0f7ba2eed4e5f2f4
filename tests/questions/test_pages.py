"""The routes of sets, through Django's test client."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from game.questions import wording
from game.questions.models import Deck, QuestionSet
from game.questions.reading.results import Assumption, Reason, Refusal
from tests.questions.samples import FILES, LAYOUTS, OURS, delimited, xlsx

pytestmark = pytest.mark.django_db

LIST = "\n7 × 8\t56\t54\nA title\n<b>perro</b>\t=dog\n"


def save(client, **fields):
    response = client.post("/questions/", fields)
    assert response.status_code == 302, response.context["errors"]
    assert re.fullmatch(r"/q/\w{12}/", response.url)
    return response.url


def text_box(response):
    return unescape(re.search(r"(?s)<textarea[^>]*>\n(.*?)</textarea>", response.text)[1])


def contents(client, path):
    return client.get(f"{path}questions.json").json()


def test_a_pasted_list_is_shown_as_it_was_understood(client):
    path = save(client, title=" Unit\n3 ", text=LIST)
    assert contents(Client(), path) == {
        "title": "Unit 3",
        "questions": [
            {"text": "7 × 8", "right": ["56"], "wrong": ["54"]},
            {"text": "<b>perro</b>", "right": ["=dog"], "wrong": []},
        ],
        "skipped": [{"row": 3, "reason": "It has no answer."}],
    }
    page = Client(headers={"Accept-Language": "es"}).get(path).text
    key = path.split("/")[2]
    assert "<b>perro" not in page
    for expected in [
        *["&lt;b&gt;perro", "Fila 3.", "No tiene respuesta.", f'name="questions" value="{key}"'],
        *[f"/classes/?questions={key}", f"/print/?questions={key}"],
    ]:
        assert expected in page


def test_a_set_without_a_title_is_named_after_its_file_or_its_first_question(client):
    file = SimpleUploadedFile("Repaso_de_años.csv", (FILES / "libreoffice-es.csv").read_bytes())
    assert contents(client, save(client, file=file))["title"] == "Repaso de años"
    assert contents(client, save(client, text="x" * 300))["title"] == "x" * 79 + "…"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": ""}, "Paste your questions"),
        ({"text": "\nperro - dog"}, "Add a wrong answer, or another question."),
        ({"text": "a\tb\tc\n" * 2001}, "up to 2000 questions"),
        ({"text": "ñ" * 600_000}, "more than 1 MiB"),
        ({"text": LIST, "title": "t" * 81}, "up to 80 characters"),
        ({"text": LIST, "file": b"a;b"}, "both text and a file"),
        ({"text": "", "file": b""}, "no question that can be played"),
        ({"text": "", "file": b"PK\3\4"}, "read that file"),
        ({"text": "", "file": b"a" * 1_048_577}, "more than 1 MiB"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(client, fields, message):
    sent = {"title": "Unit 3", **fields}
    if "file" in sent:
        sent["file"] = SimpleUploadedFile("list.csv", sent["file"])
    response = client.post("/questions/", sent)
    assert (response.status_code, QuestionSet.objects.count()) == (400, 0)
    assert message in response.text
    assert text_box(response) == sent["text"]
    assert f'value="{sent["title"]}"' in response.text


def test_the_limit_for_an_address_keeps_what_was_typed(client, settings):
    settings.SNAKES_GAMES_PER_MINUTE = 1
    save(client, text=LIST)
    response = Client().post("/questions/", {"text": LIST})
    assert (response.status_code, response["Retry-After"], text_box(response)) == (429, "60", LIST)


def test_the_teacher_is_asked_about_an_ambiguous_list(client):
    text = "perro, dog\ngato, cat"
    response = client.post("/questions/", {"text": text})
    assert (response.status_code, text_box(response)) == (400, text)
    columns, prompts = re.findall(r'name="reading"\s+value="(\w+)"', response.text)
    for reading, first in ((columns, "perro"), (prompts, "perro, dog")):
        path = save(client, text=text, reading=reading)
        assert contents(client, path)["questions"][0]["text"] == first
    edited = client.post("/questions/", {"text": text + "s", "reading": columns})
    assert edited.status_code == 400


def test_the_teacher_is_asked_which_sheet_to_read(client):
    file = SimpleUploadedFile("week.xlsx", xlsx(Monday=OURS, Friday=OURS[:2]))
    assert "The sheet “Friday”" in client.post("/questions/", {"file": file}).text


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("layout", ["Blooket", "one column"])
def test_a_copy_and_a_download_give_the_same_set_again(language, layout):
    client = Client(headers={"Accept-Language": language})
    path = save(client, title="Año 3", text=delimited(LAYOUTS[layout][0]))
    text = text_box(client.get("/questions/", {"from": path.split("/")[2]}))
    download = client.get(f"{path}questions.xlsx")
    assert download["Content-Disposition"].endswith("A%C3%B1o%203.xlsx")
    copies = [
        save(client, title="Año 3", text=text.replace("\n", "\r\n")),
        save(client, file=SimpleUploadedFile("Año 3.xlsx", download.content)),
    ]
    assert path not in copies
    assert [contents(client, copy) for copy in copies] == [contents(client, path)] * 2


def test_only_the_browser_that_made_a_set_lists_and_removes_it(client):
    path, colleague = save(client, text=LIST), Client()
    assert path in client.get("/questions/").text
    assert path not in colleague.get("/questions/").text
    assert "/remove/" not in colleague.get(path).text
    assert colleague.post(f"{path}remove/").status_code == 403
    assert client.get(f"{path}remove/").status_code == colleague.get(path).status_code == 200
    for _ in range(2):
        assert client.post(f"{path}remove/").url == "/questions/"
    assert Deck.objects.count() == 0
    for gone in (
        path,
        f"{path}questions.json",
        f"{path}questions.xlsx",
        f"/questions/?from={path}",
    ):
        assert colleague.get(gone).status_code == 404


def test_a_stock_set_has_the_same_pages_and_stores_nothing(client):
    assert "/q/times/" in client.get("/questions/").text
    assert "7 × 8" in client.get("/q/times/").text
    assert "7 × 8; 56; " in text_box(client.get("/questions/?from=times"))
    assert len(contents(client, "/q/times/")["questions"]) == 81
    assert client.post("/q/times/remove/").status_code == 403
    assert Deck.objects.count() == 0


def test_a_link_opens_however_it_was_passed_on(client):
    path = save(client, text=LIST)
    assert client.get(path.lower()).url == client.get(f"{path}).").url == path
    for wanted in (path, "/q/times/"):
        assert client.post("/find/", {"code": f"Look: https://school.test{wanted}"}).url == wanted


def test_the_home_page_leads_teachers_here(client):
    assert 'href="/questions/"' in client.get("/").text


def test_every_value_of_the_reader_has_a_sentence():
    assert {*wording.REASONS, *wording.REFUSALS, *wording.ASSUMPTIONS} == {
        *Reason,
        *Refusal,
        *Assumption,
    }


def test_lettered_options_keep_their_order_in_a_download_on_paper_and_in_play(client):
    options = ["cod", "bat", "Both A and B", "None of these"]
    text = f"Question;A;B;C;D;Correct answer\nA mammal?;{';'.join(options)};B\nperro;dog;;;;A"
    download = client.get(f"{save(client, text=text)}questions.xlsx").content
    key = save(client, file=SimpleUploadedFile("Again.xlsx", download)).split("/")[2]
    assert Deck.objects.count() == 1
    printed = client.get("/print/", {"questions": key}).text
    lettered = re.findall(r'class="letter">(\w)</bdi> <span dir="auto">([^<]+)', printed)
    assert lettered[:4] == list(zip("ABCD", options, strict=True))

    key = save(client, text=text.rpartition("\n")[0]).split("/")[2]
    game = client.post("/games/", {"questions": key, "mode": "local"}).url
    asked = client.get(f"{game}record.json").json()["question"]
    assert asked == {"text": "A mammal?", "options": options, "lettered": True}

"""Sets in the admin panel, and in `prune`."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.core.questions import Question
from game.models import Game
from game.questions.choices import find
from game.questions.models import Deck, QuestionSet, questions_of
from game.questions.services import create_set
from tests.support.people import Person
from tests.support.stored import age

pytestmark = pytest.mark.django_db

LIST = "/admin/questions/questionset/"


def make(title, text="7 × 8", days_ago=0):
    made = create_set(title, [Question(text, ("56",), ("año",))], browser="ana", creator="")
    made.created_at = made.used_at = timezone.now() - timedelta(days=days_ago)
    made.save()
    return made


@pytest.mark.parametrize(
    ("typed", "titles"),
    [
        ("", ["Sums", "Geografía"]),
        ("GEOGRAFIA", ["Geografía"]),
        ("capital geo", ["Geografía"]),
        ("año", ["Sums", "Geografía"]),
        ("https://school.test/q/{code}/", ["Geografía"]),
        ("%", []),
        ("cabron", ["Geografía"]),
        ("CABRÓN ano", ["Geografía"]),
    ],
)
def test_the_host_searches_titles_questions_and_links(admin_client, typed, titles):
    code = make("Geografía", "Capital of Peru, Cabrón").code
    make("Sums")
    found = admin_client.get(LIST, {"q": typed.format(code=code)}).context["cl"].result_list
    assert [one.title for one in found] == titles


def test_the_host_reads_a_set_as_text_and_cannot_change_it(admin_client):
    url = f"{LIST}{make('Sums', '<b>7</b>').pk}/change/"
    assert "&lt;b&gt;7&lt;/b&gt;" in admin_client.get(url).text
    assert admin_client.post(url, {"title": "Other"}).status_code == 403


def test_the_host_deletes_sets_with_their_questions(admin_client):
    one, two, kept = (make(title, title) for title in "abc")
    admin_client.post(f"{LIST}{one.pk}/delete/", {"post": "yes"})
    admin_client.post(
        LIST, {"action": "delete_selected", "_selected_action": two.pk, "post": "yes"}
    )
    assert (QuestionSet.objects.get(), Deck.objects.get()) == (kept, kept.deck)


def test_deleting_needs_its_own_permission(client, django_user_model):
    url = f"{LIST}{make('Sums').pk}/delete/"
    helper = django_user_model.objects.create(username="staff", is_staff=True)
    client.force_login(helper, "django.contrib.auth.backends.ModelBackend")
    for action, status in (("view", 403), ("delete", 302)):
        helper.user_permissions.add(Permission.objects.get(codename=f"{action}_questionset"))
        assert client.post(url, {"post": "yes"}).status_code == status


def test_prune_deletes_old_sets_and_decks_that_nothing_uses(capsys):
    make("Old", "1 + 1", days_ago=31)
    make("Old, with the same questions as the new one", days_ago=31)
    new = make("New", days_ago=29)
    Deck.objects.store(find("times").questions)
    call_command("prune", "--days=30", "--dry-run")
    assert "Would delete 2 question set(s)." in capsys.readouterr().out
    assert Deck.objects.count() == 3
    call_command("prune", "--days=30")
    assert "Deleted 2 question set(s)." in capsys.readouterr().out
    assert (QuestionSet.objects.get(), Deck.objects.get()) == (new, new.deck)


def game_with(question_set):
    return Person().create(questions=question_set.code)


def test_a_game_keeps_its_questions_when_its_set_is_deleted(admin_client):
    made = make("Sums")
    game_with(made)
    admin_client.post(f"{LIST}{made.pk}/delete/", {"post": "yes"})
    call_command("prune", "--days=30")
    questions_of.cache_clear()
    assert QuestionSet.objects.count() == 0
    assert questions_of(Game.objects.get().options["deck"])[0].text == "7 × 8"


def test_prune_keeps_an_old_set_for_as_long_as_a_game_uses_it(capsys):
    in_use, of_idle_game = make("In use", days_ago=31), make("Idle", "1 + 1", days_ago=31)
    game_with(in_use)
    age(game_with(of_idle_game), days=31)
    QuestionSet.objects.update(used_at=in_use.used_at)
    for flags in (["--dry-run"], []):
        call_command("prune", "--days=30", *flags)
        assert " 1 question set(s)." in capsys.readouterr().out
    assert (QuestionSet.objects.get(), Deck.objects.get()) == (in_use, in_use.deck)


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("get", "/q/{}/"),
        ("get", "/q/{}/questions.xlsx"),
        ("get", "/print/?questions={}"),
        ("get", "/questions/?from={}"),
        ("post", "/games/"),
        ("post", "/classes/"),
    ],
)
def test_prune_goes_by_a_sets_last_use(client, method, path):
    used = make("Used", days_ago=400)
    make("Forgotten", "1 + 1", days_ago=400)
    fields = {"questions": used.code} if method == "post" else {}
    assert getattr(client, method)(path.format(used.code), fields).status_code < 400
    used.refresh_from_db()
    assert timezone.now() - used.used_at < timedelta(minutes=1)
    call_command("prune", "--days=30")
    assert QuestionSet.objects.get() == used


def test_a_second_use_in_a_day_writes_nothing_and_still_counts(client):
    made = make("Sums", days_ago=0.9)
    with CaptureQueriesContext(connection) as queries:
        client.get(made.get_absolute_url())
    assert not any("UPDATE" in query["sql"] for query in queries)
    assert not QuestionSet.objects.unused_since(timezone.now() - timedelta(hours=1)).exists()

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from game.common.errors import RefusedError
from game.core.questions import Question
from game.questions.choices import find, offered_to
from game.questions.models import Deck, QuestionSet, questions_of
from game.questions.services import NoQuestionsError, create_set
from game.questions.stock import STOCK_SETS

pytestmark = pytest.mark.django_db

ANIMALS = (Question("perro", ("dog",)), Question("ñu", ("gnu", "wildebeest"), ("ox",)))


def make(title="Animals", questions=ANIMALS, browser="ana", creator=""):
    return create_set(title, questions, browser=browser, creator=creator)


def test_equal_questions_share_one_deck_and_read_back_whole():
    first, second = make(), make("Again")
    assert first.code != second.code
    assert Deck.objects.get().pk == first.deck_id == second.deck_id
    questions_of.cache_clear()
    assert questions_of(first.deck_id) == ANIMALS


def test_a_deck_is_deleted_with_the_last_set_that_uses_it():
    first, _ = make(), make("Again")
    first.delete()
    assert Deck.objects.count() == 1
    QuestionSet.objects.all().delete()
    assert Deck.objects.count() == 0


@pytest.mark.parametrize(
    "typed", ["{code}", " {lower} ", "https://school.test/q/{code}/", "Try it (x.test/q/{lower})."]
)
def test_a_set_is_found_by_its_code_or_its_link(typed):
    code = make().code
    choice = find(typed.format(code=code, lower=code.lower()))
    assert (choice.key, choice.title, choice.questions) == (code, "Animals", ANIMALS)


@pytest.mark.parametrize("typed", ["", "add-30", "CDFHJKMNPQRT", "/q/", "\0"])
def test_anything_else_finds_nothing(typed):
    make()
    assert find(typed) is None


def test_a_stock_set_is_translated_and_has_no_deck_until_it_is_used():
    with translation.override("es"):
        choice = find("https://school.test/q/times/")
    assert (choice.key, choice.title) == ("times", "Tablas de multiplicar")
    assert Deck.objects.count() == 0
    deck = Deck.objects.store(choice.questions)
    assert deck == Deck.objects.store(choice.questions) == Deck.objects.get()
    assert questions_of(deck.pk) == choice.questions


def test_a_browser_is_offered_its_own_sets_without_loading_their_questions():
    older, newer = make(), make("Again")
    make(browser="ben")
    with CaptureQueriesContext(connection) as queries:
        offered = offered_to("ana")
    assert [choice.key for choice in offered] == [newer.code, older.code, *STOCK_SETS]
    assert offered[0].size == 2
    assert ["content" in query["sql"] for query in queries] == [False, False]  # Owner, then sets.


def test_an_address_may_make_only_so_many_sets_in_a_minute(settings):
    settings.SNAKES_GAMES_PER_MINUTE = 1
    make(creator="school")
    with pytest.raises(RefusedError):
        make(creator="school")
    make(creator="home")


def test_only_questions_that_can_be_played_are_stored():
    made = make(questions=[Question("perro", ("dog",)), Question("can", ("Dog",), ("cat",))])
    assert [question.text for question in questions_of(made.deck_id)] == ["can"]
    understood = ["perro", ["dog"], [], []]
    assert QuestionSet.objects.get().skipped == [
        [1, "nothing_to_borrow", "perro | dog", understood]
    ]
    with pytest.raises(NoQuestionsError):
        make(questions=ANIMALS[:1])


def test_the_order_of_options_is_stored_only_where_it_matters():
    plain = Question("Which?", ("bat",), ("cod", "hen"))
    ordered = plain._replace(order=("cod", "bat", "hen"))
    assert Deck.objects.store([ordered]) == Deck.objects.store([plain])
    lettered = Question("Which?", ("bat",), ("cod", "A and B"), ("cod", "bat", "A and B"))
    assert questions_of(Deck.objects.store([ordered, lettered]).pk) == (plain, lettered)

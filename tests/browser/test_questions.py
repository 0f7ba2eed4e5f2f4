"""Playing a game with questions."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, expect_moves, open_as, squares
from tests.browser.questions import WORDS, answer, expect_turn, go_on, option, store_set


@pytest.fixture
def friends(server, visit, new_page):
    """Ana and Ben on phones, at a game with these questions that has just begun."""

    def seat(rows=WORDS, **options):
        ana, ben = visit(server.url), visit(server.url)
        code = ana.create(name="Ana", questions=store_set(ana, rows), board="small")
        ben.join(code, name="Ben")
        return [open_as(one, code, new_page(**PHONE | options)) for one in (ana, ben)]

    return seat


def test_the_others_see_the_question_and_then_what_was_answered(server, friends):
    ana, ben = friends(animated=True)
    server.script((1, 2), (3, 4))
    expect_turn(ana)
    expect(ben.locator("#question-status")).to_have_text("Question for Ana")
    texts = "#question-text, .answer-text"
    expect(ben.locator(texts)).to_have_text(ana.locator(texts).all_text_contents())
    option(ben, "yes").click(force=True)

    answer(ana, "no")
    for page in (ben, ana):
        expect(page.locator(".answer.missed")).to_contain_text("no ")
        expect(page.locator(".answer.right")).to_contain_text("yes ")
    expect_moves(1, ben)
    assert squares(ana) == [0, 0]  # She may look at the right answer for as long as she likes.
    go_on(ana)
    answer(ben)
    expect(ana.locator("#question-status")).to_have_text("Ben is right!")
    expect_moves(2, ana, ben)
    expect(ana.locator("#log li").first).to_contain_text("Rolled 1.")
    expect(ana.locator("#log li").last).to_contain_text("Rolled 3 and 4")

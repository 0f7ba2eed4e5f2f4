"""What a player does in a game with questions."""

import re

from playwright.sync_api import expect

from tests.support.visitor import code_in

# Every right answer starts with "yes", so a test needs no key.
WORDS = [[f"Ask {n}", f"yes {n}", f"no {n}", f"never {n}", f"nope {n}"] for n in range(30)]
SENTENCE = "several quick brown foxes jumped over the sleeping dogs while everybody watched " * 4
LONGEST = [
    SENTENCE[:300],
    *(f"{word} {SENTENCE}"[:120] for word in ("yes", "no", "never", "nope")),
]


def store_set(visitor, rows=WORDS):
    text = "\n".join("\t".join(row) for row in rows)
    return code_in(visitor.post("/questions/", title="Words", text=text))


def option(page, word):
    return page.locator(".answer").filter(has=page.get_by_text(re.compile(rf"^{word}\b")))


def expect_turn(page):
    expect(page.locator(".answer").first).to_have_attribute("aria-disabled", "false")


def answer(page, word="yes"):
    """Tap the answer that starts with this word, and return the question."""
    expect_turn(page)
    question = page.text_content("#question-text")
    option(page, word).click()
    return question


def go_on(page):
    """Leave the right answer that is shown after a wrong one."""
    page.click("#roll-one")

"""The page's own look-up, dice and choice of questions, run in Node.js."""

import json
from itertools import product

import pytest

from game.core.board import Board
from game.core.questions import Question
from game.core.rules import DICE_COUNTS, FACES, FINISHES, Rules, State
from game.core.stock import STOCK_BOARDS
from game.kinds.questions.kind import Questions
from game.offline import cards, throws
from game.questions.languages import Languages
from game.questions.options import Quiz
from tests.support.programs import require
from tests.support.server import ROOT, run

pytestmark = pytest.mark.slow


@pytest.fixture
def evaluate(tmp_path):
    def in_node(module, body, given=None):
        script = tmp_path / "script.mjs"
        script.write_text(
            f'import * as it from "{(ROOT / "static/js/offline" / module).as_uri()}";'
            f"const given = {json.dumps(given)};"
            f"console.log(JSON.stringify((() => {{{body}}})()));",
            encoding="utf-8",
        )
        result = run(require("nodejs", "node"), script)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return in_node


@pytest.mark.parametrize("board", [*STOCK_BOARDS.values(), Board(5, {3: 25, 24: 1})])
def test_every_throw_from_every_square_does_what_the_rules_say(evaluate, board):
    plain = [Rules(2, dice, finish, board) for dice, finish in product(DICE_COUNTS, FINISHES)]
    given, expected = [], []
    for rules in [*plain, Questions.rules(2, 2, "reach", board)]:
        every_throw = [dice for n in rules.dice_counts for dice in product(FACES, repeat=n)]
        cases = list(product(range(board.goal), every_throw))
        given.append([throws.table(rules), cases])
        for square, dice in cases:
            outcome = rules.advance(State((square, 0)), dice)
            _, _, steps, jump, end = outcome.throw
            expected.append([[*dice], [*steps], jump, end, rules.throws_again(dice), outcome.again])
    body = """return given.flatMap(([table, cases]) => cases.map((one) => {
      const { dice, steps, jump, square, bonus, again } = it.lookUp(table, ...one);
      return [dice, steps, jump, square, bonus, again];
    }));"""
    assert evaluate("throws.js", body, given) == expected


def test_a_die_draws_again_where_a_value_would_favour_the_low_faces(evaluate):
    body = """crypto.getRandomValues = () => [given.shift()];
      return Array.from({ length: 7 }, it.throwDie);"""
    surplus = range(2**32 - 4, 2**32)
    assert evaluate("chance.js", body, [*range(6), *surplus, 2**32 - 5]) == [*FACES, 6]


def test_a_player_meets_every_question_and_a_miss_comes_back(evaluate):
    quiz = Quiz([Question(f"{n}?", (str(n),), ("no",)) for n in range(20)], Languages("es", "en"))
    body = """const quiz = new it.Quiz(given, {}), player = { answered: [] };
      return Array.from({ length: 21 }, (_, turn) => {
        quiz.draw(player);
        const answer = quiz.question.options.findIndex((one) => (one === "no") === (turn === 0));
        return quiz.mark(player, { answer });
      });"""
    asked = evaluate("quiz.js", body, cards.deck(quiz, 3))
    assert [one["correct"] for one in asked] == [False] + [True] * 20
    assert asked[0]["languages"] == {"question": "es", "answer": "en"}
    assert asked[3]["text"] == asked[0]["text"]
    assert len({one["text"] for one in asked}) == 20

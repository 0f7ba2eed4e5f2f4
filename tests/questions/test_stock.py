import operator
from collections import Counter

import pytest

from game.questions.choices import STOCK_SETS, find

OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul}
HIGHEST = {"add-10": 10, "add-20": 20, "subtract-20": 20, "times": 100}


@pytest.mark.parametrize("name", STOCK_SETS)
def test_each_sum_has_its_true_answer_and_three_different_wrong_ones(name):
    questions = find(name).questions
    assert len({question.text for question in questions}) == len(questions) >= 45
    for text, (right,), wrong, *_ in questions:
        a, sign, b = text.split()
        assert 0 < int(right) == OPERATIONS[sign](int(a), int(b)) <= HIGHEST[name]
        assert len({right, *wrong}) == 4
        assert all(answer.isdigit() for answer in wrong)


@pytest.mark.parametrize("name", STOCK_SETS)
def test_the_size_of_an_answer_does_not_give_it_away(name):
    questions = find(name).questions
    ranks = Counter(
        sum(int(one) < int(right) for one in wrong) for _, (right,), wrong, *_ in questions
    )
    assert max(ranks.values()) < len(questions) / 3

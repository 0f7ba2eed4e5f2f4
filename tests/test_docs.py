import doctest
import json
import re

import pytest

from game import protocol
from tests.support.server import ROOT
from tests.support.stored import started


def test_the_readme_example_runs():
    failed, attempted = doctest.testfile(
        str(ROOT / "README.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.django_db
def test_the_documented_update_is_a_real_one():
    example = re.search(r"(?s)```json(.*?)```", (ROOT / "docs/interface.md").read_text())[1]
    real = protocol.update(started((3, 4), names=("Ana", "")), you=[2], online=[1, 2])
    assert json.loads(example) == json.loads(protocol.encode(real))

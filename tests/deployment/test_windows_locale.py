"""The README's plain `pytest`, on a system whose default encoding is not UTF-8, as on Windows."""

import sys

from tests.support.server import run

# Python reports a module as missing if its entry in sys.modules is None.
WITHOUT_THE_TOOLS = """
import sys, pytest
sys.modules["playwright"] = None
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", "-k", "test_docs or test_kata"]))
"""


def test_the_tests_are_collected_and_run():
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": 0, "PYTHONUTF8": 0}
    result = run(sys.executable, "-c", WITHOUT_THE_TOOLS, CI="false", **ascii_only)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Many tests were left out" in result.stdout

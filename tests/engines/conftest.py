import os
import sys
from importlib.util import find_spec

import pytest

# As in the folder above: with requirements.txt alone, the tests that need nothing more still run.
TOOLS = ["httpx", "psycopg", "selenium", "websockets"]
if not all(map(find_spec, TOOLS)) and os.environ.get("CI") != "true":
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture
def watched_server(new_server):
    return new_server(program=(sys.executable, "-m", "tests.engines.watched"))

import os
from importlib.util import find_spec

# As in the folder above: with requirements.txt alone, the tests that need nothing more still run.
if not all(map(find_spec, ["httpx", "psycopg", "websockets"])) and os.environ.get("CI") != "true":
    collect_ignore = ["test_v1_data.py", "test_v2_data.py", "test_v3_data.py"]

"""The real settings, with a data folder of their own so that no test touches a host's games."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_folder = Path(tempfile.mkdtemp(prefix="snakes-tests-"))
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("SNAKES_") or name == "REDIS_URL"]:
    del os.environ[_name]
os.environ["SNAKES_DATA_DIR"] = str(_folder)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from snakes_site.settings import *  # noqa: E402, F403
from snakes_site.settings import DATABASES, MIDDLEWARE  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, because SQLite locks differently in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(_folder / "test.sqlite3")}
# It would list every file again for each test client. Real servers' tests cover it.
MIDDLEWARE.remove("snakes_site.serving.static.StaticFilesMiddleware")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

"""Other people's programs, run for real on loopback."""

import os
import shutil

import pytest

DEBIAN_PATHS = os.pathsep.join(
    ["/usr/sbin", *(f"/usr/lib/postgresql/{version}/bin" for version in range(20, 13, -1))]
)


def require(package, *names):
    """The path of a program. Without it the test is skipped, but in CI it fails."""
    for name in names:
        if path := shutil.which(name) or shutil.which(name, path=DEBIAN_PATHS):
            return path
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop(f"Needs {names[0]}: sudo apt-get install {package}")

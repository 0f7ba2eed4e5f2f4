import site
import sys

from tests.support.server import run


def must(*command, **options):
    result = run(*map(str, command), **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def venv_with_our_libraries(folder):
    """Borrowing them saves a minute. `test_package` installs into an empty environment."""
    must(sys.executable, "-m", "venv", "--without-pip", folder)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    return folder

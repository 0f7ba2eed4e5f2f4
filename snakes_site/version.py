import tomllib
from importlib import metadata

from snakes_site.environment import IS_INSTALLED, PACKAGE_DIR


def version() -> str:
    """This project's version, which is stated only in pyproject.toml."""
    if IS_INSTALLED:
        return metadata.version("snakes-ladders")
    with (PACKAGE_DIR.parent / "pyproject.toml").open("rb") as file:
        return str(tomllib.load(file)["project"]["version"])

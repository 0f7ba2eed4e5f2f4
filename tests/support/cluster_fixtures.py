import pytest

from tests.support.programs import PostgreSQL, Redis
from tests.support.server import manage


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="session")
def new_database(postgresql, prepared_folder):
    """Makes PostgreSQL databases that are migrated already, and gives their URLs."""
    url = postgresql.new_database()
    manage("migrate", DATABASE_URL=url, SNAKES_DATA_DIR=prepared_folder).check_returncode()
    return lambda: postgresql.new_database(copy_of=url.rpartition("/")[2])


@pytest.fixture
def redis():
    with Redis() as running:
        yield running

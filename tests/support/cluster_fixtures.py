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


@pytest.fixture
def new_cluster(postgresql, new_database, redis, new_server):
    """Both start at once, each with its own folder, as on two machines."""

    def make(empty=False, **options):
        database = postgresql.new_database() if empty else new_database()
        options |= {"DATABASE_URL": database, "REDIS_URL": redis.url, "SNAKES_SECRET_KEY": "k" * 50}
        servers = [new_server(start=False, **options).launch() for _ in range(2)]
        return [server.ready() for server in servers]

    return make

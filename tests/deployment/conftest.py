import pytest

from tests.support.programs import PostgreSQL, Redis


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running

import pytest

from tests.support.push_service import PushService


@pytest.fixture
def service():
    with PushService() as running:
        yield running

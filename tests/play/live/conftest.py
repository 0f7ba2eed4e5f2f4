import pytest

from tests.play.live.world import World


@pytest.fixture
def world():
    return World()

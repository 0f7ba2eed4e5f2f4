from unittest.mock import Mock, patch

import pytest
from django.db import OperationalError, connection

from game.common import housekeeping


def test_a_job_is_repeated_whatever_went_wrong_with_it(caplog):
    job = Mock(side_effect=[OperationalError("away"), ValueError(), None, KeyboardInterrupt()])
    job.__name__ = "sweep"
    with patch.object(connection, "close") as close, pytest.raises(KeyboardInterrupt):
        housekeeping.repeat(job, 0)
    assert job.call_count == close.call_count == 4
    assert caplog.messages == [
        "The database is unavailable: away",
        "The background job sweep failed",
    ]

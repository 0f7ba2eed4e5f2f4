"""What the server writes to standard error."""

import logging
from typing import Any

from django.conf import settings

logger = logging.getLogger("snakes_site.access")


class OneLineFormatter(logging.Formatter):
    """Leaves out the traceback, for events that are not faults in our code."""

    def format(self, record: logging.LogRecord) -> str:
        record.exc_info = record.exc_text = None
        return super().format(record).partition("\n")[0]


def log_access(protocol: str, action: str, details: dict[str, Any]) -> None:
    """Log a request without its query string. Skip static files and health checks."""
    path = details["path"].partition("?")[0]
    if protocol == "http" and not path.startswith((settings.STATIC_URL, "/healthz")):
        milliseconds = details["time_taken"] * 1000
        logger.info("%s %s %d %.0f ms", details["method"], path, details["status"], milliseconds)

"""What the server writes to standard error."""

import logging
import re
from typing import Any, Final

from django.conf import settings

from game.common.codes import ALPHABET, GROUP, LENGTH

logger = logging.getLogger("snakes_site.access")

_LETTER: Final = f"[{ALPHABET}]"
_REDACTIONS: Final = [
    # Whatever stands for a code in a path, however it was typed or encoded.
    (re.compile(rf"(/(?:g|c|q|b|seat)/[^/\s]{{{GROUP}}})[^/\s'\"]+", re.IGNORECASE), r"\1..."),
    # A code anywhere else, even in groups.
    (
        re.compile(
            rf"({_LETTER}{{{GROUP}}})(?:(?:[ +-]|%20)?{_LETTER}){{{LENGTH - GROUP}}}{_LETTER}*",
            re.IGNORECASE,
        ),
        r"\1...",
    ),
    # A visitor's address, as Daphne and Autobahn give it when they warn of a broken connection.
    (re.compile(r"(client=|\btcp[46]:)(?:\[[^]]*\]|[\w.:%]+)"), r"\1..."),
]


class PrivateFormatter(logging.Formatter):
    """A code opens its game, class or set, so only its first group is logged.

    That is enough for the admin's search. Doing it here also covers libraries and tracebacks.
    """

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for pattern, replacement in _REDACTIONS:
            text = pattern.sub(replacement, text)
        return text


class OneLineFormatter(PrivateFormatter):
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

"""How a request is turned down."""

from datetime import timedelta


class RefusedError(Exception):
    """A service changed nothing. Its text says why.

    For a page that is a sentence in the person's language, and for a socket it is an error code.
    """

    def __init__(self, reason: object, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.wait = wait  # If a limit was reached, how long it takes to lapse.


def first_line(error: Exception) -> str:
    """PostgreSQL's errors run to several lines, and the first says what happened."""
    return str(error).partition("\n")[0]

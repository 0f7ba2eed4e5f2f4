"""How a request is turned down."""


class RefusedError(Exception):
    """A service changed nothing. Its text says why.

    For a page that is a sentence in the person's language, and for a socket it is an error code.
    """

    def __init__(self, reason: object) -> None:
        super().__init__(reason)
        self.reason = reason


class TooManyGamesError(Exception):
    """This address has made as many games, boards, sets or classes as it may in one minute."""


def first_line(error: Exception) -> str:
    """PostgreSQL's errors run to several lines, and the first says what happened."""
    return str(error).partition("\n")[0]

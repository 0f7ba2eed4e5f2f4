"""The languages in which a set is read aloud."""

from typing import Final, NamedTuple

LONGEST_TAG: Final = 35


class Languages(NamedTuple):
    """Each is a tag such as `en` or `es-MX`. An empty one stands for the language of the page."""

    question: str = ""
    answer: str = ""


UNNAMED: Final = Languages()

"""Game codes: unguessable, easy to read aloud, and forgiving about how they are typed."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from itertools import accumulate
from typing import Final
from urllib.parse import unquote

# No look-alikes (0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels to spell words with.
ALPHABET: Final = "CDFHJKMNPQRTVWXY3479"
LENGTH: Final = 12  # 51 bits.
GROUP: Final = 4
LONGEST_TEXT: Final = 2000  # A whole chat message around a link. Nothing past it is read.
MOST_CANDIDATES: Final = 20  # So that one request cannot try thousands of codes.

_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
_IN_LINK = re.compile(r"/(?:G|B|SEAT)/([A-Z\d-]{1,40})")
_WORD = re.compile(r"[A-Z\d]+")
# A seat, and its signature. Matches may overlap, because a cut one can run into a whole one.
_SEAT_TOKEN = re.compile(r"(?=(\d\.[\w-]{43}))", re.ASCII)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(text: str) -> str | None:
    """Return the likeliest code in a link or a sentence, in any case, with any spaces or dashes."""
    return next((code for code, is_whole in _candidates(text) if is_whole), None)


def possible_codes(text: str) -> list[str]:
    """Return every code that the text may hold, likeliest first, for the database to choose from.

    Unlike `read_code`, it includes those that touch other letters.
    """
    return list(dict.fromkeys(code for code, _ in _candidates(text)))[:MOST_CANDIDATES]


def read_seat_token(text: str) -> str:
    """The token of a private link, whatever was pasted around it. Empty if there is none."""
    tokens = _SEAT_TOKEN.findall(_plain(text))
    return tokens[-1] if tokens else ""


def spaced(code: str) -> str:
    """The code in groups of four, to read aloud."""
    return " ".join(code[start : start + GROUP] for start in range(0, LENGTH, GROUP))


def _candidates(text: str) -> Iterator[tuple[str, bool]]:
    """Yield whatever has the form of a code, likeliest first, and whether it is whole words."""
    text = _plain(text).upper()
    for part in [*_IN_LINK.findall(text), text]:
        words = _WORD.findall(part)
        letters, breaks = "".join(words), {0, *accumulate(map(len, words))}
        found = []
        for start in range(len(letters)):
            if match := _CODE.match(letters, start):
                is_whole = {start, match.end()} <= breaks
                # A code is shown in groups, so a space inside a group suggests ordinary words.
                odd_breaks = sum(start + at in breaks for at in range(LENGTH) if at % GROUP)
                found.append((not is_whole, odd_breaks, start, match[0]))
        yield from ((code, not is_cut) for is_cut, _, _, code in sorted(found))


def _plain(text: str) -> str:
    # A mail or chat app may wrap a link in a redirect of its own, and a second app may wrap that.
    decoded = unquote(unquote(text[:LONGEST_TEXT]))
    return unicodedata.normalize("NFKC", decoded)[:LONGEST_TEXT]

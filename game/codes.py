"""Game codes: unguessable, easy to read aloud, and forgiving about how they are typed."""

import re
import secrets
import unicodedata
from typing import Final

# No look-alikes (0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels to spell words with.
ALPHABET: Final = "CDFHJKMNPQRTVWXY3479"
LENGTH: Final = 12  # 51 bits.
LONGEST_TEXT: Final = 2000  # A whole chat message around a link. Nothing past it is read.

_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
_IN_LINK = re.compile(r"/(?:G|SEAT)/([A-Z\d-]{1,40})")
_WORD = re.compile(r"[^\W_]+")
# A seat, and its signature. Matches may overlap, because a cut one can run into a whole one.
_SEAT_TOKEN = re.compile(r"(?=(\d\.[\w-]{43}))", re.ASCII)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(text: str) -> str | None:
    """The code in what somebody typed or pasted: any case, spaces, dashes, a link or a sentence."""
    text = _plain(text).upper()
    link = _IN_LINK.search(text)
    words = _WORD.findall(link[1] if link else text)
    for first in range(len(words)):
        run = ""
        for word in words[first : first + LENGTH]:
            run += word
            if len(run) >= LENGTH:
                break
        if _CODE.fullmatch(run):
            return run
    return None


def read_seat_token(text: str) -> str:
    """The token of a private link, whatever was pasted around it. Empty if there is none."""
    tokens = _SEAT_TOKEN.findall(_plain(text))
    return tokens[-1] if tokens else ""


def spaced(code: str) -> str:
    """The code in groups of four, to read aloud."""
    return " ".join(code[start : start + 4] for start in range(0, LENGTH, 4))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:LONGEST_TEXT])[:LONGEST_TEXT]

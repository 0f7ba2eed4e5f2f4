"""Making the codes of games and boards, and finding them in what people type or paste."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from itertools import accumulate
from typing import Final
from urllib.parse import unquote

# It avoids pairs that look alike (0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and has no vowels, so a
# code is easy to read aloud and spells no word.
ALPHABET: Final = "CDFHJKMNPQRTVWXY3479"
LENGTH: Final = 12  # This gives 51 bits, which cannot be guessed.
GROUP: Final = 4
LONGEST_TEXT: Final = 2000  # This fits a whole chat message. Anything past it is ignored.
MOST_CANDIDATES: Final = 20  # One request must not be able to try thousands of codes.

_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
_IN_LINK = re.compile(r"/(?:G|B|SEAT)/([A-Z\d-]{1,40})")
_WORD = re.compile(r"[A-Z\d]+")
# A token is a seat's number and its signature. The lookahead lets matches overlap, because a
# truncated token can run into a whole one.
_SEAT_TOKEN = re.compile(r"(?=(\d\.[\w-]{43}))", re.ASCII)


def new_link_key() -> str:
    """Return what a private link is signed with. Replacing it withdraws the link."""
    return secrets.token_hex(8)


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
    """Return a private link's token, whatever was pasted around it, or "" if there is none."""
    tokens = _SEAT_TOKEN.findall(_normalized(text))
    return tokens[-1] if tokens else ""


def read_number(text: str) -> int | None:
    """Return the number of a lesson, if the text is its eight digits, however they are spaced."""
    digits = re.sub(r"[\W_]", "", _normalized(text))
    return int(digits) if re.fullmatch(r"\d{8}", digits) else None


def spaced(code: str) -> str:
    """Return the code in groups of four, for reading aloud."""
    return " ".join(code[start : start + GROUP] for start in range(0, LENGTH, GROUP))


def _candidates(text: str) -> Iterator[tuple[str, bool]]:
    """Yield whatever has the form of a code, likeliest first, and whether it is whole words."""
    text = _normalized(text).upper()
    for part in [*_IN_LINK.findall(text), text]:
        words = _WORD.findall(part)
        letters, breaks = "".join(words), {0, *accumulate(map(len, words))}
        found = []
        for start in range(len(letters)):
            if match := _CODE.match(letters, start):
                is_cut = not {start, match.end()} <= breaks
                # A code is shown in groups, so a space inside a group suggests ordinary words.
                odd_breaks = sum(start + at in breaks for at in range(LENGTH) if at % GROUP)
                found.append((is_cut, odd_breaks, start, match[0]))
        yield from ((code, not is_cut) for is_cut, _, _, code in sorted(found))


def _normalized(text: str) -> str:
    # A mail or chat app may wrap a link in a redirect of its own, and a second app may wrap that.
    decoded = unquote(unquote(text[:LONGEST_TEXT]))
    return unicodedata.normalize("NFKC", decoded)[:LONGEST_TEXT]

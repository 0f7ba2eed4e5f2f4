"""Game codes: unguessable, easy to read aloud, and forgiving about how they are typed."""

import re
import secrets
from typing import Final

# No look-alikes (0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels to spell words with.
ALPHABET: Final = "CDFHJKMNPQRTVWXY3479"
LENGTH: Final = 12  # 51 bits.

_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
_IN_LINK = re.compile(r"/(?:g|seat)/([\w-]+)", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\W_]+")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(text: str) -> str | None:
    """The code in what somebody typed or pasted: any case, spaces, dashes or a whole link."""
    link = _IN_LINK.search(text)
    code = _SEPARATORS.sub("", link[1] if link else text).upper()
    return code if _CODE.fullmatch(code) else None


def spaced(code: str) -> str:
    """The code in groups of four, to read aloud."""
    return " ".join(code[start : start + 4] for start in range(0, LENGTH, 4))

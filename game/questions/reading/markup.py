"""Turning Markdown, HTML and a workbook's raised characters into plain text."""

import re
import unicodedata
from html.parser import HTMLParser
from typing import Final

from game.questions.reading.tables import LONGEST_LINE, BadCell, Formatted, clean

# A Markdown library would take the asterisks out of 2*3*4, as the standard tells it to.
_EMPHASIS: Final = re.compile(
    r"`[^`]+`"
    r"|(?<![\w*])(\*{1,3})(?![\s*])((?: \* |(?<=\d)\*(?=\d)|[^*])++)(?<!\s)\1(?![\w*])"
    r"|(?<!\w)(__?)([^\W_][^_]*+)(?<!\s)\3(?!\w)"
)
_CODE: Final = re.compile(r"(?<![\w`])`([^`]+)`(?!`)|\\(_)")
_SHIFTED: Final = {
    "sup": ("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"),
    "sub": ("_", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"),
}
_FORMS: Final = {
    shift: {unicodedata.normalize("NFKD", form): form for form in forms}
    for shift, (_, forms) in _SHIFTED.items()
}


def shifted(text: str, shift: str) -> str:
    """Write a superscript ("sup") or a subscript ("sub"), as x^(1/2) if Unicode has no form."""
    if shift not in _SHIFTED or not (core := text.strip()) or core in {"°", "º", "ª", "®", "™"}:
        return text
    forms = [_FORMS[shift].get(one) for one in core.replace("-", "\N{MINUS SIGN}")]
    spelled = _SHIFTED[shift][0] + (core if len(core) == 1 else f"({core})")
    return text.replace(core, "".join(map(str, forms)) if all(forms) else spelled)


def from_markdown(cell: str) -> str:
    if (
        isinstance(cell, BadCell | Formatted)
        or len(cell) > LONGEST_LINE
        or not re.search("[*_`]", cell)
    ):
        return cell
    bold = []

    def without_emphasis(match: re.Match[str]) -> str:
        marks, inner = match[1] or match[3] or "", match[2] or match[4] or match[0]
        if len(marks) > 1:
            bold.append(inner.replace("`", ""))
        return inner

    text = _EMPHASIS.sub(without_emphasis, _EMPHASIS.sub(without_emphasis, cell))  # It may nest.
    return Formatted(_CODE.sub(r"\1\2", text), tuple(bold))


def from_html(cell: str) -> str:
    parser = _Text()
    parser.feed(cell.replace("<![", "&lt;!["))  # The parser raises an error for a malformed one.
    parser.close()
    return clean(re.sub(r"\n+", "\n", "".join(parser.parts)))


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in {"br", "div", "p", "li", "tr"}:
            self.parts.append("\n")
        elif tag in {"sup", "sub", "style", "script"}:
            self._inside = tag

    def handle_endtag(self, tag: str) -> None:
        if tag in {"div", "p"}:
            self.parts.append("\n")
        elif tag == self._inside:
            self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside not in {"style", "script"}:
            self.parts.append(shifted(data, self._inside))

"""How a question or an answer is shown: its drawing, a large emoji, and stacked fractions.

`static/js/questions/display.js` does the same on a game's card.
"""

import re
import unicodedata
from typing import Any, Final

from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, gettext_noop

from game.questions.drawings import SENTENCES, draw

_OVER: Final = gettext_noop("{0} over {1}")
_MIXED: Final = gettext_noop("{0} and {1}")

_SYMBOL: Final = (
    "[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
    "[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
)
_LONE_EMOJI: Final = re.compile(
    f"(?:[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|{_SYMBOL}(?:\u200d{_SYMBOL})*)(?:\n|$)"
)
_FRACTION: Final = re.compile(
    r"(?<![\w/.,:])(?:([1-9]\d{0,2}) )?(0|[1-9]\d{0,2})/([1-9]\d{0,2}|1000)(?![\w/]|[.,]\d)",
    re.ASCII,
)
_BEFORE_A_DATE: Final = re.compile(r"\b(?:on|since|until|el|del|desde|hasta) $", re.IGNORECASE)
_SAYINGS: Final = ("24/7", "9/11", "50/50")
# Screen readers have a name for each of these in every language, such as "three quarters".
_NAMED_FRACTIONS: Final = {
    unicodedata.normalize("NFKC", one).replace("\N{FRACTION SLASH}", "/"): one
    for one in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
}


def as_html(text: str, recipe: str = "") -> SafeString:
    if recipe:
        html = '<span class="drawn">{} <span>{}</span></span>'
        return format_html(html, picture(recipe), gettext(text))
    if emoji := _LONE_EMOJI.match(text):
        rest = _with_fractions(text[emoji.end() :])
        return format_html('<span class="emoji">{}</span>{}', emoji[0], rest)
    return _with_fractions(text)


def as_words(text: str, recipe: str = "") -> str:
    """For a place that can hold no drawing, such as a spreadsheet's cell."""
    return f"{gettext(text)} {_description(recipe)}" if recipe else text


def is_tall(text: str) -> bool:
    """Whether it needs more height than a line of text."""
    return bool(_LONE_EMOJI.match(text) or _FRACTION.search(text))


def picture(recipe: str) -> SafeString:
    svg = mark_safe(draw(recipe).svg)  # noqa: S308  Nobody's text is in it.
    html = '<span class="drawing" role="img" aria-label="{}">{}</span>'
    return format_html(html, _description(recipe), svg)


def wire_fields(recipe: str) -> dict[str, Any]:
    """What a message adds to a question that has this drawing."""
    return {"drawing": draw(recipe)._asdict()} if recipe else {}


def translations() -> dict[str, str]:
    """One message goes to players of every language, so each page translates it with these."""
    return {sentence: gettext(sentence) for sentence in (*SENTENCES, _OVER, _MIXED)}


def _description(recipe: str) -> str:
    return " ".join(gettext(one).format(*numbers) for one, *numbers in draw(recipe).description)


def _with_fractions(text: str) -> SafeString:
    pieces, end = [], 0
    for found in _FRACTION.finditer(text):
        is_saying = found[0] in _SAYINGS and re.search("[a-zA-Z]", text)
        if not (is_saying or _BEFORE_A_DATE.search(text, 0, found.start())):
            pieces += [linebreaksbr(text[end : found.start()]), _stacked(*found.groups())]
            end = found.end()
    return mark_safe("".join([*pieces, linebreaksbr(text[end:])]))  # noqa: S308  All are escaped.


def _stacked(whole: str | None, top: str, bottom: str) -> SafeString:
    name = _NAMED_FRACTIONS.get(f"{top}/{bottom}") or gettext(_OVER).format(top, bottom)
    return format_html(
        '<span class="fraction" role="img" aria-label="{}">{}'
        "<span><span>{}</span><span>/</span><span>{}</span></span></span>",
        gettext(_MIXED).format(whole, name) if whole else name,
        f"{whole} " if whole else "",
        top,
        bottom,
    )

from typing import Final

from django.utils.translation import gettext_noop

from game.questions.drawings.parts import GOLD, INK, PAPER, Drawing, numbers, svg, towards

QUESTION: Final = gettext_noop("What time is it?")
_SHORT_AT: Final = gettext_noop("A clock. The short hand points at {0}.")
_SHORT_BETWEEN: Final = gettext_noop("A clock. The short hand is between {0} and {1}.")
_LONG_AT: Final = gettext_noop("The long hand points at {0}.")
SENTENCES: Final = (QUESTION, _SHORT_AT, _SHORT_BETWEEN, _LONG_AT)

_DIGIT_WIDTH: Final = 6.4


def draw(hour: int, minute: int) -> Drawing:
    """The minute is a multiple of five."""
    short, long = towards(30 * hour + minute / 2, 19), towards(6 * minute, 30)
    hands = (
        f'<g stroke-linecap="round"><path d="M0 0L{numbers(short)}" stroke-width="5.5"/>'
        f'<path d="M0 0L{numbers(long)}" stroke="#c8402c" stroke-width="2.8"/></g><circle r="2"/>'
    )
    short_hand = (_SHORT_BETWEEN, hour, hour % 12 + 1) if minute else (_SHORT_AT, hour)
    return Drawing(svg(_dial() + hands), (short_hand, (_LONG_AT, minute // 5 or 12)))


def _dial() -> str:
    """One text places all the digits, which keeps small the messages that carry a clock."""
    digits = [
        (digit, x + _DIGIT_WIDTH * (place - (hour > 9) / 2), y + 4)
        for hour in range(1, 13)
        for x, y in [towards(30 * hour, 35.5)]
        for place, digit in enumerate(str(hour))
    ]
    text, xs, ys = zip(*digits, strict=True)
    return (
        f'<circle r="48.5" fill="{GOLD}"/><circle r="44.5" fill="{PAPER}" stroke-width="1"/>'
        '<circle r="43.3" fill="none" pathLength="60" stroke-dasharray=".1 .8 .1 0"/>'
        f'<text x="{numbers(map(round, xs))}" y="{numbers(map(round, ys))}" fill="{INK}" '
        f'stroke="none" font-size="11" font-weight="700" text-anchor="middle">'
        f"{''.join(text)}</text>"
    )

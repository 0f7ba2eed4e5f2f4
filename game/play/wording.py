"""The core's values, in the player's language."""

from typing import Final

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from game.boards.wording import BOARD_NAMES, drawn_board_name
from game.core.lengths import figures
from game.core.presets import ADDING, PRESETS
from game.core.rules import Rules
from game.core.tactics import solution as tactics
from game.core.tactics.rules import TacticsRules
from game.models import GameKind, kind_of

# What a throw takes on the page: the player's tap, the dice and any jump, and then each square.
SECONDS_PER_THROW: Final = 3.0
SECONDS_PER_SQUARE: Final = {"hopped": 0.15, "counted": 0.9}
SQUARES_PER_DIE: Final = 3.5
SECONDS_TO_DECIDE: Final[dict[str, float]] = {
    GameKind.PLAIN: 0,
    GameKind.QUESTIONS: 10,
    GameKind.TACTICS: 5,
}

TOKEN_NAMES: Final = {
    "star": _("star"),
    "moon": _("moon"),
    "leaf": _("leaf"),
    "sun": _("sun"),
    "heart": _("heart"),
    "cloud": _("cloud"),
}

REACTION_NAMES: Final = {
    "heart": _("Love it!"),
    "laugh": _("Ha ha!"),
    "wow": _("Wow!"),
    "sad": _("Oh no!"),
    "party": _("Well done!"),
    "luck": _("Good luck!"),
}

PRESET_NAMES: Final = {"classic": _("Classic"), "quick": _("Quick"), "little": _("Little ones")}


def minutes(rules: Rules, counting: bool = False) -> str:
    """How long a game takes, as in "about 3 minutes". It may have to solve the board.

    Tactics is too slow to solve for a page to wait. Until its board is solved, the result is empty.
    """
    if isinstance(rules, TacticsRules):
        solving = tactics.solved_boards.future(rules)
        if not solving.done():
            return ""
        moves = solving.result().mean_moves(rules.seats)
    else:
        moves = figures(rules).mean_throws
    per_square = SECONDS_PER_SQUARE["counted" if counting else "hopped"]
    per_throw = SECONDS_PER_THROW + per_square * SQUARES_PER_DIE * rules.dice
    per_throw += SECONDS_TO_DECIDE[kind_of(rules)]
    count = max(1, round(moves * per_throw / 60))
    return ngettext("about %(count)d minute", "about %(count)d minutes", count) % {"count": count}


def kind_of_game(
    board_choice: str,
    dice: int,
    finish: str,
    kind: str = GameKind.PLAIN,
    board_name: str = "",
    *,
    counting: bool | str | None = None,
) -> str:
    """Name a game in a few words, as in "Quick" or "Medium board · one die".

    Without `counting`, only its rules are named.
    """
    board = board_name or BOARD_NAMES.get(board_choice, gettext("Drawn board"))
    key = next((key for key, it in PRESETS.items() if it[:3] == (board_choice, dice, finish)), None)
    if kind != GameKind.PLAIN:
        words = [GameKind(kind).label, board]
    elif key and counting in {None, PRESETS[key].counting}:
        return str(PRESET_NAMES[key])
    elif key and not PRESETS[key].counting:
        words = [PRESET_NAMES[key]]
    else:
        words = [board]
        words += [gettext("one die")] if dice == 1 else []
        words += [gettext("no bouncing")] if finish == "reach" else []
    if counting:
        words.append(gettext("adding") if counting == ADDING else gettext("counting"))
    return " · ".join(map(str, words))


def describe(rules: Rules, board_choice: str, counting: bool | str) -> str:
    """Name a game as its players see it: with its kind, its board's title and its counting."""
    name = drawn_board_name(board_choice)
    return kind_of_game(
        board_choice, rules.dice, rules.finish, kind_of(rules), name, counting=counting
    )

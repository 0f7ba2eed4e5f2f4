"""The core's values, in the player's language."""

from typing import Final

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.boards.wording import BOARD_NAMES, about_minutes, drawn_board_name
from game.core.presets import PRESETS
from game.models import Counting
from game.play.kinds import KINDS, PLAIN
from game.play.setups import Setup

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


def minutes(setup: Setup) -> str:
    """Say how long a game takes. The result is empty while its kind is still working that out."""
    rules, kind = setup.rules, setup.kind
    moves = kind.mean_moves(rules)
    return about_minutes(moves, rules.dice, setup.counting, kind.seconds_to_decide) if moves else ""


def kind_of_game(
    board_choice: str,
    dice: int,
    finish: str,
    kind: str = PLAIN,
    board_name: str = "",
    *,
    counting: str | None = None,
) -> str:
    """Name a game in a few words, as in "Quick" or "Medium board · one die".

    Without `counting`, only its rules are named.
    """
    board = board_name or BOARD_NAMES.get(board_choice, gettext("Drawn board"))
    key = next((key for key, it in PRESETS.items() if it[:3] == (board_choice, dice, finish)), None)
    if kind != PLAIN:
        words = [KINDS[kind].title, board]
    elif key and counting in {None, PRESETS[key].counting}:
        return str(PRESET_NAMES[key])
    elif key and not PRESETS[key].counting:
        words = [PRESET_NAMES[key]]
    else:
        words = [board]
        words += [gettext("one die")] if dice == 1 else []
        words += [gettext("no bouncing")] if finish == "reach" else []
    if counting:
        words.append(Counting(counting).label)
    return " · ".join(map(str, words))


def describe(setup: Setup) -> str:
    """Name a game as its players see it: with its kind, its board's title and its counting."""
    rules, board, kind = setup.rules, setup.board_choice, setup.kind.name
    name = drawn_board_name(board)
    return kind_of_game(board, rules.dice, rules.finish, kind, name, counting=setup.counting)

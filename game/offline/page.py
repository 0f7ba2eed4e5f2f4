"""The page that plays a game by itself, as a file to download or as the site's offline game."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import product
from typing import Any, Final, NamedTuple

from django.core.serializers.json import DjangoJSONEncoder
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import json_script
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.boards.wording import BOARD_NAMES, drawn_board_name
from game.common import catalog
from game.common.errors import RefusedError
from game.common.names import NAME_LENGTH
from game.core.board import Board, InvalidBoardError
from game.core.rules import DICE_COUNTS, FINISHES, SEAT_COUNTS, Rules
from game.core.stock import STOCK_BOARDS
from game.core.tokens import TOKENS
from game.kinds.questions.kind import Questions
from game.offline import boards, cards, inline, throws
from game.play.history import Json
from game.play.kinds import PLAIN
from game.play.live.robots import THINKING
from game.play.services.creating import ROBOT_NAME
from game.play.setups import Setup, check_board
from game.play.views.play import files_of

MAX_BYTES: Final = 400_000
DEALS: Final = 3  # Of each card, while there is room.
STYLES: Final = (
    *("css/common/base.css", "css/play/choices.css", "css/play/game.css"),
    *("css/play/counting.css", "css/play/ending.css", "css/offline/offline.css"),
)


class Page(NamedTuple):
    html: str
    policy: str

    @property
    def headers(self) -> dict[str, str]:
        return {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Security-Policy": f"{self.policy}; frame-ancestors 'none'",
            "Cache-Control": "no-store",
        }


def for_site(played: Sequence[Board] = ()) -> Page:
    """Offer the stock boards, and those that the browser last played on."""
    own = {board: _("Your last board") for board in played}
    return _render(Setup(), own | _stock_boards(), home=reverse("home"))


def for_download(setup: Setup) -> Page:
    """Offer the chosen game first. What is not essential is left out, if it does not fit."""
    if setup.kind.name not in {PLAIN, Questions.name}:
        raise RefusedError(_("This kind of game needs the site. Choose another to download."))
    board, stock = setup.rules.board, _stock_boards()
    chosen = {board: stock.get(board) or drawn_board_name(setup.board_choice) or _("Drawn board")}
    for offered, deals in ((chosen | stock, DEALS), (chosen, 1)):
        page = _render(setup, offered, deals=deals)
        if len(page.html.encode()) <= MAX_BYTES:
            return page
    raise RefusedError(_("These questions do not fit in one file. Split them into smaller sets."))


def _stock_boards() -> dict[Board, str]:
    return {board: str(BOARD_NAMES[name]) for name, board in STOCK_BOARDS.items()}


def _render(setup: Setup, offered: Mapping[Board, str], *, deals: int = 1, home: str = "") -> Page:
    kind, rules = setup.kind, setup.rules
    games = {_key(one): one for board in offered for one in _ways_to_play(setup, board)}
    values = {
        "board": boards.as_text(rules.board),
        "seats": str(rules.seats),
        "dice": str(rules.dice),
        "finish": rules.finish,
        "counting": setup.counting,
    }
    data: Json = {
        "games": {key: _describe(one) for key, one in games.items()},
        "deck": cards.deck(kind.quiz, deals) if isinstance(kind, Questions) else None,
        "tokens": TOKENS,
        "robotSeconds": THINKING * kind.robot_slowness,
    }
    # A browser may give all files one storage, so each download has a key of its own there.
    name = "game" if home else sha256(repr((values, kind.options())).encode()).hexdigest()[:16]
    data["storageKey"] = f"offline {name}"
    files = files_of(kind)
    styles = [*STYLES, *([files["styles"]] if files else [])]
    scripts = [inline.bundle("js/common/guard.js"), catalog.script(get_language()).decode()]
    context = inline.head(
        [*map(inline.bundle, styles)], scripts, inline.bundle("js/offline/game.js")
    )
    context |= {
        "is_offline": True,
        "home": home,
        "game": {"kind": kind},
        "kind": files,
        "rules": Rules(),
        "games": games,
        "boards": [(boards.as_text(board), title, board) for board, title in offered.items()],
        "values": values,
        "seat_counts": [str(count) for count in SEAT_COUNTS],
        "tokens": TOKENS,
        "robot_name": ROBOT_NAME,
        "name_length": NAME_LENGTH,
        "data": json_script(data, "offline", _CompactEncoder),
    }
    return Page(render_to_string("offline/game.html", context), context["policy"])


def _ways_to_play(setup: Setup, board: Board) -> Iterator[Rules]:
    """Yield the rules for each choice of dice and finish under which the board can be won."""
    for dice, finish in product(DICE_COUNTS, FINISHES):
        rules = setup.kind.rules(setup.rules.seats, dice, finish, board)
        with suppress(InvalidBoardError):
            if board not in STOCK_BOARDS.values():
                check_board(rules)
            yield rules


def _key(rules: Rules) -> str:
    return f"{boards.as_text(rules.board)} {rules.dice} {rules.finish}"


def _describe(rules: Rules) -> Json:
    on_the_wire = {"dice": rules.dice, "finish": rules.finish, "board": {"side": rules.board.side}}
    return {"rules": on_the_wire, "table": throws.table(rules)}


class _CompactEncoder(DjangoJSONEncoder):
    def __init__(self, **options: Any) -> None:
        options.update(ensure_ascii=False, separators=(",", ":"))
        super().__init__(**options)

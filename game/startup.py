"""The background work that begins when a server starts. No other command runs it."""

from threading import Thread
from typing import Any, Final

from django.conf import settings

from game.boards.drawing.art import art_for
from game.common import housekeeping
from game.core.odds import odds_for
from game.core.rules import CLASSIC
from game.core.solver import solver
from game.play import records
from game.play.live import threadsafe
from game.play.live.hub import hub
from game.play.services.faces import count_faces
from game.play.signals import game_changed
from game.push import sender

GAMES_PER_LOAD: Final = 50
COUNTING_SECONDS: Final = 600


def start() -> None:
    """Call this on the server's event loop."""
    solver.uses_subprocess = True
    hub()
    game_changed.connect(_wake_robots_after_a_change)
    for job in (_prepare_classic_board, _wake_robots_after_a_restart):
        Thread(target=housekeeping.run, args=[job], daemon=True).start()
    # Whoever opens the page about the dice then finds few moves left to count.
    housekeeping.add(count_faces, every_seconds=COUNTING_SECONDS)
    housekeeping.start()
    if settings.SNAKES_PUSH:
        sender.start()


def _wake_robots_after_a_change(code: str, **signal: Any) -> None:
    threadsafe.wake_robots([code])


def _prepare_classic_board() -> None:
    """This nearly always finishes before the first visitor needs it."""
    art_for(CLASSIC.board)
    odds_for(CLASSIC)


def _wake_robots_after_a_restart() -> None:
    """Their process may have stopped in the middle of their turns."""
    codes = records.games_with_robots()
    for first in range(0, len(codes), GAMES_PER_LOAD):
        threadsafe.wake_robots(codes[first : first + GAMES_PER_LOAD])

"""The background work that begins when a server starts. No other command runs it."""

import logging
import time
from collections.abc import Callable
from threading import Thread
from typing import Any, Final

from django import db
from django.conf import settings

from game.boards.drawing.art import art_for
from game.common.errors import first_line
from game.core.odds import odds_for
from game.core.rules import CLASSIC
from game.core.solver import solver
from game.play import records
from game.play.live import threadsafe
from game.play.live.hub import hub
from game.play.services.faces import count_faces
from game.play.signals import game_changed
from game.push import sender

logger = logging.getLogger(__name__)

GAMES_PER_LOAD: Final = 50
COUNTING_SECONDS: Final = 600


def start() -> None:
    """Call this on the server's event loop."""
    solver.uses_subprocess = True
    hub()
    game_changed.connect(_wake_robots_after_a_change)
    for job in (_prepare_classic_board, _wake_robots_after_a_restart, keep_counting_faces):
        Thread(target=job, daemon=True).start()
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

    def wake() -> None:
        codes = records.games_with_robots()
        for first in range(0, len(codes), GAMES_PER_LOAD):
            threadsafe.wake_robots(codes[first : first + GAMES_PER_LOAD])

    _use_database(wake)


def keep_counting_faces() -> None:
    """Then whoever opens the page about the dice finds few moves left to count."""
    while True:
        time.sleep(COUNTING_SECONDS)
        _use_database(count_faces)


def _use_database(work: Callable[[], object]) -> None:
    try:
        work()
    except db.Error as error:
        logger.warning("The database is unavailable: %s", first_line(error))
    finally:
        db.connection.close()

"""When the computer throws. What it throws is decided like anybody's roll."""

from typing import Final

from game.records import Record

# Seconds. Close to the page's animation, so that the computer waits for the last token to land.
THINKING: Final = 1.9
PER_STEP: Final = 0.16
PER_JUMP: Final = 1.2


def seat_to_play(game: Record) -> int | None:
    """The computer's seat, while it is on turn."""
    turn = game.turn
    return turn if turn and game.seats[turn - 1].is_computer else None


def pause(game: Record) -> float:
    if not game.history:
        return THINKING
    throw = game.history[-1].throw
    return THINKING + PER_STEP * len(throw.steps) + (PER_JUMP if throw.jump else 0)

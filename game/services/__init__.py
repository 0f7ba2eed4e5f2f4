"""Every write, by topic. Each one commits first and tells open pages afterwards.

The names here are the released ones. Newer writes are called through their topic's module.
"""

from game.services.returning import claim_seat
from game.services.rolls import Roll, roll, store_rolls, throw_dice
from game.services.seating import COMPUTER_NAME, create_game, join_game, share_screen
from game.services.series import delete_games, rematch

__all__ = [
    "COMPUTER_NAME",
    "Roll",
    "claim_seat",
    "create_game",
    "delete_games",
    "join_game",
    "rematch",
    "roll",
    "share_screen",
    "store_rolls",
    "throw_dice",
]

"""Dealing the first hands of a game of Tactics."""

from functools import partial

from django.db import transaction

from game.core.rules import Rules
from game.core.tactics.rules import HAND_SIZE, TacticsRules, hand_of
from game.models import Game, Player
from game.play.services import faces, rolls


def deal_hands(game_id: int, rules: Rules) -> None:
    """Call it in the transaction that starts any game, once the players are in their seats."""
    if not isinstance(rules, TacticsRules):
        return
    are_robots = list(Player.objects.filter(game=game_id).values_list("is_computer", flat=True))
    hands = [hand_of(rolls.throw_dice()[0] for _ in range(HAND_SIZE)) for _ in are_robots]
    Game.objects.filter(pk=game_id).update(dealt=hands)
    # This waits for the commit, so that games do not queue for the one row that holds the totals.
    transaction.on_commit(partial(faces.count_deal, hands, are_robots), robust=True)

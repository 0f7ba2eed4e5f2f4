"""The dice that each seat holds.

A move's die is the face that was played. Its decision has the face that was `drawn`, and the `hand`
that the player was left with. That is stored so that a move need not replay the game.
"""

from game.core.tactics.rules import Hand, next_hand
from game.play.history import History


def hands_after(game: History, moves: int) -> list[Hand]:
    """Return each seat's hand after that many moves. There are none until the game starts."""
    hands = [tuple(hand) for hand in game.deal.get("hands", ())]
    for move in game.moves[max(0, moves - len(hands)) : moves]:  # A round has each seat's last.
        hands[move.throw.seat - 1] = tuple(move.decision["hand"])
    return hands


def position_after(game: History, moves: int) -> tuple[int, Hand]:
    """Return the square and the hand of whoever was on turn after that many moves."""
    state = game.state_after(moves)
    return state.square_of(state.turn), hands_after(game, moves)[state.turn - 1]


def played_and_drawn(game: History) -> list[tuple[int, int]]:
    return [(move.throw.dice[0], move.decision["drawn"]) for move in game.moves]


def check_hands(game: History) -> None:
    if len(game.seats) == game.rules.seats and len(hands_after(game, 0)) != game.rules.seats:
        raise ValueError("It was not dealt one hand for each seat")
    for index, (played, drawn) in enumerate(played_and_drawn(game)):
        _, hand = position_after(game, index)
        if list(next_hand(hand, played, drawn)) != game.moves[index].decision["hand"]:
            raise ValueError(f"The hand after move {index + 1} does not fit its dice")

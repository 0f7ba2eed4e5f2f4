"""A board as a short text, such as `6_2-13_16-4`, by which a browser asks for it again."""

from game.core.board import Board


def as_text(board: Board) -> str:
    return "_".join([str(board.side), *(f"{start}-{end}" for start, end in sorted(board.pairs))])


def from_text(text: str) -> Board:
    """Raise `ValueError` if the text is not a board's."""
    side, *jumps = text.split("_")
    pairs = (jump.split("-") for jump in jumps)
    return Board(int(side), tuple((int(start), int(end)) for start, end in pairs))

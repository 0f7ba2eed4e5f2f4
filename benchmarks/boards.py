"""Random boards, and people who draw them: `python -m benchmarks.boards URL` until stdin closes.

They have a process of their own, so that their work does not hold up the client that times moves.
"""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from random import Random
from threading import Event
from typing import Final

from game.core.board import Board
from tests.support.visitor import Visitor

DRAWERS: Final = 4
LARGEST_SIDE: Final = 10


def random_boards(side: int, seed: int | None = None) -> Iterator[Board]:
    """All different, with two jumps for each square of the side. A few cannot be played."""
    chance, made = Random(seed), set()
    while True:
        squares = chance.sample(range(2, side * side), 4 * side)
        board = Board(side, zip(squares[::2], squares[1::2], strict=True))
        if board not in made:
            made.add(board)
            yield board


def draw(url: str, done: Event) -> int:
    """Previews, saves and opens new boards, and counts those that got as far as their page."""
    visitor, solved, boards = Visitor(url), 0, random_boards(LARGEST_SIDE)
    while not done.is_set():
        board = next(boards)
        jumps = ",".join(f"{start}-{end}" for start, end in board.pairs)
        visitor.get(f"/boards/preview/?side={board.side}&jumps={jumps}").raise_for_status()
        saved = visitor.post("/boards/", side=board.side, jumps=jumps)
        if saved.is_redirect:
            solved += visitor.get(saved.headers["location"]).is_success
        elif saved.status_code != HTTPStatus.BAD_REQUEST:
            saved.raise_for_status()
    return solved


if __name__ == "__main__":
    finished = Event()
    with ThreadPoolExecutor(DRAWERS) as pool:
        counts = pool.map(draw, [sys.argv[1]] * DRAWERS, [finished] * DRAWERS)
        print("Drawing", flush=True)
        sys.stdin.read()
        finished.set()
        print(sum(counts))

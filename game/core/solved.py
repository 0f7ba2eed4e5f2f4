"""A cache of solved boards."""

from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from threading import Lock
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from game.core.rules import CLASSIC, Rules
from game.core.solver import solver
from game.core.stock import STOCK_BOARDS

Solution = TypeVar("Solution")


class SolvedBoards(Generic[Solution]):
    """Solves each board once, for any number of seats.

    A solution is kept while something else refers to it, as an open game does, and while it is
    among the latest to have been asked for. Those of stock boards are kept for good.
    """

    def __init__(self, solve: Callable[[Any], Solution], keep: int) -> None:
        self._solve = solve
        self._keep = keep
        self._in_use: WeakValueDictionary[Rules, Solution] = WeakValueDictionary()
        self._latest: OrderedDict[Rules, Solution] = OrderedDict()
        self._stock: dict[Rules, Solution] = {}
        self._lock = Lock()

    def get(self, rules: Rules) -> Solution:
        """Wait for the solution. On the event loop, call it only while a room holds that."""
        key = _for_any_seats(rules)
        return self.if_solved(key) or self._remember(key, solver.run(self._solve, key))

    def future(self, rules: Rules) -> Future[Solution]:
        """Start solving if that is needed, and return at once."""
        key = _for_any_seats(rules)
        if solution := self.if_solved(key):
            done: Future[Solution] = Future()
            done.set_result(solution)
            return done
        future = solver.submit(self._solve, key)
        future.add_done_callback(lambda it: it.exception() or self._remember(key, it.result()))
        return future

    def if_solved(self, rules: Rules) -> Solution | None:
        key = _for_any_seats(rules)
        solution = self._in_use.get(key)
        return solution and self._remember(key, solution)

    def _remember(self, key: Rules, solution: Solution) -> Solution:
        with self._lock:
            solution = self._in_use.setdefault(key, solution)
            if key.board in STOCK_BOARDS.values():
                return self._stock.setdefault(key, solution)
            self._latest[key] = solution
            self._latest.move_to_end(key)
            if len(self._latest) > self._keep:
                self._latest.popitem(last=False)
        return solution


def _for_any_seats(rules: Rules) -> Rules:
    return rules if rules.seats == CLASSIC.seats else replace(rules, seats=CLASSIC.seats)

"""Lanes are queues for HTTP requests, so that a flood of one kind cannot hold up the others.

A route declares its lane by wrapping its view in `lanes.use`, as a decorator or in the URLconf.
`snakes_site.serving.queues` runs them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class Lane:
    threads: int  # How many of its requests run at a time.


PAGES: Final = Lane(threads=6)  # For every view that declares no other.
# For requests that usually bring the solver something new, such as a drawing or a file.
SOLVING: Final = Lane(threads=1)


class Arrival(NamedTuple):
    """What is known of a request before Django reads it."""

    method: str
    query: dict[str, list[str]]


@dataclass(frozen=True)
class Declaration:
    lane: Lane
    when: Callable[[Arrival], bool] | None = None
    latest_only: bool = False


def use(
    lane: Lane, *, when: Callable[[Arrival], bool] | None = None, latest_only: bool = False
) -> Callable[[View], View]:
    """Queue a view's requests in this lane, or only those that `when` accepts.

    `when` runs on the event loop, so it must not block. With `latest_only`, a person's request
    replaces their earlier one that is still waiting, and a long queue refuses with 429.
    """

    def declare(view: View) -> View:
        view.lane = Declaration(lane, when, latest_only)  # type: ignore[attr-defined]
        return view

    return declare


def is_post(arrival: Arrival) -> bool:
    return arrival.method == "POST"

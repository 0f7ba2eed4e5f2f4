"""Queues for HTTP requests, so that a flood of one kind cannot hold up the others, or the games.

Left alone, Django starts a thread and a database connection for every request. Hundreds of threads
would starve the event loop, so each lane has a few threads that it uses again and again.
"""

import asyncio
from collections.abc import Coroutine
from contextvars import Context, copy_context
from http import HTTPStatus
from typing import Any, Final
from urllib.parse import parse_qs

from asgiref.sync import ThreadSensitiveContext
from django.conf import settings
from django.http.cookie import parse_cookie

from game.boards.wording import BOARD_NAMES
from game.common.identity import PLAYER_COOKIE
from snakes_site.serving.scopes import Application, Scope, header, with_header

PAGES_AT_ONCE: Final = 6
MOST_PREVIEWS_WAITING: Final = 4

PREVIEW: Final = "/boards/preview/"


class Lane:
    """Runs a few requests at a time, in the order of their arrival."""

    def __init__(self, threads: int) -> None:
        self._slots = asyncio.Semaphore(threads)
        self._idle: list[Context] = []

    async def run(self, application: Application, *request: Any) -> None:
        async with self._slots:
            context = self._idle.pop() if self._idle else await asyncio.create_task(_own_thread())
            try:
                work: Coroutine[Any, Any, None] = application(*request)  # type: ignore[assignment]
                await asyncio.create_task(work, context=context.copy())
            finally:
                self._idle.append(context)


async def _own_thread() -> Context:
    """Return a context in which asgiref runs all synchronous code on one lasting thread."""
    await ThreadSensitiveContext().__aenter__()  # type: ignore[no-untyped-call]
    return copy_context()


class PreviewQueue:
    """Each person has at most one preview waiting, and a full queue refuses at once."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._waiting: dict[object, object] = {}  # Each person's latest request.

    async def run(self, application: Application, scope: Scope, receive: Any, send: Any) -> None:
        cookies = parse_cookie(header(scope, b"cookie"))
        person = cookies.get(PLAYER_COOKIE) or object()
        if person not in self._waiting and len(self._waiting) >= MOST_PREVIEWS_WAITING:
            await _refuse(send)
            return
        self._waiting[person] = scope

        def leave_the_queue() -> bool:
            is_latest = self._waiting.get(person) is scope
            if is_latest:
                del self._waiting[person]
            return is_latest

        async def unless_replaced(*request: Any) -> None:
            await (application(*request) if leave_the_queue() else _refuse(send))

        try:
            await self._lane.run(unless_replaced, scope, receive, send)
        finally:
            leave_the_queue()  # Daphne cancels a request whose client has gone.


async def _refuse(send: Any) -> None:
    """Only the editor's script sees this. It asks again if the drawing is still the same."""
    status, headers = HTTPStatus.TOO_MANY_REQUESTS.value, [(b"retry-after", b"1")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body"})


def in_lanes(application: Application) -> Application:
    pages, health = Lane(PAGES_AT_ONCE), Lane(2)
    home, new_games, solving = Lane(1), Lane(2), Lane(1)
    previews = PreviewQueue(solving)

    async def queued(scope: Scope, receive: Any, send: Any) -> None:
        path = scope["path"]
        if path == "/healthz":
            # A probe comes by address or by service name, and the answer repeats neither.
            await health.run(application, with_header(scope, b"host", "localhost"), receive, send)
        elif path.startswith(settings.STATIC_URL):
            await application(scope, receive, send)
        elif path == "/":
            # In a crowd, those who have begun a game get into it before more are let in.
            await home.run(application, scope, receive, send)
        elif path == "/games/":
            # SQLite has no queue for its write lock, so many writers at once starve the moves.
            await new_games.run(application, scope, receive, send)
        elif path == PREVIEW:
            await previews.run(application, scope, receive, send)
        else:
            await (solving if _waits_for_solver(scope) else pages).run(
                application, scope, receive, send
            )

    return queued


def _waits_for_solver(scope: Scope) -> bool:
    """Whether a request usually brings the solver something new: a drawing or a file."""
    path = scope["path"]
    if path == "/new/length/":
        boards = parse_qs(scope["query_string"].decode("latin-1")).get("board", [])
        return any(board not in BOARD_NAMES for board in boards)
    is_saving = scope["method"] == "POST" and path in {"/boards/", "/questions/"}
    return is_saving or path.startswith("/b/")

"""Runs each HTTP request in the lane that its view declares with `game.common.lanes`.

Left alone, Django starts a thread and a database connection for every request. Hundreds of threads
would starve the event loop, so each lane has a few threads that it uses again and again.
"""

import asyncio
from collections.abc import Coroutine
from contextvars import Context, copy_context
from functools import cache
from http import HTTPStatus
from typing import Any, Final
from urllib.parse import parse_qs

from asgiref.sync import ThreadSensitiveContext
from django.conf import settings
from django.http.cookie import parse_cookie
from django.urls import Resolver404, resolve

from game.common import lanes
from game.common.identity import PLAYER_COOKIE
from snakes_site.serving.scopes import Application, Scope, header, with_header
from snakes_site.views.health import PROBES

MOST_PEOPLE_WAITING: Final = 4  # In a queue that keeps only their latest requests.


class Queue:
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


class LatestOnlyQueue:
    """Each person has at most one request waiting, and a full queue refuses at once."""

    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self._waiting: dict[object, object] = {}  # Each person's latest request.

    async def run(self, application: Application, scope: Scope, receive: Any, send: Any) -> None:
        cookies = parse_cookie(header(scope, b"cookie"))
        person = cookies.get(PLAYER_COOKIE) or object()
        if person not in self._waiting and len(self._waiting) >= MOST_PEOPLE_WAITING:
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
            await self._queue.run(unless_replaced, scope, receive, send)
        finally:
            leave_the_queue()  # Daphne cancels a request whose client has gone.


async def _refuse(send: Any) -> None:
    """Only a page's script sees this. It asks again if it still needs the answer."""
    status, headers = HTTPStatus.TOO_MANY_REQUESTS.value, [(b"retry-after", b"1")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body"})


def in_lanes(application: Application) -> Application:
    @cache
    def queue_of(lane: lanes.Lane, latest_only: bool) -> Any:
        return LatestOnlyQueue(queue_of(lane, False)) if latest_only else Queue(lane.threads)

    async def queued(scope: Scope, receive: Any, send: Any) -> None:
        if scope["path"].startswith(settings.STATIC_URL):
            await application(scope, receive, send)
            return
        declared = declaration_for(scope)
        if declared.lane is PROBES:
            # A probe may name the server by any address or service name, so its Host is ignored.
            scope = with_header(scope, b"host", "localhost")
        await queue_of(declared.lane, declared.latest_only).run(application, scope, receive, send)

    return queued


def declaration_for(scope: Scope) -> lanes.Declaration:
    default = lanes.Declaration(lanes.PAGES)
    try:
        declared = getattr(resolve(scope["path"]).func, "lane", default)
    except Resolver404:
        return default
    if declared.when is None:
        return declared
    arrival = lanes.Arrival(scope["method"], parse_qs(scope["query_string"].decode("latin-1")))
    return declared if declared.when(arrival) else default

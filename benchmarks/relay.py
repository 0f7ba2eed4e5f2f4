"""The floor: Daphne passing each move to two sockets, with no Django, database or layer."""

import gc
import json
import sys
from collections import Counter, defaultdict
from typing import Any

from daphne.server import Server

rooms: dict[str, list[Any]] = defaultdict(list)
moves: Counter[str] = Counter()


def update(last: int, numbers: list[int]) -> dict[str, str]:
    """The least that a page would need. It stays as it is, so that ratios can be compared."""
    move = {"seat": 1, "dice": [3, 4], "steps": [1, 2, 3, 4, 5, 6, 7], "jump": None, "square": 7}
    message = {
        "type": "update",
        "turn": last % 2 + 1,
        "last": last,
        "players": [{"seat": seat, "name": "Ana", "square": 7, "online": True} for seat in (1, 2)],
        "moves": [{"number": number, **move} for number in numbers],
    }
    return {"type": "websocket.send", "text": json.dumps(message)}


async def application(scope: Any, receive: Any, send: Any) -> None:
    code = scope["path"]
    await receive()
    await send({"type": "websocket.accept"})
    rooms[code].append(send)
    await send(update(moves[code], []))
    while (message := await receive())["type"] == "websocket.receive":
        if json.loads(message["text"])["type"] == "ping":
            await send({"type": "websocket.send", "text": '{"type":"pong"}'})
            continue
        moves[code] += 1
        frame = update(moves[code], [moves[code]])
        for each in rooms[code]:
            await each(frame)
    rooms[code].remove(send)
    if not rooms[code]:
        del rooms[code], moves[code]


if __name__ == "__main__":
    # So that neither the collector nor the listen queue is what limits it.
    gc.freeze()
    gc.set_threshold(10_000, 2, 2)
    endpoint = f"tcp:port={sys.argv[-1]}:interface=127.0.0.1:backlog=4096"
    Server(application, [endpoint], ping_interval=4, ping_timeout=4).run()

"""`manage.py` with a test's hand in it. The product itself has no way to choose dice."""

import gc
import json
import os
import re
import signal
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import django

from snakes_site import cli, network

os.environ["DJANGO_SETTINGS_MODULE"] = "snakes_site.settings"
django.setup()

from game.core import solver  # noqa: E402
from game.play.live import background, robots  # noqa: E402
from game.play.services import absence, rolls, seating  # noqa: E402
from game.push import delivery, endpoints, outbox  # noqa: E402
from snakes_site import jobs  # noqa: E402
from snakes_site.serving import server  # noqa: E402

# A shell's background job ignores SIGINT, its children inherit that, and Twisted respects it.
signal.signal(signal.SIGINT, signal.default_int_handler)

RIG = json.loads(os.environ["RIG"])
fair_dice, real_make_move = rolls.throw_dice, rolls.make_move


def scripted_dice():
    script = Path(RIG["dice"])
    throws = json.loads(script.read_text(encoding="utf-8")) if script.exists() else []
    if not throws:
        return fair_dice()
    script.write_text(json.dumps(throws[1:]), encoding="utf-8")
    return tuple(throws[0])


def make_move(*, game, **arguments):
    """The robots of an earlier test's games play on, and must not take this test's dice."""
    earlier = Path(RIG["dice"]).with_name("earlier-games")
    is_earlier = earlier.exists() and game.id <= int(earlier.read_text(encoding="utf-8") or 0)
    with patch.object(rolls, "throw_dice", fair_dice) if is_earlier else nullcontext():
        return real_make_move(game=game, **arguments)


rolls.make_move, rolls.throw_dice = make_move, scripted_dice
network.lan_addresses = lambda: RIG.get("lan", [])
if "computer_pause" in RIG:
    robots.THINKING, robots.UNWATCHED = RIG["computer_pause"], 0
if "stand_in_seconds" in RIG:
    absence.STAND_IN_AFTER = timedelta(seconds=RIG["stand_in_seconds"])
if "free_seconds" in RIG:
    seating.FREE_AFTER = timedelta(seconds=RIG["free_seconds"])
solver.DEADLINE_SECONDS = RIG.get("solver_seconds", 600)
server.PING_SECONDS = RIG.get("ping_seconds", server.PING_SECONDS)
if "checkpoint_seconds" in RIG:
    jobs.CHECKPOINT_SECONDS = RIG["checkpoint_seconds"]
    jobs.add()
if "check_seconds" in RIG:
    background.CHECK_SECONDS = RIG["check_seconds"]
if "layer" in RIG:
    django.conf.settings.CHANNEL_LAYERS["default"]["BACKEND"] = RIG["layer"]
if push := RIG.get("push"):  # In place of the real services, so that none can be reached.
    endpoints.SERVICES = {"fake": re.escape(push["service"])}
    outbox.SEND_DELAY, delivery.TIMEOUT_SECONDS = timedelta(seconds=push["grace"]), push["timeout"]

if "count_objects" in RIG:  # Of these classes, on SIGUSR1. The collector frees none of them.
    gc.disable()
    gc.collect = lambda: 0

    def count(*_):
        alive = sum(type(one).__name__ in RIG["count_objects"] for one in gc.get_objects())
        print("Alive:", alive, flush=True)

    signal.signal(signal.SIGUSR1, count)

cli.main()

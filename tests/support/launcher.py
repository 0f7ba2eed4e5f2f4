"""`manage.py` with a test's hand in it. The product itself has no way to choose dice."""

import json
import os
from pathlib import Path

import django

from snakes_site import cli, network

os.environ["DJANGO_SETTINGS_MODULE"] = "snakes_site.settings"
django.setup()

from game import services  # noqa: E402
from game.live import computer, hub  # noqa: E402

RIG = json.loads(os.environ["RIG"])
fair_dice = services.throw_dice


def scripted_dice():
    script = Path(RIG["dice"])
    throws = json.loads(script.read_text()) if script.exists() else []
    if not throws:
        return fair_dice()
    script.write_text(json.dumps(throws[1:]))
    return tuple(throws[0])


services.throw_dice = scripted_dice
network.lan_addresses = lambda: RIG.get("lan", [])
if "computer_pause" in RIG:
    computer.pause = lambda game: RIG["computer_pause"]
if "check_seconds" in RIG:
    hub.CHECK_SECONDS = RIG["check_seconds"]
if "layer" in RIG:
    django.conf.settings.CHANNEL_LAYERS["default"]["BACKEND"] = RIG["layer"]

cli.main()

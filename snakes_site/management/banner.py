"""The parts of what `serve` prints when it is ready."""

import io
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Final

import segno
from django.conf import settings
from django.core.management.color import supports_color
from django.db import connection

from snakes_site import network
from snakes_site.backends.sqlite import DATABASE_FILE
from snakes_site.data_folder import SECRET_KEY_FILE

WHITE_ON_BLACK: Final = "\x1b[97;40m{}\x1b[0m"


def for_other_devices(addresses: list[str], port: int) -> list[str]:
    """Say how phones and tablets can reach this machine, or why they cannot."""
    if not addresses and (network.is_in_container() or network.is_in_wsl()):
        return [
            "Inside a container or WSL, this server has no network address of its own that "
            "other devices can open. Set SNAKES_PUBLIC_URL, so that invitations reach them."
        ]
    if not addresses:
        return ["This machine has no network address, so no other device can join."]
    likeliest, *others = (f"{network.url(one, port)}/ ({network.label(one)})" for one in addresses)
    return [
        f"On other devices: {likeliest}",
        *qr_code(f"{network.url(addresses[0], port)}/"),
        *(f"If that does not open, try: {other}" for other in others),
        f"Tablets cannot connect? Put them on this computer's network, and allow port {port} in "
        "its firewall. Guest and school Wi-Fi often keeps devices apart: try a phone's hotspot.",
    ]


def qr_code(url: str) -> list[str]:
    """The lines of a QR code, or none if the output's encoding has no block characters."""
    if sys.stdout.encoding.lower() != "utf-8":
        return []
    drawing = io.StringIO()
    segno.make_qr(url).terminal(out=drawing, compact=True)
    lines = drawing.getvalue().splitlines()
    # The blocks stand for the light modules, so a terminal with a light theme would invert it.
    return [WHITE_ON_BLACK.format(line) for line in lines] if supports_color() else lines


def about_capacity(websockets: int) -> str:
    line = f"This process holds {websockets} open game pages at once. Any more wait for a place."
    if sys.platform == "win32":
        return line
    return f"{line} For more, raise the limit on open files (ulimit -Hn, or LimitNOFILE)."


def about_games_left_in_sqlite() -> list[str]:
    path = settings.SNAKES_DATA_DIR / DATABASE_FILE
    if connection.vendor == "sqlite" or not path.exists():
        return []
    command = command_line("move_to_postgresql")
    return [f"To bring in the games from {path}, stop the server and run: {command}"]


def wrong_key_warning() -> str:
    source = str(settings.SNAKES_DATA_DIR / SECRET_KEY_FILE)
    if os.environ.get("SNAKES_SECRET_KEY", "").strip():
        source = f"SNAKES_SECRET_KEY, which overrides {source}"
    lines = [
        "WARNING: This is not the secret key that these games were played with.",
        "Every player has lost their seats and private links, until the old key is back.",
        f"The key comes from {source}.",
        f"If you changed it on purpose, run: {command_line('accept_secret_key')}",
    ]
    rule = "!" * 72
    return "\n".join([rule, *lines, rule])


def command_line(name: str) -> str:
    """How to run a management command on this server's database, from a new shell."""
    words = [str(Path(sys.argv[0]).absolute())]
    if sys.argv[0].endswith(".py"):
        words = [sys.executable.removeprefix(f"{Path.cwd()}{os.sep}"), sys.argv[0]]
    if sys.platform == "win32":
        return subprocess.list2cmdline([*words, name])
    prefix = ""
    if os.environ.get("SNAKES_DATA_DIR"):
        prefix = f"SNAKES_DATA_DIR={shlex.quote(str(settings.SNAKES_DATA_DIR))} "
    unprintable = [one for one in ("DATABASE_URL", "SNAKES_SECRET_KEY") if os.environ.get(one)]
    suffix = f"  # with the same {' and '.join(unprintable)}" if unprintable else ""
    return prefix + shlex.join([*words, name]) + suffix

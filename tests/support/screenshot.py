"""`make screenshot`: pictures of a real game, for the README, and of a real class's wall."""

from base64 import b64encode
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.support.chromium import chromium, expect_roll, hand_over, invite, join, play
from tests.support.classes import scripted_class
from tests.support.games import EVENTFUL, EVENTFUL_SEATS
from tests.support.server import ROOT, Server

FRAME = """<body style="margin: 0; padding: 24px; display: flex; gap: 24px; align-items: center">
<style>img {{ border: 8px solid #2b2119; border-radius: 22px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">"""

PUPILS = """Ana Ben Caro Dani Eva Farah Gael Hugo Inés Jamal Kofi Leo
Mía Noah Olivia Pablo Rosa Sofía Tomás Uma Wei Ximena Yusuf Zoe"""


def take_game(browser, server):
    def screen(width, height, locale):
        viewport = {"width": width, "height": height}
        return browser.new_page(viewport=viewport, locale=locale, reduced_motion="reduce")

    phone, computer = screen(360, 640, "es"), screen(1060, 640, "en")
    join(computer, invite(phone, server.url, "Abuela"), "Leo")
    server.script(*EVENTFUL)
    play(EVENTFUL_SEATS[:9], phone, computer)
    expect_roll(phone)
    shots = [b64encode(page.screenshot()).decode() for page in (computer, phone)]
    both = screen(1524, 704, "en")
    both.set_content(FRAME.format(*shots))
    both.screenshot(path=ROOT / "docs" / "screenshot.png", omit_background=True)


def take_wall(browser, server):
    with scripted_class(server.url, questions="times", title="Year 4") as room:
        for name in PUPILS.split():
            room.add(name)
        room.start().play(6, Random(0))
        first = room.devices[0]
        table = [device for device in room.devices if device.game == first.game]
        while first.socket.state["turn"]:
            for device in table:
                device.socket.drain()
                if device.is_on_turn:
                    device.move()
        next(device for device in room.devices if device not in table).socket.wire.close()
        viewport = {"width": 1280, "height": 720}
        wall = browser.new_page(viewport=viewport, locale="en", reduced_motion="reduce")
        hand_over(room.teacher, wall)
        wall.goto(f"{server.url}/c/{room.code}/")
        expect(wall.locator(".away")).to_have_count(1)
        wall.screenshot(path=ROOT / "docs" / "wall.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chromium() as launched:
        running = Server(folder).start()
        try:
            take_game(launched, running)
            take_wall(launched, running)
        finally:
            running.stop()

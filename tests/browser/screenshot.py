"""`make screenshot`: the README's picture, of a real game on a computer and a phone."""

from base64 import b64encode
from tempfile import TemporaryDirectory

from tests.browser.chromium import chromium, expect_roll, invite, join, play
from tests.support.games import EVENTFUL, EVENTFUL_SEATS
from tests.support.server import ROOT, Server

FRAME = """<body style="margin: 0; padding: 24px; display: flex; gap: 24px; align-items: center">
<style>img {{ border: 8px solid #2b2119; border-radius: 22px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">"""


def take(browser, server):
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


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chromium() as launched:
        running = Server(folder).start()
        try:
            take(launched, running)
        finally:
            running.stop()

"""What a player feels, in Chromium as a slow phone on a slow line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, Final, NamedTuple

from tests.support.chromium import expect_roll, invite
from tests.support.relay import Relay
from tests.support.visitor import Visitor

LINE: Final = {
    "offline": False,
    "latency": 300,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
CPU_SLOWDOWN: Final = 4
LATE_FRAME_MS: Final = 25  # At 60 Hz, a frame that takes longer has missed its turn.
MOVES_WATCHED: Final = 8

# From the next press until its move is in the log: when the dice first moved, and every frame.
WATCH_A_MOVE: Final = """() => {
    const dice = () => [...document.querySelectorAll("#dice svg")]
        .map((die) => getComputedStyle(die).transform).join();
    const logged = () => document.querySelectorAll("#log li").length;
    const [resting, before] = [dice(), logged()];
    window.watched = new Promise((resolve) => addEventListener("click", async (press) => {
        const frames = [];
        let diceMoved = null;
        while (logged() === before) {
            frames.push(await new Promise(requestAnimationFrame));
            if (diceMoved === null && dice() !== resting) {
                diceMoved = performance.now() - press.timeStamp;
            }
        }
        resolve({ diceMoved, frames: frames.slice(1).map((time, index) => time - frames[index]) });
    }, { once: true, capture: true }));
}"""
LOADED: Final = """() => {
    const [{ loadEventStart }] = performance.getEntriesByType("navigation");
    const parts = performance.getEntriesByType("resource");
    return [loadEventStart, 1 + parts.filter((part) => part.startTime < loadEventStart).length];
}"""


class FirstGame(NamedTuple):
    dice_ms: float
    invitation_seconds: float
    invitation_requests: float
    kilobytes: float


def first_game(browser: Any, server: Any) -> FirstGame:
    """A host goes from the home page to the first roll, and a guest opens the invitation."""
    with closing(Relay(server.port)) as line, _phone(browser) as host:
        code = invite(host, _by_name(line.url), "Ana").split("/")[-2]
        with _phone(browser) as guest:
            guest.goto(f"{_by_name(server.url)}/g/{code}/")
            milliseconds, requests = guest.evaluate(LOADED)
        with closing(Visitor(server.url)) as friend:
            friend.join(code)
        dice_ms = _roll(host)["diceMoved"]
        if dice_ms is None:
            raise RuntimeError("The dice never moved")
        return FirstGame(dice_ms, milliseconds / 1000, requests, line.bytes_carried["down"] / 1000)


def frames_on_time(browser: Any, server: Any) -> float:
    """The percentage, during the first moves of six players on one screen."""
    with closing(Visitor(server.url)) as family, _phone(browser) as page:
        url, code = _by_name(server.url), family.create(mode="local", seats=6)
        cookies = family.http.cookies.items()
        page.context.add_cookies(
            [{"name": key, "value": text, "url": url} for key, text in cookies]
        )
        page.goto(f"{url}/g/{code}/")
        frames = [frame for _ in range(MOVES_WATCHED) for frame in _roll(page)["frames"]]
    return 100 * sum(1 for frame in frames if frame < LATE_FRAME_MS) / len(frames)


def _roll(page: Any) -> Any:
    expect_roll(page)
    page.evaluate(WATCH_A_MOVE)
    page.click("#roll")
    return page.evaluate(
        "Promise.race([watched, new Promise((_, fail) => setTimeout(fail, 30000, 'No move came'))])"
    )


def _by_name(url: str) -> str:
    """As on a home network. To 127.0.0.1 a browser offers Brotli, which it would not there."""
    return url.replace("127.0.0.1", "game.test")


@contextmanager
def _phone(browser: Any) -> Iterator[Any]:
    """With an empty cache."""
    screen = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2}
    with browser.new_context(locale="es", reduced_motion="no-preference", **screen) as context:
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", LINE)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        yield page

"""A real Firefox. It speaks WebDriver BiDi itself, so it needs no driver."""

import json
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.engines.page import HEIGHT, WIDTH, Page
from tests.engines.processes import running
from tests.support.programs import require
from tests.support.server import free_port
from tests.support.waiting import PATIENCE, until

# Firefox's words for a script that was cut short by the page going away.
NAVIGATED = ("destroyed", "discarded", "no longer exists")


def preferences(dead_port):
    """All but loopback goes to a proxy that refuses it, and no name is looked up."""
    return {
        "network.proxy.type": 1,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": dead_port for kind in ("http", "ssl")},
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.disabled": True,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.websocket.delay-failed-reconnects": True,  # As players have it.
        "intl.accept_languages": "en",
        # These spare the processor: fewer frames, and no processes that no test uses.
        "layout.frame_rate": 20,
        "dom.ipc.processPrelaunch.enabled": False,
        "extensions.webextensions.remote": False,
        "browser.newtabpage.enabled": False,
        "browser.newtab.preload": False,
    }


@contextmanager
def firefox(folder, more_preferences=()):
    program, port = require("firefox-esr", "firefox-esr", "firefox"), free_port()
    log = folder / "firefox.log"
    with ExitStack() as stack:
        dead_end = stack.enter_context(socket.socket())
        dead_end.bind(("127.0.0.1", 0))
        chosen = (preferences(dead_end.getsockname()[1]) | dict(more_preferences)).items()
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in chosen)
        (folder / "user.js").write_text("".join(lines), encoding="utf-8")
        command = [program, "--headless", "--no-remote", "--profile", folder]
        command += ["--remote-debugging-port", str(port)]
        environment = os.environ | {"HOME": str(folder), "MOZ_CRASHREPORTER_DISABLE": "1"}
        stack.enter_context(running(command, log, env=environment, stdin=subprocess.DEVNULL))
        until(lambda: "WebDriver BiDi listening" in log.read_text(encoding="utf-8"), "Firefox", 90)
        address = f"ws://127.0.0.1:{port}/session"
        wire = connect(address, proxy=None, max_size=None, max_queue=None, ping_interval=None)
        yield Firefox(stack.enter_context(wire))


class BidiError(Exception):
    pass


class Firefox(Page):
    def __init__(self, wire):
        self._wire = wire
        self._numbers = count()
        # The tests' proxies sign their own certificates.
        self._call("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self._tab = {"context": self._call("browsingContext.create", type="tab")["context"]}
        size = {"width": WIDTH, "height": HEIGHT}
        self._call("browsingContext.setViewport", **self._tab, viewport=size)

    def preload(self, function):
        """Run a function in every page, before the page's own scripts."""
        self._call("script.addPreloadScript", functionDeclaration=function)

    def goto(self, url):
        self._call("browsingContext.navigate", **self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        try:
            outcome = self._call(
                "script.evaluate", expression=script, target=self._tab, awaitPromise=True
            )
        except BidiError as error:
            if any(word in str(error) for word in NAVIGATED):
                return None
            raise
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def perform(self, source):
        self._call("input.performActions", **self._tab, actions=[source])

    def screenshot(self):
        return self._call("browsingContext.captureScreenshot", **self._tab)["data"]

    def _call(self, method, **parameters):
        command = {"id": next(self._numbers), "method": method, "params": parameters}
        self._wire.send(json.dumps(command))
        message = json.loads(self._wire.recv(2 * PATIENCE))
        if message["type"] == "error":
            raise BidiError(f"{method}: {message['message']}")
        return message["result"]

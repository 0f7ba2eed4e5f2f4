"""A real WebKit, the engine of every iPhone: WebKitGTK's own browser on a virtual screen."""

import os
from contextlib import contextmanager
from pathlib import Path

from selenium.common.exceptions import JavascriptException
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.engines.page import HEIGHT, WIDTH, Page
from tests.engines.processes import running
from tests.support.programs import require
from tests.support.server import free_port, is_listening
from tests.support.waiting import until

PLAIN_PAINTING = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}


@contextmanager
def webkit(folder, composites=False):
    """With no graphics card, compositing layers as an iPhone does nearly triples the CPU."""
    port, log = free_port(), folder / "webkit.log"
    command = [require("xvfb xauth", "xvfb-run"), "--auto-servernum"]
    command += [require("webkit2gtk-driver", "WebKitWebDriver"), f"--port={port}"]
    options = WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder)}
    environment |= {"LANG": "C.UTF-8"} | ({} if composites else PLAIN_PAINTING)
    with running(command, log, env=environment):
        until(lambda: is_listening(port), "WebKit's driver", 90)
        url = f"http://127.0.0.1:{port}"
        direct = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=90)
        with Remote(RemoteConnection(client_config=direct), options=options) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield WebKit(driver)


class WebKit(Page):
    def __init__(self, driver):
        self._driver = driver

    def goto(self, url):
        self._driver.get(url)

    def evaluate(self, expression):
        try:
            return self._driver.execute_script(f"return {expression}")
        except JavascriptException as error:
            if "unload" in error.msg:  # The page went away meanwhile.
                return None
            raise

    def perform(self, source):
        self._driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def screenshot(self):
        return self._driver.get_screenshot_as_base64()

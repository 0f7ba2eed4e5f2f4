"""What a player does and sees, in any engine."""

import json
from abc import ABC, abstractmethod
from pathlib import Path

from tests.support.waiting import until

WIDTH, HEIGHT = 1100, 800
HOME_KEY = "\ue011"
LOOKING = (Path(__file__).parent / "looking.js").read_text(encoding="utf-8")


class Page(ABC):
    @abstractmethod
    def goto(self, url): ...

    @abstractmethod
    def evaluate(self, expression):
        """The value of a JavaScript expression, awaited if it is a promise."""

    @abstractmethod
    def perform(self, source):
        """Real input, as one of WebDriver's action sequences."""

    @abstractmethod
    def screenshot(self):
        """The viewport, as a PNG in base 64."""

    def errors(self):
        """Uncaught errors, lost files and breaches of the CSP so far, on a `watched_server`."""
        return json.loads(self.evaluate("sessionStorage.getItem('faults')") or "[]")

    def read(self, selector, member):
        return self.evaluate(f"document.querySelector({json.dumps(selector)})?.{member}")

    def expect(self, selector, member, value):
        until(lambda: self.read(selector, member) == value, f"{selector} {member} to be {value!r}")

    def click(self, selector):
        box = self._box(selector)
        centre = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        actions = [{"type": "pointerMove", **centre}, *press]
        self.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def type(self, selector, keys):
        self._box(selector)
        self.read(selector, "focus()")
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": actions})

    def detail(self, selector):
        """How many sharp edges are painted in an element. A blank or solid one has next to none."""
        box = self._box(selector)
        return self._look("edgesIn", self.screenshot(), box)

    def _box(self, selector):
        return until(lambda: self._look("boxOf", selector), f"{selector} to be in view")

    def _look(self, function, *arguments):
        call = f"{function}(...{json.dumps(arguments)})"
        return self.evaluate(f"(() => {{ {LOOKING.replace('export ', '')} return {call}; }})()")

    def host(self, url, name):
        """Start a game, and return its code."""
        self.goto(url)
        self.type("#name", name)
        self.click("#new-game")
        return until(lambda: self.read("#invite-link", "value"), "the invitation").split("/")[-2]

    def expect_roll(self, enabled=True):
        self.expect("#roll", "getAttribute('aria-disabled')", str(not enabled).lower())

    def roll(self):
        self.expect_roll()
        self.click("#roll")

    def expect_squares(self, *squares):
        for seat, square in enumerate(squares, 1):
            self.expect(f'[data-token="{seat}"]', "dataset.square", str(square))

    def expect_moves(self, count):
        self.expect("#log", "querySelectorAll('li').length", count)

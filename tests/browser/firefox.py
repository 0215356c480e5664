"""Firefox, driven over WebDriver BiDi: Playwright can drive only its own build of it."""

import json
import shutil
import time
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from websockets.sync.client import connect

from tests.browser.driver import Server

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox():
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port"]
        browser = Server(command=command)
        with browser, connect(f"ws://127.0.0.1:{browser.port}/session", proxy=None, max_size=None) as socket:
            yield Tab(socket)


class Tab:
    """Its one tab, at 1280 × 720."""

    def __init__(self, socket):
        self.socket, self.calls, self.errors = socket, 0, []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.call(
            "browsingContext.setViewport", context=self.context, viewport={"width": 1280, "height": 720}
        )

    def call(self, method, **params):
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(90))).get("id") != self.calls:
            if message["params"].get("type") == "javascript":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def evaluate(self, expression):
        code = f"JSON.stringify(({expression}) ?? null)"
        answer = self.call(
            "script.evaluate", expression=code, target={"context": self.context}, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def open(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")
        return self.settle()

    def settle(self):
        for _ in range(600):
            time.sleep(0.15)
            if self.evaluate("document.querySelector('.svm')?.dataset.status") == "settled":
                return self
        raise TimeoutError("the page did not settle")

    def box(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}).innerText.trim()")

    def drag(self, *pixels):
        """Press at the first pixel and let go at the last. With only one, that is a click."""
        first, *others = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in pixels)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        return self._act({"type": "pointer", "id": "mouse", "actions": [first, down, *others, up]})

    def keys(self, *keys):
        """Hold these keys together."""
        actions = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp") for key in keys]
        return self._act({"type": "key", "id": "keys", "actions": actions})

    def _act(self, source):
        self.call("input.performActions", context=self.context, actions=[source])
        return self.settle()

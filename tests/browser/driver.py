"""A real server and a real Chromium, for the browser tests and the benchmarks."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from svmviz import Scene
from svmviz.io import links

ROOT = Path(__file__).parents[2]
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
COLOURS = {
    "rgb(163, 171, 183) ring": "zero",
    "rgb(115, 123, 134) ring": "zero",
    "rgb(0, 158, 115)": "free",
    "rgb(213, 94, 0)": "bound",
}
# An init script, after which `window.live` is the app's socket.
KEEP_SOCKETS = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
    if (this.url.includes('/live/socket')) window.live = this;
    send.call(this, message);
}"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`svmviz` with these arguments, or any command that takes a port last, on loopback."""

    def __init__(self, *arguments, command=None, cwd=ROOT):
        self.port, self.cwd = free_port(), cwd
        self.url = f"http://127.0.0.1:{self.port}"
        command = command or [sys.executable, "-m", "svmviz", *arguments, "--no-browser", "--port"]
        self.command = [*command, str(self.port)]

    def __enter__(self):
        quiet = None if os.environ.get("SVMVIZ_TEST_LOG") else subprocess.DEVNULL
        self.process = subprocess.Popen(self.command, cwd=self.cwd, stdout=subprocess.DEVNULL, stderr=quiet)
        for _ in range(3000):
            assert self.process.poll() is None, "the server stopped"
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        self.__exit__()
        raise TimeoutError("the server did not start")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


class App:
    """One tab, driven as a user drives it. Positions are in the data units of a plot."""

    def __init__(self, page, base):
        self.page, self.base, self.errors = page, base, []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, name="", scene=None):
        url = f"{self.base}/{name}"
        self.page.goto(links.to_link(scene, url) if scene else url)
        return self.settle()

    def settle(self):
        """Wait until the certified frame is drawn and the link is up to date."""
        for _ in range(2):  # a new plot's size asks for one more frame
            self.page.wait_for_selector(".svm[data-status=settled]")
            self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 30)))")
        return self

    def go(self, title):
        """Switch pages by the navigation bar."""
        if (folded := self.page.locator(".pages > .opens")).is_visible():
            folded.click()
        self.page.locator(".links:visible").get_by_role("link", name=title).click()
        return self.settle()

    def _graph(self, plot):
        return self.page.get_by_test_id(f"{plot}-canvas").locator(".js-plotly-plot")

    def pixel(self, point, plot="svm"):
        return self._graph(plot).evaluate(
            """(graph, [x, y]) => {
                const { xaxis, yaxis } = graph._fullLayout, { left, top } = graph.getBoundingClientRect();
                return [left + xaxis._offset + xaxis.c2p(x), top + yaxis._offset + yaxis.c2p(y)];
            }""",
            [float(v) for v in point],
        )

    def click(self, point, plot="svm", **options):
        self.page.mouse.click(*self.pixel(point, plot), **options)
        return self.settle()

    def drag(self, start, end, plot="svm", release=True):
        target = self.pixel(end, plot)
        self.page.mouse.move(*self.pixel(start, plot))
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=8)
        if release:
            self.page.mouse.up()
        return self.settle()

    def swipe(self, *pixels):
        """Put a finger down at the first pixel, move it through the others, and lift it."""
        touch = self.page.context.new_cdp_session(self.page)
        for k, (x, y) in enumerate(pixels):
            kind = "touchMove" if k else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            self.page.wait_for_timeout(40)
        self.page.wait_for_timeout(150)  # at rest, so that the page is not flung
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.settle()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def slide(self, name, share, release=True):
        """Drag a slider's thumb to this share of its track."""
        slider = self.slider(name)
        slider.scroll_into_view_if_needed()
        box, now = slider.bounding_box(), slider.evaluate("s => (s.value - s.min) / (s.max - s.min)")
        start, end = (box["x"] + 9 + (box["width"] - 18) * s for s in (now, share))
        self.page.mouse.move(start, y := box["y"] + box["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(end, y, steps=8)
        if release:
            self.page.mouse.up()
        return self.settle()

    def type(self, name, text):
        box = self.page.get_by_role("textbox", name=name, exact=True)
        box.fill(text)
        box.press("Enter")
        return self.settle()

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=role != "radio").first.click()
        return self.settle()

    def text(self, testid):
        return self.page.get_by_test_id(testid).inner_text().strip()

    def traces(self, plot="svm"):
        return json.loads(self._graph(plot).evaluate("graph => JSON.stringify(graph.data)"))

    def drawn_cases(self):
        """The case of each place, by the colour of the SVG marker that is really there."""
        markers = self._graph("svm").evaluate(
            """graph => [...graph.querySelectorAll('.scatterlayer .point')].map(node => {
                const { x, y, width, height } = node.getBoundingClientRect(), { style } = node;
                const colour = +style.fillOpacity ? style.fill : style.stroke + ' ring';
                return [node.__data__.x, node.__data__.y, x + width / 2, y + height / 2, colour];
            })"""
        )
        origin = np.array(self.pixel((0, 0)))
        unit = np.array(self.pixel((1, 1))) - origin
        assert all(np.allclose(origin + unit * m[:2], m[2:4], atol=2) for m in markers)
        return {(x, y): COLOURS[colour] for x, y, _, _, colour in markers if colour in COLOURS}

    def drawn_margins(self):
        line = next(t for t in self.traces() if t.get("line", {}).get("dash") == "dash")
        return np.array([line["x"], line["y"]], dtype=float).T

    @property
    def state(self):
        """The JSON in the address bar."""
        return links.decode(self.page.evaluate("new URLSearchParams(location.search).get('scene')"))

    @property
    def scene(self):
        return Scene.from_dict(self.state)

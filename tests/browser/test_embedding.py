"""The app inside other pages: in slides from another origin, and twice on one page."""

import os
import shutil
import sys

import pytest

from svmviz.hosts.streamlit import assets
from tests.browser.driver import ROOT, Server
from tests.browser.test_work import BLOCK_STORAGE

pytestmark = pytest.mark.slow

REVEAL = ROOT / ".ci/node_modules/reveal.js/dist"
SLIDES = """<!doctype html><link rel="stylesheet" href="reveal.css"><script src="reveal.js"></script>
<div class="reveal"><div class="slides"><section>{}</section><section>Two</section></div></div>
<script>Reveal.initialize({{ transition: "none" }})</script>"""
MOUNT_TWICE = """async base => {
    const names = ["main.js", "socket.js", "vendor/katex/katex.min.js"];
    const [{ mount }, { SocketChannel }, katex] = await Promise.all(names.map(name => import(base + name)));
    const before = Object.keys(window);
    for (const id of ["left", "right"]) mount(document.getElementById(id), {
        channel: new SocketChannel(new URL("../socket", base)),
        libraries: { katex: katex.default, plotly: async () => Plotly },
        address: { home: "playground", read: () => ({ page: "playground", code: null, embed: null }) },
        theme: { get: () => "light", watch() {} },
    });
    return Object.keys(window).filter(name => !before.includes(name));
}"""


@pytest.fixture
def elsewhere(tmp_path):
    """Another origin, which serves tmp_path."""
    with Server(command=[sys.executable, "-m", "http.server", "-b", "127.0.0.1"], cwd=tmp_path) as running:
        yield running.url


@pytest.fixture
def embed_code(new_app, server):
    app = new_app(server.url, permissions=["clipboard-read", "clipboard-write"])
    app.open().click((-1, 1)).press("Lecture").press("Embed…").press("Copy embed code")
    app.page.get_by_text("Embed code copied").wait_for()
    return app.page.evaluate("navigator.clipboard.readText()")


def settled(page):
    frame = page.frame_locator("iframe")
    frame.locator(".svm[data-status=settled] .point").first.wait_for()
    return frame


def test_an_embedded_picture_fits_works_without_storage_and_lets_the_page_scroll(
    app, embed_code, elsewhere, tmp_path
):
    (tmp_path / "index.html").write_text(f"<!doctype html>{embed_code}<p style='height: 3000px'>")
    app.page.add_init_script(BLOCK_STORAGE)
    app.page.goto(elsewhere)
    frame = settled(app.page)
    assert frame.locator(".scroller").evaluate("node => [node.scrollWidth, node.scrollHeight]") == [700, 480]
    assert frame.get_by_role("button", name="Clear").count() == 0
    legend = frame.locator(".legend").inner_text()
    frame.get_by_role("slider", name="C", exact=True).click(position={"x": 10, "y": 10})
    frame.locator(".legend").filter(has_not_text=legend).wait_for()
    frame.get_by_test_id("svm-canvas").hover()
    app.page.mouse.wheel(0, 200)
    app.page.wait_for_function("scrollY > 0")


def test_slides_keep_their_keys(app, embed_code, elsewhere, tmp_path):
    if not REVEAL.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run `npm install --prefix .ci` first.")
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(REVEAL / name, tmp_path)
    (tmp_path / "index.html").write_text(SLIDES.format(embed_code))
    app.page.goto(elsewhere)
    frame = settled(app.page)
    for control in (None, frame.get_by_test_id("svm-canvas"), frame.get_by_role("slider").first):
        if control:
            control.click()
        app.page.wait_for_function("document.activeElement.tagName !== 'IFRAME'")
        for key, slide in (("ArrowRight", 1), ("PageUp", 0)):
            app.page.keyboard.press(key)
            assert app.page.evaluate("Reveal.getIndices().h") == slide


def test_two_apps_on_one_page_share_nothing(app):
    base = f"{app.base}/live/{assets.version()}/"
    app.page.goto(f"{base}style.css")  # any address of the server's origin
    app.page.set_content(
        f"""<!doctype html><link rel="stylesheet" href="{base}style.css">
        <script src="{base}vendor/plotly/plotly-basic.min.js"></script>
        <div id="left" style="height: 500px"></div><div id="right" style="height: 500px"></div>"""
    )
    assert app.page.evaluate(MOUNT_TWICE, base) == []
    left, right = (app.page.locator(f"#{name}") for name in ("left", "right"))
    for each in (left, right):
        each.locator(".svm[data-status=settled] .point").first.wait_for()
        each.get_by_test_id("svm-canvas").click(position={"x": 100, "y": 30})
        each.get_by_test_id("point-count").get_by_text("13").wait_for()
    app.page.keyboard.press("Control+z")
    right.get_by_test_id("point-count").get_by_text("12").wait_for()
    assert left.get_by_test_id("point-count").inner_text().strip() == "13"

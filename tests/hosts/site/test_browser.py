"""The static site in Chromium, from a plain file server, under a sub-path."""

import os
import shutil
import time

import pytest

from svmviz import solve
from svmviz.explain.readings import EVALUATED
from svmviz.io import links
from svmviz.model import presets
from tests.browser.firefox import FIREFOX, firefox
from tests.browser.test_embedding import elsewhere  # noqa: F401
from tests.browser.test_work import BLOCK_STORAGE

pytestmark = pytest.mark.slow

SCENE = presets.THREE_CASES.with_model(C=0.3)
KEPT = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map((request) => request.url);
}"""
BLOCK_CACHES = "Object.defineProperty(window, 'caches', { get() { throw new Error('blocked') } })"


@pytest.fixture
def visitor(new_app, host):
    app = new_app(host.base)
    app.page.set_default_timeout(120_000)
    return app


def cases_of(scene):
    return dict(zip(map(tuple, scene.X.tolist()), solve(scene).cases))


def wait_until_kept(app):
    app.page.wait_for_selector("main[data-offline=true]", state="attached")


def test_pictures_and_prose_come_before_python_and_an_early_edit_is_kept(visitor, host):
    page, held = visitor.page, []
    page.context.route("**/libraries.bin", lambda route: held.append(route))
    page.goto(f"{host.base}/kkt/")
    page.locator(".point").first.wait_for()
    assert len(page.locator(".prose").first.inner_text()) > 200
    page.locator(".banner").filter(has_text="%").wait_for()

    page.get_by_role("link", name="Playground").click()
    page.get_by_role("button", name="Start the course").wait_for()
    assert visitor.drawn_cases() == cases_of(presets.THREE_CASES)
    page.mouse.click(*visitor.pixel((-1, 1)))
    held[0].continue_()
    assert visitor.settle().text("point-count") == str(presets.THREE_CASES.n + 1)


def test_a_served_apps_link_opens_and_is_live_and_exports(visitor, host):
    visitor.open(scene=SCENE)
    assert visitor.drawn_cases() == cases_of(SCENE)
    assert EVALUATED in visitor.page.locator(".side").inner_text()
    visitor.slide("C", 0.8).drag(SCENE.X[0], (-1, 1))
    assert visitor.scene.model.C > 1 and visitor.scene.points != SCENE.points
    assert visitor.drawn_cases() == cases_of(visitor.scene)

    for kind, start in (("SVG", b"<svg"), ("PNG", b"\x89PNG")):
        visitor.press("Export")
        with visitor.page.expect_download() as download:
            visitor.press(kind)
        assert download.value.path().read_bytes().startswith(start)
        visitor.page.keyboard.press("Escape")

    visitor.open("kkt", scene=SCENE)  # as the served app writes it, with no slash
    assert visitor.page.url.startswith(f"{host.base}/kkt/?scene=")
    assert visitor.scene.points == SCENE.points


def test_after_one_visit_every_page_works_without_the_server(visitor, host):
    wait_until_kept(visitor.open())
    host.__exit__()
    visitor.open("lecture")
    assert "halfway between them" in visitor.page.locator(".prose").first.inner_text()
    assert visitor.click((3, 0.2)).text("point-count") == "3"


def test_an_upgrade_is_taken_whole_or_not_at_all(visitor, host):
    wait_until_kept(visitor.open())
    (old,) = (host.folder / "app").iterdir()
    new = old.rename(old.with_name("upgraded"))
    with (new / "style.css").open("a") as style:
        style.write(".svm { --version: new }")
    for path in host.folder.rglob("index.html"):
        path.write_text(path.read_text().replace(old.name, new.name))

    def version():
        return visitor.page.locator(".svm").evaluate(
            "node => getComputedStyle(node).getPropertyValue('--version')"
        )

    def visit_offline():
        host.__exit__()
        found = visitor.open("kkt/") and version()
        host.__enter__()
        return found

    shutil.move(missing := new / "first" / "nu.json", host.folder)  # as if the upload were under way
    visitor.open().page.wait_for_selector("main[data-offline=false]", state="attached")
    assert (version(), visit_offline()) == ("new", "")

    shutil.move(host.folder / missing.name, missing)
    wait_until_kept(visitor.open())
    assert visit_offline() == "new"
    assert not [url for url in visitor.page.evaluate(KEPT) if old.name in url]


def test_a_solve_that_never_ends_is_given_up(visitor, host):
    (worker,) = host.folder.glob("app/*/site/worker.js")
    stuck = "addEventListener('message', ({ data }) => { while (/\"clear\"/.test(data)); });"
    worker.write_text(stuck + worker.read_text())
    visitor.page.clock.install()
    visitor.open().page.get_by_role("button", name="Clear").click()
    visitor.page.locator(".banner").filter(has_text="Working").wait_for()
    visitor.page.clock.fast_forward("01:01")
    visitor.page.get_by_text("could not finish that").wait_for()
    assert visitor.settle().click((-1, 1)).text("point-count") == str(presets.THREE_CASES.n + 1)


def test_a_missing_file_gives_a_message(visitor, host):
    next(host.folder.glob("runtime/*/pyodide.asm.wasm.bin")).unlink()
    visitor.page.goto(host.base)
    visitor.page.get_by_text("could not be loaded").wait_for()
    visitor.page.locator(".point").first.wait_for()


def test_embedding_in_another_origin_with_storage_blocked(visitor, host, elsewhere, tmp_path):  # noqa: F811
    source = links.to_link(SCENE, f"{host.base}/") + "&embed=C"
    (tmp_path / "index.html").write_text(
        f'<iframe src="{source}" width=700 height=480 style="border: 0"></iframe>'
    )
    visitor.page.add_init_script(f"{BLOCK_STORAGE};{BLOCK_CACHES}")
    visitor.page.goto(elsewhere)
    frame = visitor.page.frame_locator("iframe")
    frame.locator(".svm[data-status=settled] .point").first.wait_for()
    assert frame.locator(".scroller").evaluate("node => [node.scrollWidth, node.scrollHeight]") == [700, 480]
    assert frame.get_by_role("button", name="Clear").count() == 0
    legend = frame.locator(".legend").inner_text()
    frame.get_by_role("slider", name="C", exact=True).click(position={"x": 10, "y": 10})
    frame.locator(".legend").filter(has_not_text=legend).wait_for()


def test_in_firefox_and_there_offline(host):
    if FIREFOX is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs firefox on the PATH.")
    with firefox() as tab:
        tab.open(f"{host.base}/")
        for _ in range(1200):
            if is_kept := tab.evaluate("document.querySelector('main').dataset.offline"):
                break
            time.sleep(0.1)
        assert is_kept == "true"
        host.__exit__()
        tab.open(links.to_link(SCENE, f"{host.base}/"))
        assert float(tab.text("[data-testid=primal-value]")) == pytest.approx(solve(SCENE).primal, rel=1e-5)
    assert tab.errors == []

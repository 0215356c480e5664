"""What goes wrong in front of a class loses no point."""

import sys

import pytest

from svmviz.model import presets
from tests.browser.driver import KEEP_SOCKETS, Server
from tests.browser.test_playground import assert_shows

pytestmark = pytest.mark.slow


def test_the_server_restarts_in_mid_drag(new_app):
    server = Server()
    with server:
        app = new_app(server.url).open().click((-1, 1))
        app.drag((3, 1), (3, 0), release=False)
    app.page.get_by_text("Offline").wait_for()
    app.page.mouse.move(*app.pixel((2, -1)), steps=3)
    app.page.mouse.up()
    app.page.mouse.click(*app.pixel((4, 2)))
    with server:
        app.settle()
        assert app.scene.n == 14
        assert app.scene.points[4] == pytest.approx((2, -1), abs=0.03)
        app.page.wait_for_timeout(3000)  # Streamlit reconnects too
        assert_shows(app.settle().click((-3, 2)), app.scene)
        assert app.scene.n == 15


def test_clicks_faster_than_frames_across_a_dropped_socket(app):
    app.page.add_init_script(KEEP_SOCKETS)
    app.open()
    places = [app.pixel((-3.5 + 0.6 * k, 2.8)) for k in range(10)]
    for k, place in enumerate(places):
        app.page.mouse.click(*place)
        if k == 4:
            app.page.evaluate("window.live.close()")
    assert app.settle().scene.n == 22
    assert_shows(app, app.scene)
    assert app.press("Undo").scene.n == 21


def test_going_offline_is_said_once_and_leaves_the_page_usable(new_app):
    with Server() as server:
        app = new_app(server.url).open().go("KKT cases")
    app.page.get_by_text("Offline").wait_for()
    assert app.page.get_by_text("Offline").count() == 1
    app.page.get_by_role("button", name="Lecture").click()
    assert app.page.get_by_role("checkbox", name="Presenter view").is_visible()


def test_a_file_named_at_the_start_under_a_sub_path(new_app, tmp_path):
    (tmp_path / "moons.json").write_text(presets.MOONS.to_json())
    with Server("moons.json", "--base-path", "course/svm", cwd=tmp_path) as server:
        app = new_app(f"{server.url}/course/svm")
        assert_shows(app.open(), presets.MOONS)
        assert app.go("KKT cases").press("Use my scene", "checkbox").scene.points == presets.MOONS.points
        assert app.page.url.startswith(f"{server.url}/course/svm/kkt?")


def test_streamlit_run_serves_a_deep_link_on_a_cold_server(new_app):
    with Server(command=[sys.executable, "-m", "streamlit", "run", "app.py", "--server.port"]) as server:
        app = new_app(server.url).open("kkt", presets.MOONS)
        assert (app.page.title(), app.scene.points) == ("KKT cases · svmviz", presets.MOONS.points)


def test_a_lecture_is_drawn_again_when_it_is_saved(new_app, tmp_path):
    (path := tmp_path / "week.md").write_text("# Week\n\n## One\n\nFirst words.\n")
    with Server("lecture", str(path)) as server:
        app = new_app(server.url).open("lecture")
        assert app.page.get_by_text("First words.").is_visible()
        path.write_text("# Week\n\n## One\n\n```svm\n{oops\n```\n")
        app.page.locator(".fault").get_by_text("line 6").wait_for()
        path.write_text("# Week\n\n## One\n\nSecond words, <b>as text</b>.\n")
        app.page.get_by_text("Second words, <b>as text</b>.").wait_for()
        assert app.page.locator(".fault").is_hidden()


def test_it_needs_nothing_newer_than_three_years(app):
    newer = "Map.groupBy Object.groupBy Promise.withResolvers URL.parse HTMLElement.prototype.showPopover"
    app.page.add_init_script(";".join(f"delete {name}" for name in newer.split()))
    assert app.open().click((-1, 1)).press("Show").press("point numbers", "checkbox").scene.display.overlays


def test_a_tab_from_before_an_upgrade_loads_again_with_its_work(app):
    app.page.add_init_script(KEEP_SOCKETS)
    app.open().click((-1, 1))
    with app.page.expect_event("load"):
        app.page.evaluate("""window.WebSocket = class extends WebSocket {
            constructor(url) { super(url.replace('version=', 'version=older')); }
        }; live.close()""")
    assert app.settle().text("point-count") == "13"


def test_an_older_browser_is_told_so(app):
    app.page.add_init_script("CSS.supports = feature => !feature.includes('color-mix')")
    app.page.goto(app.base)
    app.page.get_by_text("This browser is too old").wait_for()

"""What goes wrong in front of a class loses no point."""

import sys

import pytest

from svmviz.model import presets
from tests.browser.driver import Server
from tests.browser.test_playground import assert_shows

KEEP_SOCKETS = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
    if (this.url.endsWith('/live/socket')) window.live = this;
    send.call(this, message);
}"""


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
        app.page.wait_for_timeout(3000)  # Streamlit reconnects too, and runs the page again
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


def test_two_tabs_keep_their_own_scenes(app):
    other = type(app)(app.page.context.new_page(), app.base).open(scene=presets.MOONS)
    app.open().click((-1, 1))
    for tab, count in ((other, "50"), (app, "13")):
        tab.page.reload()
        assert tab.settle().text("point-count") == count


def test_the_users_scene_goes_to_a_lesson_and_back(app):
    app.open().click((-1, 1))
    assert app.go("KKT cases").scene.n == 13
    app.click((4, 2))
    app.page.go_back()
    app.page.get_by_role("button", name="Example").or_(
        app.page.get_by_role("button", name="My scene")
    ).wait_for(state="detached")
    assert app.settle().scene.n == 14

    app.go("KKT cases").page.get_by_role("radiogroup", name="Step").get_by_role("radio").first.click()
    assert app.settle().scene.n != 14
    assert app.go("Playground").scene.n == 14

    example = app.go("Margins").page.get_by_role("radiogroup", name="Step").get_by_role("radio").first
    example.click()
    points = app.settle().scene.points
    app.press("Example").press("Take this scene to the playground")
    app.page.wait_for_url(lambda url: "/margins" not in url and "scene=" in url)
    assert app.settle().scene.points == points


def test_a_file_named_at_the_start_under_a_sub_path(new_app, tmp_path):
    (tmp_path / "moons.json").write_text(presets.MOONS.to_json())
    with Server("moons.json", "--base-path", "course/svm", cwd=tmp_path) as server:
        app = new_app(f"{server.url}/course/svm")
        assert_shows(app.open(), presets.MOONS)
        assert app.go("KKT cases").scene.points == presets.MOONS.points


def test_streamlit_run_serves_a_deep_link_on_a_cold_server(new_app):
    with Server(command=[sys.executable, "-m", "streamlit", "run", "app.py", "--server.port"]) as server:
        app = new_app(server.url).open("kkt", presets.MOONS)
        assert (app.page.title(), app.scene.points) == ("KKT cases · svmviz", presets.MOONS.points)

"""A gesture changes only what the user meant."""

import pytest

from svmviz.model import presets
from tests.browser.driver import PHONE

pytestmark = pytest.mark.slow

POINTS = presets.THREE_CASES.points
ASK_FOR_MENU = "(node, where) => node.dispatchEvent(new MouseEvent('contextmenu', where))"
# Each request leaves late, so that a second gesture always comes before the first one's frame.
SLOW_LINE = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) { setTimeout(() => send.call(this, message), 200); }"""


@pytest.fixture
def distant(app):
    app.open().page.evaluate(f"{{ {SLOW_LINE}; 0 }}")
    return app


@pytest.fixture
def phone(new_app, server):
    return new_app(server.url, **PHONE)


def scrolled(app):
    return app.page.locator(".scroller").evaluate("node => node.scrollTop")


def swipe_up(app, x, y):
    return app.swipe(*[(x + k, y - 10 * k) for k in range(9)])


def test_a_double_click_adds_one_point_and_removes_one(distant):
    distant.page.mouse.dblclick(*distant.pixel((-1, 1)))
    assert distant.settle().scene.n == 13
    points = distant.click(POINTS[0], button="right", click_count=2).scene.points
    assert points[:-1] == POINTS[1:]


def test_an_arrow_straight_after_enter_moves_the_new_point(distant):
    distant.click(POINTS[0])
    for key in ("Enter", "ArrowRight", "ArrowRight"):
        distant.page.keyboard.press(key)
    moved = distant.settle().scene
    added = distant.press("Undo").scene
    assert moved.points[:-1] == POINTS and added.n == 13
    assert moved.points[-1][0] > added.points[-1][0]


def test_key_moves_with_a_pause_between_are_undone_apart(app):
    app.open().click(POINTS[0]).page.keyboard.press("ArrowRight")
    first = app.settle().scene.points
    app.page.wait_for_timeout(1000)
    app.page.keyboard.press("ArrowRight")
    assert app.settle().press("Undo").scene.points == first != POINTS


def test_ctrl_click_on_a_mac_is_a_right_click(app):
    app.open().page.keyboard.down("Control")
    for point in (POINTS[0], (-1, 1)):
        x, y = app.pixel(point)
        app.page.mouse.move(x, y)
        app.page.mouse.down()
        app.page.get_by_test_id("svm-canvas").evaluate(ASK_FOR_MENU, {"clientX": x, "clientY": y})
        app.page.mouse.up()
        assert app.settle().scene.points == POINTS[1:]


def test_a_clicker_turns_a_step_for_each_press_and_moves_no_slider(distant):
    steps = distant.go("KKT cases").page.get_by_role("radiogroup", name="Step").get_by_role("radio")
    for key in ("PageDown", "PageDown", "PageDown", "PageUp"):
        distant.page.keyboard.press(key)
    assert distant.settle() and steps.nth(2).is_checked()
    before = distant.go("Playground").scene
    distant.slider("C").press("PageDown")
    assert distant.settle().page.title() != "Playground · svmviz"
    assert distant.go("Playground").scene == before


def test_a_tap_may_slip_and_may_be_near_a_point(phone):
    x, y = phone.open().pixel(POINTS[3])
    phone.swipe((x, y), (x + 4, y + 3), (x + 7, y + 5))
    assert phone.scene.points == POINTS and phone.state["controls"]["selected"] == 3
    assert phone.swipe((x - 20, y), (x - 22, y + 5)).scene.n == 13


def test_a_swipe_scrolls_and_a_slide_slides(phone):
    before = phone.open().scene
    swipe_up(phone, *phone.pixel((-0.5, -1)))
    assert scrolled(phone) > 40
    so_far, track = scrolled(phone), phone.slider("C").bounding_box()
    swipe_up(phone, track["x"] + track["width"] - 20, track["y"] + 14)
    assert scrolled(phone) > so_far + 40 and phone.scene == before

    track, plot = phone.slider("C").bounding_box(), phone.page.get_by_test_id("svm-canvas").bounding_box()
    assert 0 <= plot["y"] < plot["y"] + plot["height"] <= track["y"] < 780
    phone.swipe(*[(track["x"] + share * track["width"], track["y"] + 14) for share in (0.45, 0.6, 0.8)])
    assert phone.scene.model.C > 50


def test_a_swipe_over_a_chart_of_c_scrolls_and_a_tap_sets_c(phone):
    chart = phone.open("path").page.locator(".stage .canvas").last
    chart.evaluate("node => node.scrollIntoView({ block: 'end' })")
    before, so_far, box = phone.settle().scene, scrolled(phone), chart.bounding_box()
    phone.swipe(*[(box["x"] + 100, box["y"] + 20 + 10 * k) for k in range(9)])
    assert phone.scene == before and scrolled(phone) < so_far
    chart.tap(position={"x": box["width"] - 40, "y": 30})
    assert phone.settle().scene.model.C != before.model.C


def test_the_menus_keep_their_contents_through_a_gesture(app):
    app.open().page.evaluate(
        """() => { const send = WebSocket.prototype.send;  // no settled frame comes to fill them again
        WebSocket.prototype.send = function (text) {
            if (!text.includes('"settle"')) send.call(this, text);
        } }"""
    )
    app.slider("C").press("ArrowRight")
    app.page.wait_for_function("document.querySelector('[aria-label=\"exact C\"]').value !== '1'")
    for menu, content in (("Export", "Greyscale"), ("Show", "Snap to the grid")):
        app.page.get_by_role("button", name=menu, exact=True).click()
        assert app.page.get_by_role("checkbox", name=content).is_visible()

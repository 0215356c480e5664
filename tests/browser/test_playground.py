"""The playground, driven with a real mouse, finger and keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz import solve
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.browser.driver import PHONE

pytestmark = pytest.mark.slow


def assert_shows(app, scene):
    """The colours and the numbers on the screen are those of a fresh solve."""
    solution = solve(scene)
    assert app.drawn_cases() == dict(zip(scene.points, solution.cases, strict=True))
    assert app.text("point-count") == str(scene.n)
    for side in ("primal", "dual"):
        assert float(app.text(f"{side}-value")) == pytest.approx(float(solution.optimum.objective), rel=1e-5)


def distance_to(polyline, point):
    start, step = polyline[:-1], np.diff(polyline, axis=0)
    t = np.clip(((point - start) * step).sum(axis=1) / ((step**2).sum(axis=1) + 1e-300), 0, 1)
    return np.nanmin(np.hypot(*(start + t[:, None] * step - point).T))


def test_first_screen_has_all_three_cases_and_needs_no_scrolling(app):
    app.open()
    assert set(app.drawn_cases().values()) == {"zero", "free", "bound"}
    assert "rounding" in app.text("gap-value")
    assert app.page.title() == "Playground · svmviz"
    for testid in ("svm-canvas", "primal-value", "dual-value", "gap-value", "point-count"):
        box = app.page.get_by_test_id(testid).bounding_box()
        assert box["y"] + box["height"] <= 720 and box["x"] + box["width"] <= 1280
    (x0, y0), (x1, y1) = app.pixel((0, 0)), app.pixel((1, 1))
    assert x1 - x0 == pytest.approx(y0 - y1, abs=0.1)


def test_the_primal_and_the_dual_are_typeset(app):
    formulas = app.open().page.locator(".below .formula")
    assert formulas.count() == 2 and app.page.locator(".katex-error").count() == 0
    size = "node => parseFloat(getComputedStyle(node).fontSize)"
    subscript = formulas.first.locator(".msupsub .mathnormal").first
    assert subscript.evaluate(size) < 0.8 * formulas.first.locator(".katex").evaluate(size)


def test_add_flip_delete_undo_redo_and_reload(app):
    app.open().click((-1, 1))
    app.page.keyboard.down("Shift")
    app.click((4, 2))
    app.page.keyboard.up("Shift")
    added = app.scene
    assert added.labels[-2:] == (1, -1)
    assert added.X[-2:] == pytest.approx(np.array([(-1, 1), (4, 2)]), abs=0.03)
    assert (added.X.round(2) == added.X).all()
    assert_shows(app, added)

    assert app.press("Flip").scene.labels[-1] == 1
    assert app.press("Delete").scene.n == 13
    assert app.click((1, 2), button="right").scene.n == 12
    for _ in range(3):
        app.press("Undo")
    assert app.scene == added
    assert app.press("Redo").scene.labels[-1] == 1
    before = app.scene
    app.page.reload()
    assert_shows(app.settle(), before)


def test_the_picture_follows_during_a_drag_and_undo_takes_it_back_whole(app):
    origin = app.open().pixel((0, 0))
    app.drag((2.5, 2.5), (0.5, 0.5), release=False)
    assert app.scene.points[3] == pytest.approx((0.5, 0.5), abs=0.03)
    assert app.drawn_cases()[app.scene.points[3]] != "zero"
    assert_shows(app, app.scene)
    app.page.mouse.up()
    assert app.settle().pixel((0, 0)) == origin
    assert app.press("Undo").scene.points == presets.THREE_CASES.points


def test_the_picture_follows_during_a_slide(app):
    app.open().slide("C", 0.2, release=False)
    assert 0.01 < app.scene.model.C < 0.05
    assert_shows(app, app.scene)
    app.page.mouse.up()
    assert app.type("exact C", "1/4").scene.model.C == 0.25


def test_a_crowd_of_markers_is_true_after_quick_redraws_and_a_full_one(app):
    scene = presets.generated(Source("moons", 600, 0.5, seed=4)).with_model(kernel="rbf")
    sizes = """() => [...new Set([...document.querySelectorAll('.point')].map(node =>
        [node.getBBox().width, node.getBBox().height].map(Math.round).join()))].sort()"""
    before = app.open(scene=scene).page.evaluate(sizes)
    app.slide("C", 0.8).drag(scene.points[0], (0, 0.1))
    assert app.page.locator(".point:not([transform])").count() > 100
    for act in (lambda: app.slide("C", 0.2), lambda: app.press("Zoom out")):
        act()
        assert app.drawn_cases() == dict(zip(app.scene.points, solve(app.scene).cases, strict=True))
        assert app.page.evaluate(sizes) == before


def test_markers_are_true_when_a_gesture_changes_what_the_plot_holds(app):
    """Below some ν there is no boundary, and every point gets a ring. The settled frame is held back."""
    scene = presets.generated(Source("moons", 150, 0.5, seed=4)).converted(form="nu", nu=0.7)
    app.open(scene=scene).page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) {
                if (!text.includes('"settle"')) send.call(this, text);
            };
        }"""
    )
    for nu, status in ((0.05, "trivial"), (0.8, "optimal"), (0.1, "trivial"), (0.6, "optimal")):
        app.slider("ν").fill(str(nu))
        expect(app.page.get_by_role("textbox", name="exact ν")).to_have_value(str(nu))
        solution = solve(scene.with_model(nu=nu))
        assert solution.status == status
        assert app.drawn_cases() == dict(zip(scene.points, solution.cases, strict=True))


def test_the_axes_have_their_titles_and_no_number_is_cut_off(app):
    scene = presets.MOONS.with_display(view=(-2000, 5001, -2000, 3000))
    canvas = app.open(scene=scene).page.get_by_test_id("svm-canvas")
    left, top, width, height = canvas.bounding_box().values()
    titles = canvas.locator(".axis [role=math]").evaluate_all("all => all.map(node => node.ariaLabel)")
    assert titles == ["x₁", "x₂"]
    leading = 4  # pixels of a line's box that lie above its digits
    for _ in range(8):
        for words in canvas.locator(":is(.axis > *, .xtick, .ytick):visible").all():
            x, y, w, h = words.bounding_box().values()
            assert left <= x <= left + width - w and top - leading <= y <= top + height - h
        app.drag((2500, 2000), (2530, 2000))


@pytest.mark.parametrize("overlays", [(), ("size", "alphas", "slack")])
def test_quick_redraws_leave_the_same_picture_as_a_full_one(app, overlays):
    scene = presets.MOONS.with_display(overlays=overlays)
    # Each piece of each seen path, as one element may hold several. A fill closes with or without Z.
    shapes = """() => [...document.querySelectorAll('.scatterlayer :is(path, text)')]
        .filter(node => !node.matches('.js-line') || node.style.strokeWidth !== '0px').flatMap(node =>
        (node.getAttribute('d') ?? 'text').split(/Z?M|Z$/).filter(Boolean).map(piece =>
            [piece, ...['transform', 'x', 'y'].map(a => node.getAttribute(a)),
             node.style.fill, node.textContent]))"""
    app.open(scene=scene)
    for share, place in ((0.9, (0, 1.7)), (0.3, (-2, 1.5)), (0.6, (1, -1))):  # cases empty and fill again
        quick = app.slide("C", share).drag(app.scene.points[0], place).page.evaluate(shapes)
        assert_shows(app, app.scene)
        app.page.reload()
        assert app.settle().page.evaluate(shapes) == quick


@pytest.mark.parametrize(
    "model",
    [{}, {"kernel": "poly", "degree": 3}, {"kernel": "rbf", "gamma": 3}, {"kernel": "laplace", "form": "nu"}],
)
def test_drawn_margins_pass_through_the_free_points(app, model):
    scene = presets.generated(Source("moons", 80, 0.3)).with_model(**model)
    assert_shows(app.open(scene=scene), scene)
    free = [place for place, case in app.drawn_cases().items() if case == "free"]
    assert free
    assert max(distance_to(app.drawn_margins(), np.array(place)) for place in free) < 0.002


def test_snapping_and_the_keyboard(app):
    app.open().press("Show").press("Snap to the grid", "checkbox").press("Show").click((-1.1, 1.1))
    assert app.scene.points[-1] == (-1, 1)
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "f"):
        app.page.keyboard.press(key)
    assert (app.settle().scene.points[-1], app.scene.labels[-1]) == ((0, 0.5), -1)
    for key in ("Delete", "n", "Delete", "Enter"):
        app.page.keyboard.press(key)
        app.settle()
    assert app.scene.points[:-1] == presets.THREE_CASES.points[1:]
    app.page.keyboard.press("Control+z")
    assert app.settle().scene.n == 11


def test_pan_zoom_and_fit(app):
    home = app.open().pixel((0, 0))
    target = app.pixel((0, 0.5))
    assert app.drag((-1, 1), (0, 0.5)).pixel((-1, 1)) == pytest.approx(target, abs=1)
    unit = app.pixel((1, 0))[0] - app.pixel((0, 0))[0]
    app.press("Zoom in")
    assert app.pixel((1, 0))[0] - app.pixel((0, 0))[0] == pytest.approx(1.25 * unit, rel=0.01)
    assert app.press("Fit").pixel((0, 0)) == home
    assert app.scene.points == presets.THREE_CASES.points


def test_hovering_gives_the_kkt_quantities(app):
    app.open().page.mouse.move(*app.pixel((1.5, -1)))
    tip = app.page.locator(".tip").inner_text()
    assert "Point 8" in tip and "= −1/3" in tip and "= 4/3" in tip


def test_two_table_edits_in_a_row_both_stay_and_a_bad_one_changes_nothing(app):
    app.open()
    for name, text in (("x₁ of point 1", "0,25"), ("y of point 2", "-1")):
        app.page.get_by_role("textbox", name=name, exact=True).fill(text)
        app.page.keyboard.press("Tab")
    scene = app.settle().scene
    assert (scene.points[0], scene.labels[1]) == ((0.25, 2), -1)
    assert app.type("x₂ of point 3", "high").scene == scene
    assert "not a number" in app.page.get_by_role("alert").inner_text()


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (presets.THREE_CASES.with_points([], []), "no points"),
        (presets.two_classes([(0, 0), (1, 1)], []), "only one class"),
        (presets.HULLS_MEET, "in both hulls"),
        (presets.two_classes([(0, 0)], [(1, 1), (2, 1), (3, 0)], nu=0.9), "is 1/2"),
    ],
)
def test_ordinary_states_are_explained(app, scene, words):
    assert words in app.open(scene=scene).page.locator(".side").inner_text()


def test_a_damaged_link_says_so(app):
    app.open().click((-1, 1))
    app.page.goto(app.page.url[:-9])
    assert app.settle().text("point-count") == "13"
    assert "damaged" in app.page.get_by_role("alert").inner_text()


def test_a_copied_link_opens_the_same_picture(new_app, server):
    first = new_app(server.url, permissions=["clipboard-read", "clipboard-write"])
    first.open().click((-1, 1)).press("Zoom out").press("Copy link")
    second = new_app(server.url)
    second.page.goto(first.page.evaluate("navigator.clipboard.readText()"))
    assert second.settle().traces() == first.traces()


def test_touch_on_a_phone_in_the_dark(new_app, server):
    app = new_app(server.url, **PHONE, color_scheme="dark")
    app.open().page.touchscreen.tap(*app.pixel((-0.5, 0.5)))
    assert app.settle().scene.n == 13
    app.swipe(*map(app.pixel, [(3, 1), (3, 0), (2.5, -1)]))
    assert app.settle().scene.points[4] == pytest.approx((2.5, -1), abs=0.1)
    assert app.page.evaluate("document.querySelector('.scroller').scrollWidth") <= 390
    assert "#F2F4F8" in [trace.get("line", {}).get("color") for trace in app.traces()]


def test_the_plot_follows_a_change_of_theme(app):
    app.open().page.emulate_media(color_scheme="dark")
    is_dark = "document.querySelector('.graph').data.some(trace => trace.line?.color === '#F2F4F8')"
    app.page.wait_for_function(is_dark)
    assert_shows(app.settle(), presets.THREE_CASES)
    app.press("Light or dark").page.reload()
    assert not app.settle().page.evaluate(is_dark)

"""The playground's other models, with a real mouse."""

from svmviz import solve
from svmviz.model import presets


def test_a_typed_map_lifts_the_points_and_a_drag_moves_both_pictures(app):
    app.open(scene=presets.ON_A_LINE).type("The features φ(x), parted by commas", "x, x^2 + 1")
    (x,) = app.drag((0.5, 0), (1.2, 0)).scene.points[2]
    assert app.drawn_cases()[x, 0] == "free"
    markers = [trace for trace in app.traces("features") if trace["mode"] == "markers"]
    lifted = [point for trace in markers for point in zip(trace["x"], trace["y"])]
    assert any(abs(u - x) + abs(v - x * x - 1) < 1e-3 for u, v in lifted if u is not None)


def test_cross_validation_runs_to_its_end_and_a_click_takes_a_cell(app):
    app.open(scene=presets.OVERFITTED).press("More").press("fold", "radio")
    app.page.keyboard.press("Escape")
    app.page.get_by_role("button", name="Take the best").click()
    assert solve(app.settle().scene).test_mistakes.sum() < solve(presets.OVERFITTED).test_mistakes.sum()
    assert app.click((1, 1), "folds").scene.model.C == 0.01


def test_a_test_point_is_placed_and_removed(app):
    app.open().press("More").press("test points", "radio")
    app.page.keyboard.press("Escape")
    app.page.get_by_label("A click adds a test point").check()
    assert app.settle().click((-2, -1)).text("test-errors") == "1 of 1"
    assert app.click((-2, -1), button="right").scene.test is None and app.scene.n == 12

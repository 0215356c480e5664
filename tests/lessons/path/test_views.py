"""What each step of the lesson on the path claims."""

from fractions import Fraction

import numpy as np
import pytest

from svmviz import solve
from svmviz.explain.sweep import measure, sweep
from svmviz.lessons.path import analysis as paths
from svmviz.lessons.path import examples
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.engine.tab import Tab


def at_step(number):
    return Tab("path").send("step", number - 1)


def press(tab, title):
    button = next(b for b in tab.widgets("button") if b["title"] == title)
    return tab.send(button["key"], button["value"])


def chart(tab):
    return next(plot for plot in tab.widgets("plot") if plot["key"] == "path")


def written_on(plot):
    return [text for trace in plot["data"] for text in trace.get("text", []) if text]


def alpha(C):
    return solve(examples.SIX.with_model(C=C)).optimum.alpha


def test_alpha_runs_straight_between_breakpoints_and_bends_at_one():
    assert (alpha(0.05) + alpha(0.15) == 2 * alpha(0.1)).all()
    assert (alpha(0.15) + alpha(0.19) != 2 * alpha(0.17)).any()


def test_clicking_a_point_lights_up_its_line():
    halo = chart(at_step(1).send("select", 0))["data"][0]
    assert np.interp(0.2, halo["x"], halo["y"]) == pytest.approx(float(alpha(0.2)[0]), rel=1e-4)


def test_stepping_names_a_fraction_and_stands_beside_it():
    tab = press(press(at_step(2), "Next breakpoint"), "Next breakpoint")
    assert "$C = 2/9$" in tab.words and "Point 6: $0 < α < C$ below it, $α = 0$ above" in tab.words
    assert tab.scene.model.C == 0.2223 and solve(tab.scene).cases[5] == "zero"
    assert press(tab, "Previous breakpoint").scene.model.C == 0.2222 and solve(tab.scene).cases[5] == "free"


def test_a_separable_scene_is_misclassified_until_it_reaches_the_hard_margin():
    tab, hard = at_step(3), solve(examples.SEPARABLE.with_model(form="hard")).optimum
    assert (solve(tab.scene).optimum.margins < 0).any()
    assert "From $C = 34/49$ on" in tab.words and hard.alpha.max() == Fraction(34, 49)
    assert (solve(tab.scene.with_model(C=0.694)).optimum.w == hard.w).all()
    assert "never reaches" in tab.send("take", presets.HULLS_MEET.to_json()).words


def test_the_values_meet_and_the_width_never_grows():
    path = paths.trace(examples.CLOUDS)
    curves = sweep(examples.CLOUDS, paths.grid(path.span, 40)).curves
    assert curves["primal"] == pytest.approx(curves["dual"], rel=1e-6)
    assert (np.diff(curves["width"][:, 1]) <= 1e-12).all()
    count = path.support[:, 1]
    assert count[-1] < count[0] and (np.diff(count) > 0).any()


def test_a_middling_C_does_best_on_fresh_points_but_not_in_training():
    small, middling, large = (
        measure(solve(examples.NOISY_MOONS.with_model(C=C)), errors=True) for C in (0.01, 1, 1000)
    )
    assert middling["fresh error"] < min(small["fresh error"], large["fresh error"]) - 0.03
    assert large["training error"] < middling["training error"] < small["training error"]
    assert "needs a generator" in at_step(6).send("take", presets.THREE_CASES.to_json()).words


def test_the_lambda_form_rescales_alpha_and_keeps_w():
    tab = at_step(7)
    in_lambda = solve(tab.scene).optimum
    assert r"(8/5,\ 8/5)" in tab.words and r"(2/5,\ 2/5)" in tab.words
    in_C = solve(tab.send("form", "C").scene).optimum
    assert tab.scene.model.C == 0.25 and "8/5" not in tab.words
    assert (in_C.w == in_lambda.w).all() and (4 * in_C.alpha == in_lambda.alpha).all()


def test_scrubbing_reuses_the_path_and_a_drag_shows_none_that_is_stale():
    tab = Tab("path", presets.generated(Source("moons", 200))).settle()
    path, axes = tab.memory.results["path"][1], chart(tab)["layout"]
    assert tab.send("scrub", [0.12345, 0], "gesture").scene.model.C == 0.123
    assert tab.memory.results["path"][1] is path and "updating…" not in written_on(chart(tab))
    tab.send("move", [0, 3, 3], "gesture")
    assert written_on(chart(tab)) == ["updating…"] and chart(tab)["layout"] == axes
    assert tab.settle().memory.results["path"][1] is not path


@pytest.mark.parametrize("step", range(1, 8))
def test_a_hidden_answer_leaves_only_the_cursor(step):
    tab = at_step(step).send("hide", True)
    assert sum(trace["x"] != [None] for trace in chart(tab)["data"]) == 2
    assert written_on(chart(tab)) == ["hidden"] and "reakpoint:" not in tab.words


def test_a_large_scene_is_offered_the_example():
    assert "up to 1,000 points" in Tab("path", presets.generated(Source(n=1200))).settle().words

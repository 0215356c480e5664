"""What each step of the lesson on the path claims."""

from fractions import Fraction

import numpy as np
import pytest

from svmviz import solve
from svmviz.engine import sweep as engine
from svmviz.explain.sweep import sweep
from svmviz.lessons.path import examples, measures, tracing
from svmviz.model import presets
from svmviz.model.scene import Source
from svmviz.solver.deadline import Deadline
from tests.engine.tab import STEPS, Tab

PATH_STEPS = [step for page, step in STEPS if page == "path"]


def at_step(name, scene=None):
    tab = Tab("path").send("step", name)
    return tab.send("take", scene.to_json()) if scene else tab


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
    halo = chart(at_step("alphas").send("select", 0))["data"][0]
    assert np.interp(0.2, halo["x"], halo["y"]) == pytest.approx(float(alpha(0.2)[0]), rel=1e-4)


def test_stepping_lands_on_the_fraction_itself():
    tab = press(press(at_step("breakpoints"), "Next breakpoint"), "Next breakpoint")
    assert "$C = 2/9$" in tab.words and "Point 6: $0 < α < C$ below it, $α = 0$ above" in tab.words
    assert tab.state["model"]["C"] == "2/9" and "exactly on it" in tab.words
    optimum = solve(tab.scene).optimum
    assert optimum.cases[5] == "zero" and optimum.on_margin[5]
    assert press(tab, "Previous breakpoint").state["model"]["C"] == "1/6"


def test_a_row_of_the_table_goes_to_its_breakpoint():
    tab = at_step("breakpoints")
    table = tab.widgets("table")[0]
    assert table["rows"][2] == ["$C = 2/9$", "point 6"]
    assert tab.send(table["pick"], table["ids"][2]).state["model"]["C"] == "2/9"
    assert tab.send(table["pick"], 99).state["model"]["C"] == "2/9" and not tab.errors


@pytest.mark.slow
@pytest.mark.parametrize("step", ["alphas", "breakpoints"])
def test_a_sampled_path_says_what_range_was_searched(step):
    words = at_step(step, examples.SIX.with_model(kernel="rbf", gamma=0.1)).words
    assert "from $C$ = 0.01 to 1000. Nothing outside that range was searched" in words


def test_a_separable_scene_is_misclassified_until_it_reaches_the_hard_margin():
    tab, hard = at_step("hard"), solve(examples.SEPARABLE.with_model(form="hard")).optimum
    assert (solve(tab.scene).optimum.margins < 0).sum() == 2
    assert "From $C = 34/49$ on" in tab.words and hard.alpha.max() == Fraction(34, 49)
    assert (solve(tab.scene.with_model(C="34/49")).optimum.w == hard.w).all()
    assert "From $λ = 49/204$ down" in tab.send("form", "lambda").words
    assert "is not reached" in at_step("hard", presets.HULLS_MEET).words


@pytest.mark.slow
def test_the_values_meet_and_the_width_never_grows():
    path = tracing.trace(examples.CLOUDS)
    values, widths = (
        sweep(examples.CLOUDS, tracing.grid(examples.CLOUDS, path.span)[::2], Deadline(60), measure).curves
        for measure in (measures.values, measures.width)
    )
    assert values["primal"] == pytest.approx(values["dual"], rel=1e-6)
    assert (np.diff(widths["width"][:, 1]) <= 1e-12).all()
    count = path.support[:, 1]
    assert count[-1] < count[0] and (np.diff(count) > 0).any()


def test_the_value_grows_at_the_rate_of_the_total_slack():
    low, middle, high = (solve(examples.CLOUDS.with_model(C=0.3 + step)).optimum for step in (-1e-6, 0, 1e-6))
    assert float(high.objective - low.objective) / 2e-6 == pytest.approx(float(middle.slack.sum()))


def test_a_middling_C_does_best_on_fresh_points_but_not_in_training():
    small, middling, large = (
        measures.errors(solve(examples.NOISY_MOONS.with_model(C=C))) for C in (0.01, 1, 1000)
    )
    assert middling["test"] < min(small["test"], large["test"]) - 0.03
    assert large["training"] < middling["training"] < small["training"]


@pytest.mark.slow
def test_a_scene_with_no_generator_can_hold_points_out():
    tab = at_step("choosing", examples.SIX)
    assert "no test points" in tab.words
    assert "test error, of 2" in tab.send("set_aside").words


def test_the_lambda_form_rescales_alpha_and_keeps_w():
    tab = at_step("units")
    in_lambda = solve(tab.scene).optimum
    assert "= (8/5, 8/5)" in tab.words and "= (2/5, 2/5)" in tab.words
    in_C = solve(tab.send("form", "C").scene).optimum
    assert tab.scene.model.C == 0.25 and "8/5" not in tab.words
    assert (in_C.w == in_lambda.w).all() and (4 * in_C.alpha == in_lambda.alpha).all()
    assert tab.send("C", 3).send("form", "lambda").state["model"]["lam"] == "1/12"


def test_scrubbing_reuses_the_path():
    tab = at_step("alphas")
    path = tab.memory.results["path"][1]
    assert tab.send("scrub", [0.12345, 0], "gesture").scene.model.C == 0.123
    assert tab.memory.results["path"][1] is path


@pytest.fixture
def dragged(monkeypatch):
    """A step's tab after some frames of a drag among 70 points, however slow the machine is."""
    monkeypatch.setattr(engine, "ROUGH_SECONDS", 60)

    def drag(step, **model):
        tab = at_step(step, presets.generated(Source("moons", 70, 0.4, seed=5)).with_model(**model)).settle()
        i, before = int(solve(tab.scene).support[0]), chart(tab)
        for x in (0.3, 0.6):
            tab.drag(i, x, 1)
        assert chart(tab)["layout"] == before["layout"]
        return tab

    return drag


@pytest.mark.slow
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_in_a_drag_the_chart_is_that_of_the_scene_on_screen(dragged, kernel):
    tab = dragged("width", kernel=kernel)
    scene, curve = tab.scene, chart(tab)["data"][0]
    assert len(curve["x"]) >= 5 and scene.model.C in curve["x"]
    for C, width in zip(curve["x"], curve["y"], strict=True):
        assert width == pytest.approx(solve(scene.with_model(C=C)).optimum.width, rel=1e-6)


@pytest.mark.slow
def test_in_a_drag_the_strands_join_true_solves(dragged):
    tab = dragged("summary")
    path = tab.memory.last("rough path")[1]
    for C, share in zip(path.knots, path.share, strict=True):
        assert C * share == pytest.approx(solve(tab.scene.with_model(C=C)).alpha, abs=1e-6 * C)
    assert f"This path joins {len(path.knots)} solves" in tab.words


@pytest.mark.slow
def test_in_a_drag_no_curve_passes_for_one_of_cvxpys(dragged):
    tab = dragged("values")
    assert [key["label"] for key in chart(tab)["legend"]] == ["the proved optimum"]
    assert [key["label"] for key in chart(tab.settle())["legend"]] == ["primal", "dual"]


@pytest.mark.slow
@pytest.mark.parametrize("step", PATH_STEPS)
def test_a_hidden_answer_leaves_only_the_cursor(step):
    tab = at_step(step).send("hide", True)
    assert sum(trace["x"] != [None] for trace in chart(tab)["data"]) == 2
    assert written_on(chart(tab)) == ["hidden"] and "reakpoint:" not in tab.words


@pytest.mark.slow
def test_a_large_scene_is_offered_the_example():
    assert "up to 1,000 points" in Tab("path", presets.generated(Source(n=1200))).settle().words


@pytest.mark.parametrize("form", ["regression", "one-class"])
def test_a_model_without_classes_is_told_why_it_has_no_path(form):
    tab = at_step("alphas", examples.SIX.converted(form=form))
    assert "have no classes" in tab.words and tab.scene.model.form == form


def test_squared_slack_is_told_why_and_offered_plain_slack():
    tab = at_step("alphas", examples.SIX.with_model(loss="squared"))
    assert "has no cap" in tab.words
    assert "breakpoints 4" in tab.send("plain_slack").words


def test_a_weighted_strand_is_that_points_alpha():
    scene = examples.SIX.with_weights([1, 1, 0.5, 2, 1, 1])
    tab = at_step("alphas", scene)
    for i, alpha in enumerate(solve(scene).optimum.alpha):
        halo = chart(tab.send("select", i))["data"][0]
        assert np.interp(0.2, halo["x"], halo["y"]) == pytest.approx(float(alpha), abs=1e-4)

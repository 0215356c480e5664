"""What each step of the lesson on ν claims."""

import numpy as np
import pytest

from svmviz import Scene, solve
from svmviz.figure.marks import Arrow
from svmviz.lessons.nu import analysis as nu
from svmviz.lessons.nu import figures
from svmviz.lessons.nu.examples import NO_OFFSET, UNEVEN
from svmviz.model import presets
from tests.engine.tab import STEPS, Tab


def at_step(name):
    return Tab("nu").send("step", name)


def legend(tab):
    return [key["label"] for plot in tab.widgets("plot") for key in plot["legend"]]


@pytest.fixture(scope="module", params=[UNEVEN, NO_OFFSET, presets.MOONS.with_model(form="nu")])
def curves(request):
    return nu.survey(request.param).samples.curves


def test_neither_fraction_crosses_the_diagonal(curves):
    nus, support = curves["support"].T
    inside = curves["inside"][:, 1]
    assert (inside <= nus).all() and (nus <= support).all()
    assert (inside < nus).any() and (nus < support).any()


def test_alpha_adds_up_to_nu(curves):
    nus, total = curves["total"].T
    assert len(nus) > 30 and total == pytest.approx(nus)


def test_the_formulas_carry_the_scenes_numbers():
    o = solve(UNEVEN).optimum
    assert all(
        rf"\frac{{{chosen.sum()}}}{{20}}" in at_step("bounds").words for chosen in (o.inside, o.support)
    )
    assert f"≈ {o.width:.3g}$" in at_step("width").words and o.width > 2 * o.level
    assert r"\tfrac{2}{9}" in at_step("hulls").words


def test_the_hulls_shrink_as_nu_grows():
    outlines = (
        nu.reduced_hull(UNEVEN.X[:8], nu.weight_cap(UNEVEN.with_model(nu=v))) for v in (0.2, 0.5, 0.8)
    )
    spreads = np.array([np.ptp(outline, axis=0) for outline in outlines])
    assert (np.diff(spreads, axis=0) < 0).all() and spreads[-1] == pytest.approx(0, abs=1e-12)


@pytest.mark.slow
def test_the_hulls_touch_in_one_shaded_range_and_one_is_gone_in_the_other():
    tab = at_step("limits")
    assert {"trivial", "infeasible"} <= set(legend(tab)) and "4/5" in tab.words
    assert "too small" in tab.send("scrub", [0.2871, 0]).words
    one, other = nu.nearest_points(solve(tab.scene))
    assert one == pytest.approx(other)
    assert "too large" in tab.send("scrub", [0.81, 0]).words
    assert [len(nu.reduced_hull(X, nu.weight_cap(tab.scene))) > 0 for X in nu.groups(tab.scene).values()] == [
        False,
        True,
    ]


@pytest.mark.slow
@pytest.mark.parametrize("value", [0.33, 0.45, 0.77])
def test_the_C_form_finds_the_same_w_and_b(value):
    tab = at_step("equivalent").send("overlay", True).send("nu", value)
    ours, theirs = (line.rpartition("≈")[2] for line in tab.words.splitlines() if "$ form: " in line)
    assert ours == theirs and "$C$ form" in legend(tab)


def test_only_without_b_is_nu_of_one_feasible():
    tab = at_step("no-offset").send("nu", 1)
    assert solve(tab.scene).status == "optimal" and "reduced hull" in legend(tab)
    assert solve(tab.send("offset", True).scene).status == "unbounded"


@pytest.mark.slow
def test_other_kernels_hulls_are_not_drawn():
    tab = at_step("hulls").send("kernel", "rbf")
    assert "other features" in tab.words and "reduced hulls" not in legend(tab)


@pytest.mark.slow
@pytest.mark.parametrize("step", [step for page, step in STEPS if page == "nu"])
def test_a_hidden_answer_shows_no_boundary_or_value(step):
    tab = at_step(step).send("overlay", True).send("hide", True)
    assert not {"nearest points", "trivial", "$C$ form"} & set(legend(tab))
    assert not any(words in tab.words for words in ("underbrace", "This optimum", "{width}", "nρ", "0.2925"))


def test_rounded_terms_are_not_said_to_add_up():
    assert r"≈ \frac{2 \cdot 0.281}{0.182} ≈ 3.08" in at_step("width").words


def test_rho_is_drawn_as_a_height_and_the_width_as_a_distance():
    solution = solve(UNEVEN)
    figure = figures.section(solution, *figures.section_axes(solution, lambda axis: axis))
    height, distance = (np.diff(mark.xy, axis=0)[0] for mark in figure.marks if isinstance(mark, Arrow))
    assert height == pytest.approx([0, float(solution.optimum.level)])
    assert distance == pytest.approx([2 * height[1] / np.hypot(*map(float, solution.optimum.w)), 0])


def test_the_playground_is_offered_the_exact_equivalent_C():
    (button,) = (b for b in at_step("equivalent").widgets("button") if "this $C$" in b["label"])
    ours, theirs = solve(UNEVEN).optimum, solve(Scene.from_json(button["value"])).optimum
    assert button["key"] == "@to_playground" and (theirs.w == ours.w / ours.level).all()
    assert theirs.cases.tolist() == ours.cases.tolist()


def test_a_model_without_classes_is_told_why():
    tab = at_step("bounds").send("take", UNEVEN.converted(form="one-class").to_json())
    assert "have no classes" in tab.words and tab.scene.model.is_one_class

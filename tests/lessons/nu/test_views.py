"""What each step of the lesson on ν claims."""

import numpy as np
import pytest

from svmviz import solve
from svmviz.lessons.nu import analysis as nu
from svmviz.lessons.nu.examples import NO_OFFSET, UNEVEN
from svmviz.model import presets
from tests.engine.tab import Tab


def at_step(number):
    return Tab("nu").send("step", number - 1)


def legend(tab):
    return [key["label"] for plot in tab.widgets("plot") for key in plot["legend"]]


@pytest.fixture(scope="module", params=[UNEVEN, NO_OFFSET, presets.MOONS.with_model(form="nu")])
def curves(request):
    return nu.survey(request.param).samples.curves


def test_neither_fraction_crosses_the_diagonal(curves):
    nus, support = curves["support fraction"].T
    inside = curves["inside fraction"][:, 1]
    assert (inside <= nus).all() and (nus <= support).all()
    assert (inside < nus).any() and (nus < support).any()


def test_alpha_adds_up_to_nu(curves):
    nus, total = curves["total"].T
    assert len(nus) > 30 and total == pytest.approx(nus)


def test_the_formulas_carry_the_scenes_numbers():
    o = solve(UNEVEN).optimum
    assert all(rf"\frac{{{chosen.sum()}}}{{20}}" in at_step(1).words for chosen in (o.inside, o.support))
    assert f"= {o.width:.3g}$" in at_step(3).words and o.width > 2 * o.level
    assert r"\tfrac{2}{9}" in at_step(4).words


def test_the_hulls_shrink_as_nu_grows():
    outlines = (
        nu.reduced_hull(UNEVEN.X[:8], nu.weight_cap(UNEVEN.with_model(nu=v))) for v in (0.2, 0.5, 0.8)
    )
    spreads = np.array([np.ptp(outline, axis=0) for outline in outlines])
    assert (np.diff(spreads, axis=0) < 0).all() and spreads[-1] == pytest.approx(0, abs=1e-12)


def test_the_hulls_touch_in_one_shaded_range_and_one_is_gone_in_the_other():
    tab = at_step(5)
    assert {"trivial", "infeasible"} <= set(legend(tab)) and "4/5" in tab.words
    assert "too small" in tab.send("scrub", [0.2871, 0]).words
    one, other = nu.nearest_points(solve(tab.scene))
    assert one == pytest.approx(other)
    assert "too large" in tab.send("scrub", [0.81, 0]).words
    assert [len(nu.reduced_hull(X, nu.weight_cap(tab.scene))) > 0 for X in nu.groups(tab.scene).values()] == [
        False,
        True,
    ]


@pytest.mark.parametrize("value", [0.33, 0.45, 0.77])
def test_the_C_form_finds_the_same_w_and_b(value):
    tab = at_step(6).send("overlay", True).send("nu", value)
    ours, theirs = (line.rpartition("=")[2] for line in tab.words.splitlines() if "$ form: " in line)
    assert ours == theirs and "$C$ form" in legend(tab)


def test_only_without_b_is_nu_of_one_feasible():
    tab = at_step(7).send("nu", 1)
    assert solve(tab.scene).status == "optimal" and "reduced hull" in legend(tab)
    assert solve(tab.send("offset", True).scene).status == "unbounded"


def test_other_kernels_hulls_are_not_drawn():
    tab = at_step(4).send("kernel", "rbf")
    assert "feature space" in tab.words and "reduced hulls" not in legend(tab)


@pytest.mark.parametrize("step", range(1, 8))
def test_a_hidden_answer_shows_no_boundary_or_value(step):
    tab = at_step(step).send("overlay", True).send("hide", True)
    assert not {"nearest points", "trivial", "$C$ form"} & set(legend(tab))
    assert not any(words in tab.words for words in ("underbrace", "This optimum", "{width}", "nρ", "0.2925"))

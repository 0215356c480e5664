"""What the Lagrange page's steps claim."""

import pytest

from svmviz.lessons.lagrange.small_problems import PROBLEMS
from tests.engine.tab import Tab

FINE, DUAL, WOLFE, GAP, SLATER, KKT, PRICE = STEPS = range(7)


def at(step, problem=None, **options):
    tab = Tab("lagrange").send("step", step)
    if problem:
        tab.send("problem", problem)
    for key, value in options.items():
        tab.send(key, value)
    assert not tab.errors
    return tab


def readings(tab):
    return [widget["text"] for widget in tab.widgets("readout")]


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("problem", PROBLEMS)
def test_every_picture_takes_every_problem_and_value(step, problem):
    tab = at(step, problem)
    for value in (-1e6, -0.25, 0, 1e-300, 1, 1e6):
        for key, sent in (("multiplier", value), ("shift", value), ("probe", [0, value, value])):
            assert not tab.send(key, sent).errors
    assert not tab.send("hide", True).errors
    assert not [widget for widget in tab.widgets("text") if widget["look"] == "note"]
    assert not set("✓✗") & set(tab.words)


def test_the_lowest_lagrangian_rises_to_the_optimum_and_no_further():
    assert [readings(at(FINE, multiplier=alpha)) for alpha in (0, 2, 5)] == [
        ["1", "5"],
        ["5", "5"],
        ["3.5", "5"],
    ]


@pytest.mark.parametrize(
    ("problem", "alpha", "verdict"),
    [
        ("active", 2, "no gap at the best multiplier, $α^* = 2$"),
        ("inactive", 0, "no gap at the best multiplier, $α^* = 0$"),
        ("equality", -1, "no gap at the best multiplier, $α^* = −1$"),
        ("no multiplier", 3, "no gap, but no $α$ is best"),
        ("convex gap", 3, "gap of 1 remains at the best multiplier, any $α ≥ 0$"),
        ("not convex", 1, "gap of 0.25 remains at the best multiplier, $α^* = 1$"),
    ],
)
def test_the_verdict_at_the_top(problem, alpha, verdict):
    assert verdict in at(DUAL, problem, multiplier=alpha).words


def test_a_negative_multiplier_gives_no_bound():
    tab = at(DUAL, "inactive", multiplier=-1)
    assert readings(tab) == ["1.75", "1", "1"] and "negative" in tab.words


def test_wolfe_needs_convexity():
    assert readings(at(WOLFE, multiplier=2)) == ["2", "5", "5"]
    assert "even exceeds" in at(WOLFE, "not convex", multiplier=0).words
    assert "flat nowhere" in at(WOLFE, "convex gap").words


def test_the_line_misses_a_dent():
    assert readings(at(GAP, multiplier=1)) == ["−0.5", "−0.5", "−0.25"]
    assert readings(at(GAP, "active", multiplier=2)) == ["5", "5", "5"]


def test_slater_has_a_witness_or_a_reason():
    assert "$x$ = 3 is a witness" in at(SLATER).words
    assert "promises nothing" in at(SLATER, "not convex").words
    assert "only has to hold" in at(SLATER, "equality").words
    for problem in ("no multiplier", "convex gap"):
        assert "Slater's condition fails" in at(SLATER, problem).words


@pytest.mark.parametrize(
    ("problem", "x", "alpha", "verdict"),
    [
        ("active", (2.01, 7), 2, "$x$ = 2 is optimal"),
        ("inactive", (0, 7), 0, "$x$ = 0 is optimal"),
        ("equality", (0.5, 0.5), -1, "$x$ = (0.5, 0.5) is optimal"),
        ("not convex", (0, 0), 0, "yet this $x$ is not optimal"),
        ("no multiplier", (0, 0), 10, "no pair meets all four"),
        ("active", (1, 0), 0.5, "✗ slackness"),
    ],
)
def test_kkt(problem, x, alpha, verdict):
    assert verdict in at(KKT, problem, multiplier=alpha, probe=[0, *x]).words


def test_the_multiplier_is_a_price():
    assert readings(at(PRICE, shift=0.01)) == ["2", "−0.02", "−0.01993"]
    assert readings(at(PRICE, "inactive", shift=0.5)) == ["0", "0", "0"]
    assert "not the price" in at(PRICE, "convex gap", shift=0.5).words

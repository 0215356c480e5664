"""What the Lagrange page's steps claim."""

import pytest

from svmviz.lessons.lagrange.small_problems import PROBLEMS
from svmviz.lessons.lagrange.typed.examples import EXAMPLES
from tests.engine.tab import Tab

STEPS = ["problem", "fine", "dual", "wolfe", "gap", "slater", "kkt", "price"]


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


@pytest.mark.slow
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
    assert [readings(at("fine", multiplier=alpha)) for alpha in (0, 2, 5)] == [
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
    assert verdict in at("dual", problem, multiplier=alpha).words


def test_a_negative_multiplier_gives_no_bound():
    tab = at("dual", "inactive", multiplier=-1)
    assert readings(tab) == ["1.75", "1", "1"] and "negative" in tab.words


def test_wolfe_needs_convexity():
    assert readings(at("wolfe", multiplier=2)) == ["2", "5", "5"]
    assert "even exceeds" in at("wolfe", "not convex", multiplier=0).words
    assert "flat nowhere" in at("wolfe", "convex gap").words


def test_the_line_misses_a_dent():
    assert readings(at("gap", multiplier=1)) == ["−0.5", "−0.5", "−0.25"]
    assert readings(at("gap", "active", multiplier=2)) == ["5", "5", "5"]


def test_slater_has_a_witness_or_a_reason():
    assert "$x$ = 3 has $f_1 = −1 < 0$" in at("slater").words
    assert "promises nothing" in at("slater", "not convex").words
    assert "only has to hold" in at("slater", "equality").words
    for problem in ("no multiplier", "convex gap"):
        assert "Slater's condition fails" in at("slater", problem).words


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
    assert verdict in at("kkt", problem, multiplier=alpha, probe=[0, *x]).words


def test_the_multiplier_is_a_price():
    assert readings(at("price", shift=0.01)) == ["2", "−0.02", "−0.01993"]
    assert readings(at("price", "inactive", shift=0.5)) == ["0", "0", "0"]
    assert "not the price" in at("price", "convex gap", shift=0.5).words


def test_a_gap_does_not_stop_the_multiplier_being_the_price():
    tab = at("price", "not convex", shift=0.01)
    assert readings(tab) == ["1", "−0.01", "−0.0101"]
    assert "not the price" not in tab.words and "same slope" in tab.words


def test_a_typed_multiplier_beyond_the_slider_is_used():
    tab = at("fine").send("multiplier", "1000", typed=True)
    assert readings(tab)[0] == f"{1 + 8000 - 9e6 / 1001:.0f}".replace("-", "−")
    assert "1000 is beyond the slider" in tab.words
    assert "at most 1000000" in tab.send("multiplier", "1e9", typed=True).errors[0]


def test_the_first_step_judges_a_guess():
    assert "not feasible" in at("problem").words
    assert "another has a lower value" in at("problem", probe=[0, 3, 0]).words
    assert "no feasible $x$ has a lower value" in at("problem", probe=[0, 2, 0]).words


def test_a_typed_problem_is_solved_and_its_multipliers_can_be_set():
    tab = at("typed", objective="x^2", constraints="3x >= 1")
    assert readings(tab) == ["0", "1/9", "1/9"]
    assert readings(tab.send("set_multiplier", "2/9", index=0, typed=True)) == ["1/9"] * 3
    assert readings(tab.send("set_multiplier", 1, index=0).send("best_multipliers")) == ["1/9"] * 3
    assert "$α^* = 2/9$" in tab.send("panel", "verdict").words


def test_an_irrational_best_multiplier_on_the_edge_of_gs_domain_can_be_taken():
    for sign in "+-":
        tab = at("typed", objective=f"{sign}x^2 + x*y", constraints="x^2 + y^2 = 1").send("best_multipliers")
        assert len(set(readings(tab))) == 1


def test_a_mistake_is_told_and_the_text_stays_to_be_corrected():
    tab = at("typed", objective="x^3 + $")
    assert "The objective:" in tab.words and tab.widgets("field")[0]["value"] == "x^3 + $"


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_every_typed_example_shows_at_the_ends_of_its_sliders_and_hides(name):
    tab = at("typed", typed_example=name)
    for slider in tab.widgets("slider"):
        for value in (slider["low"], slider["high"], -1e6, 1e6, 1e-300):
            assert not tab.send("set_multiplier", value, index=slider["index"]).errors
    assert "KKT conditions" in tab.send("panel", "verdict").words and "not decided" not in tab.words
    before = tab.send("hide", True).state
    assert set(readings(tab)) == {"?"} and "KKT conditions" not in tab.words
    assert tab.send("best_multipliers").state == before

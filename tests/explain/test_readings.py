"""The headline values, the remarks and the table say what is true of each model."""

from dataclasses import replace

import pytest

from svmviz import InputError, Scene, Solution, solve
from svmviz.explain import readings, table
from svmviz.explain.remarks import remarks
from svmviz.model import presets
from svmviz.model.datasets import generate
from svmviz.solver.solution import PrimalTerms

TUBE = Scene.from_arrays([1, 2, 3], [2, 3.5, 5], C=10, epsilon=0.5)
BIRDS = Scene.from_arrays([[0, 0], [2, "1/3"]], ["finch", "tit"], [1, 2]).with_display(axes=["wing $", ""])


def with_values(primal, dual, **fields):
    return readings.objectives(
        Solution(Scene(), "optimal", terms=PrimalTerms(primal, 0, 0), dual=dual, **fields)
    )


def test_rounding_for_display_never_puts_the_primal_below_the_dual():
    shown = with_values(0.1234565 - 1e-16, 0.1234565 + 1e-16)
    assert shown["primal"].text == shown["dual"].text == "0.1234565"
    assert shown["gap"].aside.startswith("rounding: -")


def test_values_that_agree_to_rounding_are_printed_alike():
    shown = with_values(-25 / 128 + 1e-14, -25 / 128 - 1e-14)
    assert shown["primal"].text == shown["dual"].text == "-0.1953125"


def test_a_real_disagreement_is_shown():
    shown = with_values(1.0, 1.001)
    assert (shown["primal"].text, shown["dual"].text, shown["gap"].text) == ("1", "1.001", "-0.001")


def test_noise_is_no_headline_but_a_small_optimum_is():
    assert with_values(2.53076e-32, 0.0)["primal"].text == "≈ 0"
    assert with_values(2.5e-32, 2.5e-32, scale=2.5e-32)["primal"].text == "2.5e-32"


def test_values_that_cvxpy_did_not_find_say_so():
    assert "evaluated" in with_values(1.0, 1.0, evaluated=True)["gap"].detail
    assert "evaluated" not in str(with_values(1.0, 1.0))


def test_a_hidden_answer_reads_as_nothing():
    hidden = solve(presets.B_INTERVAL.with_display(hide_answer=True)).shown
    assert set(readings.objectives(hidden).values()) == {readings.Reading("–")}
    assert remarks(hidden) == readings.coefficients(hidden) == []
    assert table.tips(hidden)[0] == "Point 1 at (1, 0.5)"


def test_a_regression_has_residuals_and_signs():
    solution = solve(TUBE)
    assert table.header(TUBE) == ["$i$", "$x$", "$t$", "$α$", "$t − f$", "$ξ$", "case"]
    assert [row[3:] for row in table.rows(solution, [0, 2])] == [
        ["−1/2", "−1/2", "0", "$0 < |α| < C$"],
        ["1/2", "1/2", "0", "$0 < |α| < C$"],
    ]
    assert readings.coefficients(solution) == ["$w$ = 1", "$b$ = 3/2"]
    touching = solve(TUBE.with_model(C=0.5))
    assert remarks(touching)[0].startswith("Points 1 and 3 lie on the tube's edge with $|α| = C$")


def test_one_class_has_rho_and_no_b():
    pair = Scene.from_arrays([1, 3], form="one-class", nu=0.5)
    assert readings.coefficients(solve(pair.with_model(nu=0.25))) == ["$w$ = 1", "$ρ$ = 1"]
    assert remarks(solve(pair))[0].startswith("Any $ρ$ in [1, 3] is optimal")
    assert "surround the origin" in remarks(solve(pair.with_points([[-1], [2]])))[0]


def test_with_a_penalised_b_one_class_does_not_make_w_zero():
    scene = Scene.from_arrays([[1, 1], [2, 1]], [1, 1])
    assert "w = 0" in remarks(solve(scene))[0]
    assert "w = 0" not in str(remarks(solve(scene.with_model(offset="penalised"))))


def test_the_table_has_the_users_names():
    assert table.header(BIRDS)[:5] == ["$i$", r"wing \$", "$x₂$", "$y$", "weight"]
    assert table.rows(Solution(BIRDS, "hidden"), [1])[0][:5] == ["2", "2", "1/3", "+1 (tit)", "2"]


def test_typing_into_the_table():
    assert table.with_cell(BIRDS, 1, 1, "2/7").to_dict()["points"][1] == ["2/7", "1/3"]
    assert table.with_cell(BIRDS, 0, 4, "0,5").weights == (0.5, 2)
    for text in ("tit", "+1", "1", "+1 (tit)"):
        assert table.with_cell(BIRDS, 0, 3, text).labels == (1, 1)
    with pytest.raises(InputError, match="owl"):
        table.with_cell(BIRDS, 0, 3, "owl")


def test_nobody_is_told_to_raise_nu_past_its_limit():
    assert "Raise" in remarks(solve(presets.W_ZERO.with_model(form="nu", nu=0.5)))[0]
    assert "Raise" not in remarks(solve(presets.W_ZERO.with_model(form="nu", nu=1)))[0]


def test_an_unproved_answer_blames_nu_only_where_the_margin_vanishes():
    X, y = generate("overlapping", 90, 1, seed=1)
    faint, clear = (Scene.from_arrays(X, y, kernel="rbf", gamma=0.01, nu=nu) for nu in (0.1, 0.9))
    assert "try a larger $ν$" in remarks(solve(faint, time_limit=0))[0]
    optimum = replace(solve(clear).optimum, certified=False)
    for estimate in (optimum, replace(optimum, level=0.0)):
        assert "other parameters" in remarks(Solution(clear, "optimal", estimate))[0]


def test_without_a_picture_no_remark_points_to_its_marks():
    def said(X, y, **model):
        return " ".join(remarks(solve(Scene.from_arrays(X, y, **model)), beside_picture=False))

    assert "points 1 and 2 can trade it" in said([[0, 0], [0, 0], [2, 1]], [-1, -1, 1], C=9)
    assert "the point (1, 1) is in both hulls" in said([[0, 0], [2, 2], [1, 1]], [1, 1, -1], form="hard")
    assert said([[0, 0], [2, 1]], [-1, 1], C=0.1).endswith("is optimal.")

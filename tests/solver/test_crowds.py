"""The searches and the proof for many free rows: small, against the exact checker, and at full size."""

from dataclasses import replace
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel

from svmviz import Scene
from svmviz.model.datasets import generate
from svmviz.solver import certify, cholesky, graded, with_bounds
from svmviz.solver.bounds import bundles, working_set
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish import definite, in_floats
from svmviz.solver.finish.active_set import Face
from svmviz.solver.finish.balls import Balls
from svmviz.solver.finish.enclosure import Enclosure
from svmviz.solver.finish.floats import Floats
from svmviz.solver.finish.long_search import find_support_vectors
from svmviz.solver.geometry import geometry
from svmviz.solver.graded.digits import Digits
from svmviz.solver.lattice import Lattice, Woodbury
from svmviz.solver.numbers import as_ball, as_rationals, precision
from svmviz.solver.problem import Problem
from tests.solver.checker import check
from tests.solver.crowds import has_right_cases
from tests.solver.scenes import bumpy_scene, gesture

MODELS = [{"C": 1}, {"nu": 0.3}, {"C": 2, "offset": False}, {"loss": "squared"}, {"offset": "penalised"}]


def never():
    return Deadline(60)


def overlapping(n, **model):
    return Scene.from_arrays(*generate("overlapping", n, 0.5, seed=1), **model)


def scattered(n, **model):
    """Labels by chance, and no two points at one place."""
    X = np.random.default_rng(n).normal(size=(n, 2)).round(6)
    return Scene.from_arrays(X, np.arange(n) % 2, **model)


@pytest.mark.parametrize("seed", [pytest.param(k, marks=pytest.mark.slow) if k > 5 else k for k in range(30)])
def test_the_proof_for_crowds_gives_no_wrong_colour_in_a_gesture(seed, monkeypatch):
    monkeypatch.setattr(in_floats, "EXCHANGED_FROM", 0)
    monkeypatch.setattr(cholesky, "NARROW_PANEL", 3)
    monkeypatch.setattr(definite, "MEASURES", definite.MEASURES[seed % 2 :])
    scene = bumpy_scene(seed)
    hint = certify(scene, hurry=True).hint
    for frame in gesture(scene, seed):
        solution = certify(frame, hurry=True, hint=hint)
        check(solution, numbers=False)
        hint = solution.hint


@pytest.mark.parametrize("kernel", ["rbf", "laplace"])
def test_a_tie_is_not_proved_in_floats(kernel):
    """At this C the two α reach it, to within a rounding."""
    problem = Problem(Scene.from_arrays([[0, 0], [1, 0]], [1, -1], kernel=kernel, C=1 / (1 - np.exp(-1))))
    assert definite.prove(Floats(problem, geometry(problem)), np.full(2, 0.5), never())[1] is None
    clear = Problem(problem.scene.with_model(C=1.6))
    assert definite.prove(Floats(clear, geometry(clear)), np.full(2, 0.5), never())[1] is not None


@pytest.mark.parametrize("closely", [False, True])
@pytest.mark.parametrize("kernel, power", [("rbf", 2), ("laplace", 1)])
def test_an_enclosure_holds_the_true_slopes(kernel, power, closely):
    X, y = generate("moons", 30, seed=5)
    problem = Problem(Scene.from_arrays((X + 2000).round(2), y, kernel=kernel, gamma=7.3, C=0.3))
    a = np.random.default_rng(0).uniform(size=problem.n)
    point = Enclosure(Floats(problem, geometry(problem)), a)
    if closely:
        point.measure_closely(never())
    with mpmath.workdps(50):
        places = [[mpmath.mpf(str(v)) for v in x] for x in problem.X]
        for x, sign, slope, error in zip(places, problem.y.tolist(), point.slope, point.error):
            distances = (sum(abs(u - v) ** power for u, v in zip(x, z)) for z in places)
            f = mpmath.fdot((mpmath.exp(-mpmath.mpf("7.3") * d) for d in distances), (a * problem.y).tolist())
            assert abs(sign * f - mpmath.mpf(10) / 3 - slope) <= error < 1e-8


@pytest.mark.parametrize("offset", [True, "penalised"])
@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("kernel, power", [("rbf", 2), ("laplace", 1)])
def test_a_close_measure_holds_the_free_slopes_to_twenty_places(kernel, power, dimension, offset):
    X, y = generate("moons", 40, seed=6)
    scene = Scene.from_arrays((X[:, :dimension] + 500).round(2), y, kernel=kernel, gamma=4.1, offset=offset)
    problem = Problem(scene)
    a = problem.merged(certify(scene).hint.a)
    point = Enclosure(Floats(problem, geometry(problem)), a)
    free = np.flatnonzero(point.held.free)
    point.theta = -point.slope[free[:1]] * problem.y[free[0]] if offset is True else point.theta
    point.measure_closely(never())
    assert len(free) > 3
    with mpmath.workdps(50):
        places, c = [[mpmath.mpf(str(v)) for v in x] for x in problem.X], (a * problem.y).tolist()
        b = mpmath.fsum(point.theta.tolist() or c)
        for i in free:
            distances = (sum(abs(u - v) ** power for u, v in zip(places[i], z)) for z in places)
            f = mpmath.fdot((mpmath.exp(-mpmath.mpf("4.1") * d) for d in distances), c) + b
            assert abs(int(problem.y[i]) * f - 1 - point.slope[i]) <= point.error[i] < 1e-20


@pytest.mark.parametrize("model", [{"C": 300}, {"nu": 0.3}, {"form": "regression", "C": 50}], ids=str)
def test_single_steps_reach_the_optimum_from_a_poor_guess(model):
    X, y = generate("wave" if "form" in model else "overlapping", 50, 0.5, seed=8)
    scene = Scene.from_arrays(X, y, kernel="rbf", gamma=2, **model)
    problem, exact, guess = Problem(scene), certify(scene), certify(scene.with_model(gamma=0.7))
    check(exact)
    attempt = definite.Attempt(Floats(problem, geometry(problem)), problem.merged(guess.hint.a), never())
    assert (guess.cases != exact.cases).sum() > 5 and attempt._settle_singly()
    assert attempt.point.rounded == pytest.approx(problem.merged(exact.hint.a), abs=1e-7)


def test_the_sharp_bounds_hold_the_worst_change():
    problem = Problem(overlapping(60, kernel="rbf", C=10))
    qp = Floats(problem, geometry(problem))
    attempt = definite.Attempt(qp, problem.merged(certify(problem.scene).hint.a), never())
    free, y, m = attempt.free, problem.y, len(attempt.free)
    Q = rbf_kernel(problem.X, gamma=1) * np.outer(y, y)
    inverse = np.linalg.inv(np.block([[Q[np.ix_(free, free)], y[free, None]], [y[free], 0]]))[:, :m]
    changes = np.column_stack([Q[:, free], y]) @ inverse
    changes[free] = inverse[:m]
    r = np.linspace(1, 2, m) * 1e-9
    distance = np.linalg.norm(r) / np.linalg.eigvalsh(Q[np.ix_(free, free)])[0]
    ratios = attempt._sharp_bounds(np.arange(problem.n), r, distance) / (abs(changes) @ r)
    assert (ratios > 1 - 1e-9).all() and (ratios < 1.01).all()


@pytest.mark.parametrize("kernel, gram", [("rbf", rbf_kernel), ("laplace", laplacian_kernel)])
def test_definiteness_is_proved_up_to_the_least_eigenvalue_and_no_further(kernel, gram):
    problem = Problem(scattered(250, kernel=kernel, gamma=60))
    least = np.linalg.eigvalsh(gram(problem.X, gamma=60))[0]
    bordered, rows = geometry(problem).bordered, np.arange(problem.n)
    assert bordered.is_definite(rows, 0.999 * least, never())
    assert not bordered.is_definite(rows, 1.001 * least, never())


@pytest.mark.parametrize("offset", [True, "penalised"])
def test_a_border_solves_for_rows_that_have_come_and_gone(offset):
    problem = Problem(scattered(250, kernel="laplace", gamma=3, offset=offset))
    bordered, B, diagonal = geometry(problem).bordered, problem.A * 1.0, np.full(250, 1e-3)
    H = laplacian_kernel(problem.X, gamma=3) + np.diag(diagonal) + (offset == "penalised")
    factors = set()
    for rows in (np.arange(200), np.arange(5, 207), np.arange(3, 209)):
        M = np.block([[H[np.ix_(rows, rows)], B[:, rows].T], [B[:, rows], np.zeros((len(B),) * 2)]])
        right = np.cos(np.arange(len(M)))
        assert M @ bordered.solve(rows, diagonal, B, np.zeros(len(B)), right, never()) == pytest.approx(
            right, abs=1e-6
        )
        factors.add(bordered.factor)
    assert len(factors) == 1


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_lattice_stands_for_the_gaussian_kernel(dimension):
    X, c = np.random.default_rng(0).normal(size=(200, dimension)), np.cos(np.arange(200))
    lattice, K, diagonal = Lattice(0.7, X, 25), rbf_kernel(X, gamma=0.7), np.geomspace(1e-3, 1, 200)
    assert lattice.values(lattice.weights(c)) == pytest.approx(K @ c, abs=1e-8)
    solved = Woodbury(lattice, diagonal, never()).solve(c[:, None])[:, 0]
    assert K @ solved + diagonal * solved == pytest.approx(c, abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS, ids=str)
@pytest.mark.parametrize("kernel, gamma", [("laplace", 10), ("rbf", 20)])
def test_many_free_points_meet_the_kkt_conditions(kernel, gamma, model):
    solution = certify(overlapping(1300, kernel=kernel, gamma=gamma, **model))
    assert solution.certified and (solution.cases == "free").sum() > 400 and has_right_cases(solution)


@pytest.mark.slow
def test_a_large_c_under_a_smooth_kernel_meets_the_kkt_conditions():
    solution = certify(overlapping(3000, kernel="rbf", C=1000))
    assert solution.certified and has_right_cases(solution)


@pytest.mark.slow
def test_a_drag_among_many_free_points_has_the_settled_colours():
    scene = overlapping(700, kernel="laplace", gamma=3)
    solution = certify(scene, hurry=True)
    dragged = int(np.argmax(solution.cases == "free"))
    for step in range(3):
        scene = scene.with_point_moved(dragged, (0.2 * step, 0.113 * step)).with_model(C=1 + step / 9)
        solution = certify(scene, hurry=True, hint=solution.hint)
        assert (solution.cases == "free").sum() > in_floats.EXCHANGED_FROM and has_right_cases(solution)
    assert solution.cases.tolist() == certify(scene).cases.tolist()


@pytest.mark.slow
@pytest.mark.parametrize("loss", ["hinge", "squared"])
def test_cvxpy_closes_the_gap_with_many_free_points(loss):
    solution = with_bounds(certify(overlapping(500, kernel="laplace", gamma=5, loss=loss)))
    assert (solution.cases == "free").sum() > 200 and solution.solver_error < 1e-9


@pytest.fixture
def bundled(monkeypatch):
    """A hundred free rows are treated as thousands are, in every try."""
    monkeypatch.setattr(working_set, "BUNDLED_FROM", 16)
    monkeypatch.setattr(working_set, "ALL_CAPPED_UP_TO", 16)
    monkeypatch.setattr(bundles, "ROWS_FOR_A_MEMBER", 20)


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_cvxpy_closes_the_gap_on_bundles_of_free_points(model, bundled):
    solution = with_bounds(certify(overlapping(150, kernel="laplace", gamma=5, **model)))
    assert (solution.cases == "free").sum() > 50 and solution.solver_error < 1e-9


def test_wrong_proportions_in_the_bundles_open_the_gap_on_both_sides(bundled):
    solution = certify(overlapping(150, kernel="laplace", gamma=5))
    optimum, free = solution.optimum, solution.cases == "free"
    hint = optimum.hint._replace(a=np.where(free, 0.5, optimum.hint.a))
    misled = with_bounds(replace(solution, optimum=replace(optimum, hint=hint)))
    assert misled.dual < optimum.objective - 0.01 and misled.primal > optimum.objective + 0.01


@pytest.mark.slow
def test_cvxpy_gives_both_values_for_thousands_of_free_points():
    solution = with_bounds(certify(overlapping(3000, kernel="laplace", gamma=20, C=10)))
    assert (solution.cases == "free").sum() > 2500 and has_right_cases(solution)
    assert solution.solver_error < 1e-8 and not solution.evaluated


def test_cvxpy_closes_the_gap_under_a_huge_c_and_a_nearly_singular_kernel():
    scene = Scene.from_arrays(*generate("overlapping", 600, 0.6, seed=3), kernel="rbf", gamma=0.3, C=1e6)
    solution = with_bounds(certify(scene))
    assert [solution.primal, solution.dual] == pytest.approx([solution.optimum.objective] * 2, rel=1e-6)


def test_cvxpy_closes_the_gap_where_two_edges_of_the_tube_meet():
    x = np.arange(40)
    t = np.sin(x / 5).round(1)
    scene = Scene.from_arrays([*x, *x], [*t, *(t + 0.2).round(1)], form="regression", kernel="laplace", C=0.2)
    assert with_bounds(certify(scene)).solver_error < 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("model", [{"nu": 0.2}, {"nu": 0.4, "offset": False}, {"C": 1e12}], ids=str)
def test_graded_features_find_a_faint_soft_margin(model, monkeypatch):
    X, y = generate("overlapping", 60, 1, seed=2)
    scene = Scene.from_arrays([*X, *X[:2]], [*y, *-y[:2]], kernel="rbf", gamma=0.003, **model)
    problem, solution = Problem(scene), certify(scene)
    check(solution)
    with np.errstate(all="ignore"):
        a, basis, _ = graded.likely_optimum(problem, never())
    assert basis == np.flatnonzero(solution.cases[problem.point] == "free").tolist()
    assert a == pytest.approx(problem.merged(solution.hint.a), abs=1e-2)
    monkeypatch.setattr(in_floats, "GRADED_FROM", 0)
    check(certify(scene))


@pytest.mark.slow
def test_the_long_search_mends_a_poor_start_with_caps():
    scene = scattered(40, kernel="rbf", gamma=0.01, nu=0.6)
    problem, solution = Problem(scene), certify(scene)
    check(solution)
    start = certify(scene.with_model(gamma=1))
    face = Face(problem.merged(start.hint.a), np.flatnonzero(start.cases[problem.point] == "free").tolist())
    with precision(320):
        find_support_vectors(Balls(problem, geometry(problem), 320, never()), face)
    assert start.cases.tolist() != solution.cases.tolist()
    assert face.a == pytest.approx(problem.merged(solution.hint.a), abs=1e-6)


@pytest.mark.slow
def test_a_nu_below_the_overlap_of_400_points_is_decided():
    solution = certify(overlapping(400, kernel="rbf", gamma=0.1, nu=0.2))
    assert solution.certified and 0 < solution.optimum.level < 1e-15
    assert (solution.cases == "bound").sum() <= 0.2 * 400 <= (solution.cases != "zero").sum()


def test_a_margin_that_vanishes_in_a_crowd_is_given_up_with_no_clock(monkeypatch):
    monkeypatch.setattr(in_floats.Search, "from_near", None)
    scene = Scene.from_arrays(*generate("overlapping", 2800, 0.6, seed=2), kernel="rbf", gamma=0.05, nu=0.1)
    solution = with_bounds(certify(scene, time_limit=np.inf))
    assert solution.margin_vanishes and set(solution.cases) == {"undecided"}
    assert solution.dual <= 1e-15 and solution.primal >= -1e-15  # the optimum, −½‖w‖², is all but 0


@pytest.mark.parametrize("nu", [0.56, 0.9])
def test_a_narrow_margin_in_a_crowd_is_not_given_up(nu):
    scene = Scene.from_arrays(*generate("overlapping", 2800, 0.6, seed=2), kernel="rbf", gamma=0.05, nu=nu)
    assert has_right_cases(certify(scene))


def test_the_judge_of_crowds_notices_a_wrong_case():
    solution = certify(overlapping(80, kernel="laplace"))
    assert has_right_cases(solution)
    solution.cases[np.argmax(solution.cases == "bound")] = "free"
    assert has_right_cases(solution) is False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("gamma", "offset", "least"),
    [(0.01, True, 1e18), (1e-6, True, 1e40), (1e-6, False, 1e40), (1e-6, "penalised", 1e40)],
)
def test_graded_features_find_a_hard_margin_that_float64s_kernel_cannot(gamma, offset, least):
    scene = scattered(60, form="hard", kernel="rbf", gamma=gamma, offset=offset)
    problem, solution = Problem(scene), certify(scene)
    check(solution)
    assert solution.alpha.max() > least
    with np.errstate(all="ignore"):
        found = graded.likely_optimum(problem, never())[0]
    assert found == pytest.approx(solution.alpha[problem.point], rel=1e-2)


def test_digits_keep_what_cancels():
    """Rows that agree to 30 places, and are of very different sizes, beside Python's fractions."""
    rng = np.random.default_rng(0)
    left, right = (np.frompyfunc(Fraction, 2, 1)(rng.integers(1, 99, (3, 5)).astype(object), 7) for _ in "lr")
    left[1], right[1], right[2] = left[0] + left[1] / 10**30, right[0], right[2] / 10**40
    U = np.array([[1 / 3, -1 / 3, 0], [0, 0.7, 0], [0, 0, 1]])
    with precision(400):
        first, second = (Digits.of(as_ball(as_rationals(factor))) for factor in (left, right))
    exact = np.frompyfunc(Fraction, 1, 1)(U) @ (left * right)
    assert first.times(second).floats == pytest.approx((left * right).astype(float), 1e-15, 0)
    for turn in (U, U[:2, :2]):
        assert first.times(second).turned(turn).floats == pytest.approx(exact.astype(float), 1e-14, 0)


def test_a_search_that_has_overflowed_gives_no_face():
    problem = Problem(overlapping(40, kernel="rbf"))
    with np.errstate(all="ignore"):
        qp = Floats(problem, geometry(problem))
        assert definite.prove(qp, np.full(problem.n, np.nan), never()) == (None, None)


@pytest.mark.parametrize("kernel", ["linear", "poly"])
@pytest.mark.slow
def test_a_drag_under_squared_slack_has_the_exact_colours(kernel):
    scene = overlapping(400, kernel=kernel, loss="squared")
    hint = certify(scene, hurry=True).hint
    for frame in gesture(scene, seed=5, frames=2):
        hurried, exact = certify(frame, hurry=True, hint=hint), certify(frame)
        assert exact.optimum.is_exact and not hurried.optimum.is_exact
        assert hurried.cases.tolist() == exact.cases.tolist()
        assert hurried.alpha == pytest.approx(exact.alpha, abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kernel", ["rbf", "laplace"])
def test_isolated_points_get_their_exact_cases_in_floats(kernel, seed):
    """With C = 1 and no b, they are within 10⁻²⁰ or so of a tie."""
    X, y = generate("overlapping", 12, 0.5, seed)
    scene = Scene.from_arrays([*X, [0, 0], [0.01, 0.02]], [*y, 1, 1], kernel=kernel, gamma=60, offset=False)
    problem, exact = Problem(scene), certify(scene)
    check(exact)
    proof = definite.prove(Floats(problem, geometry(problem)), np.full(problem.n, 0.5), never())[1]
    assert (exact.alpha[exact.cases == "free"] == 1).any()
    assert proof.held.free.tolist() == (exact.cases == "free")[problem.point].tolist()


def test_a_kept_eigenvalue_holds_only_while_no_point_comes_too_close():
    scene = scattered(250, kernel="laplace", gamma=3)
    least, rows = np.linalg.eigvalsh(laplacian_kernel(scene.X, gamma=3))[0], np.arange(250)
    first = geometry(Problem(scene), in_gesture=True)
    assert first.bordered.is_definite(rows, least / 2, never())
    first.columns.keep_for_next_frame()
    for step, expected in ((0.5, least / 2), (least / 10, 0), (0.4, least / 2)):
        moved = scene.with_point_moved(7, scene.X[8] + [step, 0])
        frame = geometry(Problem(moved), in_gesture=True)
        assert frame.bordered.known_eigenvalue(rows) == expected
        assert (np.linalg.eigvalsh(laplacian_kernel(moved.X, gamma=3))[0] > least / 2) == (expected > 0)
        frame.columns.keep_for_next_frame()


def test_two_rows_at_one_place_do_not_both_stay_free():
    scene = Scene.from_arrays(
        [0, 0, 1, 2, 3], [0.5, 1, -1, 0.3, 0.9], form="regression", C=5, kernel="laplace"
    )
    problem, exact = Problem(scene), certify(scene)
    check(exact)
    start = problem.merged(exact.hint.a)
    start[(problem.place == 0) & (problem.y > 0)] = 0.2
    proof = definite.prove(Floats(problem, geometry(problem)), start, never())[1]
    assert proof.face.a == pytest.approx(problem.merged(exact.hint.a), abs=1e-12)

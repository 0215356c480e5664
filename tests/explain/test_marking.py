"""No right answer is called wrong and no wrong one right, and a wrong one is told why."""

import json
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC, SVR, OneClassSVM

from svmviz import Scene
from svmviz.explain.marking import Answer, mark, unknowns
from svmviz.explain.marking.conditions import broken
from svmviz.figure.attempt import with_attempt
from svmviz.figure.plane import bare
from svmviz.figure.view import view_of
from svmviz.model.limits import InputError
from svmviz.model.presets import two_classes
from svmviz.solver import certify
from tests.solver.scenes import varied_scene

FOLDER = Path(__file__).parents[1] / "solver" / "cases"
CASES = [
    case
    for name in ("textbook", "exercises")
    for case in json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    if case["expect"]["status"] == "optimal"
]
THREE = two_classes([(3, 3), (4, 3)], [(1, 1)], form="hard")  # w = (1/2, 1/2), b = −2, α = (1/4, 0, 1/4)
THIRDS = two_classes([(4, 0)], [(-2, 0)], form="hard")  # w = (1/3, 0), b = −1/3, α = 1/18
ROWS = two_classes([(1, -1), (1, 0), (1, 1)], [(-1, -1), (-1, 0), (-1, 1)], C=1)
LOOSE = two_classes([(1, 0)], [(-1, 0)], C=0.25)  # w = (1/2, 0), and b is from −1/2 to 1/2
STRAY = Scene.from_arrays([0, 4, 1, 3], [-1, 1, -1, 1], C=0.25)  # w = 1/2, b = −1, α = (0, 0, C, C)
XOR = two_classes([(1, 1), (-1, -1)], [(1, -1), (-1, 1)], form="hard", kernel="poly")
FIVE = Scene.from_arrays([1, 2, 4, 5, 6], [1, 1, -1, -1, 1], C=100, kernel="poly")  # f = ⅔x² − 16x/3 + 9
RING = two_classes([(2,), (-2,)], [(0,)], form="hard", map="abs(x)")
TUBE = Scene.from_arrays([1, 2, 3], [2, 3, 5], C=10, epsilon=0.5)  # f = x + 3/2
BUMPS = two_classes([(2, 2)], [(0, 0)], C=10, kernel="rbf")
LOOSE_NU = Scene.from_arrays([1, 3, -1, -3], [1, 1, -1, -1], nu=0.5)  # w = 1/2, ρ ± b from 1/2 to 3/2


def marked(scene, **typed):
    return mark(certify(scene), Answer.read(scene, typed))


def text(values, pattern="{!r}"):
    return ", ".join(pattern.format(float(x)) for x in np.ravel(values))


@pytest.mark.parametrize(
    ("scene", "typed", "verdict"),
    [
        (THREE, {"w": "1/2,1/2", "b": "-2", "alpha": "1/4,0,1/4", "support": "1, 3"}, "right"),
        (THREE, {"w": "(5e-1, 0.50)", "b": "−2.0", "alpha": "[.25 0 2^-2]"}, "right"),
        (THREE, {"b": "-2000000000000000001/1000000000000000000"}, "wrong"),
        (THIRDS, {"w": "0.33, 0", "b": "-0.333", "alpha": "0.056, 0.0556"}, "rounded"),
        (THIRDS, {"w": "0.330, 0"}, "wrong"),
        (THIRDS, {"w": "33/100, 0"}, "wrong"),
        (THIRDS, {"b": "0"}, "wrong"),
        (LOOSE, {"b": "1/2"}, "right"),
        (LOOSE, {"b": "0.51"}, "wrong"),
        (LOOSE, {"boundary": "x1 = -1"}, "right"),
        (LOOSE, {"boundary": "x1 = -1.1"}, "wrong"),
        (LOOSE, {"boundary": "x1 = -1", "b": "1/2"}, "right"),
        (LOOSE, {"boundary": "x1 = -1", "b": "0"}, "wrong"),
        (LOOSE_NU, {"b": "1/2", "rho": "1"}, "right"),
        (LOOSE_NU, {"rho": "3/2"}, "right"),
        (LOOSE_NU, {"b": "1/2", "rho": "3/2"}, "wrong"),
        (LOOSE_NU, {"boundary": "x = -1", "rho": "1"}, "right"),
        (LOOSE_NU, {"boundary": "x = -1", "rho": "3/2"}, "wrong"),
        (THREE, {"alpha": "0.25, 1.2e-40, 0.25"}, "wrong"),
        (ROWS, {"alpha": "1/4, 0, 1/4, 0, 1/2, 0", "support": "1, 3, 5"}, "right"),
        (ROWS, {"alpha": "1/4, 0, 1/4, 0, 1/2, 0", "support": "2, 5"}, "wrong"),
        (ROWS, {"alpha": "0.17, 0.17, 0.17, 0, 1/2, 0"}, "rounded"),
        (ROWS, {"alpha": "1/2, 0, 0, 0, 1/2, 0"}, "wrong"),
        (THREE, {"boundary": "x1 + x2 = 4"}, "right"),
        (THREE, {"boundary": "y = 4 - x"}, "right"),
        (THREE, {"boundary": "0 = 12 - 3x1 - 3x2"}, "right"),
        (THREE, {"boundary": "(x1 + x2)^3 = 64"}, "right"),
        (THREE, {"boundary": "(x1 + x2 - 4)/sqrt(2) = 0"}, "right"),
        (THREE, {"boundary": "(x1 + x2 - 4)(x1 - 2) = 0"}, "undecided"),
        (THREE, {"boundary": "x1 + x2 = 4.000001"}, "wrong"),
        (THIRDS, {"boundary": "0.333x1 = 1/3"}, "rounded"),
        (XOR, {"boundary": "x1 x2 = 0"}, "right"),
        (XOR, {"boundary": "x1 = 0"}, "wrong"),
        (FIVE, {"boundary": "2x^2 - 16x + 27 = 0"}, "right"),
        (FIVE, {"boundary": "(x - 2.42)(x - 5.58) = 0"}, "rounded"),
        (FIVE, {"boundary": "x = 2.42"}, "wrong"),
        (RING, {"boundary": "abs(x) = 1", "w": "1"}, "right"),
        (RING, {"boundary": "x^2 = 1"}, "right"),
        (RING, {"boundary": "x^2 = 2"}, "wrong"),
        (TUBE, {"boundary": "t = x + 3/2", "w": "1", "b": "1.5"}, "right"),
        (TUBE, {"boundary": "t = x + 1"}, "wrong"),
        (BUMPS, {"boundary": "x1 + x2 = 2", "b": "0", "alpha": "1/(1 - exp(-8)), 1/(1 - exp(-8))"}, "right"),
        (BUMPS, {"alpha": "1, 1"}, "wrong"),
        (BUMPS, {"boundary": "x1 = 1"}, "wrong"),
        (XOR.with_model(kernel="linear"), {"b": "0"}, "no optimum"),
        (XOR.with_model(kernel="linear", form="C"), {"boundary": "x1 = 0"}, "wrong"),
    ],
)
def test_answers_worked_by_hand(scene, typed, verdict):
    marking = marked(scene, **typed)
    assert marking.verdict == verdict
    assert bool(marking.faults) == (verdict == "wrong")
    assert ("rounded" in marking.headline) == (verdict == "rounded")


@pytest.mark.parametrize(
    ("scene", "typed", "words"),
    [
        (THREE, {"w": "1, 1", "b": "-4"}, "slip: the scale"),
        (THREE, {"w": "0.707, 0.707", "b": "-2.828"}, "slip: the scale"),
        (THREE, {"w": "-1/2, -1/2", "b": "2"}, "slip: the sign"),
        (THREE, {"w": "1/2, 1/2", "b": "2"}, "slip: the sign of $b$"),
        (THREE, {"alpha": "1/4, 0, -1/4"}, "products $α_i y_i$"),
        (THREE, {"alpha": "1/2, 0, 1/2"}, "slip: a missing ½"),
        (THREE, {"alpha": "1/8, 0, 1/8"}, "slip: a missing ½"),
        (LOOSE, {"w": "1/4, 0"}, "slip: a missing ½"),
        (STRAY, {"w": "1/2", "b": "-1/2"}, "$b$ from point 4, which is bound"),
        (THIRDS, {"w": "0.334, 0"}, "slip: rounding too early"),
        (THREE, {"boundary": "x1 + x2 = 6"}, "edge of the margin"),
        (THREE, {"boundary": "x1 + x2 + 4 = 0"}, "sign of the constant"),
        (THREE, {"boundary": "x1 + x2 = 5"}, "points 1 and 3 both hold up the margin"),
        (THREE, {"boundary": "x1 + x2 = 13/2"}, "leaves point 1 on the wrong side"),
        (THREE, {"w": "1/2, 1/2", "b": "-9/4"}, "Primal feasibility: point 1 has $y·f$ = 3/4, below 1"),
        (THREE, {"w": "1, 0", "b": "-2"}, "the edge of your margin passes through points 1 and 3"),
        (THREE, {"alpha": "1/4, 0, 1/2"}, "Stationarity in $b$: $Σ α_i y_i$ is −1/4"),
        (THREE, {"w": "1/2, 1/2", "alpha": "0, 1/4, 1/4"}, "= (3/4, 1/2), but your $w$"),
        (THREE, {"support": "1, 2, 3"}, "room to spare at point 2"),
        (THREE, {"support": "1"}, "without point 3"),
        (LOOSE, {"alpha": "1/2, 1/2"}, "Dual feasibility: point 1"),
        (LOOSE, {"alpha": "1/5, 1/5", "b": "0"}, "Complementary slackness: point 1 has $y·f$ = 2/5"),
    ],
)
def test_what_a_wrong_answer_is_told(scene, typed, words):
    marking = marked(scene, **typed)
    assert marking.verdict == "wrong" and words in " ".join([*marking.slips, *marking.faults])


def test_no_slip_is_named_that_does_not_fit():
    assert not marked(THREE, w="1, 1/3", b="-3", alpha="1, 2, 3", boundary="x1 = 2").slips
    assert not marked(THREE, w="1, 1", b="-3").slips


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({}, "nothing to mark"),
        ({"w": "1"}, "needs 2 numbers"),
        ({"rho": "1"}, "no such unknown"),
        ({"support": "0"}, "from 1 to 3"),
        ({"boundary": "x1 >= 2"}, "must be an equation"),
        ({"boundary": "x1 - x1 = 0"}, "must depend"),
        ({"alpha": "1," * 2000}, "limit"),
        *(({"b": b}, "not a number") for b in ("x", "1/0", "1e999999999", "nan", "1 2", "9^9^9", "1,500")),
    ],
)
def test_bad_input_is_named(typed, words):
    with pytest.raises(InputError, match=words):
        marked(THREE, **typed)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_published_answers_are_right_and_others_wrong(case):
    scene, expect = Scene.from_dict(case["scene"]), dict(case["expect"])
    solution = certify(scene)
    for name in set(unknowns(scene)) & {name for name in expect if expect[name] is not None}:
        for pattern in ("{:.9f}", "{:.2f}"):
            assert mark(solution, Answer.read(scene, {name: text(expect[name], pattern)})).is_right
        if name != "b":
            off = text(np.array(expect[name]) + 0.002, "{:.3f}")
            assert mark(solution, Answer.read(scene, {name: off})).verdict == "wrong"
    for end, outward in zip(expect.get("b_interval", ()), (-1e-4, 1e-4), strict=False):
        if end is not None and scene.model.has_b:
            assert mark(solution, Answer.read(scene, {"b": f"{end:.9f}"})).is_right
            assert not mark(solution, Answer.read(scene, {"b": f"{end + outward:.9f}"})).is_right


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("estimator", [SVC, SVR, OneClassSVM])
@pytest.mark.parametrize("seed", range(3))
def test_libsvms_answer_is_right(seed, estimator, kernel):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(1, 7, (8, 1 if estimator is SVR else 2)) / 2, np.resize([1, -1], 8)
    y = {SVC: y, SVR: rng.integers(0, 5, 8) / 2, OneClassSVM: None}[estimator]
    fit = estimator(kernel=kernel, gamma=1, tol=1e-12).fit(X, y)
    unit, alpha = fit.nu * 8 if y is None else 1, np.zeros(8)
    alpha[fit.support_] = (abs(fit.dual_coef_[0]) if estimator is SVC else fit.dual_coef_[0]) / unit
    offset = {"rho": -fit.intercept_ / unit} if y is None else {"b": fit.intercept_}
    typed = {name: text(x, "{:.3f}") for name, x in (offset | {"alpha": alpha}).items()}
    assert marked(Scene.from_estimator(fit, X, y), **typed).is_right


@pytest.mark.slow
def test_the_sets_of_support_vectors_are_those_that_a_linear_program_finds():
    solution, A = certify(ROWS), np.vstack([ROWS.X.T * ROWS.y, ROWS.y])
    for points in (points for size in range(1, 7) for points in combinations(range(6), size)):
        bounds = [(1e-3, 1) if i in points else (0, 0) for i in range(6)]
        exists = linprog(np.zeros(6), A_eq=A, b_eq=[1, 0, 0], bounds=bounds).success
        assert mark(solution, Answer(support=frozenset(points))).verdict == ("right" if exists else "wrong")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(150))
def test_in_every_model_the_verdict_agrees_with_the_kkt_conditions(seed):
    """The verdict comes from the set of optima, and `broken` never sees that."""
    scene, rng = varied_scene(seed, most=8), np.random.default_rng(seed)
    solution = certify(scene)
    if not (o := solution.optimum):
        assert mark(solution, Answer(support=frozenset())).verdict == "no optimum"
        return
    values = {"w": o.w, "b": o.b, "rho": o.level if scene.model.is_classifier else -o.b, "alpha": o.alpha}
    values = {name: np.ravel(values[name]) for name in unknowns(scene) if name in values}
    for pattern in ("{:.11e}", "{:.2e}"):
        answer = Answer.read(scene, {name: _typed(x, pattern) for name, x in values.items()})
        assert mark(solution, answer).is_right and not list(broken(scene, answer))
    for name, x in values.items():
        changed = x + np.eye(len(x), dtype=int)[rng.integers(len(x))] * Fraction(int(rng.integers(1, 9)), 7)
        typed = {name: _typed(x, "{:.11e}") for name, x in (values | {name: changed}).items()}
        whole, alone = Answer.read(scene, typed), Answer.read(scene, {name: typed[name]})
        if list(broken(scene, whole)):
            assert mark(solution, whole).verdict in ("wrong", "undecided")
        elif o.is_exact and all(isinstance(x, Fraction) for x in values.get("w", ())):
            assert mark(solution, whole).is_right
        marking = mark(solution, alone)
        assert bool(marking.faults) == (marking.verdict == "wrong")
        assert with_attempt(bare(scene, view_of(scene)), scene, alone, view_of(scene)).marks


def _typed(values, pattern):
    """With many digits, a fraction that is short enough is typed as it is."""
    is_exact = pattern == "{:.11e}"
    return ", ".join(
        str(x) if is_exact and isinstance(x, Fraction) and len(str(x)) < 28 else pattern.format(float(x))
        for x in values
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_libsvms_boundary_is_right_at_any_scale_and_a_shifted_one_wrong(seed):
    rng = np.random.default_rng(seed)
    y = np.resize([1, -1], 7)
    X = rng.integers(-9, 10, (7, 2)) / 4 + y[:, None]  # apart enough to have a boundary
    kernel = ["linear", "poly", "rbf"][seed % 3]
    X, y = (X[:3], y[:3]) if kernel == "rbf" else (X, y)
    fit = SVC(kernel=kernel, degree=2, coef0=1, gamma=0.25, C=4, tol=1e-12).fit(X, y)
    scene, k = Scene.from_estimator(fit, X, y), rng.choice([-2, -1, 1.5])
    beta, Z = k * fit.dual_coef_[0], fit.support_vectors_
    if kernel == "rbf":
        terms = zip(
            beta, (f"exp(-((x1 - {Fraction(u)})^2 + (x2 - {Fraction(v)})^2)/4)" for u, v in Z), strict=True
        )
    elif kernel == "poly":  # (⟨x, z⟩/4 + 1)², whose constants cancel
        sums = beta @ np.column_stack([Z / 2, Z**2 / 16, Z.prod(axis=1) / 8])
        terms = zip(sums, ("x1", "x2", "x1^2", "x2^2", "x1*x2"), strict=True)
    else:
        terms = zip(beta @ Z, ("x1", "x2"), strict=True)
    left, solution = " + ".join(f"{c:.4f}*{name}" for c, name in terms), certify(scene)

    def verdict(b):
        return mark(solution, Answer.read(scene, {"boundary": f"{left} = {-k * b:.4f}"}))

    assert verdict(fit.intercept_[0]).is_right
    assert verdict(float(solution.optimum.b_interval[1]) + 0.05).verdict == "wrong"

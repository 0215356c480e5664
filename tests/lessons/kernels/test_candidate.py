"""What points can show of a typed kernel, against Fractions, mpmath and known kernels."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest

from svmviz.lessons.kernels.candidate import Candidate
from svmviz.lessons.kernels.examples import ISLANDS, SIX
from svmviz.model.scene import Scene


def on_a_line(*x):
    return Scene.from_arrays([[value] for value in x], [1] * len(x))


def quadratic_form(K, scene, verdict):
    x = [[Fraction(str(value)) for value in scene.points[i]] for i in verdict.points]
    return sum(
        c * d * K(*p, *q)
        for c, p in zip(verdict.c, x, strict=True)
        for d, q in zip(verdict.c, x, strict=True)
    )


@pytest.mark.parametrize(
    ("formula", "K"),
    [
        ("abs(x1 - z1) + abs(x2 - z2)", lambda a, b, c, d: abs(a - c) + abs(b - d)),
        ("x1*z1 - x2*z2", lambda a, b, c, d: a * c - b * d),
        ("(x1*z1 + x2*z2 - 1)^2", lambda a, b, c, d: (a * c + b * d - 1) ** 2),
        (
            "1 + x1*z1 - x2*z2/10^10/10^10",
            lambda a, b, c, d: 1 + a * c - b * d / 10**20,
        ),  # hidden from floats
    ],
)
@pytest.mark.parametrize("scene", [SIX, ISLANDS])
def test_a_refutation_is_exact(formula, K, scene):
    verdict = Candidate(formula, scene).verdict()
    assert verdict.kind == "indefinite"
    assert quadratic_form(K, scene, verdict) == verdict.value < 0


@pytest.mark.parametrize("seed", range(8))
def test_the_sigmoids_refutation_holds_in_mpmath(seed):
    scene = on_a_line(*np.random.default_rng(seed).uniform(-3, 3, 7).round(2))
    verdict = Candidate("tanh(x*z/2 + 1)", scene).verdict()
    with mpmath.workdps(60):
        value = quadratic_form(lambda x, z: mpmath.tanh(mpmath.mpmathify(x * z / 2 + 1)), scene, verdict)
    assert value < 0 and verdict.value == pytest.approx(float(value))


def test_a_refutation_is_small_enough_to_check_by_hand():
    verdict = Candidate("abs(x - z)", on_a_line(0, 1, 3)).verdict()
    assert (verdict.points, sorted(verdict.c), verdict.value) == ((0, 2), [-1, 1], -6)


@pytest.mark.parametrize(
    "formula", ["x*z", "(1 + x*z)^3", "min(x, z)", "exp(-(x - z)^2/1000)", "0", "1/(x + z)"]
)
def test_a_kernel_is_proved_semidefinite_even_where_floats_doubt_it(formula):
    assert Candidate(formula, on_a_line(1, 2, 2, 3, 4, 5, 6.5, 7, 8, 9)).verdict().kind == "semidefinite"


def test_nothing_is_claimed_that_is_not_proved():
    assert Candidate("sin(x)*sin(z)", on_a_line(1, 2, 3)).verdict().kind == "unrefuted"
    assert Candidate("x*z", on_a_line(*range(50))).verdict().kind == "unrefuted"
    assert Candidate("x*z", on_a_line(1, 2)).verdict(thorough=False).kind == "unrefuted"


def test_points_that_pass_do_not_make_a_kernel():
    assert Candidate("min(x, z)", on_a_line(1, 2)).verdict().kind == "semidefinite"
    assert Candidate("min(x, z)", on_a_line(1, 2, -1)).verdict().kind == "indefinite"


@pytest.mark.parametrize(
    ("formula", "kind"),
    [("x*z^2", "asymmetric"), ("x*z + x/10^10/10^10", "asymmetric"), ("log(x*z - 1)", "undefined")],
)
def test_the_pair_at_fault_is_named(formula, kind):
    verdict = Candidate(formula, on_a_line(1, 2)).verdict()
    assert (verdict.kind, verdict.points) == (kind, (0, 0) if kind == "undefined" else (0, 1))

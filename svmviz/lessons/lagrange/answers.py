"""All that the page tells about a small problem. While the answer is hidden, the views get `UNKNOWN`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from svmviz.figure.chart import xy
from svmviz.figure.paths import NOTHING
from svmviz.lessons.lagrange.duality import DualOptimum, Infimum, Residuals
from svmviz.lessons.lagrange.options import Setting
from svmviz.lessons.lagrange.small_problems import Range, SmallProblem
from svmviz.model.kernels import Array

PER_UNIT = 50  # samples of a curve
JUST_PAST_ZERO = 1e-3  # where a curve may jump
NO_INFIMUM = Infimum(math.nan, None)

Curve = Callable[[], Array]  # sampled only for a picture that draws it


def _no_curve() -> Array:
    return NOTHING


@dataclass(frozen=True)
class Answers:
    """The defaults are NaN, None and empty curves, which draw and print nothing."""

    p: Infimum = NO_INFIMUM
    dual: DualOptimum = DualOptimum(math.nan, None, False)  # noqa: RUF009
    g: Infimum = NO_INFIMUM  # at the student's α
    flat: Infimum = NO_INFIMUM  # L where its gradient vanishes
    moved: Infimum = NO_INFIMUM  # p*(u)
    witness: Array | None = None  # of Slater's condition
    residuals: Residuals | None = None
    dual_curve: Curve = _no_curve  # rows (α, g)
    price_curve: Curve = _no_curve  # rows (u, p*(u))
    wolfe_curve: Curve = _no_curve  # rows (α, L where it is flat)

    @classmethod
    def to(cls, setting: Setting) -> "Answers":
        small, problem, alpha = setting.small, setting.small.problem, setting.alpha
        return cls(
            problem.p(),
            problem.dual_optimum,
            problem.g(alpha),
            _flat(small, alpha),
            problem.p(setting.u),
            small.slater_point,
            problem.residuals(setting.x, alpha),
            partial(_dual_curve, small),
            partial(price_curve, small),
            partial(_wolfe_curve, small),
        )


UNKNOWN = Answers()


@cache
def price_curve(small: SmallProblem) -> Array:
    """The rows (u, p*(u)) where that is finite."""
    shifts = _sweep(small.shifts)
    return finite(xy(shifts, [small.problem.p(u).value for u in shifts]))


def finite(rows: Array) -> Array:
    """The rows that can be drawn."""
    return rows[np.isfinite(rows).all(axis=1)]


@cache
def _dual_curve(small: SmallProblem) -> Array:
    alphas = _sweep(small.multipliers)
    return finite(xy(alphas, [small.problem.g(alpha).value for alpha in alphas]))


@cache
def _wolfe_curve(small: SmallProblem) -> Array:
    alphas = list(filter(small.problem.allows, _sweep(small.multipliers)))
    return finite(xy(alphas, [_flat(small, alpha).value for alpha in alphas]))


def _flat(small: SmallProblem, alpha: float) -> Infimum:
    x = small.problem.stationary(alpha)
    return NO_INFIMUM if x is None else Infimum(float(small.problem.lagrangian(x, alpha)), x)


def _sweep(ends: Range) -> list[float]:
    first, last = (round(PER_UNIT * end) for end in ends)
    return sorted([JUST_PAST_ZERO, *(k / PER_UNIT for k in range(first, last + 1))])

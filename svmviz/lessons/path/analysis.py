"""α(C) is piecewise affine, and its breakpoints are where a point changes case.

So is α/C in τ = 1/C. The λ form has τ = nλ, and that share of the cap is its α.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svmviz.explain.sweep import Sweep, at, storable, value
from svmviz.model.exact import decimal
from svmviz.model.forms import FORMS, Form
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_PARAMETER, MIN_PARAMETER
from svmviz.model.scene import Model, Scene
from svmviz.solver import Case, Optimum, floats

ZERO, FREE, BOUND = range(3)  # places in CASES


def prices_slack(model: Model) -> bool:
    """Whether the model is a classifier whose parameter sets the price of slack."""
    return model.is_classifier and model.is_soft and not model.has_rho


PATH_FORMS = [name for name in FORMS if prices_slack(Model(name))]


def is_reversed(scene: Scene) -> bool:
    """Whether the parameter is τ/n, as λ is, and so falls as slack gets dearer."""
    return bool(scene.model.definition.w_factor)


@dataclass(frozen=True)
class Breakpoint:
    """Points change case between `low` and `high`, which are equal where the place is known exactly."""

    low: Fraction
    high: Fraction
    changes: dict[tuple[Case, Case], list[int]]  # the points that go from one case below it to another above

    @property
    def points(self) -> list[int]:
        return sorted(i for points in self.changes.values() for i in points)

    def stop(self, way: int) -> float:
        """Where the slider lands: on `high`, or just past it in that direction if no scene can hold it."""
        x = storable(self.high)
        return math.nextafter(x, way * math.inf) if way * (decimal(x) - self.high) < 0 else x


@dataclass(frozen=True)
class Path:
    """α over its cap at increasing knots of C or λ, and the cases on the pieces between them."""

    knots: Array
    share: Array  # knots × points
    cases: Array  # pieces × points, as places in CASES
    breakpoints: list[Breakpoint]
    span: tuple[float, float]  # whole decades: around all that happens, or those that were searched
    is_reversed: bool
    samples: Sweep | None = None  # the solves that an inexact path joins, which may miss what lies between

    @property
    def is_exact(self) -> bool:
        return self.samples is None

    @property
    def is_complete(self) -> bool:
        return self.samples is None or self.samples.is_complete

    def between(self, grid: Array) -> tuple[Array, Array, Array]:
        """The knots, shares and cases over the grid's range, with the grid's values as further knots."""
        knots = np.union1d(grid, self.knots)
        if len(self.knots) < 2:
            return knots[:0], self.share[:0], self.cases
        knots = knots[(knots >= max(grid[0], self.knots[0])) & (knots <= min(grid[-1], self.knots[-1]))]
        piece = np.searchsorted(self.knots, knots, "right").clip(max=len(self.cases)) - 1
        left, right, tau = (
            v if self.is_reversed else 1 / v for v in (self.knots[piece], self.knots[piece + 1], knots)
        )
        # Two weights, as 1 − weight would lose the tiny shares of a huge C.
        weights = np.nan_to_num([(tau - right) / (left - right), (left - tau) / (left - right)])[..., None]
        share = weights[0] * self.share[piece] + weights[1] * self.share[piece + 1]
        return knots, share, self.cases[piece[:-1]]

    @property
    def support(self) -> Array:
        """The number of support vectors, as the corners of a staircase."""
        return np.column_stack([self.knots.repeat(2)[1:-1], (self.cases != ZERO).sum(axis=1).repeat(2)])

    @property
    def dearest(self) -> float:
        """The knot at which slack costs most."""
        return float(self.knots[0 if self.is_reversed else -1])

    @property
    def reaches_hard_margin(self) -> bool:
        """Whether no α is at its cap where slack costs most."""
        end = 0 if self.is_reversed else -1
        return "bound" not in self.samples.cases[end] if self.samples else BOUND not in self.cases[end]

    def nearest(self, x: float) -> int | None:
        """The number of the breakpoint whose range holds x, or else of the nearest by ratio."""
        here = decimal(x)

        def ratio(k: int) -> Fraction:
            point = self.breakpoints[k]
            return max(point.low / here, here / point.high, Fraction(1))

        above = bisect_left(self.breakpoints, here, key=lambda point: point.high)
        return min(range(len(self.breakpoints))[max(above - 1, 0) : above + 1], key=ratio, default=None)

    def next_stop(self, x: float, way: int) -> float | None:
        """The slider's value at the next breakpoint above (1) or below (−1) x."""
        here = decimal(x)
        ahead = (p for p in self.breakpoints[::way] if (p.high > here if way > 0 else p.high < here))
        return next((point.stop(way) for point in ahead), None)


def twin_value(scene: Scene) -> Fraction:
    """The other form's parameter for the same problem: C = 1/(nλ), and λ = 1/(nC)."""
    return 1 / (max(scene.n, 1) * decimal(value(scene)))


def in_form(scene: Scene, form: Form) -> Scene:
    """The same problem in the C or the λ form."""
    if form == scene.model.form or not prices_slack(scene.model):
        return scene.converted(form=form)
    twin = min(max(twin_value(scene), decimal(MIN_PARAMETER)), decimal(MAX_PARAMETER))
    return at(scene.converted(form=form), storable(twin))


def weighted_sum(scene: Scene, optimum: Optimum) -> Array:
    """Σ αᵢyᵢxᵢ, in fractions where α is."""
    if not optimum.is_exact:
        return (floats(optimum.alpha) * scene.y) @ scene.X
    support = np.flatnonzero(optimum.support)
    X = np.array([[decimal(v) for v in scene.points[i]] for i in support], dtype=object)
    return (optimum.alpha * scene.y.astype(object))[support] @ X.reshape(-1, scene.dimension)

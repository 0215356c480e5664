"""α(C) is piecewise affine, and its breakpoints are where a point changes case.

So is α/C in τ = 1/C. The λ form has τ = nλ, and that share of the cap is its α.
"""

import math
from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_UP, Context
from fractions import Fraction
from itertools import pairwise

import numpy as np

from svmviz.explain.homotopy import Homotopy, Knot
from svmviz.explain.sweep import Sweep, at, sweep, value
from svmviz.model.forms import Form
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_PARAMETER, MIN_PARAMETER
from svmviz.model.scene import Scene
from svmviz.model.text import decimal
from svmviz.solver import CASES, Case, Optimum, floats
from svmviz.solver.deadline import Deadline, OutOfTime

EXACT_UP_TO, EXACT_SECONDS = 500, 4.0
USUAL_SPAN = {"C": (1e-2, 1e3), "lambda": (1e-5, 1.0)}
ZERO, FREE, BOUND = range(3)  # places in CASES


@dataclass(frozen=True)
class Breakpoint:
    """Points change case between `low` and `high`, which are equal where the place is known exactly."""

    low: Fraction
    high: Fraction
    changes: dict[tuple[Case, Case], list[int]]  # the points that go from one case below it to another above

    @property
    def points(self) -> list[int]:
        return sorted(i for points in self.changes.values() for i in points)


@dataclass(frozen=True)
class Path:
    """α over its cap at increasing knots of C or λ, and the cases on the pieces between them."""

    form: Form
    knots: Array
    share: Array  # knots × points
    cases: Array  # pieces × points, as places in CASES
    breakpoints: list[Breakpoint]
    samples: Sweep | None = None  # where the path is not exact, the solves that it joins

    @property
    def span(self) -> tuple[float, float]:
        """Whole decades around all that happens."""
        if self.samples or not self.breakpoints:
            return USUAL_SPAN[self.form]
        first, last = self.breakpoints[0].low / 2, self.breakpoints[-1].high * 2
        low, high = float(f"1e{math.floor(math.log10(first))}"), float(f"1e{math.ceil(math.log10(last))}")
        return max(low, MIN_PARAMETER), min(high, MAX_PARAMETER)

    def between(self, grid: Array) -> tuple[Array, Array, Array]:
        """The knots, shares and cases over the grid's range, with the grid's values as further knots."""
        knots = np.union1d(grid, self.knots)
        if len(self.knots) < 2:
            return knots[:0], self.share[:0], self.cases
        knots = knots[(knots >= max(grid[0], self.knots[0])) & (knots <= min(grid[-1], self.knots[-1]))]
        piece = np.searchsorted(self.knots, knots, "right").clip(max=len(self.cases)) - 1
        left, right, tau = (
            1 / v if self.form == "C" else v for v in (self.knots[piece], self.knots[piece + 1], knots)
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
    def reaches_hard_margin(self) -> bool:
        """Whether no α is at the cap once C is large enough."""
        return BOUND not in self.cases[-1 if self.form == "C" else 0]

    def nearest(self, x: float) -> Breakpoint | None:
        """The breakpoint that is nearest by ratio."""
        return min(
            self.breakpoints, key=lambda p: abs(math.log(float(p.low) * float(p.high) / x**2)), default=None
        )

    def past_next(self, x: float, way: int) -> float | None:
        """A short decimal past the next breakpoint above (1) or below (−1) x, and before the one after."""
        ends, start = [p.high if way > 0 else p.low for p in self.breakpoints[::way]], decimal(x)
        ahead = [end for end in ends if (end > start if way > 0 else end < start)]
        if not ahead or self.samples:
            return float(ahead[0]) if ahead else None
        for digits in range(4, 16):
            context = Context(digits, ROUND_DOWN if way > 0 else ROUND_UP)
            short = context.divide(ahead[0].numerator, ahead[0].denominator)
            past = context.next_plus(short) if way > 0 else context.next_minus(short)
            if len(ahead) == 1 or way * (ahead[1] - Fraction(past)) > 0:
                break
        return min(max(float(past), MIN_PARAMETER), MAX_PARAMETER)


def trace(scene: Scene) -> Path:
    """The scene's path: exact for linear and poly, and else through a grid of solves."""
    if scene.model.kernel.is_polynomial and 0 < scene.n <= EXACT_UP_TO:
        with suppress(OutOfTime):
            return _exact(scene)
    return _sampled(scene)


def grid(span: tuple[float, float], n: int) -> list[float]:
    """Short decimals, evenly spaced by ratio. Larger scenes get fewer."""
    return [float(f"{x:.3g}") for x in np.geomspace(*span, 41 if n <= 100 else 26)]


def in_form(scene: Scene, form: Form) -> Scene:
    """The same problem in the C or the λ form: C = 1/(nλ), and λ = 1/(nC)."""
    if form == scene.model.form:
        return scene
    twin = float(f"{1 / (max(scene.n, 1) * value(scene)):.12g}")
    return at(scene.with_model(form=form), min(max(twin, MIN_PARAMETER), MAX_PARAMETER))


def weighted_sum(scene: Scene, o: Optimum) -> Array:
    """Σ αᵢyᵢxᵢ, in fractions where α is."""
    support = np.flatnonzero(o.support)
    if not o.is_exact:
        return (floats(o.alpha) * scene.y) @ scene.X
    X = np.array([[decimal(v) for v in scene.points[i]] for i in support], dtype=object).reshape(-1, 2)
    return (o.alpha * scene.y.astype(object))[support] @ X


def _exact(scene: Scene) -> Path:
    is_C = scene.model.form == "C"
    ends = [1 / (at(scene, x).template.cap or 1) for x in (MIN_PARAMETER, MAX_PARAMETER)]
    start, deadline = scene.with_model(form="C", C=1), Deadline(EXACT_SECONDS)
    back, on = Homotopy(start, deadline), Homotopy(start, deadline)
    here = on.here()
    # Knots and the middles of their pieces alternate.
    stops = [
        *reversed([knot for piece in back.pieces(Fraction(ends[0])) for knot in piece]),
        here,
        *(knot for piece in on.pieces(Fraction(ends[1])) for knot in piece),
    ]
    values = [1 / knot.tau if is_C else knot.tau / scene.n for knot in stops[::2]]
    cases = np.array([_cases(middle) for middle in stops[1::2]], dtype=np.int8)
    breakpoints = _breakpoints([(x, x) for x in values[1:-1]], cases)
    knots, share = np.array(values, dtype=float), np.array([knot.share for knot in stops[::2]])
    return Path(scene.model.form, knots, share, cases, breakpoints)


def _sampled(scene: Scene) -> Path:
    samples = sweep(scene, grid(USUAL_SPAN[scene.model.form], scene.n), errors=True)
    cases = (FREE * (samples.cases == "free") + BOUND * (samples.cases == "bound")).astype(np.int8)
    breakpoints = _breakpoints(list(pairwise(map(decimal, samples.values))), cases)
    # α is continuous, so a point that changes case between two solves is free on the way.
    pieces = np.where(cases[:-1] == cases[1:], cases[1:], FREE)
    return Path(scene.model.form, samples.values, samples.share, pieces, breakpoints, samples)


def _cases(knot: Knot) -> Array:
    return np.where(knot.zero, ZERO, np.where(knot.bound, BOUND, FREE))


def _breakpoints(places: list[tuple[Fraction, Fraction]], cases: Array) -> list[Breakpoint]:
    """Those of the places, each between two rows of cases, where the rows differ."""
    found = []
    for (low, high), (below, above) in zip(places, pairwise(cases), strict=True):
        changes: dict[tuple[Case, Case], list[int]] = {}
        for i in np.flatnonzero(below != above).tolist():
            changes.setdefault((CASES[below[i]], CASES[above[i]]), []).append(i)
        if changes:
            found.append(Breakpoint(low, high, changes))
    return found

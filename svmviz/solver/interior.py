"""The interior-point method, for many rows under a large C or a wide kernel.

There thousands of rows lie within a hair of the margin, and any method that moves rows between their bounds
wanders. This one stays inside the box, with a multiplier z > 0 for each gap p > 0 between a and a bound, and
drives all products p·z to 0 together (Mehrotra's predictor and corrector, with Gondzio's further ones).
It takes some twenty steps, however ill-conditioned K is. Each solves equations in Q + D + Σ z/p.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.geometry import Implicit
from svmviz.solver.lattice import Lattice
from svmviz.solver.numbers import TINY
from svmviz.solver.program import Found, Program

MOST_STEPS, MOST_CORRECTORS = 50, 5
NEARLY_WHOLE = 0.995  # of the step that would reach a bound
SPREAD = 10  # the correctors keep each p·z within this factor of their aim
LEAST_RIDGE = 1e-11  # a smaller z/p would only ask for a finer lattice
EXACT = 37  # the exponent of a lattice whose error is that of float64
ROUGH = 0.1  # of the least z/p: the error in K that a step can bear
ROUGH_WITH_D = 1e-4  # of D, which stays while z/p falls, so that the steps would never get sharper
# A z so many times the root of the mean p·z, in its own units, is no free row's. The larger factors are for a
# huge cap, beside which the a that hold the rest of f up look like nothing.
CLEARANCES = (30, 100, 300, 1000, 3000)
# Where f is all but level, no z is large. A row is then known by a p that is so small beside the largest a,
# and by a z/p that has grown so many times in two steps. A free row's falls.
SLIGHT, RISING = 1e-5, 5
UPSET = 0.01  # of the rows to be held
CALM = 0.03  # of the free rows; once a step moves fewer to another side, exact steps are worth a try
NEARLY_SOLVED, SOLVED = 3e-7, 1e-28  # the mean p·z, relative to the largest a times the margin
ASTRAY = 1e3  # times the least p·z so far: only rounding makes it grow so much
VANISHED = 5e-14  # ‖w‖²/(Σa)² in the ν form; with less, no float64 search finds the free rows


class Vanished(Exception):
    """A feasible a has all but w = 0, and the optimum's w is shorter still."""

    def __init__(self, found: Found) -> None:
        self.found = found


class Direction(NamedTuple):
    """The changes in a, θ, p and z, and how far they can be followed."""

    a: Array
    theta: Array
    p: Array
    z: Array
    length: float


def through_interior(
    program: Program, geometry: Implicit, deadline: Deadline, mass: float = 0.0
) -> Iterator[Array]:
    """Ever better a with nearly the optimal rows at their bounds. At least one, however late it is.

    With the `mass` that Σa must have in the ν form, it may raise Vanished instead.
    """
    method, calm, least = Interior(program, geometry, deadline), CALM, np.inf
    sides = program.sides(method.rounded())
    with suppress(np.linalg.LinAlgError, OutOfTime):
        for _ in range(MOST_STEPS):
            method.step()
            if mass:
                method.check_margin(mass)
            if not SOLVED < (left := method.left) < ASTRAY * least:
                break
            least, before, sides = min(least, left), sides, program.sides(a := method.rounded())
            if left < NEARLY_SOLVED:
                if (sides != before).sum() < calm * (before == 0).sum():
                    yield a
                    calm /= 8
                method.hold_the_decided()
    yield method.rounded()


class Interior:
    """The state of the method. p and z have a row for the lower bounds, and one for any caps."""

    def __init__(self, program: Program, geometry: Implicit, deadline: Deadline) -> None:
        self.program, self.geometry, self.deadline = program, geometry, deadline
        _, A, tau, lower, upper, diagonal, _ = program
        has_caps = upper.max() < np.inf
        self.bounds = np.array([lower, upper] if has_caps else [lower])
        self.inward = np.array([[1.0], [-1.0]])[: len(self.bounds)]
        self.a = (lower + upper) / 2 if has_caps else abs(tau).max() / (diagonal + geometry.size)
        self.theta, self.rows = np.zeros(len(A)), np.arange(len(tau))  # those that still move
        columns, self.lattice = geometry.columns, None
        if columns.is_gaussian:
            self.lattice = Lattice(columns.kernel.gamma, columns.X[geometry.index], EXACT)
        self.z = np.full(self.bounds.shape, abs(self._slope()).mean() + self.margin)
        self.ridges: list[Array] = []  # z/p before each of the last two steps

    @property
    def p(self) -> Array:
        return self.inward * (self.a - self.bounds)

    @property
    def margin(self) -> float:
        """The size of what the free rows' Qa must come to."""
        return float(abs(self.program.tau - self.theta @ self.program.A).mean()) + TINY

    def _slope(self) -> Array:
        y, A, tau, _, _, diagonal, _ = self.program
        c, lattice = y * self.a, self.lattice
        if lattice and lattice.is_small:
            values = lattice.values(lattice.weights(c)) + (self.geometry.constant - 1) * c.sum()
        else:
            values = self.geometry.times(c)
        return y * values + diagonal * self.a - tau + self.theta @ A

    @property
    def left(self) -> float:
        """The mean p·z, relative to the largest a times the margin."""
        return float((self.p * self.z)[:, self.rows].mean() / (abs(self.a).max() * self.margin))

    def check_margin(self, mass: float) -> None:
        """Raise Vanished if so. An a that has more than the mass could be scaled down to it."""
        a, slope = self.a, self._slope()
        norm2 = a @ (slope - self.theta @ self.program.A)
        if norm2 < VANISHED * a.sum() ** 2 and a.sum() > NEARLY_WHOLE * mass:
            raise Vanished(Found(a, self.theta, slope, False))

    def step(self) -> None:
        rows = self.rows
        p, z, slope = self.p[:, rows], self.z[:, rows], self._slope()[rows]
        towards = partial(self._towards, p, z, slope)
        d, mean = towards(0 * p), (p * z).mean()
        aim = mean * (((p + d.length * d.p) * (z + d.length * d.z)).mean() / mean) ** 3
        d = towards(products := aim - d.p * d.z)
        for _ in range(MOST_CORRECTORS):
            hoped = min(1.5 * d.length + 0.1, 1.0)
            reached = (p + hoped * d.p) * (z + hoped * d.z)
            products = products + np.maximum(
                reached.clip(aim / SPREAD, aim * SPREAD) - reached, -aim * SPREAD
            )
            if (corrected := towards(products)).length <= d.length:
                break
            d = corrected
        if not np.isfinite(d.a).all():
            raise np.linalg.LinAlgError
        length = NEARLY_WHOLE * d.length
        self.ridges = [*self.ridges[-1:], self.z / self.p]
        self.a[rows] += length * d.a
        self.theta, self.z[:, rows] = self.theta + length * d.theta, z + length * d.z

    def _towards(self, p: Array, z: Array, slope: Array, products: Array) -> Direction:
        """Newton's step towards slope = Σ ±z, A a = totals and p·z = products."""
        (y, A, *_, diagonal, totals), rows = self.program, self.rows
        ridge = diagonal.copy()
        ridge[rows] = np.maximum(ridge[rows] + (z / p).sum(axis=0), LEAST_RIDGE)
        right = np.concatenate(
            [y[rows] * ((self.inward * products / p).sum(axis=0) - slope), totals - A @ self.a]
        )
        error = ROUGH_WITH_D if diagonal.any() else ROUGH
        solution = self.geometry.bordered.solve(rows, ridge, A * y, 0 * totals, right, self.deadline, error)
        da = y[rows] * solution[: len(rows)]
        dp = self.inward * da
        dz = (products - z * dp) / p - z
        return Direction(da, solution[len(rows) :], dp, dz, 1 / max((-dp / p).max(), (-dz / z).max(), 1.0))

    def hold_the_decided(self) -> None:
        """Put the rows that plainly end at a bound there for good. Done early, it would upset the others."""
        p, before = self.p, (self.a, self.rows)
        is_sinking = (p < SLIGHT * abs(self.a).max()) & (self.z > RISING * self.ridges[0] * p)
        for clearance in CLEARANCES:
            sides, rows = self._hold(self.z > clearance * self.left**0.5 * self.margin)
            upset = np.count_nonzero(self.inward[sides, 0] * self._slope()[rows] < 0) if len(rows) else 0
            if len(rows) and upset <= UPSET * len(rows):
                break
            self.a, self.rows = before
        self._hold(is_sinking)

    def _hold(self, is_clear: Array) -> tuple[Array, ...]:
        """The bounds and the rows that are held: none, if an equality would have no row left to move."""
        moving = self.rows[~is_clear[:, self.rows].any(axis=0)]
        if not len(moving) or not self.program.A[:, moving].any(axis=1).all():
            return np.nonzero(0 * is_clear)
        sides, rows = np.nonzero(is_clear & (self.p == self.p.min(axis=0)))
        self.a, self.rows = self.a.copy(), moving
        self.a[rows] = self.bounds[sides, rows]
        return sides, rows

    def rounded(self) -> Array:
        """a, with a row put at its bound where p is smaller than z, each by its own scale."""
        a = self.a.copy()
        sides, rows = np.nonzero(self.p * self.margin < self.z * abs(a).max())
        a[rows] = self.bounds[sides, rows]
        return a

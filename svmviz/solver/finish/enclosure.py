"""A point of the dual, with a proven bound on the error of each slope there."""

import copy

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish.active_set import Held
from svmviz.solver.finish.doubles import gaussian_sums
from svmviz.solver.finish.eigenvalue import gaussian_floor
from svmviz.solver.finish.floats import Floats
from svmviz.solver.geometry import Implicit
from svmviz.solver.laplace.quadrants import Quadrants
from svmviz.solver.numbers import EPS, TINY, as_ball, as_floats, as_rationals, decimals, precision

BITS = 192
CLOSE = 1e4  # times its error: a larger slope gains nothing from a smaller error


class Enclosure:
    """a + step and θ, with the slopes and the equalities' excess, each within its error.

    a is where the slopes were measured. The small `step` from there is kept apart, so that it is not rounded.
    A held row stands exactly at its bound, whatever float is nearest to that.
    """

    a: Array
    step: Array
    theta: Array
    slope: Array
    error: Array
    excess: Array
    excess_error: float  # of each equality's

    def __init__(self, qp: Floats, a: Array) -> None:
        self.qp, self.geometry, self.held = qp, qp.geometry, qp.held(a)
        self.diagonal = np.zeros(len(a)) if qp.diagonal is None else qp.diagonal
        self.upper = np.full(len(a), np.inf) if qp.upper is None else qp.upper
        self._measure(a, np.zeros(len(qp.A)))

    @property
    def rounded(self) -> Array:
        return np.where(
            self.held.low, self.qp.lower, np.where(self.held.high, self.upper, self.a + self.step)
        )

    def copy(self) -> "Enclosure":
        """One that stays here while this one moves."""
        other = copy.copy(self)
        other.slope, other.error = self.slope.copy(), self.error.copy()
        other.held = Held(self.held.low.copy(), self.held.high.copy())
        return other

    def move(self, step: Array, turn: Array) -> None:
        """Add these to a and to θ."""
        self._add_to_slopes(step, turn)
        self.step, self.theta = self.step + step, self.theta + turn
        self.excess = self.excess + (self.qp.A * step).sum(axis=1)
        self.excess_error += 48 * EPS * (abs(step).sum() + abs(self.excess).sum())

    def exchange(self, leaving: Array, entering: Array) -> None:
        """Hold some free rows at the bound that they have reached or passed, and free some held ones."""
        a, (low, high) = self.a + self.step, self.held
        low[entering] = high[entering] = False
        is_low = (a - self.qp.lower < self.upper - a)[leaving]
        low[leaving], high[leaving] = is_low, ~is_low
        self.move(np.where(leaving, self.rounded - a, 0), 0 * self.theta)
        rounding = 8 * EPS * (abs(a) + abs(self.a) + abs(self.rounded))[leaving | entering].sum()
        self.error += rounding * (self.geometry.size + self.diagonal)
        self.excess_error += rounding

    def measure_closely(self, deadline: Deadline) -> None:
        """Start again here, and measure each slope that is near 0 to 25 digits or more."""
        problem, (low, high) = self.qp.problem, self.held
        self._measure(self.rounded, self.theta)
        tau, lower, upper, diagonal, totals = problem.exact
        a = np.where(low, lower, as_rationals(self.a))
        a = a if upper is None else np.where(high, upper, a)
        self.excess = as_floats([a[row > 0].sum() - a[row < 0].sum() for row in problem.A] - totals)
        self.excess_error = EPS * abs(self.excess).sum()
        rows = np.flatnonzero(self.held.free | (abs(self.slope) < CLOSE * self.error))
        y, own = problem.y.astype(object), as_rationals(self.theta) @ problem.A.astype(object) - tau
        own = own if diagonal is None else own + diagonal * a
        with precision(BITS):
            balls = y[rows] * self._close_sums(y * a, rows, deadline) + own[rows]
        self.slope[rows] = slopes = as_floats(balls)
        self.error[rows] = 2 * as_floats([ball.rad() for ball in balls]) + EPS * abs(slopes) + TINY

    def _measure(self, a: Array, theta: Array) -> None:
        qp, self.a, self.step, self.theta = self.qp, a, np.zeros(len(a)), theta
        self.slope, self.error = -qp.tau, 8 * EPS * (abs(qp.tau) + self.geometry.size * abs(a).sum()) + TINY
        self._add_to_slopes(a, theta)
        self.excess, self.excess_error = (qp.A * a).sum(axis=1) - qp.totals, 48 * EPS * abs(a).sum()

    def _add_to_slopes(self, a: Array, theta: Array) -> None:
        qp = self.qp
        terms = np.array([self.slope, qp.y * self.geometry.times(qp.y * a), self.diagonal * a, theta @ qp.A])
        self.slope = terms.sum(axis=0)
        self.error = self.error + self.geometry.times_error(a) + 8 * EPS * abs(terms).sum(axis=0)

    def _close_sums(self, c: Array, rows: Array, deadline: Deadline) -> Array:
        """Balls around (Kc)[rows], for a rational c."""
        problem, geometry = self.qp.problem, self.geometry
        assert isinstance(geometry, Implicit) and geometry.origin is None
        if geometry.columns.is_laplace:
            sums = Quadrants(problem.exact_X, self._scaled_points(1)).times(as_ball(c))[rows]
        else:
            sums = gaussian_sums(self._scaled_points(2), as_ball(c), rows, deadline)
        return sums + c.sum() if problem.b_is_penalised else sums

    def close_floor(self, shift: float, deadline: Deadline) -> float:
        """`gaussian_floor` for the free rows."""
        with precision(BITS):
            return gaussian_floor(self._scaled_points(2)[self.held.free], shift, deadline)

    def _scaled_points(self, power: int) -> Array:
        """Balls, in units in which γ is 1 for this power of the distance."""
        X, gamma = self.qp.problem.exact_X, arb(decimals([self.qp.problem.kernel.gamma])[0])
        return as_ball(X - X[0]) * gamma.root(power)

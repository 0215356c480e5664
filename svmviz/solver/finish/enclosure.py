"""A point of the dual, with a proven bound on the error of each slope there."""

from typing import Any

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.solver.columns import ENTRIES_AT_ONCE
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish.floats import Floats
from svmviz.solver.geometry import Implicit
from svmviz.solver.laplace.quadrants import Quadrants
from svmviz.solver.numbers import EPS, TINY, as_ball, as_floats, as_rationals, decimals, precision

BITS = 192
FAR = 56  # exp(−56) is below the rounding of any sum in `_close_slopes`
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

    def measure_closely(self, kind: Any, deadline: Deadline) -> None:
        """Start again here, with this number type and a bound of its own for each slope that is near 0."""
        problem, (low, high), geometry = self.qp.problem, self.held, self.geometry
        assert isinstance(geometry, Implicit) and geometry.origin is None
        self._measure(self.rounded, self.theta)
        _, lower, upper, _, totals = problem.exact
        a = np.where(low, lower, as_rationals(self.a))
        a = a if upper is None else np.where(high, upper, a)
        self.excess = as_floats([a[row > 0].sum() - a[row < 0].sum() for row in problem.A] - totals)
        self.excess_error = EPS * abs(self.excess).sum()
        if kind is arb:
            self.slope, self.error = self._slopes_in_balls(a)
            return
        rows = np.flatnonzero(self.held.free | (abs(self.slope) < CLOSE * self.error))
        self.slope[rows], self.error[rows] = self._close_slopes(geometry, rows, _nearest(a, kind), deadline)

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

    def _slopes_in_balls(self, a: Array) -> tuple[Array, Array]:
        """All slopes under the Laplace kernel, and bounds on their errors."""
        problem = self.qp.problem
        (tau, _, _, diagonal, _), X, y = problem.exact, problem.exact_X, problem.y.astype(object)
        own = as_rationals(self.theta) @ problem.A.astype(object) - tau
        with precision(BITS):
            quadrants = Quadrants(X, as_ball(X * decimals([problem.kernel.gamma])))
            values = quadrants.times(as_ball(y * a)) + (y @ a if problem.b_is_penalised else 0)
            balls = y * values + (own if diagonal is None else own + diagonal * a)
        slopes = as_floats(balls)
        return slopes, 2 * as_floats([ball.rad() for ball in balls]) + EPS * abs(slopes) + TINY

    def _close_slopes(
        self, geometry: Implicit, rows: Array, a: Array, deadline: Deadline
    ) -> tuple[Array, Array]:
        """These rows' slopes in a's type, and bounds on their errors."""
        problem, eps = self.qp.problem, float(np.finfo(a.dtype).eps)
        values, weights = self._sums(geometry, rows, a * problem.y, deadline)
        # √K is a flatter kernel of the same kind, and K changes by 2√K times as much as that does.
        moved, total = geometry.input_error * eps / EPS, float(abs(a).sum())
        error = (3 * moved + 40 * eps) * weights + (2 * moved**2 + np.exp(-FAR)) * total
        if problem.b_is_penalised:
            values, error = values + (a * problem.y).sum(), error + 32 * eps * total
        tau, _, _, diagonal, _ = problem.exact
        own = 0 * values if diagonal is None else _nearest(diagonal[rows], a.dtype) * a[rows]
        terms = np.array(
            [problem.y[rows] * values, own, -_nearest(tau[rows], a.dtype), self.theta @ self.qp.A[:, rows]]
        )
        slopes = terms.sum(axis=0).astype(float)
        return slopes, error + 8 * eps * abs(terms).sum(axis=0).astype(float) + EPS * abs(slopes) + TINY

    def _sums(self, geometry: Implicit, rows: Array, c: Array, deadline: Deadline) -> tuple[Array, Array]:
        """Σ Kᵢⱼ cⱼ in c's type, and Σ √Kᵢⱼ |cⱼ|."""
        problem, kernel, support = self.qp.problem, self.qp.problem.kernel, np.flatnonzero(c)
        X, gamma = _nearest(problem.exact_X, c.dtype), _nearest(decimals([kernel.gamma]), c.dtype)[0]
        along = problem.X[:, 0]  # by which the rows are sorted
        reach = geometry.columns.reach(FAR) + 4 * EPS * abs(along).max()
        firsts = along[support].searchsorted(along - reach)
        lasts = along[support].searchsorted(along + reach, side="right")
        values, weights = [], []
        for part in np.array_split(rows, min(len(rows), 1 + len(rows) * len(support) // ENTRIES_AT_ONCE)):
            deadline.check()
            near = support[firsts[part[0]] : lasts[part[-1]]]
            roots = np.exp(np.maximum(kernel.distances(X[part], X[near]) * (-gamma / 2), -FAR))
            values.append((roots * roots * c[near]).sum(axis=1))
            weights.append(roots.astype(float) @ abs(self.a[near]))
        return np.concatenate(values), np.concatenate(weights)


def _nearest(rationals: Array, kind: Any) -> Array:
    """The nearest floats of this type, or next to them."""
    leading = as_floats(rationals)
    return (
        leading if kind == np.float64 else leading.astype(kind) + as_floats(rationals - as_rationals(leading))
    )

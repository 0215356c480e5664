"""One Newton step of the search, and its length. The step makes w = Zᵀa and A a = totals hold at once.

The free rows' a follows (w, θ): it changes by −Δu/ridge, where Δu = ZΔw + AᵀΔθ. The others stay.
"""

from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.geometry import Explicit, Implicit, RunningProduct
from svmviz.solver.numbers import EPS


class Equations(NamedTuple):
    """What a step must meet."""

    a: Array
    free: Array  # indices
    ridge: Array  # of every row
    A: Array
    totals: Array
    lent: Array  # each equality's added curvature


class Step(NamedTuple):
    """The changes in w's coordinates, in θ and in Zw; ⟨w, Δw⟩; and ‖Δw‖²."""

    position: Array
    theta: Array
    values: Array
    along: float
    norm2: float


def by_weights(e: Equations, y: Array, geometry: Explicit, w: Array) -> Step:
    """The step with w written out. It has as many unknowns as features, whose scales may differ widely."""
    G = np.hstack([y[e.free, None] * geometry.features[e.free], e.A[:, e.free].T])
    hessian = G.T @ (G / e.ridge[e.free, None]) + np.diag(np.concatenate([np.ones(len(w)), e.lent]))
    residual = np.concatenate([(y * e.a) @ geometry.features - w, e.A @ e.a - e.totals])
    scale = hessian.diagonal() ** -0.5
    balanced = scale[:, None] * hessian * scale + 4 * EPS * np.eye(len(scale))
    change = scale * np.linalg.solve(balanced, scale * residual)
    dw = change[: len(w)]
    return Step(dw, change[len(w) :], y * (geometry.features @ dw), w @ dw, dw @ dw)


def by_coefficients(
    e: Equations, y: Array, product: RunningProduct, beta: Array, values: Array, deadline: Deadline
) -> Step:
    """The step with w = Zᵀβ, whose `values` are Qβ. It has as many unknowns as free rows."""
    m, geometry, A = len(e.free), product.geometry, e.A * y  # in the unknowns yβ, Q is K
    c = y * e.a
    c[e.free] = 0.0
    of_held = product(c)
    right = np.concatenate([(y * (e.ridge * e.a + values) - of_held)[e.free], e.totals - A @ c])
    if isinstance(geometry, Implicit) and geometry.is_bordered(m):
        solution = geometry.bordered.solve(e.free, e.ridge, A, e.lent, right, deadline)
    else:
        M = np.zeros((m + len(A),) * 2)
        M[:m, :m], M[m:, :m], M[:m, m:] = geometry.gram(e.free, e.free), A[:, e.free], A[:, e.free].T
        M.flat[:: len(M) + 1] += np.concatenate([e.ridge[e.free], -e.lent])
        solution = np.linalg.solve(M, right)
    of_free = np.zeros(len(c))
    of_free[e.free] = solution[:m]
    change, moved = y * (c + of_free) - beta, y * (of_held + geometry.times(of_free)) - values
    return Step(change, solution[m:], moved, change @ values, max(change @ moved, 0.0))


def step_length(
    along: float, norm2: float, change: Array, wanted: Array, rate: Array, lower: Array, upper: Array
) -> float:
    """The t ≥ 0 at which the derivative along + t·norm2 − changeᵀ clip(wanted + t·rate) is 0.

    It is piecewise linear and rises: a row adds to its slope for as long as it is between its bounds.
    """
    start = along - change @ wanted.clip(lower, upper)
    if not start < 0:
        return 0.0
    to_lower, to_upper = (lower - wanted) / rate, (upper - wanted) / rate
    enters, leaves = np.maximum(np.minimum(to_lower, to_upper), 0), np.maximum(to_lower, to_upper)
    passing = np.flatnonzero((leaves > enters) & (rate != 0))
    bend = -change[passing] * rate[passing]
    knots = np.concatenate([[0.0], enters[passing], leaves[passing]])
    order = np.argsort(knots)[: np.count_nonzero(knots < np.inf)]
    knots, slopes = knots[order], norm2 + np.concatenate([[0.0], bend, -bend])[order].cumsum()
    heights = start + np.concatenate([[0.0], (slopes[:-1] * np.diff(knots)).cumsum()])
    risen = np.flatnonzero(heights >= -4 * EPS * abs(start))
    last = risen[0] - 1 if len(risen) else len(knots) - 1
    if not slopes[last] > 0 or (not len(risen) and slopes[last] < 8 * EPS * bend.sum()):
        return float(knots[last])
    return float(knots[last] - heights[last] / slopes[last])

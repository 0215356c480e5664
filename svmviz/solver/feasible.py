"""Putting a nearly feasible a exactly inside the dual's constraints."""

from typing import Any

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.problem import Problem


def repair(a: Array, upper: Array | None, A: Array, totals: Any, order: Array) -> Array:
    """A nearby a with 0 ≤ a ≤ upper and A a = totals, in a's own number type.

    The points absorb each equality's residual one by one, in the given order.
    """
    a = np.maximum(a, 0 * a)
    a = a if upper is None else np.minimum(a, upper)
    for row, total in zip(A, totals, strict=True):
        residual = total - (a * row.astype(a.dtype)).sum()
        for i in order[row[order] != 0]:
            sign = int(row[i])
            wanted = a[i] + sign * residual
            fits = max(wanted, 0 * wanted) if upper is None else min(max(wanted, 0 * wanted), upper[i])
            residual, a[i] = residual - sign * (fits - a[i]), fits
            if fits == wanted:
                break
    return a


def repair_floats(problem: Problem, a: Array, order: Array | None = None) -> Array:
    """`repair` in float64. By default the points that are farthest from their bounds move first."""
    if problem.has_rho and a.sum() > 1.001 * problem.mass:
        a = a * float(problem.mass) / a.sum()  # shrinking keeps w = 0, where Σα ≥ ν is slack
    order = roomiest_first(problem, a) if order is None else order
    return repair(a, problem.upper, problem.A, [float(total) for total in problem.totals], order)


def roomiest_first(problem: Problem, a: Array) -> Array:
    """The points, by decreasing distance from their nearer bound."""
    room = a if problem.upper is None else np.minimum(a, problem.upper - a)
    return np.argsort(-room, kind="stable")


def snap(problem: Problem, a: Array, outside: Array) -> Array:
    """An interior-point answer, rounded to its bounds by complementary slackness.

    `outside` is y·f/level − 1. Of a point's distance from a bound and its distance from the margin, one
    must vanish: take the smaller, if it is small at all. Where w = 0, `outside` is only noise.
    """
    pushed = a - outside.clip(-1e-2, 1e-2) * a.max()
    a = np.where(pushed <= 0, 0.0, a)
    return a if problem.upper is None else np.where(pushed >= problem.upper, problem.upper, a)

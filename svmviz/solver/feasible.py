"""Putting a nearly feasible a exactly inside the dual's constraints."""

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.problem import Constants


def repair(a: Array, A: Array, constants: Constants, order: Array | None = None) -> Array:
    """A nearby a with lower ≤ a ≤ upper and A a = totals, in a's own number type.

    The rows absorb each equality's residual one by one: in the given order, or else the roomiest first.
    """
    lower, upper = constants.lower, constants.upper
    a = np.maximum(a, lower) if upper is None else np.clip(a, lower, upper)
    order = np.argsort(-room(a, constants), kind="stable") if order is None else order
    for row, total in zip(A, constants.totals, strict=True):
        residual = total - (a * row.astype(a.dtype)).sum()
        for i in order[row[order] != 0]:
            sign = int(row[i])
            wanted = a[i] + sign * residual
            fits = max(wanted, lower[i]) if upper is None else min(max(wanted, lower[i]), upper[i])
            residual, a[i] = residual - sign * (fits - a[i]), fits
            if fits == wanted:
                break
    return a


def room(a: Array, constants: Constants) -> Array:
    """Each row's distance from its nearer bound."""
    above = a - constants.lower
    return above if constants.upper is None else np.minimum(above, constants.upper - a)


def towards(a: Array, target: Array, upper: Array) -> tuple[Array, int | None]:
    """Lawson and Hanson's step: as far to the target as 0 ≤ a ≤ upper allows, and the entry that ends it."""
    bound = target.clip(0, upper)
    if not len(outside := np.flatnonzero(bound != target)):
        return target, None
    reach = (bound - a)[outside] / (target - a)[outside]
    first = int(outside[reach.argmin()])
    moved = (a + reach.min() * (target - a)).clip(0, upper)
    moved[first] = bound[first]
    return moved, first

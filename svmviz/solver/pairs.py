"""Sequential minimal optimisation: move the two rows that gain most, again and again.

It solves no equations. So with thousands of free rows, it comes near the optimum long before Newton's method.
"""

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.feasible import repair
from svmviz.solver.geometry import Implicit
from svmviz.solver.numbers import EPS
from svmviz.solver.problem import Problem

MOVES_FOR_A_ROW = 3


def descend_by_pairs(problem: Problem, geometry: Implicit, tolerance: float, deadline: Deadline) -> Array:
    """A feasible a whose slopes are wrong by at most the tolerance, if the moves and the time suffice."""
    y, (tau, lower, upper, diagonal, _) = problem.y, problem.floats
    upper = np.full(problem.n, np.inf) if upper is None else upper
    diagonal = np.zeros(problem.n) if diagonal is None else diagonal
    # In c = y·a, every equality keeps the sum of its rows' c.
    low, high = np.minimum(y * lower, y * upper), np.maximum(y * lower, y * upper)
    c = y * repair(
        np.zeros(problem.n), problem.A, problem.floats, np.random.default_rng(0).permutation(problem.n)
    )
    pull = y * tau - geometry.times(c) - diagonal * c  # the objective falls as c follows it
    cannot_rise, cannot_fall = np.where(c < high, 0, np.inf), np.where(c > low, 0, np.inf)
    strangers = [np.where(row != 0, 0, np.inf) for row in problem.A]

    def move(i: int, step: float, column: Array) -> None:
        c[i] = low[i] if step <= low[i] - c[i] else high[i] if step >= high[i] - c[i] else c[i] + step
        cannot_rise[i], cannot_fall[i] = (0 if can else np.inf for can in (c[i] < high[i], c[i] > low[i]))
        np.subtract(pull, step * column, out=pull)
        pull[i] -= step * diagonal[i]

    content = 0  # equalities in a row that had nothing to gain
    for turn in range(MOVES_FOR_A_ROW * problem.n):
        if content >= max(len(strangers), 1) or deadline.passed:
            break
        rising, falling = pull - cannot_rise, pull + cannot_fall
        if not strangers:  # a row may move alone
            i, j = int(rising.argmax()), int(falling.argmin())
            i = i if rising[i] > -falling[j] else j
            column = geometry.column(i)
            content = abs(pull[i]) < tolerance
            move(i, np.clip(pull[i] / (column[i] + diagonal[i]), low[i] - c[i], high[i] - c[i]), column)
            continue
        if len(strangers) > 1:
            rising, falling = rising - strangers[turn % 2], falling + strangers[turn % 2]
        gaps = np.maximum(rising[i := int(rising.argmax())] - falling, 0)
        if not gaps.max() > tolerance:
            content += 1
            continue
        column = geometry.column(i)
        curvatures = 2 * (column[i] - column) + diagonal + (diagonal[i] + EPS)
        j, content = int((gaps * gaps / curvatures).argmax()), 0
        step = min(gaps[j] / curvatures[j], high[i] - c[i], c[j] - low[j])
        move(i, step, column)
        move(j, -step, geometry.column(j))
    return y * c

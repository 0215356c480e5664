"""The cases of points that a narrow kernel all but cuts off from the rest, with C = 1 and no b.

Alone, such a point would have α = C exactly. So its a is min(cap − t, cap), where t = Σⱼ Qᵢⱼaⱼ over the other
rows may be 10⁻¹⁰⁰. No error bound on a can show that. But the sign of t is plain once the others' a are known
to a few digits, and for them the point may as well be at its cap.
"""

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish.floats import Floats
from svmviz.solver.geometry import Implicit
from svmviz.solver.numbers import EPS, TINY

CUT_OFF = 1e-6  # a bound on |t|; a row with a larger t is far enough from a tie for the usual proof
FAR = 600  # beyond the nearest neighbour's exponent; a term is then taken at this, and as all error


class Isolated:
    """Those `rows`. `drift` bounds each one's |t|, and `effect` what all of them do to any other slope."""

    def __init__(self, qp: Floats) -> None:
        self.qp, self.drift, self.rows, self.effect = qp, np.zeros(len(qp.y)), np.zeros(0, dtype=int), 0.0
        problem, caps = qp.problem, qp.upper
        if caps is None or problem.scene.model.has_b or not isinstance(qp.geometry, Implicit):
            return
        if problem.scene.model.is_classifier and len(
            rows := np.flatnonzero(abs(caps - qp.tau) < 8 * EPS * caps)
        ):
            most = qp.geometry.times(caps) - caps + qp.geometry.times_error(caps) + 16 * EPS * caps
            rows = rows[most[rows] < CUT_OFF * caps[rows]]
            self.rows = (
                rows[np.asarray(problem.exact.upper)[rows] == problem.exact.tau[rows]] if len(rows) else rows
            )
            self.drift[self.rows] = most[self.rows]
            self.effect = 2 * float((self.drift**2).sum() / caps.min())  # as Kᵢⱼ·capⱼ is below the drift too

    def pushes(self, a: Array, distance: float, deadline: Deadline) -> Array | None:
        """Each row's t, with its proven sign. a is exact where 0, and else within the distance."""
        problem, kernel = self.qp.problem, self.qp.problem.kernel
        support, found = np.flatnonzero(a), []
        step = float(np.ptp(problem.X, axis=0).max()) + 1
        moved = 4 * EPS * float(abs(problem.X).max())  # the rounding of a difference of two coordinates
        near, far = kernel.gamma * kernel.axis_distances(np.array([step, step + moved]), np.zeros(1))[:, 0]
        rounding = 4 * (far - near) + 32 * EPS * far + (len(a) + 8) * EPS  # of any one term, relative to it
        if not (len(support) > 1 and rounding < 0.1):
            return None
        for i in self.rows:
            deadline.check()
            others = support[support != i]
            exponents = kernel.gamma * kernel.distances(problem.X[[i]], problem.X[others])[0]
            shares = np.exp(np.maximum(exponents.min() - exponents, -FAR))
            t = problem.y[i] * (shares @ (problem.y * a)[others])
            doubt = shares @ (distance + self.drift + rounding * a)[others] + np.exp(-FAR) * a.sum()
            if not abs(t) > 2 * doubt:
                return None
            found.append(np.sign(t) * max(abs(t) * np.exp(-exponents.min()), TINY))
        return np.array(found)

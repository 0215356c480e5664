"""Following the optimum from the last frame's to this one's, one change of side at a time.

The last frame's a is optimal for a problem with other targets and totals. As those move in a straight line to
the true ones, the optimum moves along a broken line. At each corner one row reaches a bound or its margin.
Only the rows near the margin are watched, so a corner is one pivot in a small tableau of their equations.
Nothing here is a proof.
"""

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.geometry import Explicit, Implicit, RunningProduct
from svmviz.solver.program import Found, Program

WATCHED = 32  # held rows at least, and half as many again as there are free ones
MOST_ROUNDS = 8  # each also watches the rows that the round before should have
CORNERS_FOR_A_ROW = 3
RIDGE = 1e-10  # of a row's K(x, x): it lets a row enter that depends on the free ones


def follow(program: Program, geometry: Explicit | Implicit, a: Array, outside: Array) -> Found | None:
    """The optimum, from an a and distances `outside` the margin that were optimal nearby. None if lost."""
    y, A, tau, lower, upper, diagonal, _ = program
    a, product = a.copy(), RunningProduct(geometry)
    inward = (a <= lower).astype(float) - (a >= upper)  # the way that a held row can move
    slope = y * product(y * a) + diagonal * a - tau
    on_margin = A * (inward == 0)
    theta = -(on_margin @ slope) / np.maximum(abs(on_margin).sum(axis=1), 1)
    slope += theta @ A
    for _ in range(MOST_ROUNDS):
        nearness = np.where(inward == 0, -np.inf, np.minimum(inward * outside, inward * slope))
        count = min(len(a), WATCHED + 3 * int(np.count_nonzero(inward == 0)) // 2)
        rows = np.argpartition(nearness, count - 1)[:count]
        tableau = Tableau(program, geometry, rows[np.argsort(nearness[rows])], a, inward, slope, outside)
        if not tableau.run():
            return None
        rows, theta = tableau.rows, theta + tableau.turn
        a[rows], inward[rows] = tableau.a, tableau.inward
        slope = outside = y * product(y * a) + diagonal * a - tau + theta @ A
        objections = inward * slope < 0
        objections[rows] = False
        if not objections.any():
            return Found(a, theta, slope - diagonal * a, True)
    return None


class Tableau:
    """The rate at which each unknown changes with t, and with each quantity that is held still.

    The unknowns x are θ, then each row's a if it is free and its slope if not. The free rows come first.
    """

    def __init__(
        self,
        program: Program,
        geometry: Explicit | Implicit,
        rows: Array,
        a: Array,
        inward: Array,
        slope: Array,
        outside: Array,
    ) -> None:
        y, A, _, self.lower, self.upper, diagonal = (vector[..., rows] for vector in program[:-1])
        self.rows, self.inward, self.k = rows, inward[rows], len(A)
        k, is_free = self.k, self.inward == 0
        start = self.inward * abs(outside[rows])  # the slopes of the problem at t = 0
        self.x = np.concatenate([np.zeros(k), np.where(is_free, a[rows], start)])
        self.least = np.where(is_free, self.lower, np.where(self.inward > 0, 0.0, -np.inf))
        self.most = np.where(is_free, self.upper, np.where(self.inward > 0, np.inf, 0.0))
        T = np.zeros((len(self.x), len(self.x) + 1))
        T[k:, k:-1], T[:k, k:-1], T[k:, :k] = y[:, None] * geometry.gram(rows, rows) * y, A, A.T
        sizes = geometry.lengths[rows] ** 2
        T.flat[:: len(T) + 2] += np.concatenate([np.full(k, -RIDGE / sizes.max()), diagonal + RIDGE * sizes])
        T[:k, -1], T[k:, -1] = program.A @ a - program.totals, slope[rows] - start
        self.T, self._first_free = T, k + np.count_nonzero(is_free)

    @property
    def turn(self) -> Array:
        """The change in θ."""
        return self.x[: self.k]

    @property
    def a(self) -> Array:
        held = np.where(self.inward > 0, self.lower, self.upper)
        return np.where(self.inward == 0, self.x[self.k :].clip(self.lower, self.upper), held)

    def run(self) -> bool:
        """Go from t = 0 to 1. False if that takes too many corners."""
        T, m, left = self.T, self._first_free, 1.0
        try:
            inverse = np.linalg.inv(T[:m, :m])
        except np.linalg.LinAlgError:
            return False
        T[:m, m:] = -inverse @ T[:m, m:]
        T[m:, m:] += T[m:, :m] @ T[:m, m:]
        T[m:, :m], T[:m, :m] = T[m:, :m] @ inverse, inverse
        x, rates = self.x[self.k :], T[self.k :, -1]
        for _ in range(CORNERS_FOR_A_ROW * len(x)):
            times = np.fmax((self.most - x) / rates, (self.least - x) / rates)
            i = int(times.argmin())
            step = min(max(times[i], 0.0), left)
            self.x += step * T[:, -1]
            if not (left := left - step) > 0:
                return bool(np.isfinite(self.x).all())
            self._turn_corner(i, rates[i] > 0)
        return False

    def _turn_corner(self, i: int, is_rising: bool) -> None:
        """Free a held row, or hold a free one: its a and its slope change roles."""
        T, p = self.T, self.k + i
        if self.inward[i]:
            self.x[p] = self.lower[i] if self.inward[i] > 0 else self.upper[i]
            self.inward[i], self.least[i], self.most[i] = 0, self.lower[i], self.upper[i]
        else:
            self.x[p] = 0.0
            self.inward[i], self.least[i], self.most[i] = (-1, -np.inf, 0) if is_rising else (1, 0, np.inf)
        pivot, row, column = T[p, p], T[p] / -T[p, p], T[:, p].copy()
        T += column[:, None] * row
        T[p], T[:, p], T[p, p] = row, column / pivot, 1 / pivot

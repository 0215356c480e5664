"""The columns of an RBF or Laplace Gram matrix. Each is computed when first needed, and then kept."""

from collections import deque
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from svmviz.model.kernels import Array, Kernel
from svmviz.solver.optimum import MOST_MOVED

MOST_ENTRIES = 40_000_000  # 320 MB; columns beyond this are computed each time
MOST_KEPT_BETWEEN_FRAMES = 8_000_000
ENTRIES_AT_ONCE = 2**15  # so many fit the processor's cache
RUN = 64  # terms of a partial sum; a sum of short sums rounds less than one long sum
SPARSE = 4  # to use under one in so many of the stored entries, it is quicker to pick them out
NEGLIGIBLE = 40  # exp(−40) is lost beside 1, and underflow is slow
FLAT = 0.1  # γ·distance between the farthest points, below which K is 1 less a small part

_from_last_frame: deque["Columns"] = deque(maxlen=1)


class Columns:
    """E = K − 1 on the points X. Unlike K, it keeps its digits when the kernel is flat."""

    def __init__(self, kernel: Kernel, X: Array) -> None:
        self.kernel, self.X = kernel, X
        self.capacity = min(len(X), MOST_ENTRIES // len(X))  # columns
        self.factors: dict[str, Any] = {}  # of parts of K, which the next frame may find a use for
        self._slots = np.full(len(X), -1)  # where each point's column is stored
        self._store, self._used = np.empty((0, len(X))), 0
        self.spread = np.array([axis.max() - axis.min() for axis in X.T])
        self.largest_exponent = float(kernel.gamma * kernel.axis_distances(self.spread, np.zeros(1)).sum())
        self.is_flat = self.largest_exponent < FLAT

    @classmethod
    def continued(cls, kernel: Kernel, X: Array) -> "Columns":
        """The last frame's columns, brought up to date, if few points have moved; or else new ones."""
        with suppress(IndexError):
            last = _from_last_frame.pop()  # which leaves it to no other thread
            if last.kernel == kernel and last.X is X:
                return last
            fresh = cls(kernel, X)
            if (last.kernel, last.X.shape, last.is_flat) == (kernel, X.shape, fresh.is_flat):
                moved = np.flatnonzero((last.X != X).any(axis=1))
                if len(moved) <= MOST_MOVED:
                    fresh._take_over(last, moved)
            return fresh
        return cls(kernel, X)

    def keep_for_next_frame(self) -> None:
        """Hand these columns over. The caller must not use them again."""
        if self._store.size <= MOST_KEPT_BETWEEN_FRAMES:
            _from_last_frame.append(self)

    def positions(self, points: Array, among: Array, their_X: Array) -> Array:
        """Where each point is in an earlier frame's list. −1 if it is missing there, or has moved."""
        found, stayed = np.full(len(self.X), -1), np.flatnonzero((self.X[among] == their_X).all(axis=1))
        found[among[stayed]] = stayed
        return found[points]

    def _take_over(self, last: "Columns", moved: Array) -> None:
        self._slots, self._store, self._used = last._slots, last._store, last._used
        self.factors = last.factors
        known = np.flatnonzero(self._slots >= 0)
        for point, column in zip(moved, self._compute(moved), strict=True):
            self._store[self._slots[known], point] = column[known]
            if self._slots[point] >= 0:
                self._store[self._slots[point]] = column

    @cached_property
    def is_gaussian(self) -> bool:
        """Whether the distance is the square of a step."""
        return self._distance(3.0) == 9

    @cached_property
    def is_laplace(self) -> bool:
        """Whether the distance is the length of a step."""
        return self._distance(3.0) == 3

    def reach(self, exponent: float) -> float:
        """A step along an axis beyond which K < exp(−exponent)."""
        distance = exponent / self.kernel.gamma * (1 + 1e-9)
        step = distance**0.5 if self.is_gaussian else distance
        while self._distance(step) < distance:
            step *= 1.01
        return step

    def _distance(self, step: float) -> float:
        return float(self.kernel.axis_distances(np.array([step]), np.zeros(1)).item())

    def _compute(self, points: Array, others: Array | slice = slice(None), out: Array | None = None) -> Array:
        X, Z = self.X[points], np.asfortranarray(self.X[others])
        out = np.empty((len(X), len(Z))) if out is None else out
        at_once = ENTRIES_AT_ONCE // (len(Z) + 1) + 1
        may_skip = len(X) > at_once and (np.diff(Z[:, 0]) >= 0).all()  # the far points, if they are in order
        reach = self.reach(NEGLIGIBLE) if may_skip else np.inf
        for start in range(0, len(X), at_once):
            part, E = X[start : start + at_once], out[start : start + at_once]
            first = Z[:, 0].searchsorted(part[:, 0].min() - reach) if may_skip else 0
            last = Z[:, 0].searchsorted(part[:, 0].max() + reach, side="right") if may_skip else len(Z)
            E[:, :first] = E[:, last:] = -1
            exponents = self.kernel.distances(part, Z[first:last])
            exponents *= -self.kernel.gamma
            if self.is_flat:
                np.expm1(exponents, out=E)
            else:
                np.exp(exponents.clip(-NEGLIGIBLE, 0, out=exponents), out=exponents)
                np.subtract(exponents, 1, out=E[:, first:last])
        return out

    def _learn(self, points: Array) -> None:
        """Store these points' columns, as far as there is room."""
        n, most = len(self.X), self.capacity
        missing = np.bincount(points[self._slots[points] < 0]).nonzero()[0][: most - self._used]
        if (needed := self._used + len(missing)) > len(self._store):
            grown = np.empty((most if 4 * needed > most else 2 * needed, n))
            grown[: self._used] = self._store[: self._used]
            self._store = grown
        self._compute(missing, out=self._store[self._used : needed])
        self._slots[missing], self._used = np.arange(self._used, needed), needed

    def block(self, rows: Array, columns: Array) -> Array:
        """E[rows, columns]."""
        slots = self._slots[rows]
        if slots.min(initial=0) < 0:
            return self._compute(rows, columns)
        return self._store.take(slots[:, None] * len(self.X) + columns)

    def times(self, points: Array, c: Array) -> Array:
        """Σ cⱼ E[:, pointsⱼ]."""
        total, slots = np.zeros(len(self.X)), self._slots[points]
        if slots.min(initial=0) < 0:
            self._learn(points)
            slots = self._slots[points]
            unstored, weights = points[slots < 0], c[slots < 0]
            for run in _runs(len(unstored)):
                total += weights[run] @ self._compute(unstored[run])
            slots, c = slots[slots >= 0], c[slots >= 0]
        if SPARSE * len(slots) < self._used:
            for run in _runs(len(slots)):
                total += c[run] @ self._store[slots[run]]
        else:
            c, store = np.bincount(slots, c, self._used), self._store[: self._used]
            for run in _runs(self._used):
                total += c[run] @ store[run]
        return total

    @staticmethod
    def roundings(count: int) -> int:
        """The most additions that any one of `count` terms goes through in `times`. Adding 0 is exact."""
        return min(count, RUN + SPARSE * count // RUN + 4) + 1


def _runs(count: int) -> list[slice]:
    return [slice(start, start + RUN) for start in range(0, count, RUN)]

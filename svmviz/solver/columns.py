"""The columns of an RBF or Laplace Gram matrix. Each is computed when first needed, and then kept."""

from collections import deque
from contextlib import suppress

import numpy as np

from svmviz.model.kernels import Array, Kernel
from svmviz.solver.optimum import MOST_MOVED

MOST_ENTRIES = 40_000_000  # 320 MB; columns beyond this are computed each time
MOST_KEPT_BETWEEN_FRAMES = 8_000_000
ENTRIES_AT_ONCE = 2**16  # so many fit the processor's cache
PARTS_IN_A_SUM = 20  # sums of short sums round less than one long sum

_from_last_frame: deque["Columns"] = deque(maxlen=1)


class Columns:
    """E = K − 1 on the points X. Unlike K, it keeps its digits when the kernel is flat."""

    def __init__(self, kernel: Kernel, X: Array) -> None:
        self.kernel, self.X = kernel, X
        self.at_once = max(ENTRIES_AT_ONCE // len(X), 1)
        self._slots = np.full(len(X), -1)  # where each point's column is stored
        self._store, self._used = np.empty((0, len(X))), 0
        corners = X.min(axis=0, keepdims=True), X.max(axis=0, keepdims=True)
        self._is_flat = float(kernel.gamma * kernel.distances(*corners).item()) < 4

    @classmethod
    def continued(cls, kernel: Kernel, X: Array) -> "Columns":
        """The last frame's columns, brought up to date, if few points have moved; or else new ones."""
        fresh = cls(kernel, X)
        with suppress(IndexError):
            last = _from_last_frame.pop()  # which leaves it to no other thread
            if (last.kernel, last.X.shape, last._is_flat) == (kernel, X.shape, fresh._is_flat):
                moved = np.flatnonzero((last.X != X).any(axis=1))
                if len(moved) <= MOST_MOVED:
                    last._move(X, moved)
                    return last
        return fresh

    def keep_for_next_frame(self) -> None:
        """Hand these columns over. The caller must not use them again."""
        if self._store.size <= MOST_KEPT_BETWEEN_FRAMES:
            _from_last_frame.append(self)

    def _move(self, X: Array, moved: Array) -> None:
        self.X, known = X, np.flatnonzero(self._slots >= 0)
        for point, column in zip(moved, self._compute(moved), strict=True):
            self._store[self._slots[known], point] = column[known]
            if self._slots[point] >= 0:
                self._store[self._slots[point]] = column

    def _compute(self, points: Array, others: Array | slice = slice(None)) -> Array:
        E = self.kernel.distances(self.X[points], self.X[others])
        E *= -self.kernel.gamma
        if self._is_flat:
            return np.expm1(E, out=E)
        np.exp(np.maximum(E, -40, out=E), out=E)  # less is lost beside the 1, and underflow is slow
        E -= 1
        return E

    def _learn(self, points: Array) -> None:
        """Store these points' columns, as far as there is room."""
        n, missing = len(self.X), points[self._slots[points] < 0]
        if not len(missing):
            return
        most = min(n, MOST_ENTRIES // n)
        missing = np.unique(missing)[: most - self._used]
        if (needed := self._used + len(missing)) > len(self._store):
            grown = np.empty((most if 4 * needed > most else 2 * needed, n))
            grown[: self._used] = self._store[: self._used]
            self._store = grown
        for start in range(0, len(missing), self.at_once):
            part = missing[start : start + self.at_once]
            self._slots[part] = np.arange(self._used, self._used + len(part))
            self._store[self._used : self._used + len(part)] = self._compute(part)
            self._used += len(part)

    def block(self, rows: Array, columns: Array) -> Array:
        """E[rows, columns]."""
        slots = self._slots[rows]
        return self._store[slots[:, None], columns] if (slots >= 0).all() else self._compute(rows, columns)

    def column(self, point: int) -> Array:
        """E[:, point]. A full store starts afresh, as the columns in use change while pairs are moved."""
        if self._slots[point] < 0:
            if self._used == MOST_ENTRIES // len(self.X):
                self._slots[:], self._used = -1, 0
            self._learn(np.array([point]))
        return self._store[self._slots[point]]

    def times(self, points: Array, c: Array) -> Array:
        """Σ cⱼ E[:, pointsⱼ]."""
        self._learn(points)
        total, starts = np.zeros(len(self.X)), range(0, len(points), self.at_once)
        for first in range(0, len(starts), PARTS_IN_A_SUM):
            parts = (slice(start, start + self.at_once) for start in starts[first : first + PARTS_IN_A_SUM])
            total += sum(c[part] @ self._rows(points[part]) for part in parts)
        return total

    def _rows(self, points: Array) -> Array:
        slots = self._slots[points]
        return self._store[slots] if slots.min() >= 0 else self._compute(points)

    def roundings(self, count: int) -> int:
        """The most additions that any one of `count` terms goes through in `times`."""
        parts = count // self.at_once + 1
        return min(count, self.at_once) + min(parts, PARTS_IN_A_SUM) + parts // PARTS_IN_A_SUM + 1

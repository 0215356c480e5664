"""Cholesky's factorisation H = LLᵀ for thousands of rows: by panels, in half the memory of H itself.

Under a narrow kernel H is nearly banded. Each panel then ends where the rest of its columns is negligible.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline

NARROW_PANEL, WIDE_PANEL, WIDE_FROM = 96, 256, 2500  # columns, and the rows from which wide ones are quicker
FAR_ABOVE = 1e6  # the cut; without pivoting, a pivot can be far larger than the least eigenvalue


class Panel(NamedTuple):
    """The columns start:middle of L. `inverse` is that of their square on the diagonal."""

    start: int
    middle: int
    end: int
    square: Array
    inverse: Array
    below: Array  # the rows middle:end


class Cholesky:
    """The factor of a matrix that is given block by block. Raises LinAlgError unless it is definite.

    Column j counts as 0 from row reach[j] on. With `measured`, ‖H − LLᵀ‖₂ ≤ 2·roundings·ε·trace + `misfit`:
    an entry's roundings are relative to |H| + |L||Lᵀ|, and each of those has a norm below the trace.
    """

    def __init__(
        self, block: Callable[[slice, slice], Array], reach: Array, deadline: Deadline, measured: bool = False
    ) -> None:
        m, self.panels = len(reach), list[Panel]()
        self.most_changed = m // 10  # rows; for more, a new factor is quicker than a border
        width, misfit = _width(m), 0.0
        for start in range(0, m, width):
            deadline.check()
            middle = min(start + width, m)
            end, w = int(reach[middle - 1]), middle - start
            rest = block(slice(start, end), slice(start, middle))
            for earlier in self.panels:
                if len(rows := earlier.below[start - earlier.middle :]):
                    rest[: len(rows), : min(w, len(rows))] -= rows @ rows[:w].T
            square = np.linalg.cholesky(rest[:w])
            inverse = np.linalg.inv(square)
            self.panels.append(Panel(start, middle, end, square, inverse, below := rest[w:] @ inverse.T))
            if measured:  # multiplying by an inverse has no small error that is known beforehand
                below -= (below @ square.T - rest[w:]) @ inverse.T
                misfit += float(np.linalg.norm(below @ square.T - rest[w:])) ** 2
        self.misfit = 2 * misfit**0.5 if measured else np.inf

    @staticmethod
    def work(reach: Array) -> float:
        """The operations that a factor with this band takes."""
        return float(((reach - np.arange(len(reach), dtype=float)) ** 2).sum())

    @staticmethod
    def roundings(m: int) -> int:
        """The most that any one product goes through on its way into an entry of L."""
        return _width(m) + m // _width(m) + 6

    def misfit_with(self, border: Array, corner: Array) -> float:
        """The `misfit` if the matrix had a few more rows, at most a panel's. Raises LinAlgError as before."""
        rest, corner, misfit = border.copy(), corner.copy(), 0.0
        for start, middle, end, square, inverse, below in self.panels:
            new = inverse @ rest[start:middle]
            misfit += float(np.linalg.norm(square @ new - rest[start:middle])) ** 2
            rest[middle:end] -= below @ new
            corner -= new.T @ new
        np.linalg.cholesky(corner)
        return self.misfit + 2 * misfit**0.5

    def solve(self, right: Array) -> Array:
        """H⁻¹ right = L⁻ᵀL⁻¹ right."""
        x = right.copy()
        for start, middle, end, _, inverse, below in self.panels:
            x[start:middle] = inverse @ x[start:middle]
            x[middle:end] -= below @ x[start:middle]
        for start, middle, end, _, inverse, below in reversed(self.panels):
            x[start:middle] = inverse.T @ (x[start:middle] - below.T @ x[middle:end])
        return x


def _width(m: int) -> int:
    return WIDE_PANEL if m > WIDE_FROM else NARROW_PANEL


def any_cholesky(K: Array, cut: float) -> tuple[Array, Array]:
    """As `pivoted_cholesky`; but in K's own order, which is far quicker, if no pivot is then near the cut."""
    with suppress(np.linalg.LinAlgError):
        if (L := np.linalg.cholesky(K)).diagonal().min(initial=np.inf) ** 2 > FAR_ABOVE * cut:
            return L, np.arange(len(K))
    return pivoted_cholesky(K, cut)


def pivoted_cholesky(K: Array, cut: float) -> tuple[Array, Array]:
    """L and an order with K[order][:, order] ≈ LLᵀ, where L has a column for each pivot above `cut`."""
    left = K.diagonal().copy()  # what the columns so far leave of the diagonal
    columns, pivots = np.zeros(K.shape), list[int]()
    while len(pivots) < len(K) and left[i := int(left.argmax())] > cut:
        rank = len(pivots)
        columns[rank] = (K[i] - columns[:rank, i] @ columns[:rank]) / left[i] ** 0.5
        columns[rank, i] = left[i] ** 0.5  # summed in another order, a pivot near the cut could round to 0
        left -= columns[rank] ** 2
        left[i] = -np.inf
        pivots.append(i)
    order = np.r_[pivots, np.flatnonzero(left != -np.inf)].astype(int)
    return np.tril(columns[: len(pivots), order].T), order

"""Gaussian elimination on a matrix of FLINT's polynomials, with no fractions (Bareiss's method)."""

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline

WORK_FOR_AN_ENTRY = 30  # Python's share, counted in products of two terms


class TooLarge(Exception):
    """The polynomials have grown beyond the work that was allowed."""


def eliminate(M: Array, work: float, deadline: Deadline) -> tuple[Array, list[int]]:
    """The non-zero rows of M's reduced echelon form, times their common denominator; and their pivots.

    Every entry along the way is a minor of M, so each division is exact.
    """
    M, pivots = M.copy(), list[int]()
    last: Array | int = 1
    for column in range(M.shape[1]):
        rank = len(pivots)
        candidates = [(len(entry), i) for i, entry in enumerate(M[:, column]) if i >= rank and entry != 0]
        if not candidates:
            continue
        terms, i = min(candidates)
        M[[rank, i]] = M[[i, rank]]
        work -= terms * sum(map(len, M.flat)) + WORK_FOR_AN_ENTRY * M.size
        if work < 0:
            raise TooLarge
        pivot = M[rank, [column]]
        for row in (*M[:rank], *M[rank + 1 :]):
            deadline.check()
            row[:] = (row * pivot - M[rank] * row[[column]]) / last
        pivots.append(column)
        last = pivot
    return M[: len(pivots)], pivots

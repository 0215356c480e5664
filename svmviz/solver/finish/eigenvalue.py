"""A bound on K's least eigenvalue under the Gaussian kernel, down to about 10⁻¹³.

For any L and shift s, K = LLᵀ + sI + R, and so K ⪰ (s − ‖R‖)·I. With L a Cholesky factor of K − sI, R is only
rounding. What is known of that beforehand is a thousand times too large, so here R is measured.
"""

import math

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.cholesky import Cholesky, Panel
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish.doubles import Doubles, gaussian_error, gaussian_gram
from svmviz.solver.numbers import EPS

CUT = 48  # an exponent; smaller kernel values are left out of the band, and count as part of R
# The rows of L have length 1 or less. Rounded to this grid, their products add up with no rounding at all.
GRID = 2.0**-26
ROWS_AT_ONCE = 64


def gaussian_floor(U: Array, shift: float, deadline: Deadline) -> float:
    """A number below all eigenvalues of exp(−‖uᵢ − uⱼ‖²), for narrow balls U: nearly `shift`, or 0."""
    points, reach = _in_a_band(Doubles.of(U))
    m, blocks = len(reach), list[Doubles]()

    def shifted(rows: slice, columns: slice) -> Array:
        blocks.append(K := _block(points.at(rows), points.at(columns)))
        return K.high - shift * np.eye(*K.high.shape)

    try:
        panels = Cholesky(shifted, reach, deadline, measured=True).panels
    except np.linalg.LinAlgError:
        return 0.0
    sums = np.zeros(m)  # of |R| along each row; the largest bounds the norm of a symmetric matrix
    for k, (panel, K) in enumerate(zip(panels, blocks, strict=True)):
        deadline.check()
        coarse, fine = _product(panels[: k + 1])
        R = abs(K.high - coarse - shift * np.eye(*coarse.shape) - fine + K.low)
        sums[panel.start : panel.middle] += R.sum(axis=0)
        sums[panel.middle : panel.end] += R[panel.middle - panel.start :].sum(axis=1)
    # |fine| ≤ 2·√m·GRID, and each of its terms goes through at most 2m roundings.
    unseen = gaussian_error(points) + 2 * math.exp(-CUT) + (2 * m + 8) * EPS * (2 * m**0.5 * GRID + shift)
    floor = shift * (1 - 4 * EPS) - 1.01 * float(sums.max() + m * unseen)
    return floor if floor > 0 else 0.0


def _in_a_band(points: Doubles) -> tuple[Doubles, Array]:
    """The points in order along their longest axis, and for each, from where on K < exp(−CUT)."""
    along = points.high[:, points.high.std(axis=0).argmax()]
    order, width = np.argsort(along), CUT**0.5 + 8 * EPS * (abs(along).max() + CUT)
    return points.at(order), np.searchsorted(along[order], along[order] + width, side="right")


def _block(U: Doubles, V: Doubles) -> Doubles:
    """In runs of rows that fit the processor's cache."""
    starts = range(0, len(U.high), ROWS_AT_ONCE)
    runs = [gaussian_gram(U.at(slice(start, start + ROWS_AT_ONCE)), V) for start in starts]
    return Doubles(*map(np.vstack, zip(*runs, strict=True)))


def _product(panels: list[Panel]) -> tuple[Array, Array]:
    """The last panel's part of LLᵀ: exactly for L on the grid, and the small rest."""
    start, middle, end = panels[-1][:3]
    coarse, fine = np.zeros((2, end - start, width := middle - start))
    own = np.vstack([panels[-1].square, panels[-1].below])
    for L in [*(panel.below[start - panel.middle :] for panel in panels[:-1]), own]:
        high = np.rint(L / GRID) * GRID
        low, filled = L - high, np.s_[: len(L), : min(width, len(L))]
        coarse[filled] += high @ high[:width].T
        fine[filled] += high @ low[:width].T + low @ L[:width].T
    return coarse, fine

"""Cholesky's factorisation of K + D for points that share few heights, as rounded data and a line do.

Take the points from left to right, a panel at a time. All that the points still to come have to do with those
before passes through the panel's right edge. So L needs rows only for one imagined point at each height on
that edge, and not for every later point. This is Kalman's filter, and its work grows only as the points do.
"""

from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline

PANEL = 128  # points
FAINTEST = 1e-30  # a factor; products of smaller ones would be subnormal, which is slow


class Link(NamedTuple):
    """One panel's columns of L. `inverse` is that of their square on the diagonal."""

    points: slice
    from_edge: Array  # K along the first axis, from the edge before to each point
    across: float  # and to the panel's own edge
    inverse: Array
    edge: Array  # the rows of the imagined points on that


class Chain:
    """For `upright` points γX, sorted along the first axis. Raises LinAlgError unless K + D is definite."""

    def __init__(self, X: Array, diagonal: Array, deadline: Deadline) -> None:
        x, (levels, self.height) = X[:, 0], np.unique(X[:, 1], return_inverse=True)
        self.links, self.heights = list[Link](), len(levels)
        self.most_changed = (self.heights + PANEL) // 8  # rows; for more, a new factor is quicker
        vertical = _decay(levels[:, None] - levels)
        known = np.zeros(vertical.shape)  # LLᵀ so far, among the imagined points
        for start in range(0, len(x), PANEL):
            deadline.check()
            points, before = slice(start, start + PANEL), x[max(start - 1, 0)]
            along, height = x[points], self.height[points]
            from_edge, across = _decay(along - before), float(_decay(along[-1] - before))
            earlier, own = known[height] * from_edge[:, None], vertical[height]
            square = own[:, height] * _decay(along[:, None] - along) - earlier[:, height] * from_edge
            inverse = np.linalg.inv(np.linalg.cholesky(square + np.diag(diagonal[points])))
            edge = (inverse @ (own * _decay(along[-1] - along)[:, None] - across * earlier)).T
            known *= across * across
            known += edge @ edge.T
            self.links.append(Link(points, from_edge, across, inverse, edge))

    @staticmethod
    def work(X: Array) -> float:
        """As `Cholesky.work`."""
        return 2.0 * len(X) * (heights(X) + PANEL) ** 2

    def solve(self, right: Array) -> Array:
        """(K + D)⁻¹ right = L⁻ᵀL⁻¹ right."""
        x, carried = right.copy(), np.zeros((self.heights, right.shape[1]))
        for points, from_edge, across, inverse, edge in self.links:
            x[points] = inverse @ (x[points] - from_edge[:, None] * carried[self.height[points]])
            carried = across * carried + edge @ x[points]
        carried[:] = 0
        for points, from_edge, across, inverse, edge in reversed(self.links):
            x[points] = inverse.T @ (x[points] - edge.T @ carried)
            carried *= across
            np.add.at(carried, self.height[points], from_edge[:, None] * x[points])
        return x


def upright(X: Array) -> Array:
    """The points on two axes, of which the second has the fewer different values."""
    axes = [*X.T, np.zeros(len(X))][:2]
    return np.column_stack(sorted(axes, key=lambda axis: -len(np.unique(axis))))


def heights(X: Array) -> int:
    """How many those are."""
    return len(np.unique(upright(X)[:, 1]))


def _decay(step: Array) -> Array:
    return np.asarray(np.exp(-abs(step)) + FAINTEST)

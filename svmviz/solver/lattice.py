"""Features for the Gaussian kernel: narrower Gaussians on a lattice. They serve where the points are crowded.

    exp(−γ(x − z)²) ∝ ∫ exp(−2γ(x − g)²) exp(−2γ(z − g)²) dg,

and a sum over evenly spaced g is extremely close to that integral. So K ≈ ΦΦᵀ, with as many features as the
points' area needs, however many points there are. Φ factors by axis and is never written out. ΦᵀWΦ is banded,
and as a product of two Gaussians is a third, its entry for g and g′ is K(g, g′) times a density midway.
"""

import math
from functools import cached_property

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.cholesky import Cholesky
from svmviz.solver.deadline import Deadline

FINEST = 30  # exponent; rounding swamps a smaller error
MOST_LINES = 300  # along an axis; a narrower kernel has a narrow band of its own
BEYOND = 6  # K(g, g′) is cut off at an exponent larger by this, since W and the density magnify it
LEAST_EXPONENT = -150  # products of smaller values would be subnormal, which is slow


class Lattice:
    """The features at the points X, with an error in K of about exp(−exponent). Lengths are times √γ."""

    def __init__(self, gamma: float, X: Array, exponent: float) -> None:
        self.exponent, self.spacing = exponent, math.pi / (2 * exponent**0.5)
        margin = exponent**0.5 / 2  # a feature farther than this from all points adds nothing
        self.axes = sorted(
            ((axis - axis.min()) * gamma**0.5 + margin for axis in X.T), key=np.max, reverse=True
        )
        self.counts = [int((axis.max() + margin) / self.spacing) + 1 for axis in self.axes]
        self.is_small = max(self.counts) <= MOST_LINES

    def _bumps(self, steps_in_a_cell: int, steepness: int) -> list[Array]:
        """For each axis, [point, line] ↦ a Gaussian of the distance between them."""
        height, bumps = (2 * self.spacing / math.pi**0.5) ** (steepness / 4), []
        for axis, count in zip(self.axes, self.counts, strict=True):
            lines = np.arange(steps_in_a_cell * (count - 1) + 1) * (self.spacing / steps_in_a_cell)
            bumps.append(
                height * np.exp(np.maximum(-steepness * (axis[:, None] - lines) ** 2, LEAST_EXPONENT))
            )
        return [*bumps, np.ones((len(bumps[0]), 1))][:2]  # on a line, the second axis adds nothing

    @cached_property
    def features(self) -> list[Array]:
        return self._bumps(1, 2)

    @cached_property
    def products(self) -> list[Array]:
        """Of two features, by the place midway between them, and without the factor K(g, g′)."""
        return self._bumps(2, 4)

    @cached_property
    def nodes(self) -> tuple[Array, ...]:
        """The two line numbers of each feature that some point needs."""
        first, second = self.features
        return np.nonzero((first**2).T @ second**2 > math.exp(-self.exponent))

    @cached_property
    def reach(self) -> Array:
        """The band of ΦᵀWΦ."""
        lines = (self.exponent + BEYOND) ** 0.5 / self.spacing
        return np.searchsorted(self.nodes[0], self.nodes[0] + lines, side="right")

    @property
    def work(self) -> float:
        return Cholesky.work(self.reach) if self.is_small else np.inf

    def weights(self, c: Array) -> Array:
        """Φᵀc, on the whole lattice."""
        first, second = self.features
        return (first.T * c) @ second

    def values(self, w: Array) -> Array:
        """Φw."""
        first, second = self.features
        return np.einsum("ij,ij->i", first @ w, second)


class Woodbury:
    """(ΦΦᵀ + D)⁻¹ = W − WΦ (I + ΦᵀWΦ)⁻¹ ΦᵀW, where W = D⁻¹."""

    most_changed = 0  # a new factor is quicker than a border

    def __init__(self, lattice: Lattice, diagonal: Array, deadline: Deadline) -> None:
        self.lattice, self.weights = lattice, 1 / diagonal
        across, up = lattice.products
        density = (across.T * self.weights) @ up
        steps = (lattice.spacing * (np.arange(count) - count // 2) for count in density.shape)
        kernel = np.outer(*(np.exp(np.maximum(-step * step, LEAST_EXPONENT)) for step in steps))
        places = np.ravel_multi_index(lattice.nodes, density.shape)

        def block(these: slice, those: slice) -> Array:
            inner = density.take(places[these, None] + places[those])
            inner *= kernel.take(places[these, None] + (kernel.size // 2 - places[those]))
            inner[np.diag_indices(inner.shape[1])] += 1
            return inner

        self.inner = Cholesky(block, lattice.reach, deadline)

    def solve(self, right: Array) -> Array:
        """For each column of `right`."""
        return np.column_stack([self._solve(column) for column in right.T])

    def _solve(self, right: Array) -> Array:
        lattice = self.lattice
        pull = lattice.weights(self.weights * right)
        w = np.zeros_like(pull)
        w[lattice.nodes] = self.inner.solve(pull[lattice.nodes])
        return self.weights * (right - lattice.values(w))

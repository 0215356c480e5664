"""The decision function f(x) = ⟨w, φ(x)⟩ + b, in forms that stay accurate when it is drawn.

On a line, f reads only the first column of its input, and is constant along a grid's second axis.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from flint import arb, arb_mat, ctx, fmpq_mpoly_ctx
from numpy.polynomial.polynomial import polygrid2d, polyval2d

from svmviz.model.kernels import Array, Kernel
from svmviz.solver.log_sums import Terms
from svmviz.solver.numbers import as_floats, as_rationals, ball_kernel, decimals, precision, rational

ROUNDING = 1e-6 / np.finfo(float).eps  # terms this many times their sum leave it six good digits
FAINT = 1e-3  # a constant this far below the bumps leaves f's sign to their tails
NEGLIGIBLE = 300  # exp(−300) counts as 0, since products of such numbers are subnormal, and slow
STRIP = 100  # grid lines; with more bumps than that, a creased f is quicker to sum strip by strip
CACHE = 2**15  # kernel values that fit the processor's cache


class Decision(ABC):
    """What drawing and predicting ask of f."""

    @property
    def is_affine(self) -> bool:
        """Whether f's level sets are straight."""
        return False

    @property
    def is_continuous(self) -> bool:
        """Whether f is sure to have a value everywhere, and no pole."""
        return True

    @abstractmethod
    def __call__(self, X: Array) -> Array:
        """f at each row of X."""

    @abstractmethod
    def grid(self, x1: Array, x2: Array) -> Array:
        """[j, i] ↦ f(x1[i], x2[j])."""

    @abstractmethod
    def minus(self, level: Any) -> Self:
        """f − level, which is accurate even where f hardly differs from the level."""

    def sign(self, X: Array) -> Array:
        """−1, 0 or +1 at each row of X, also where f itself underflows. NaN where f is undefined."""
        return np.sign(self(X))

    @property
    def is_faint(self) -> bool:
        """Whether f dies away to about 0 far from the points, so that only `sign_grid` shows its sign."""
        return False

    def sign_grid(self, x1: Array, x2: Array) -> Array:
        """On a grid, a function that has the sign of f and is nearly linear across f = 0."""
        return self.grid(x1, x2)

    def peaks(self, pixel: Array) -> Array:
        """The places of f's bumps, tallest first, unless they are far too thin for a pixel of this size."""
        return np.zeros((0, 2))

    @property
    def has_creases(self) -> bool:
        """Whether f is creased along the lines through its peaks that are parallel to the axes."""
        return False

    def is_narrow(self, cell: Array) -> bool:
        """Whether a bump could hide inside a cell of this size."""
        return False


@dataclass(frozen=True, eq=False)
class Polynomial(Decision):
    """f(x) = Σ cᵢⱼ (x₁ − centre₁)ⁱ (x₂ − centre₂)ʲ, for linear and poly."""

    centre: Array
    coefficients: Array
    constant: Any = None  # c₀₀ before it was rounded

    @classmethod
    def around(cls, centre: Array, terms: Mapping[Any, Any], b: Any) -> "Polynomial":
        """b + Σ termsᵢⱼ x₁ⁱ x₂ʲ, re-expanded exactly: far from the origin its own terms would cancel."""
        ring, centre = fmpq_mpoly_ctx.get(("x", 2)), np.append(centre, 0.0)[:2]
        f = ring.from_dict({(*powers, 0)[:2]: rational(c) for powers, c in terms.items()}) + rational(b)
        shifted = f.compose(*(x + rational(c) for x, c in zip(ring.gens(), centre.tolist(), strict=True)))
        coefficients = np.zeros((max(map(sum, terms)) + 1,) * 2)
        for (i, j), c in zip(shifted.monoms(), as_floats(shifted.coeffs()), strict=True):
            coefficients[int(i), int(j)] = c
        return cls(centre, coefficients, shifted[0, 0])

    @classmethod
    def affine(cls, centre: Array, w: Array, b: float) -> "Polynomial":
        """⟨w, x⟩ + b, from floats."""
        coefficients = np.array([[b + w @ centre, w[1:].sum()], [w[0], 0.0]])
        return cls(np.append(centre, 0.0)[:2], coefficients)

    @property
    def is_affine(self) -> bool:
        return len(self.coefficients) <= 2 and not self.coefficients[1:, 1:].any()

    def __call__(self, X: Array) -> Array:
        x2 = X[:, 1] if X.shape[1] > 1 else np.zeros(len(X))
        return np.asarray(polyval2d(X[:, 0] - self.centre[0], x2 - self.centre[1], self.coefficients))

    def grid(self, x1: Array, x2: Array) -> Array:
        return np.asarray(polygrid2d(x1 - self.centre[0], x2 - self.centre[1], self.coefficients)).T

    def minus(self, level: Any) -> Self:
        coefficients = self.coefficients.astype(float)
        constant = rational(coefficients[0, 0] if self.constant is None else self.constant) - rational(level)
        coefficients[0, 0] = as_floats([constant])[0]
        return replace(self, coefficients=coefficients, constant=constant)


@dataclass(frozen=True, eq=False)
class Weighted(Decision):
    """f(x) = ⟨w, φ(x)⟩ + b for finitely many features. It is NaN where a typed one is undefined."""

    kernel: Kernel
    w: Array
    b: float
    dimension: int = 2

    @property
    def is_affine(self) -> bool:
        return self.kernel.is_linear

    @property
    def is_continuous(self) -> bool:
        return not self.kernel.has_map

    def __call__(self, X: Array) -> Array:
        with np.errstate(all="ignore"):
            f = self.kernel.features(X[:, : self.dimension]) @ self.w + self.b
        return np.where(np.isfinite(f), f, np.nan)

    def grid(self, x1: Array, x2: Array) -> Array:
        return self(np.array([np.tile(x1, len(x2)), np.repeat(x2, len(x1))]).T).reshape(len(x2), len(x1))

    def minus(self, level: Any) -> Self:
        return replace(self, b=self.b - float(level))


@dataclass(frozen=True, eq=False)
class Expansion(Decision):
    """f(x) = Σ βⱼ K(xⱼ, x) + b, where K = exp(−γ·distance): a sum of bumps.

    Under a flat kernel the sum cancels. Then `bits` is set, and β, b and perhaps the points are rationals.
    Under a narrow one β and b may underflow. Then `logs` keeps their signs and sizes.
    """

    kernel: Kernel
    points: Array
    beta: Array
    b: Any
    bits: int = 0
    logs: Terms | None = None

    @classmethod
    def of(cls, kernel: Kernel, points: Array, beta: Array, b: Any, level: float) -> "Expansion":
        """f from floats, or from balls at the working precision. Its margins are f = ±level."""
        f = cls(kernel, as_floats(points), as_floats(beta), float(b))
        if beta.dtype != object or not len(beta):
            return f
        if f._cancels(level):
            return cls(kernel, points, as_rationals(beta), rational(b), ctx.prec)
        return replace(f, logs=Terms.of_balls([*beta, b]))

    def _cancels(self, level: float) -> bool:
        """Whether rounding in the sum would show beside the level, or beside all that f varies by."""
        total, corners = abs(self.beta).sum(), (self.points.min(axis=0)[None], self.points.max(axis=0)[None])
        variation = total * min(1, self.kernel.gamma * self.kernel.distances(*corners).item() or 1)
        return not total + abs(self.b) < ROUNDING * min(variation, level or 1)

    def __call__(self, X: Array) -> Array:
        X = X[:, : self.points.shape[1]]
        if not self.bits:
            sums = [self.kernel.gram(part, self.points) @ self.beta for part in self._parts(X)]
            return np.concatenate(sums) + self.b
        with precision(self.bits):
            K = ball_kernel(self.kernel, self.kernel.distances(decimals(X), self._exact_points))
            return _signed_floats(K @ self.beta + self.b)

    def grid(self, x1: Array, x2: Array) -> Array:
        """K factors by axis, so the whole grid is one matrix product."""
        if not self.bits and self.has_creases and self.points.shape[1] == 2 and len(self.points) > STRIP:
            return self._grid_in_strips(x1, x2)
        if not self.bits:
            E1, E2 = map(_fallen, self._exponents(x1, x2))
            return np.broadcast_to((E2 * self.beta) @ E1.T + self.b, (len(x2), len(x1)))
        with precision(self.bits):
            d1, d2 = self._axis_distances(decimals(x1), decimals(x2), self._exact_points)
            E1, E2 = ball_kernel(self.kernel, d1), ball_kernel(self.kernel, d2)
            sums = arb_mat((E2 * self.beta).tolist()) * arb_mat(E1.T.tolist())
            b = arb(self.b)
            f = _signed_floats([entry + b for entry in sums.entries()]).reshape(len(E2), len(E1))
        return np.broadcast_to(f, (len(x2), len(x1)))

    def _grid_in_strips(self, x1: Array, x2: Array) -> Array:
        """exp(−γ|u − x|) = exp(−γ|u − e|)·exp(−γ|e − x|) for any e between u and x.

        So within a strip of the grid, all the bumps on one side of it act as a single bump on that edge.
        """

        def bumps(u: Array, centres: Array) -> Array:
            return _fallen(self.kernel.gamma * self.kernel.axis_distances(u, centres))

        order = self.points[:, 0].argsort()
        x, heights = self.points[order, 0], bumps(self.points[order, 1], x2) * self.beta[order, None]
        strips = []
        for u in np.array_split(x1, max(len(x1) // STRIP, 1)):
            edges = np.array([u.min(), u.max()])
            (first, last), reach = x.searchsorted(edges), bumps(edges, x)
            reach[0, first:] = reach[1, :last] = 0
            strips.append(
                bumps(u, np.append(edges, x[first:last])) @ np.vstack([reach @ heights, heights[first:last]])
            )
        return np.vstack(strips).T + self.b

    def minus(self, level: Any) -> Self:
        if not level:
            return self
        if self.bits:
            return replace(self, b=self.b - rational(level))
        return replace(self, b=self.b - float(level), logs=None)

    def sign(self, X: Array) -> Array:
        if self.bits or not len(self.points):
            return super().sign(X)
        parts = self._parts(X[:, : self.points.shape[1]])
        exponents = (self.kernel.gamma * self.kernel.distances(part, self.points) for part in parts)
        return np.sign(np.concatenate([self._terms.log_ratio(part) for part in exponents]))

    @property
    def is_faint(self) -> bool:
        return not self.bits and abs(self.b) < FAINT * min(abs(self.beta).max(initial=0), 1)

    def sign_grid(self, x1: Array, x2: Array) -> Array:
        if not self.is_faint:
            return self.grid(x1, x2)
        return np.broadcast_to(self._terms.log_ratio_grid(*self._exponents(x1, x2)), (len(x2), len(x1)))

    def peaks(self, pixel: Array) -> Array:
        if not self.is_faint and (self._falls(pixel / 2) > NEGLIGIBLE / 20).all():
            return super().peaks(pixel)
        return as_floats(self.points)[np.argsort(-abs(as_floats(self.beta)), kind="stable")]

    @cached_property
    def has_creases(self) -> bool:
        """A smooth bump falls four times as far over twice the step, and a pointed one only twice."""
        one, two = self.kernel.axis_distances(np.array([1.0, 2.0]), np.zeros(1)).ravel()
        return bool(two < 4 * one)

    def is_narrow(self, cell: Array) -> bool:
        return bool((self._falls(cell) > 1).any())

    def _falls(self, step: Array) -> Array:
        """By how many factors of e a bump falls over this step from its peak, along each axis."""
        return self.kernel.gamma * self.kernel.axis_distances(step[: self.points.shape[1]], np.zeros(1))

    def _exponents(self, x1: Array, x2: Array) -> list[Array]:
        return [self.kernel.gamma * d for d in self._axis_distances(x1, x2, self.points)]

    def _axis_distances(self, x1: Array, x2: Array, points: Array) -> tuple[Array, Array]:
        """From each grid line to each point. On a line, one row of zeros stands for all of x2."""
        d1 = self.kernel.axis_distances(x1, points[:, 0])
        return d1, self.kernel.axis_distances(x2, points[:, 1]) if points.shape[1] > 1 else 0 * d1[:1]

    def _parts(self, X: Array) -> list[Array]:
        return np.array_split(X, 1 + len(X) * len(self.points) // CACHE)

    @cached_property
    def _terms(self) -> Terms:
        return self.logs or Terms.of_floats(np.append(self.beta, self.b))

    @property
    def _exact_points(self) -> Array:
        return self.points if self.points.dtype == object else decimals(self.points)


def sum_of_bumps(kernel: Kernel, points: Array, beta: Array, b: float) -> Decision:
    """Σ βⱼ K(xⱼ, ·) + b in floats, for any kernel."""
    if not kernel.has_finite_features:
        return Expansion(kernel, points[beta != 0], beta[beta != 0], b)
    return Weighted(kernel, beta @ kernel.features(points), b, points.shape[1])


def _fallen(exponents: Array) -> Array:
    """exp(−exponents), written over them."""
    np.minimum(exponents, NEGLIGIBLE, out=exponents)
    return np.exp(np.negative(exponents, out=exponents), out=exponents)


def _signed_floats(balls: Any) -> Array:
    """The nearest floats, but that one which underflows keeps its sign."""
    values = as_floats(balls)
    for i in np.flatnonzero(values == 0):
        values[i] = np.finfo(float).tiny * (int(balls[i] > 0) - int(balls[i] < 0))
    return values

"""A classifier's dual for every price of slack at once, in exact arithmetic.

    minimise  ½ aᵀQa − τ Σa    subject to    0 ≤ a ≤ s,    Σ ay = 0  (with a free b)

Here a = α/C, τ = 1/C, and s holds the weights. The basis is a set of points that are kept on their margins.
While it stays, its KKT equations are linear in τ, so a and the slopes move along straight lines. A piece
ends where a basic point meets a bound and leaves, or another point meets its margin and enters.
"""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver import Hint, certify
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.numbers import as_floats, as_rationals, decimals, rational

START_SECONDS = 2.0
_NOTHING = fmpq(0)


class Piece(NamedTuple):
    """A straight piece of the path."""

    tau: Fraction  # at its far end
    share: Array  # α over its cap, at that end
    zero: Array  # whether each α is 0 all along it
    bound: Array
    is_tied: bool  # more points than the basis stay on their margins, so another α may be optimal too


def can_follow(scene: Scene) -> bool:
    """Whether the scene's kernel values are rational."""
    kernel = scene.model.kernel
    if kernel.has_map:
        return scene.n > 0 and kernel.rational_features(decimals(scene.inputs)) is not None
    return scene.n > 0 and kernel.is_polynomial


class Homotopy:
    """An optimum that can follow τ, starting from the scene's own. Raises OutOfTime."""

    def __init__(self, scene: Scene, deadline: Deadline, hint: Hint | None = None) -> None:
        optimum, template = certify(scene, START_SECONDS, hint=hint).optimum, scene.template
        features = scene.model.kernel.rational_features(decimals(scene.inputs))
        if optimum is None or not optimum.is_exact or features is None:
            raise OutOfTime
        assert template.cap and template.alpha_cap
        R, scales = features
        self.y, self.deadline = as_rationals(scene.y.tolist()), deadline
        self.Z, self.scales = self.y[:, None] * R, as_rationals(scales)  # Q = Z · diag(scales) · Zᵀ
        if scene.model.b_is_penalised:
            self.Z, self.scales = np.column_stack([self.Z, self.y]), np.append(self.scales, fmpq(1))
        self.upper = as_rationals(scene.exact_s or [1] * scene.n)
        self.tau = rational(1 / template.cap)
        self.a = as_rationals(optimum.alpha) / rational(template.alpha_cap)
        self.slope = as_rationals(optimum.margins - 1) * self.tau
        self.zero, self.bound = self.a == _NOTHING, self.a == self.upper
        self.has_free_b, self.basis = scene.model.b_is_free, []
        if self.has_free_b:  # one point must fix b, so b slides until the nearest is on its margin
            nearest = int(abs(self.slope).argmin())
            self.slope -= self.y * (self.y[nearest] * self.slope[nearest])
            self.basis = [nearest]
        self.share = as_floats(self.a / self.upper)

    def twin(self) -> "Homotopy":
        """One that stands where this one does, and can go its own way."""
        twin = copy(self)
        twin.a, twin.slope, twin.zero, twin.bound = map(np.copy, (self.a, self.slope, self.zero, self.bound))
        return twin

    @property
    def mass(self) -> Fraction:
        """Σa."""
        return _fraction(self.a.sum())

    def pieces(self, end: Fraction) -> Iterator[Piece]:
        """Follow τ to `end`."""
        goal = rational(end)
        while self.tau != goal:
            self.deadline.check()
            way = 1 if goal > self.tau else -1
            da, dslope = self._rates(way)
            length, event = self._next_event(da, dslope, abs(goal - self.tau))
            if length > 0:
                yield self._advance(way, da, dslope, length)
            if event is not None:
                self.basis = sorted({*self.basis} ^ {event})

    def _rates(self, way: int) -> tuple[Array, Array]:
        """How fast the basis's a and all the slopes change, as τ goes up (1) or down (−1)."""
        if not self.basis:
            return self.a[:0], np.full(len(self.a), fmpq(-way))
        Z, y = self.Z[self.basis], self.y[self.basis].tolist()
        matrix, right = ((Z * self.scales) @ Z.T).tolist(), [way] * len(y)
        if self.has_free_b:
            matrix = [*([*row, label] for row, label in zip(matrix, y, strict=True)), [*y, 0]]
            right.append(0)
        rates = np.array(fmpq_mat(matrix).solve(fmpq_mat(len(right), 1, right)).entries())
        da, db = rates[: len(y)], rates[len(y) :].sum()
        return da, self.Z @ (self.scales * (da @ Z)) + self.y * db - fmpq(way)

    def _next_event(self, da: Array, dslope: Array, at_most: Any) -> tuple[Any, int | None]:
        """How far τ can go, and who then enters or leaves. Ties go to the first point, so as not to cycle."""
        wrong_way = np.flatnonzero(((dslope < _NOTHING) & ~self.bound) | ((dslope > _NOTHING) & ~self.zero))
        entering = zip(-self.slope[wrong_way] / dslope[wrong_way], wrong_way.tolist(), strict=True)
        leaving = (
            (((self.upper[i] if rate > 0 else 0) - self.a[i]) / rate, i)
            for i, rate in zip(self.basis, da, strict=True)
            if rate != 0
        )
        length, event = min([*entering, *leaving], default=(at_most, None))
        return (length, event) if length < at_most else (at_most, None)

    def _advance(self, way: int, da: Array, dslope: Array, length: Any) -> Piece:
        basis, zero, bound = self.basis, self.zero.copy(), self.bound.copy()
        is_tied = (self.slope[dslope == _NOTHING] == _NOTHING).sum() > len(basis)
        self.tau += way * length
        self.a[basis] += da * length
        self.slope += dslope * length
        self.zero[basis], self.bound[basis] = self.a[basis] == _NOTHING, self.a[basis] == self.upper[basis]
        self.share = self.share.copy()
        self.share[basis] = as_floats(self.a[basis] / self.upper[basis])
        return Piece(_fraction(self.tau), self.share, zero & self.zero, bound & self.bound, bool(is_tied))


def _fraction(x: Any) -> Fraction:
    return Fraction(int(x.p), int(x.q))

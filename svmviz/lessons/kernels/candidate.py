"""A typed K(x, z), and what a scene's points can show about whether it is a kernel.

K is one only if every Gram matrix is symmetric and positive semidefinite: cᵀKc ≥ 0 for all c. One c with
cᵀKc < 0 refutes it for good, whereas no set of points can confirm it. Floats only suggest such a c. Every
claim is then checked in rationals, or in balls where the values are irrational.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from flint import arb

from svmviz.model import expressions
from svmviz.model.expressions.surds import rationals
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import Number
from svmviz.solver.numbers import precision, rational

VARIABLES = {1: ("x", "z"), 2: ("x1", "x2", "z1", "z2")}
PROVED_UP_TO = 40  # points; the exact test takes n³ steps
BITS = 512
GROUP_SIZES = (3, 4, 6, 10, 20, 60)  # how many of the points that weigh most in an eigenvector are tried
LARGEST_VALUE = 1e100  # whose square is still a float
SCALES = (1, 2, 3, 5, 10, *(10**k for k in (2, 3, 4, 6, 9, 15, 30, 60)))  # the largest entry of a c to try


@dataclass(frozen=True)
class Verdict:
    """What is proved. "unrefuted" proves nothing: no c was found, and none is known not to exist."""

    kind: Literal["undefined", "asymmetric", "indefinite", "semidefinite", "unrefuted"]
    points: tuple[int, ...] = ()  # the pair at fault, or where c is not 0
    c: tuple[int, ...] = ()
    value: Number = 0  # cᵀKc


class Candidate:
    """A formula in x and z, on a scene's points. A mistake in it raises InputError."""

    def __init__(self, formula: str, scene: Scene) -> None:
        self.expression, self.scene = expressions.parse(formula, VARIABLES[scene.dimension]), scene
        self.K = self.expression.floats(_pairs(scene.X)).reshape(scene.n, scene.n)

    @property
    def is_finite(self) -> bool:
        return bool((abs(self.K) < LARGEST_VALUE).all())

    def verdict(self, thorough: bool = True) -> Verdict:
        """Unless it is `thorough`, it only looks for a refutation that floats can see."""
        if not self.is_finite:
            return Verdict("undefined", tuple(np.argwhere(~(abs(self.K) < LARGEST_VALUE))[0].tolist()))
        with precision(BITS):
            refuted = self._asymmetry() or next(filter(None, map(self._refuted_by, self._suspects())), None)
            if refuted or not thorough or self.scene.n > PROVED_UP_TO:
                return refuted or Verdict("unrefuted")
            return self._by_elimination()

    def _exact(self, points: list[int]) -> Array:
        """The Gram matrix of these points, in rationals if it can be, and else in balls."""
        pairs = _pairs(rationals([self.scene.inputs[i] for i in points]))
        surd = self.expression.exact(pairs)
        values = surd.rational if surd and surd.radicand == 1 else self.expression.balls(pairs)
        return values.reshape(len(points), len(points))

    def _asymmetry(self) -> Verdict | None:
        pair = sorted(divmod(int(abs(self.K - self.K.T).argmax()), self.scene.n))
        K = self._exact(pair)
        return Verdict("asymmetric", tuple(pair)) if abs(K[0, 1] - K[1, 0]) > 0 else None

    def _suspects(self) -> Iterator[Array]:
        """Vectors for which cᵀKc < 0 in floats, those on the fewest points first."""
        K, n = (self.K + self.K.T) / 2, self.scene.n
        rounding, diagonal = 1e-13 * n * abs(K).max(), K.diagonal()
        on_pairs = (diagonal[:, None] + diagonal) / 2 - np.hypot((diagonal[:, None] - diagonal) / 2, K)
        np.fill_diagonal(on_pairs, np.inf)  # each pair's lesser eigenvalue
        order = np.argsort(-abs(np.linalg.eigh(K)[1][:, 0]))
        groups = [np.array([diagonal.argmin()]), np.unique(divmod(on_pairs.argmin(), n))]
        groups += [order[:size] for size in sorted({min(size, n) for size in GROUP_SIZES})]
        for points in groups:
            values, vectors = np.linalg.eigh(K[np.ix_(points, points)])
            if values[0] < -rounding:
                yield np.bincount(points, vectors[:, 0], n)

    def _refuted_by(self, direction: Array) -> Verdict | None:
        """The smallest whole numbers near this direction for which cᵀKc < 0 is proved."""
        points = np.flatnonzero(direction).tolist()
        K, largest = self._exact(points), rational(max(direction, key=abs))
        shares = [rational(direction[i]) / largest for i in points]
        for scale in SCALES:
            c = np.array([int((scale * share).round()) for share in shares], dtype=object)
            if (value := c @ K @ c) < 0:
                shown = float(value) if isinstance(value, arb) else Fraction(int(value.p), int(value.q))
                return Verdict(
                    "indefinite", tuple(np.array(points)[c != 0].tolist()), tuple(c[c != 0]), shown
                )
        return None

    def _by_elimination(self) -> Verdict:
        """Equal points give equal rows, which change nothing, so one of each is enough."""
        points = sorted({point: i for i, point in enumerate(self.scene.inputs)}.values())
        K = self._exact(points)
        for i, j in np.argwhere([[not arb(entry).is_finite() for entry in row] for row in K])[:1]:
            return Verdict("undefined", (points[i], points[j]))
        for i, j in np.argwhere(abs(K - K.T) > 0)[:1]:
            return Verdict("asymmetric", (points[i], points[j]))
        is_proved, suspect = _eliminate(K)
        if suspect is None:
            return Verdict("semidefinite" if is_proved else "unrefuted")
        direction = np.zeros(self.scene.n, dtype=object)
        direction[points] = [rational(entry) for entry in suspect]
        return self._refuted_by(direction) or Verdict("unrefuted")


def _eliminate(K: Array) -> tuple[bool, Any]:
    """Whether K is proved semidefinite; and if it is proved not to be, a c with cᵀKc < 0.

    Completing the square in one variable at a time leaves a smaller matrix S = VKVᵀ, which is semidefinite
    just when K is. A comparison of balls is true only where it is certain.
    """
    S, V = K, np.eye(len(K), dtype=int).astype(object)
    while len(S):
        diagonal = S.diagonal()
        if (diagonal < 0).any():
            return False, V[(diagonal < 0).argmax()]
        if not (diagonal > 0).any():
            for i, j in np.argwhere(abs(S) > 0)[:1]:
                return False, V[i] - V[j] if S[i, j] > 0 else V[i] + V[j]
            return bool((S == 0).all()), None
        pivot = max(np.flatnonzero(diagonal > 0), key=lambda i: rational(diagonal[i]))
        rest = np.arange(len(S)) != pivot
        factors = S[rest, pivot] / S[pivot, pivot]
        S, V = (
            S[np.ix_(rest, rest)] - np.outer(factors, S[pivot, rest]),
            V[rest] - np.outer(factors, V[pivot]),
        )
    return True, None


def _pairs(X: Array) -> Array:
    """The rows (xᵢ, xⱼ), for all i and then all j."""
    return np.hstack([np.repeat(X, len(X), axis=0), np.tile(X, (len(X), 1))])

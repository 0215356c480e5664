"""The search for a hard margin under the Gaussian kernel, where α is 10²⁰ or more and K has too few digits.

K's entries are all near 1, so float64 loses whatever is below 10⁻¹⁶. Its features do not: Mercer's expansion
gives ever smaller ones, each accurate on its own scale. Lawson and Hanson's method then needs only
reflections of the features, which never mix a large one into a small one's digits. Nothing here is a proof.
"""

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.problem import Problem

MOST_ROWS = 2500  # whose features take 150 MB
FEATURES_FOR_A_ROW, MOST_DEGREE = 3, 150
FREE_B = 1e4  # a constant feature of this size makes b as good as free
INSIDE = 1e-7  # of the margin; smaller faults are left to the proof
NOISY = 0.1  # of the margin: with more rounding, `long_search` takes over
PIVOTS_FOR_A_ROW = 5
ROWS_AT_ONCE = 32  # so many fit the processor's cache


def likely_support(problem: Problem, deadline: Deadline) -> list[int]:
    """The rows that have a > 0; or a start towards them, if f grows until rounding swamps the margin."""
    constant = np.full(problem.n, FREE_B if problem.b_is_free else float(problem.b_is_penalised))
    features = np.vstack([constant, _mercer_features(problem.X, problem.kernel.gamma)])
    frame, a = Frame(np.asarray(np.linalg.qr(features * problem.y, mode="r"))), np.zeros(0)
    for _ in range(PIVOTS_FOR_A_ROW * problem.n):
        target = (w := frame.w) @ frame.inverse
        if deadline.passed or not np.isfinite(target).all():
            break
        if len(falling := np.flatnonzero(target < 0)):  # go as far as the first a that falls to 0
            reach = a[falling] / (a - target)[falling]
            frame.remove(first := int(falling[reach.argmin()]))
            a = np.delete(np.maximum(a + reach.min() * (target - a), 0), first)
            continue
        faults = 1 - w @ frame.Z[: len(w)]
        noise = abs(faults[frame.basis]).max(initial=0)
        if (
            noise > NOISY
            or (row := frame.best_entry(np.where(faults > 2 * noise + INSIDE, faults, 0))) is None
        ):
            break
        frame.add(row)
        a = np.append(target, 0.0)
    return sorted(frame.basis)


def _mercer_features(X: Array, gamma: float) -> Array:
    """[feature, point], the largest first. They are products of one for each axis."""
    first, *others = (_hermite_features(axis - axis.mean(), gamma) for axis in X.T)
    second = others[0] if others else np.ones((1, len(X)))
    sizes = first**2 @ second.T**2
    i, j = np.unravel_index(np.argsort(-sizes, axis=None)[: FEATURES_FOR_A_ROW * len(X)], sizes.shape)
    return first[i] * second[j]


def _hermite_features(x: Array, gamma: float) -> Array:
    """exp(−γ(x − z)²) = Σ φₖ(x) φₖ(z), with φₖ(x) ∝ qᵏᐟ² exp(−δx²) Hₖ(βx).

    They are orthogonal under a normal distribution of about the points' width, and so far from dependent.
    """
    weight = 1 / (x.var() or 1.0)
    beta2 = (weight * (weight + 4 * gamma)) ** 0.5
    delta = 2 * gamma * weight / (beta2 + weight)
    q = gamma / (weight + delta + gamma)
    features = np.zeros((MOST_DEGREE + 1, len(x)))
    features[0] = (beta2 / (weight + delta + gamma)) ** 0.25 * np.exp(-delta * x * x)
    for k in range(MOST_DEGREE):
        rising, falling = (2 * q * beta2 / (k + 1)) ** 0.5, q * (k / (k + 1)) ** 0.5
        features[k + 1] = rising * x * features[k] - falling * features[k - 1]
    return features


class Frame:
    """The rows' features Z[coordinate, row], in coordinates of which the first m span the m basic rows."""

    def __init__(self, Z: Array) -> None:
        self.Z, self.basis = Z, list[int]()
        self.inverse = np.zeros((0, 0))  # of Z[:m, basis]ᵀ

    @property
    def w(self) -> Array:
        """The shortest w that puts the basic rows on their margins, refined once."""
        w = self.inverse.sum(axis=1)
        return w + self.inverse @ (1 - (w @ self.Z[: len(w)])[self.basis])

    def best_entry(self, faults: Array) -> int | None:
        """The row that would gain most. The one that is farthest inside its margin is seldom that."""
        rest = self.Z[len(self.basis) :]
        distances = np.einsum("ij,ij->j", rest, rest) ** 0.5  # from the basis's span
        gains = np.where(distances > 0, faults / distances, 0)
        return int(gains.argmax()) if gains.any() else None

    def add(self, row: int) -> None:
        m, rest = len(self.basis), self.Z[len(self.basis) :]
        _reflect(rest[:, row].copy(), 0, rest)
        rest[1:, row] = 0
        inverse = np.zeros((m + 1, m + 1))
        inverse[:m, :m], inverse[m] = (
            self.inverse,
            np.append(-self.Z[:m, row] @ self.inverse, 1) / self.Z[m, row],
        )
        self.inverse, self.basis = inverse, [*self.basis, row]

    def remove(self, position: int) -> None:
        """The inverse's column is the direction that only this row has. It becomes the last coordinate."""
        m = len(self.basis)
        _reflect(self.inverse[:, position].copy(), m - 1, self.Z[:m], self.inverse)
        self.inverse = np.delete(self.inverse[:-1], position, axis=1)
        del self.basis[position]
        self.Z[m - 1, self.basis] = 0


def _reflect(vector: Array, onto: int, *matrices: Array) -> None:
    """Turn the matrices' coordinates so that the vector lies along one of them (Householder)."""
    largest = int(abs(vector).argmax())  # onto any other, large entries would swamp small ones
    vector /= vector[largest]
    vector[largest] += np.linalg.norm(vector)
    for matrix in matrices:
        shares = (2 / (vector @ vector)) * (vector @ matrix)
        for start in range(0, len(matrix), ROWS_AT_ONCE):
            matrix[start : start + ROWS_AT_ONCE] -= vector[start : start + 32, None] * shares
        matrix[[onto, largest]] = matrix[[largest, onto]]

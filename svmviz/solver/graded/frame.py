"""Coordinates that follow the basis, by reflections, which never mix a large feature into a small one."""

import numpy as np

from svmviz.model.kernels import Array

ROWS_AT_ONCE = 32  # so many fit the processor's cache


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

    @property
    def distances(self) -> Array:
        """Each row's, from the basis's span."""
        rest = self.Z[len(self.basis) :]
        return np.asarray(np.einsum("ij,ij->j", rest, rest) ** 0.5)

    def best_entry(self, faults: Array) -> int | None:
        """The row that would gain most. The one that is farthest inside its margin is seldom that."""
        distances = self.distances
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
            matrix[start : start + ROWS_AT_ONCE] -= vector[start : start + ROWS_AT_ONCE, None] * shares
        matrix[[onto, largest]] = matrix[[largest, onto]]

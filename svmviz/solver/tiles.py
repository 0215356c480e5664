"""The search among thousands of free rows: solve for one tile of neighbours at a time, while the rest stay.

Under the Laplace kernel a point's neighbours screen it from the others, so a tile's answer is wrong mostly at
its edges. Each sweep cuts the tiles anew. A few rows from elsewhere join each tile, to carry what acts from
afar: the equalities, and the smooth part of f.
"""

from collections.abc import Iterator

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.feasible import repair
from svmviz.solver.geometry import Implicit, Tabulated
from svmviz.solver.problem import Problem
from svmviz.solver.program import Program
from svmviz.solver.search import SLIGHT_RIDGE, Search

SMALL_TILE, LARGE_TILE, GUESTS = 300, 700, 60  # rows
SMALL_SWEEPS = 8  # a kernel that needs more is so flat that neighbours screen little
MOST_SWEEPS = 60
FIRST_RIDGE, RIDGE_FALLS_BY = 0.1, 4  # from one sweep to the next, unless many tiles prove too hard
CALM = 0.01  # of the free rows; once a sweep moves fewer to another side, exact steps are the quicker
IMPATIENCE = 1.05  # with each sweep, exact steps are worth a try from so much further off
STALLED = CALM / 4**5  # after some six calm sweeps that led nowhere, more will not
NEARLY = 0.25  # so many rows again as want to move may come to, and so take part


def sweep_tiles(problem: Problem, geometry: Implicit, deadline: Deadline) -> Iterator[Array]:
    """Ever better a with nearly the optimal rows at their bounds. At least one, however late it is."""
    sweeps, ridge, calm = Sweeps(problem, geometry, deadline), FIRST_RIDGE, CALM
    for count in range(MOST_SWEEPS):
        before, calm = sweeps.sides, calm * IMPATIENCE
        failed = sweeps.sweep(ridge, SMALL_TILE if count < SMALL_SWEEPS else LARGE_TILE)
        if deadline.passed or calm < STALLED:
            break
        if not failed and (sweeps.sides != before).sum() < calm * (before == 0).sum():
            yield sweeps.a.copy()
            calm /= 4
        ridge = 2 * ridge if failed > 1 / 4 else max(ridge / RIDGE_FALLS_BY, SLIGHT_RIDGE)
    yield sweeps.a


class Sweeps:
    """A feasible a, with Qa as `values`, and the last tile's θ."""

    def __init__(self, problem: Problem, geometry: Implicit, deadline: Deadline) -> None:
        self.X, self.program, self.geometry, self.deadline = (
            problem.X,
            Program.of(problem),
            geometry,
            deadline,
        )
        self.rng, self.theta = np.random.default_rng(0), np.zeros(len(problem.A))
        self.a = repair(np.zeros(problem.n), problem.A, problem.floats, self.rng.permutation(problem.n))
        self.values = problem.y * geometry.times(problem.y * self.a)

    @property
    def sides(self) -> Array:
        return self.program.sides(self.a)

    def sweep(self, ridge: float, size: int) -> float:
        """Improve each tile once. Gives the share of them that proved too hard."""
        _, A, tau, _, _, diagonal, _ = self.program
        rows = _movers(self.sides, self.values + diagonal * self.a - tau + self.theta @ A)
        tiles = tiles_of(self.X, rows, size, self.rng)
        tiles = [np.union1d(tile, self.rng.choice(rows, GUESTS)) for tile in tiles]
        return sum(self.deadline.passed or not self._improve(tile, ridge) for tile in tiles) / len(tiles)

    def _improve(self, rows: Array, ridge: float) -> bool:
        y, a, part = (
            self.program.y,
            self.a[rows],
            Tabulated(self.geometry.gram(rows, rows), self.geometry.size),
        )
        of_others = self.values[rows] - y[rows] * part.times(y[rows] * a)
        search = Search(self.program.part(rows, self.a, of_others), part, self.deadline)
        if (better := search.improved(a, self.theta, ridge)) is None:
            return False
        change = np.zeros(len(y))
        change[rows], self.a[rows], self.theta = better - a, better, search.theta
        self.values += y * self.geometry.times(y * change)
        return True


def _movers(sides: Array, slope: Array) -> Array:
    """The rows that are free or want to leave their bound, and then the nearest to that."""
    content = np.where(sides == 0, -np.inf, np.where(sides > 0, -slope, slope))
    count = int((1 + NEARLY) * (content <= 0).sum()) + GUESTS
    return np.argsort(content, kind="stable")[:count]


def tiles_of(X: Array, rows: Array, size: int, rng: "np.random.Generator") -> list[Array]:
    """The rows in groups of at most `size` neighbours, by cutting across the longest axis again and again."""
    if len(rows) <= size:
        return [rows]
    rows = rows[np.argsort(X[rows, X[rows].std(axis=0).argmax()], kind="stable")]
    cut = int(len(rows) * rng.uniform(0.3, 0.7))
    return tiles_of(X, rows[:cut], size, rng) + tiles_of(X, rows[cut:], size, rng)

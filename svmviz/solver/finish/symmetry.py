"""Finding a scene's symmetries by colour refinement, which needs no search among mirrors and rotations.

Two rows keep one colour while they look alike, and so do their entries of Q towards each colour. Then the
KKT equations have a solution that is constant on each colour, and they have only one.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.problem import Problem


def colours(
    looks: Mapping[int, Hashable],
    entries: Mapping[int, Sequence[Hashable]],
    columns: list[int],
    deadline: Deadline,
) -> dict[int, int]:
    """Each row's colour. `entries[i]` is its row of Q, towards the `columns`, which are rows too."""
    count = 0
    while True:
        deadline.check()
        names = {look: k for k, look in enumerate(dict.fromkeys(looks.values()))}
        found = {i: names[look] for i, look in looks.items()}
        if len(names) == count:
            return found
        count, towards = len(names), [found[j] for j in columns]
        looks = {
            i: (found[i], frozenset(Counter(zip(towards, entries[i], strict=True)).items())) for i in found
        }


def is_balanced(found: Mapping[int, int], y: Array) -> bool:
    """Whether each colour has as many rows of one sign as of the other."""
    return not np.bincount(np.fromiter(found.values(), dtype=int), y[list(found)]).any()


def vanishes_at(x: Array, problem: Problem, rows: Array, deadline: Deadline) -> bool:
    """Whether f(x) = 0 because, seen from x, the two classes of these rows mirror each other.

    The optimum without b is then the same on both, so it has Σ aᵢyᵢ = 0, and b = 0 is the middle one.
    """
    X, y, (tau, _, upper, diagonal, _) = problem.exact_X[rows], problem.y[rows], problem.exact
    distances = problem.kernel.distances(np.vstack([X, x]), X)
    ranks = np.unique(distances, return_inverse=True)[1].reshape(distances.shape) + 1
    constants = [vector[rows] for vector in (tau, upper, diagonal) if vector is not None]
    looks = dict(enumerate(zip(ranks[-1].tolist(), *constants, strict=True)))
    entries = dict(enumerate((ranks[:-1] * np.outer(y, y)).tolist()))
    return is_balanced(colours(looks, entries, list(looks), deadline), y)

"""The search under the Gaussian kernel where α is 10²⁰ margins or more, as for a hard margin or a small ν.

K's entries are all near 1, so float64 loses whatever is below 10⁻¹⁶. Its features do not: Mercer's expansion
gives ever smaller ones, each accurate on its own scale. Lawson and Hanson's method works on those.

As it goes on, f at a support vector becomes a sum of ever larger terms that cancel. Before rounding swamps
the margin, the features are turned, in many digits, to coordinates in which those terms are small again.
Nothing here is a proof.
"""

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.graded import mercer
from svmviz.solver.graded.ascent import Ascent
from svmviz.solver.graded.digits import BITS, PLACES, Digits
from svmviz.solver.graded.frame import Frame
from svmviz.solver.numbers import as_ball, precision
from svmviz.solver.problem import Problem

MOST_ROWS = 2500  # whose features take 150 MB
FEATURES_FOR_A_ROW, MOST_TURNED = 3, 1000
# Coordinates, as shares of 1/‖w‖ at the last turn.
UNFELT = 1e-18  # until the next turn, rounding swamps a smaller one
UNTURNED = 1e-4  # no large terms cancel in a smaller one
MOST_TURNS = 4  # each uses up some 50 bits


def likely_optimum(problem: Problem, deadline: Deadline) -> tuple[Array, list[int], float]:
    """Each row's a, the free rows and y·f on the margin; or a start towards those."""
    first, second = mercer.factors(problem)
    i, j = mercer.largest(first, second, FEATURES_FOR_A_ROW * problem.n)
    Z = np.asarray(np.linalg.qr(first[i] * second[j] * problem.y, mode="r"))
    frame = Frame(Z[: _count_above(Z, UNFELT)].copy())
    ascent, features, ends = Ascent(problem, deadline), None, list[bool]()
    for turns in range(MOST_TURNS + 1):
        ends.append(ascent.run(frame, is_turned=turns > 0))
        # The pull of the rows at their caps has rounding that `run` cannot see. One more turn shows it.
        is_done = all(ends[-2:]) if problem.has_caps else ends[-1]
        if is_done or turns == MOST_TURNS or len(frame.basis) >= MOST_TURNED:
            break
        basis, weights = _in_order(frame)
        if features is None:
            degrees = mercer.largest(first[:, basis] * weights, second[:, basis], MOST_TURNED)
            features = _long_features(problem, *degrees)
        finest, Z = 1 / np.linalg.norm(frame.w), features.floats
        turning = max(_count_above(Z[:, basis], UNTURNED * finest), len(basis))
        features = features.turned(_triangulating(Z[:turning, basis] * weights))
        Z = features.floats * problem.y
        frame = Frame(Z[: max(_count_above(Z, UNFELT * finest), turning)].copy())
        for row in basis:
            frame.add(row)
    return ascent.a, sorted(frame.basis), ascent.margin


def _count_above(Z: Array, size: float) -> int:
    """How many coordinates there are, up to the last one that is larger than this at some row."""
    return int(np.flatnonzero(abs(Z).max(axis=1) > size).max(initial=0)) + 1


def _in_order(frame: Frame) -> tuple[list[int], Array]:
    """The basic rows, each as far as can be from the span of those before it; and their weights in that.

    At the crowd's edge, f may soon be 10²⁰ times as large as in its middle. Such a row has to come late, or
    the middle would be a sum of terms as large. So a row's unit is its distance from all the others' span.
    """
    weights = np.linalg.norm(frame.inverse, axis=0)
    chosen = Frame(frame.Z[: len(weights), frame.basis] * weights)
    for _ in weights:
        chosen.add(int(chosen.distances.argmax()))
    return [frame.basis[k] for k in chosen.basis], weights[chosen.basis]


def _triangulating(Z: Array) -> Array:
    """An orthogonal U for which UZ is triangular. Large features go first, so the small keep their digits."""
    order = np.argsort(-abs(Z).max(axis=1))
    return np.linalg.qr(Z[order], mode="complete").Q.T[:, np.argsort(order)]


def _long_features(problem: Problem, i: Array, j: Array) -> Digits:
    """The features with these degrees."""
    with precision(2 * BITS * PLACES):
        first, second = mercer.factors(problem, as_ball)
        (i_used, i), (j_used, j) = np.unique(i, return_inverse=True), np.unique(j, return_inverse=True)
        return Digits.of(first[i_used]).rows(i).times(Digits.of(second[j_used]).rows(j))

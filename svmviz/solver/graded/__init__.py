"""The search for a hard margin under the Gaussian kernel, where α is 10²⁰ or more and K has too few digits.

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
from svmviz.solver.graded.digits import BITS, PLACES, Digits
from svmviz.solver.graded.frame import Frame
from svmviz.solver.numbers import EPS, as_ball, precision
from svmviz.solver.problem import Problem

MOST_ROWS = 2500  # whose features take 150 MB
FEATURES_FOR_A_ROW, MOST_TURNED = 3, 1000
MOST_TURNS = 4  # each uses up some 50 bits
INSIDE = 1e-7  # of the margin; smaller faults are left to the proof
ROUNDINGS = 30  # that a term of f may have been through
NOISY = 0.5  # of the margin, at the rows that carry α
PIVOTS_FOR_A_ROW = 5


def likely_optimum(problem: Problem, deadline: Deadline) -> Array:
    """Each row's a, with the right rows at 0; or a start towards that."""
    first, second = mercer.factors(problem)
    i, j = mercer.largest(first, second, FEATURES_FOR_A_ROW * problem.n)
    frame = Frame(np.asarray(np.linalg.qr(first[i] * second[j] * problem.y, mode="r")))
    a, features = np.zeros(problem.n), None
    for turns in range(MOST_TURNS + 1):
        is_done = _ascend(frame, a, deadline, is_turned=turns > 0)
        if is_done or turns == MOST_TURNS or len(frame.basis) >= MOST_TURNED:
            break
        basis, weights = _in_order(frame)
        if features is None:
            degrees = mercer.largest(first[:, basis] * weights, second[:, basis], MOST_TURNED)
            features = _long_features(problem, *degrees)
        features = features.turned(_triangulating(features.floats[:, basis] * weights))
        frame = Frame(features.floats * problem.y)
        for row in basis:
            frame.add(row)
    return a


def _ascend(frame: Frame, a: Array, deadline: Deadline, is_turned: bool) -> bool:
    """Lawson and Hanson's method, which moves the frame and a. False if it is rounding that ends it."""
    for _ in range(PIVOTS_FOR_A_ROW * len(a)):
        basis, target = np.array(frame.basis, dtype=int), (w := frame.w) @ frame.inverse
        if deadline.passed or not np.isfinite(target).all():
            break
        if len(falling := np.flatnonzero(target < 0)):  # go as far as the first a that falls to 0
            reach = a[basis[falling]] / (a[basis] - target)[falling]
            frame.remove(first := int(falling[reach.argmin()]))
            a[basis] = np.maximum(a[basis] + reach.min() * (target - a[basis]), 0)
            a[basis[first]] = 0
            continue
        a[basis], Z = target, frame.Z[: len(w)]
        faults, noise = 1 - w @ Z, ROUNDINGS * EPS * (abs(w) @ abs(Z))
        hidden = 0.0 if is_turned else EPS * np.linalg.norm(w)  # the features' own rounding, before any turn
        if a @ (noise + hidden) > NOISY * a.sum():
            return False
        if (row := frame.best_entry(np.where(faults > noise + INSIDE, faults, 0))) is None:
            break
        frame.add(row)
    return True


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

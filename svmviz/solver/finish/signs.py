"""The proof in balls: every distance from a bound or from a margin gets a certain sign, or is exactly 0.

A ball that holds 0 may be a tie, or may be C − α = 10⁻⁴⁰⁰⁰⁰⁰⁰⁰. No precision tells those apart, so:

1. Rows that are alike by symmetry have equal slopes.
2. The equations are solved exactly with only the largest kernel values. Balls then carry only the correction
   for the others, which is accurate on its own tiny scale, and is exactly 0 where they cancel.
3. While that leaves a doubt, twice as many kernel values are kept.

A sign that turns out wrong moves its row to another side, and all begins again. Nothing is taken for a tie
because it is small.
"""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.solver.finish.active_set import Face, Held, Imprecise, stationary_point
from svmviz.solver.finish.balls import Balls, is_sharp, solve_balls
from svmviz.solver.finish.elimination import TooLarge
from svmviz.solver.finish.optimal_set import Proof, centre_multipliers
from svmviz.solver.finish.partition import Partition
from svmviz.solver.finish.powers import Equations, Powers
from svmviz.solver.numbers import as_ball, as_rationals
from svmviz.solver.problem import Constants

WORK_FOR_A_BIT = 10_000  # products of two terms; more precision is also more patience with polynomials
TRIES_IN_BLOCKS = 3  # without fewer wrong signs; then rows move one at a time, which cannot cycle so easily


class Reading(NamedTuple):
    """All that must be known of a partition's solution. Each part is linear in (a, θ, slope, 1)."""

    a: Array
    above: Array  # a − lower, on the basis
    below: Array  # upper − a, on the basis
    beta: Array  # Σ aᵢyᵢ at each place
    slope: Array
    theta: Array
    b: Array


def prove(qp: Balls, face: Face) -> Proof:
    """The proof for a face that is optimal as far as plain balls can tell. Raises Imprecise."""
    partition, powers = Partition.of(qp.problem, face.basis, qp.held(face.a)), None
    fewest, tries = qp.problem.n + 1, 0
    for _ in range(qp.max_steps):
        if not partition.is_feasible:
            break
        reading = _in_balls(qp, partition)
        if not _is_wrong(partition, reading).any() and (_has_doubts(qp, reading) or _wants_b(qp, reading)):
            powers = powers or Powers(qp.problem)
            reading = _sharpened(qp, Equations(powers, partition, qp.deadline), reading)
        if not (wrong := _is_wrong(partition, reading)).any():
            if _has_doubts(qp, reading):
                break
            return _proof(qp, partition, reading)
        fewest, tries = (wrong.sum(), 0) if wrong.sum() < fewest else (fewest, tries + 1)
        rows = np.flatnonzero(wrong)
        partition = _moved(partition, reading, rows if tries <= TRIES_IN_BLOCKS else rows[:1])
    raise Imprecise


def _read(partition: Partition, constants: Constants, face: Face, one: Any) -> Reading:
    """The reading in the face's own number type, in which `one` stands for 1."""
    problem, basis, a = partition.problem, partition.basis, face.a
    one = np.fromiter([one], dtype=object)
    beta = problem.by_place(a * problem.y.astype(object))
    b = beta if problem.b_is_penalised else face.theta * as_rationals(problem.b_and_rho[0])
    return Reading(
        a=a,
        above=a[basis] - constants.lower[basis] * one,
        below=a[:0] if constants.upper is None else constants.upper[basis] * one - a[basis],
        beta=beta,
        slope=face.slope,
        theta=face.theta,
        b=b.sum(keepdims=True) if len(b) else b,
    )


def _in_balls(qp: Balls, partition: Partition) -> Reading:
    basis, exact = partition.basis, qp.problem.exact
    face = Face(as_ball(partition.at_bounds), basis.tolist())
    face.a[basis], face.theta = stationary_point(qp, face.a, basis)
    for i, a in partition.counted.items():
        face.a[i] = arb(a)
    face.slope = qp.slope(face)
    face.slope[basis] = arb(0)
    reading = _read(partition, qp.constants, face, arb(1))
    for i, a in partition.counted.items():
        reading.above[basis == i] = arb(a - exact.lower[i])
        if exact.upper is not None:
            reading.below[basis == i] = arb(exact.upper[i] - a)
    return reading


def _has_doubts(qp: Balls, reading: Reading) -> bool:
    sharp = is_sharp(np.concatenate([reading.a, reading.above, reading.below, reading.beta]))
    return not (sharp.all() and is_sharp(reading.slope, qp.slope_accuracy).all())


def _wants_b(qp: Balls, reading: Reading) -> bool:
    """Whether b may be as small as a narrow kernel's values. Far from the points, f has the sign of b."""
    kernel, X = qp.problem.kernel, qp.problem.X
    diagonal = kernel.distances(X.min(axis=0)[None], X.max(axis=0)[None]).item()
    return not is_sharp(reading.b).all() and kernel.gamma * diagonal > qp.bits / 3


def _is_wrong(partition: Partition, reading: Reading) -> Array:
    """The rows that certainly break a KKT condition."""
    wrong = np.where(partition.is_high, reading.slope > 0, reading.slope < 0)
    wrong[partition.basis] = (reading.above < 0) | (reading.below < 0 if len(reading.below) else False)
    return wrong


def _sharpened(qp: Balls, equations: Equations, reading: Reading) -> Reading:
    """The reading with its doubts removed, or with a wrong sign found, if the allowed work can do that."""
    partition = equations.partition
    if partition.counted and len(rows := np.flatnonzero(~is_sharp(reading.slope, qp.slope_accuracy))):
        colours = equations.colours([*rows.tolist(), *partition.counted])
        on_margin = {colours[i] for i in partition.counted}
        reading.slope[[i for i in rows.tolist() if colours[i] in on_margin]] = arb(0)
    if _wants_b(qp, reading) and equations.is_balanced():
        reading.b[:] = arb(0)
    with suppress(TooLarge):
        for cut in equations.cuts():
            if _is_wrong(partition, reading).any() or not (_has_doubts(qp, reading) or _wants_b(qp, reading)):
                break
            rows = np.flatnonzero(~is_sharp(reading.slope, qp.slope_accuracy))
            reading = _corrected(qp, equations, cut, rows, reading)
    return reading


def _corrected(qp: Balls, equations: Equations, cut: int, rows: Array, reading: Reading) -> Reading:
    """The reading's doubtful parts again, as an exact reference plus a correction in balls."""
    partition, value = equations.partition, np.frompyfunc(equations.powers.value, 1, 1)
    basis, m = partition.basis, len(partition.basis)
    a, theta, slope, denominator = equations.reference(cut, np.r_[basis, rows], WORK_FOR_A_BIT * qp.bits)
    exact = _read(partition, qp.problem.exact, Face(a, [], theta, slope), denominator)
    divisor = equations.powers.value(denominator)

    residual = np.concatenate([value(slope[basis]) / divisor, qp.zeros(len(theta))])
    solution = -solve_balls(qp.kkt_matrix(basis), residual, "lu")
    change = Face(qp.zeros(len(a)), [], solution[m:], qp.zeros(len(a)))
    change.a[basis] = solution[:m]
    change.a[list(partition.counted)] = arb(0)
    change.slope[rows] = qp.times(change.a, rows) + change.theta @ qp.A[:, rows]
    correction = _read(partition, qp.constants, change, arb(0))

    doubts = [np.flatnonzero(~is_sharp(part)) for part in reading]
    doubts[Reading._fields.index("slope")] = rows
    for part, doubtful, polynomials, balls in zip(reading, doubts, exact, correction, strict=True):
        for i, ball in zip(doubtful, value(polynomials[doubtful]) / divisor + balls[doubtful], strict=True):
            part[i] = ball if ball.rad() < part[i].rad() else part[i]
    return reading


def _moved(partition: Partition, reading: Reading, rows: Array) -> Partition:
    """The partition with these rows in the basis if they were not, and else at the bound that they passed."""
    is_basic, is_high = partition.is_basic.copy(), partition.is_high.copy()
    is_basic[rows], is_high[rows] = ~is_basic[rows], False
    if len(reading.below):
        is_high[partition.basis] = (reading.below < 0) & ~is_basic[partition.basis]
    for row in partition.problem.A:
        if not row[is_basic].any():
            stays = rows[row[rows] != 0][0]
            is_basic[stays], is_high[stays] = True, False
    return Partition(partition.problem, is_basic, is_high)


def _proof(qp: Balls, partition: Partition, reading: Reading) -> Proof:
    """K is positive definite on distinct places, so the merged α is unique."""
    low, high = (held.copy() for held in partition.held)
    low[partition.basis] = reading.above == 0
    if len(reading.below):
        high[partition.basis] = reading.below == 0
    face, held = Face(reading.a, partition.basis.tolist(), reading.theta, reading.slope), Held(low, high)
    ranges = centre_multipliers(qp, face, held)
    is_pinned = all(least is most for least, most in ranges) or qp.problem.b_is_penalised
    b = reading.b[0] if len(reading.b) and is_pinned else None
    return Proof(qp, face, held, ranges, beta=reading.beta, b=b)

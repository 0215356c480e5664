"""Whether numbers belong to some optimum. True and False are sure, and None is undecided.

Every optimal (w, b, ρ) goes with every optimal α, so the two sides are judged apart. w is unique. b and ρ
fill a rectangle, and α a polytope.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from svmviz.explain.marking.answer import Answer
from svmviz.explain.marking.rough import SOLVER_NOISE, ZERO, Rough, computed
from svmviz.explain.table import cap_of
from svmviz.model.expressions.surds import rationals
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver import Optimum
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.finish.active_set import Face, minimise
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.numbers import as_floats, as_rationals
from svmviz.solver.optimum import Interval
from svmviz.solver.problem import Constants

Range = tuple[Fraction, Fraction]

SECONDS = 3.0  # for the search among many optimal α
DROPS_TRIED = 12  # points, each of which takes one such search
POSITIVE = Fraction(1, 10**60)  # of the solver's α: the least that counts as α > 0 in that search


def is_optimal(scene: Scene, o: Optimum, answer: Answer) -> bool | None:
    """Whether one optimum has all of the answer's numbers, and its support vectors."""
    if answer.w and not all(map(Rough.may_be, answer.w, computed([] if o.w is None else o.w))):
        return False
    if not _has_b_and_rho(scene, o, answer.b, answer.rho):
        return False
    if answer.alpha is None and answer.support is None:
        return True
    return _has_alpha(scene, o, answer.alpha, answer.support)


def has_fewer_support_vectors(scene: Scene, o: Optimum) -> bool | None:
    """Whether α is 0 in some optimum at a point where it is not in another."""
    varying = np.flatnonzero(o.alpha_varies).tolist()
    best, verdicts = computed(o.alpha), set()
    for dropped in varying[:DROPS_TRIED]:
        ranges = {i: _range(scene, o, i, False if i == dropped else None) for i in varying}
        moves = [(low - best[i].value, high - best[i].value) for i, (low, high) in ranges.items()]
        verdicts.add(_can_move(scene, o, varying, moves))
        if True in verdicts:
            return True
    return None if None in verdicts or len(varying) > DROPS_TRIED else False


def size_of_f(o: Optimum) -> float:
    """What the noise in an irrational b or ρ is relative to."""
    return float(abs(as_floats(np.append(o.values, [o.b, o.level]))).max())


def _has_b_and_rho(scene: Scene, o: Optimum, b: Rough | None, rho: Rough | None) -> bool:
    if b is None and rho is None:
        return True
    size = size_of_f(o)
    if scene.model.is_one_class:
        return rho is None or (rho * -1).may_lie_in(o.b_interval, size)
    if (b and not b.may_lie_in(o.b_interval, size)) or (rho and not rho.may_lie_in(o.level_interval, size)):
        return False
    if b is None or rho is None or not scene.model.b_is_free:
        return True
    return all((rho - b * y).may_lie_in(margin_range(scene, o, y), size) for y in (1, -1))


def margin_range(scene: Scene, o: Optimum, y: int) -> Interval:
    """The optimal ρ − y·b. A class's margin can move until it meets a point whose α would have to change."""
    heights, cases = o.margins[scene.y == y] - y * o.b, o.cases[scene.y == y]
    return max(heights[cases != "zero"], default=None), min(heights[cases != "bound"], default=None)


def _has_alpha(
    scene: Scene, o: Optimum, alpha: Sequence[Rough] | None, support: frozenset[int] | None
) -> bool | None:
    best, varying = computed(o.alpha), np.flatnonzero(o.alpha_varies).tolist()
    for i in np.flatnonzero(~o.alpha_varies).tolist():
        if alpha and not alpha[i].may_be(ZERO if o.cases[i] == "zero" else best[i]):
            return False
    if support is not None:
        differing = support.symmetric_difference(np.flatnonzero(o.support).tolist())
        if not differing <= set(varying):
            return False
        if not differing and alpha is None:
            return True
    if not varying:
        return True
    moves = []
    for i in varying:
        low, high = _range(scene, o, i, None if support is None else i in support)
        if alpha:
            low, high = max(low, alpha[i].low - best[i].noise), min(high, alpha[i].high + best[i].noise)
        if low > high:
            return False
        moves.append((low - best[i].value, high - best[i].value))
    found = _can_move(scene, o, varying, moves)
    has_either_sign = scene.model.is_regression and not o.level  # so α ≠ 0 is no range
    return None if found and support is not None and has_either_sign else found


def _range(scene: Scene, o: Optimum, i: int, is_support: bool | None) -> Range:
    """The values that point i, which is on the margin, may take."""
    if is_support is False:
        return Fraction(0), Fraction(0)
    cap = Fraction(cap_of(scene, i) or o.alpha.sum())  # a hard margin's α always add up to ‖w‖²
    cap += 0 if o.is_exact else cap * SOLVER_NOISE
    least = POSITIVE * abs(Fraction(o.alpha[i])) if is_support else Fraction(0)
    if not scene.model.is_regression or o.margins[i] > 0:
        return least, cap
    return (-cap, -least) if o.level else (-cap, cap)


def _can_move(scene: Scene, o: Optimum, points: list[int], moves: list[Range]) -> bool | None:
    """Whether these points' α can change, each within its range, and keep w and the dual's equalities."""
    features, is_complete = _features(scene, points)
    y = scene.y[points, None]
    columns = [features * y.astype(object)]
    if scene.template.offset != "none":
        columns.append(y)
    if scene.template.nu is not None:
        columns.append(abs(y))
    P = np.hstack(columns, dtype=object)
    if scene.template.nu is not None and not o.level:  # at ρ = 0, Σα may exceed ν
        P = np.vstack([P, [0] * (P.shape[1] - 1) + [-1]])
        moves = [*moves, (scene.template.nu - Fraction(o.alpha.sum()), Fraction(1))]
    try:
        found = _cancels(as_rationals(P), *as_rationals(moves).T)
    except OutOfTime:
        return None
    return found if found or is_complete else None


def _features(scene: Scene, points: list[int]) -> tuple[Array, bool]:
    """Rational rows whose linear dependencies are also those of the φ(xᵢ), and whether they have them all.

    Under RBF and Laplace only points at one place depend on each other. Irrational features may have more.
    """
    kernel, places = scene.model.kernel, [scene.inputs[i] for i in points]
    if kernel.has_finite_features and (found := kernel.rational_features(rationals(places))):
        return found[0], True
    same_place = [[int(place == other) for other in dict.fromkeys(places)] for place in places]
    return np.array(same_place, dtype=object), not kernel.has_finite_features


def _cancels(P: Array, low: Array, high: Array) -> bool:
    """Whether Pᵀd = 0 for some low ≤ d ≤ high. With d = low + a, it minimises ½‖Pᵀd‖² exactly."""
    rest, movable = P.T @ low, low < high
    if movable.any():
        P, zeros = P[movable], 0 * low[movable]
        constants = Constants(-(P @ rest), zeros, (high - low)[movable], None, zeros[:0])
        qp = Rationals(P, as_rationals([1] * P.shape[1]), np.zeros((0, len(P)), dtype=int), constants)
        minimise(qp, face := Face(zeros.copy(), []), Deadline(SECONDS))
        rest = rest + P.T @ face.a
    return not any(rest)

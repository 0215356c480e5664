"""The certified finish: from the search's answer to cases that are proved.

No threshold on α tells 0 from tiny, or C from nearly C. The KKT conditions do, if they are checked without
rounding. So:

1. `counting` settles what needs no solver.
2. `in_floats` searches in float64, and has `floats` or `definite` try to prove the face that it finds.
3. `active_set` goes on from there in rationals or in balls. It seldom has to move.
4. `optimal_set` finds all the optimal b, ρ and α, and stands in their middle.
5. `report` returns to the scene's order and the form's units.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np

from svmviz.solver import graded
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.feasible import repair, room
from svmviz.solver.finish import counting, report, signs
from svmviz.solver.finish.active_set import Arithmetic, Face, Imprecise, Unbounded, minimise
from svmviz.solver.finish.balls import PRECISIONS, Balls
from svmviz.solver.finish.in_floats import InFloats
from svmviz.solver.finish.irrational import APPROXIMATIONS, Nearby
from svmviz.solver.finish.long_search import find_support_vectors, is_usable
from svmviz.solver.finish.optimal_set import Proof, centre_alpha, centre_multipliers
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.geometry import Explicit, Implicit
from svmviz.solver.numbers import as_floats, as_rationals, precision
from svmviz.solver.optimum import Hint, Optimum
from svmviz.solver.problem import Problem

T = TypeVar("T")

FRACTIONS_UP_TO = 40  # points; such scenes keep their fractions during a gesture
BALLS_UP_TO, BALLS_FREE_UP_TO = 300, 40  # points, and free ones; beyond either a float64 proof is enough
MOST_IN_BALLS = 1000  # free rows; with more, one solve would outlast any deadline
FAINT_B = 1e-9  # of the largest |f|; float64 may have the sign of a smaller b wrong
FOR_SIGN_OF_B = 0.2  # of the time that is left


class Finish:
    """The steps for one problem. The search starts from the hint if that leads somewhere.

    A settled answer is searched again from nothing, unless the hint is sure to leave no trace in it.
    """

    def __init__(
        self,
        problem: Problem,
        geometry: Explicit | Implicit,
        hint: Hint | None,
        hurry: bool,
        deadline: Deadline,
    ) -> None:
        self.problem, self.geometry, self.hurry, self.deadline = problem, geometry, hurry, deadline
        in_floats = InFloats(problem, geometry, deadline)
        self.floats = in_floats.qp
        may_leave_no_trace = isinstance(geometry, Explicit) or problem.scene.n <= BALLS_UP_TO
        if hint is not None and hint.suits(problem.scene) and (hurry or may_leave_no_trace):
            self.rough = in_floats.from_hint(hint)
            if deadline.passed or (self.rough.found.converged and (hurry or self._forgets_the_way)):
                return
        self.rough = InFloats(problem, geometry, deadline).from_nothing()

    def optimum(self, fractions: bool) -> Optimum:
        """The certified optimum. In a hurry, a float64 proof is enough. Raises Unbounded and OutOfTime."""
        if trivial := counting.trivial_proof(self.problem):
            return report.optimum(self.problem, trivial)
        proof, in_floats = self.rough.proof, None
        if proof and self._floats_will_do(proof, fractions):
            in_floats = report.optimum(self.problem, proof)
            if not self._needs_sign_of_b(in_floats):
                return in_floats
            self.deadline = self.deadline.share(FOR_SIGN_OF_B)
        try:
            return self.precisely(lambda proof: report.optimum(self.problem, proof))
        except OutOfTime:
            if proof is None:
                raise
        return in_floats or report.optimum(self.problem, proof)

    @property
    def _wants_fractions(self) -> bool:
        return not self.hurry or self.problem.scene.n <= FRACTIONS_UP_TO

    def _floats_will_do(self, proof: Proof, fractions: bool) -> bool:
        n, geometry = self.problem.scene.n, self.geometry
        if not self._wants_fractions or (self.hurry and not fractions):
            return True
        if isinstance(geometry, Explicit) and geometry.source.is_rational:
            return False
        return self.hurry or n > BALLS_UP_TO or len(proof.face.basis) > BALLS_FREE_UP_TO

    def _needs_sign_of_b(self, optimum: Optimum) -> bool:
        """Far from the points, a sum of bumps has the sign of b."""
        if isinstance(self.geometry, Explicit) or (self.hurry and self.problem.scene.n > BALLS_UP_TO):
            return False
        return self.problem.scene.model.has_b and abs(optimum.b) < FAINT_B * abs(optimum.values).max()

    @property
    def _forgets_the_way(self) -> bool:
        """Whether a settled answer is sure to be the same, to the last digit, from any other start."""
        if (proof := self.rough.proof) is None or self._floats_will_do(proof, fractions=True):
            return False
        return isinstance(self.geometry, Explicit) or all(low is high for low, high in proof.ranges)

    def precisely(self, read: Callable[[Proof], T]) -> T:
        """What `read` makes of the proof: in rationals if the kernel allows it, and else in balls."""
        self.deadline.check()
        geometry, face = self.geometry, self.rough.face
        if isinstance(geometry, Implicit):
            return self._in_balls(geometry, face, read)
        if geometry.source.exact is None:
            return read(self._near_rationals(face))
        return read(self._in_rationals(Rationals.of(self.problem, geometry.source.exact), face))

    def _near_rationals(self, face: Face) -> Proof:
        for bits in APPROXIMATIONS:
            with precision(4 * bits), suppress(Imprecise):
                nearby = Nearby(self.problem, bits, self.deadline)
                try:
                    proof = self._in_rationals(nearby.qp, face)
                except Unbounded as unbounded:
                    nearby.check_ray(unbounded.ray)
                    raise
                nearby.check(proof)
                return proof
        raise OutOfTime

    def _in_balls(self, geometry: Implicit, face: Face, read: Callable[[Proof], T]) -> T:
        problem, deadline, is_lost = self.problem, self.deadline, self.rough.is_lost
        if is_lost:
            face, margin = self._likely_face(geometry, face)
        if len(face.basis) > MOST_IN_BALLS:
            raise OutOfTime
        for bits in [bits for bits in PRECISIONS if not is_lost or is_usable(face.a.max() / margin, bits)]:
            with precision(bits), suppress(Imprecise, Unbounded):
                balls = Balls(problem, geometry, bits, deadline)
                if is_lost:
                    find_support_vectors(balls, face)
                face = self._restart(balls, face)
                if is_lost or self.rough.proof or len(face.basis) > BALLS_UP_TO:  # one solve may be enough
                    with suppress(Imprecise):
                        return read(signs.prove(balls, face))
                minimise(balls, face, deadline)
                return read(signs.prove(balls, face))
        raise OutOfTime

    def _likely_face(self, geometry: Implicit, face: Face) -> tuple[Face, float]:
        """A better start where float64 has lost the margin, and the size of that."""
        if geometry.columns.is_gaussian and self.problem.n <= graded.MOST_ROWS:
            a, basis, margin = graded.likely_optimum(self.problem, self.deadline)
            return Face(a, basis or face.basis), margin
        return Face(face.a, np.flatnonzero(self.rough.found.a).tolist() or face.basis), 1.0

    def _in_rationals(self, qp: Rationals, start: Face) -> Proof:
        face = self._restart(qp, start)
        minimise(qp, face, self.deadline)
        ranges = centre_multipliers(qp, face, qp.held(face.a))
        varies = centre_alpha(qp, face, self.deadline, tidy=self._wants_fractions)
        return Proof(qp, face, qp.held(face.a), ranges, varies)

    def _restart(self, qp: Arithmetic, face: Face) -> Face:
        """The same face in another arithmetic, made exactly feasible."""
        problem, rough = self.problem, as_floats(face.a)
        exact, held = problem.exact, self.floats.held(rough)
        held.low[face.basis] = held.high[face.basis] = False
        a = exact.lower.copy() if exact.upper is None else np.where(held.high, exact.upper, exact.lower)
        a[held.free] = as_rationals(face.a[held.free])
        order = np.argsort(-room(rough, problem.floats), kind="stable")
        order = order[np.argsort(~np.isin(order, face.basis), kind="stable")]  # the basis absorbs first
        return Face(qp.numbers(repair(a, problem.A, exact, order)), list(face.basis))

    def estimate(self) -> Optimum:
        """The search's answer as it stands, with every case undecided."""
        floats, (a, theta, outside, converged) = self.floats, self.rough.found
        a = repair(a, floats.A, floats.constants)
        face = Face(a, [], theta, outside if floats.diagonal is None else outside + floats.diagonal * a)
        proof = Proof(floats, face, floats.held(a), [(t, t) for t in theta])
        estimate = report.optimum(self.problem, proof, certified=False)
        return replace(estimate, is_far=self.rough.is_lost or not converged)

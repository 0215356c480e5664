"""The certified finish: from the search's answer to cases that are proved.

No threshold on α tells 0 from tiny, or C from nearly C. The KKT conditions do, if they are checked without
rounding. So:

1. `counting` settles what needs no solver.
2. `active_set` goes on from the search in float64, and `floats` tries to prove its face.
3. `active_set` goes on from there in rationals or in balls. It seldom has to move.
4. `optimal_set` finds all the optimal b, ρ and α, and stands in their middle.
5. `report` returns to the scene's order and the form's units.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

import numpy as np

from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.feasible import repair, room
from svmviz.solver.finish import counting, report, signs
from svmviz.solver.finish.active_set import Arithmetic, Face, Imprecise, Unbounded, minimise
from svmviz.solver.finish.balls import PRECISIONS, Balls
from svmviz.solver.finish.floats import Floats
from svmviz.solver.finish.irrational import APPROXIMATIONS, Nearby
from svmviz.solver.finish.long_search import support_vectors
from svmviz.solver.finish.optimal_set import Proof, centre_alpha, centre_multipliers
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.geometry import Explicit, Implicit
from svmviz.solver.numbers import as_floats, as_rationals, precision
from svmviz.solver.optimum import Hint, Optimum
from svmviz.solver.problem import Problem
from svmviz.solver.search import MOST_FREE, Found, Search

T = TypeVar("T")

FRACTIONS_UP_TO = 40  # points; such scenes keep their fractions during a gesture
BALLS_UP_TO, BALLS_FREE_UP_TO = 300, 40  # points, and free ones; beyond either a float64 proof is enough
FLOATS_FREE_UP_TO = 300  # with rational features; beyond this, rationals are the quicker
MOST_IN_BALLS = 1000  # free rows; with more, one solve would outlast any deadline
FAINT_B = 1e-9  # of the largest |f|; float64 may have the sign of a smaller b wrong


class Finish:
    """The steps for one problem, from where the search ended. They raise Unbounded and OutOfTime."""

    def __init__(
        self, problem: Problem, geometry: Explicit | Implicit, found: Found, deadline: Deadline
    ) -> None:
        self.problem, self.geometry, self.found, self.deadline = problem, geometry, found, deadline
        self.floats = Floats(problem, geometry)

    @classmethod
    def after_search(
        cls,
        problem: Problem,
        geometry: Explicit | Implicit,
        hint: Hint | None,
        hurry: bool,
        deadline: Deadline,
    ) -> "Finish":
        """Search from the hint if that leads somewhere, and for a settled answer leaves no trace in it."""
        may_leave_no_trace = isinstance(geometry, Explicit) or problem.scene.n <= BALLS_UP_TO
        if hint is not None and hint.suits(problem.scene) and (hurry or may_leave_no_trace):
            found = Search(problem, geometry, deadline).from_near(problem.merged(hint.a))
            finish = cls(problem, geometry, found, deadline)
            if deadline.passed or (found.converged and (hurry or finish.forgets_the_way)):
                return finish
        return cls(problem, geometry, Search(problem, geometry, deadline).from_nothing(), deadline)

    def optimum(self, hurry: bool) -> Optimum:
        """The certified optimum. In a hurry, a float64 proof is enough."""
        if trivial := counting.trivial_proof(self.problem):
            return report.optimum(self.problem, trivial)
        proof = self.in_floats[1]
        rough = None
        if proof and self._floats_will_do(proof, hurry):
            rough = report.optimum(self.problem, proof)
            if not self._needs_sign_of_b(rough, hurry):
                return rough
            self.deadline = self.deadline.share(0.2)
        try:
            return self.precisely(lambda proof: report.optimum(self.problem, proof))
        except OutOfTime:
            if proof is None:
                raise
        return rough or report.optimum(self.problem, proof)

    @property
    def _is_rational(self) -> bool:
        return isinstance(self.geometry, Explicit) and self.geometry.source.is_rational

    def _floats_will_do(self, proof: Proof, hurry: bool) -> bool:
        n = self.problem.scene.n
        if self._is_rational:
            return hurry and n > FRACTIONS_UP_TO
        return hurry or n > BALLS_UP_TO or len(proof.face.basis) > BALLS_FREE_UP_TO

    def _needs_sign_of_b(self, optimum: Optimum, hurry: bool) -> bool:
        """Far from the points, a sum of bumps has the sign of b."""
        if isinstance(self.geometry, Explicit) or (hurry and self.problem.scene.n > BALLS_UP_TO):
            return False
        return self.problem.scene.model.has_b and abs(optimum.b) < FAINT_B * abs(optimum.values).max()

    @property
    def forgets_the_way(self) -> bool:
        """Whether a settled answer is sure to be the same, to the last digit, from any other start."""
        if (proof := self.in_floats[1]) is None or self._floats_will_do(proof, hurry=False):
            return False
        return isinstance(self.geometry, Explicit) or all(low is high for low, high in proof.ranges)

    @cached_property
    def in_floats(self) -> tuple[Face, Proof | None]:
        """The best face that float64 can find, and its proof if there is one."""
        floats, found = self.floats, self.found
        start = self._start()
        face = Face(start.a.copy(), list(start.basis))
        if self._is_lost or len(face.basis) > (FLOATS_FREE_UP_TO if self._is_rational else MOST_FREE):
            return start, None
        with suppress(Imprecise, Unbounded, OutOfTime):
            minimise(floats, face, self.deadline)
            if proof := floats.prove(face):
                return face, proof
            if found.converged and isinstance(self.geometry, Implicit):
                return floats.face_near(face.a, face.slope), None
        return start, None

    def _start(self) -> Face:
        """Where a hard margin has no optimum in reach, the search leaves huge a on many rows: drop them."""
        a = np.zeros(self.problem.n) if self._is_lost else self.found.a
        return self.floats.face_near(a, self.found.outside)

    @property
    def _is_lost(self) -> bool:
        return self.problem.is_hard and not self.found.converged

    def precisely(self, read: Callable[[Proof], T]) -> T:
        """What `read` makes of the proof: in rationals if the kernel allows it, and else in balls."""
        self.deadline.check()
        geometry, face = self.geometry, self.in_floats[0]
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
        problem, deadline = self.problem, self.deadline
        candidates = np.flatnonzero(self.found.a) if self._is_lost else np.array(face.basis, dtype=int)
        if len(candidates) > MOST_IN_BALLS:
            raise OutOfTime
        for bits in PRECISIONS:
            with precision(bits), suppress(Imprecise, Unbounded):
                balls = Balls(problem, geometry, bits, deadline)
                if self._is_lost:
                    face = support_vectors(balls, np.union1d(candidates, np.array(face.basis, dtype=int)))
                    candidates = candidates[:0]
                face = self._restart(balls, face)
                if self.in_floats[1] is not None or len(face.basis) > BALLS_UP_TO:  # one solve may be enough
                    with suppress(Imprecise):
                        return read(signs.prove(balls, face))
                minimise(balls, face, deadline)
                return read(signs.prove(balls, face))
        raise OutOfTime

    def _in_rationals(self, qp: Rationals, start: Face) -> Proof:
        face = self._restart(qp, start)
        minimise(qp, face, self.deadline)
        ranges = centre_multipliers(qp, face, qp.held(face.a))
        varies = centre_alpha(qp, face, self.deadline)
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
        floats, (a, theta, outside, _) = self.floats, self.found
        a = repair(a, floats.A, floats.constants)
        face = Face(a, [], theta, outside if floats.diagonal is None else outside + floats.diagonal * a)
        proof = Proof(floats, face, floats.held(a), [(t, t) for t in theta])
        return report.optimum(self.problem, proof, certified=False)

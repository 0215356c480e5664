"""All that is done in float64: choosing a search for the optimal face, and trying to prove where it ends."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from svmviz.model.kernels import Array
from svmviz.solver import graded
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.finish import definite
from svmviz.solver.finish.active_set import Face, Imprecise, Unbounded, minimise
from svmviz.solver.finish.floats import Floats
from svmviz.solver.finish.long_search import margin_of
from svmviz.solver.finish.optimal_set import Proof
from svmviz.solver.follow import follow
from svmviz.solver.geometry import Explicit, Implicit
from svmviz.solver.interior import Vanished, through_interior
from svmviz.solver.laplace import chain
from svmviz.solver.optimum import Hint
from svmviz.solver.problem import Problem
from svmviz.solver.program import Found, Program
from svmviz.solver.search import MOST_FREE, SAMPLE_FROM, Search
from svmviz.solver.tiles import sweep_tiles

FOLLOWED_UP_TO = 400  # free rows
EXCHANGED_FROM = 150  # free rows; with more, moving many at once is tried before following
INTERIOR_FROM = 2500  # rows, under the Gaussian kernel
FEW_HEIGHTS, MOST_HEIGHTS = 150, 1300  # of a chain
WIDE = 5  # γ·distance between the farthest points
FAINT = 1e-11  # of the terms of f, for the margin
GRADED_FROM = 100  # rows; fewer are quickly searched in balls
RATIONALS_FROM = 300  # free rows; with more, and rational features, rationals are quicker than a float proof


class Rough(NamedTuple):
    """Where the search ended, the best face that float64 can find, and its proof if there is one."""

    found: Found
    face: Face
    proof: Proof | None
    is_lost: bool = False  # a margin that is too narrow for float64


class InFloats:
    """The ways to a `Rough` answer for one problem."""

    def __init__(self, problem: Problem, geometry: Explicit | Implicit, deadline: Deadline) -> None:
        self.problem, self.geometry, self.deadline = problem, geometry, deadline
        self.program, self.qp = Program.of(problem), Floats(problem, geometry)
        self.is_uncentred = isinstance(geometry, Implicit) and geometry.origin is None
        self.is_definite = self.is_uncentred or (
            isinstance(geometry, Explicit) and problem.template.is_squared
        )

    def from_hint(self, hint: Hint) -> Rough:
        """Exact steps usually lead straight to a proof. The search's own are slower, and surer."""
        program = self.program
        a = self.problem.merged(hint.a).clip(program.lower, program.upper)
        free = len(program.free(a))
        if self.is_definite and free > EXCHANGED_FROM and (rough := self._by_exchanges(a)):
            return rough
        if free <= (FOLLOWED_UP_TO if isinstance(self.geometry, Implicit) else EXCHANGED_FROM):
            found = follow(program, self.geometry, a, self.problem.of_rows(hint.outside))
            if found and (rough := self._proved_as_it_is(found) or self._finished(found)).proof:
                return rough
        return self._finished(Search(program, self.geometry, self.deadline).from_near(a))

    def from_nothing(self) -> Rough:
        problem, geometry = self.problem, self.geometry
        search = Search(self.program, geometry, self.deadline)
        if not isinstance(geometry, Implicit) or not self.is_uncentred or problem.n <= SAMPLE_FROM:
            return self._finished(search.from_nothing())
        if not geometry.columns.is_gaussian or problem.n <= INTERIOR_FROM or problem.is_hard:
            found = search.unless_many_are_free()
            if found and (found.converged or problem.is_hard):
                return self._finished(found)
        if geometry.columns.is_gaussian or self._has_cheap_chains(geometry):
            return self._through_interior(geometry)
        return self._from_guesses(sweep_tiles(problem, geometry, self.deadline))

    def _through_interior(self, geometry: Implicit) -> Rough:
        """Beyond the graded search, a margin that vanishes is given up at once."""
        problem = self.problem
        mass = float(problem.mass) if problem.has_nu and problem.n > graded.MOST_ROWS else 0.0
        try:
            return self._from_guesses(through_interior(self.program, geometry, self.deadline, mass))
        except Vanished as vanished:
            return Rough(vanished.found, Face(vanished.found.a, list(range(problem.n))), None)

    def _has_cheap_chains(self, geometry: Implicit) -> bool:
        """Whether twenty factors of all rows are quicker than sweeps, of which a wide kernel needs many."""
        is_wide = self.problem.n > INTERIOR_FROM and geometry.columns.largest_exponent < WIDE
        most = MOST_HEIGHTS if is_wide else FEW_HEIGHTS
        return geometry.columns.is_laplace and chain.heights(self.problem.X) <= most

    def _from_guesses(self, guesses: Iterator[Array]) -> Rough:
        """The guesses get better, until exchanges lead from one to the optimum."""
        for a in guesses:
            if rough := self._by_exchanges(a):
                return rough
        return self._finished(Search(self.program, self.geometry, self.deadline).from_near(a))

    def _by_exchanges(self, a: Array) -> Rough | None:
        face, proof = (None, None) if self.deadline.passed else definite.prove(self.qp, a, self.deadline)
        if face is None:
            return None
        found = Found(face.a, face.theta, face.slope - self.program.diagonal * face.a, True)
        return Rough(found, face, proof) if proof else self._finished(found, may_exchange=False)

    def _proved_as_it_is(self, found: Found) -> Rough | None:
        free = self.program.free(found.a)
        if self.program.A[:, free].any(axis=1).all():
            with suppress(Imprecise):
                if proof := self.qp.prove(face := Face(found.a, free.tolist(), found.theta)):
                    return Rough(found, face, proof)
        return None

    def _finished(self, found: Found, may_exchange: bool = True) -> Rough:
        """From the search's end to a face on which the KKT equations hold."""
        qp, geometry, free = self.qp, self.geometry, self.program.free(found.a)
        if self._is_lost(found):  # the search leaves huge a on many rows: drop them
            return Rough(found, qp.face_near(0 * found.a, found.outside), None, is_lost=True)
        may_exchange &= self.is_definite and self.problem.n > SAMPLE_FROM
        if may_exchange and len(free) > EXCHANGED_FROM and (rough := self._by_exchanges(found.a)):
            return rough
        if isinstance(geometry, Implicit) and (
            len(free) > MOST_FREE or (self.deadline.passed and len(free) > SAMPLE_FROM)
        ):
            return Rough(found, Face(found.a, free.tolist()), None)
        start = qp.face_near(found.a, found.outside)
        face = Face(start.a.copy(), list(start.basis))
        if len(face.basis) > RATIONALS_FROM and self._has_a_quicker_proof(face):
            return Rough(found, start, None)
        with suppress(Imprecise, Unbounded, OutOfTime):
            minimise(qp, face, self.deadline)
            if proof := qp.prove(face):
                return Rough(found, face, proof)
            if may_exchange and (proof := definite.prove(qp, face.a, self.deadline)[1]):
                return Rough(found, proof.face, proof)
            if found.converged and isinstance(geometry, Implicit):
                return Rough(found, qp.face_near(face.a, face.slope), None)
        return Rough(found, start, None)

    def _is_lost(self, found: Found) -> bool:
        """With a huge a, even a row on the wrong side of the boundary is within the search's rounding."""
        if not self.problem.is_hard:
            return self._has_a_faint_margin(found)
        is_separated = isinstance(self.geometry, Explicit) or found.outside.min() > -1 / 2
        return not (found.converged and is_separated)

    def _has_a_faint_margin(self, found: Found) -> bool:
        """Among classes that overlap, a small ν or a huge C is all but a hard margin."""
        problem, geometry = self.problem, self.geometry
        if not (isinstance(geometry, Implicit) and geometry.columns.is_gaussian and problem.has_caps):
            return False
        may_be_graded = problem.scene.model.is_classifier and GRADED_FROM < problem.n <= graded.MOST_ROWS
        return may_be_graded and margin_of(problem, found.theta) < FAINT * geometry.size * found.a.sum()

    def _has_a_quicker_proof(self, face: Face) -> bool:
        geometry = self.geometry
        return isinstance(geometry, Explicit) and (geometry.source.is_rational or len(face.basis) > MOST_FREE)

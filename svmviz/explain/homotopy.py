"""The C form's dual for every C at once, in exact arithmetic, for linear and poly.

    minimise  ½ aᵀQa − τ Σa    subject to    0 ≤ a ≤ upper,    A a = 0,    where a = α/C and τ = 1/C

While the basis stays, its KKT equations are linear in τ, so a and the slopes move along straight lines.
A piece ends where a basic point meets a bound and leaves, or another point meets the margin and enters.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver import floats, solve
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.finish.active_set import Face, minimise
from svmviz.solver.finish.optimal_set import centre_alpha
from svmviz.solver.finish.rationals import Rationals
from svmviz.solver.numbers import as_floats, as_rationals, rational
from svmviz.solver.problem import Problem

START_SECONDS = 2.0


class Knot(NamedTuple):
    """An optimum at τ. In the middle of a piece, it is at a bound only where every optimum is."""

    tau: Fraction
    share: Array  # α/C
    zero: Array
    bound: Array


class Homotopy:
    """An optimum that can follow τ, starting from the scene's own C. Raises OutOfTime."""

    def __init__(self, scene: Scene, deadline: Deadline) -> None:
        o = solve(scene, START_SECONDS).optimum
        if o is None or not o.is_exact:
            raise OutOfTime
        self.problem, self.deadline = (problem := Problem(scene)), deadline
        self.qp, self.tau = Rationals.of(problem), rational(problem.tau)
        self.upper = as_rationals(problem.count)
        originals = np.unique(problem.merged_index, return_index=True)[1]
        # With b, the basis needs one point to fix it: the nearest to its margin.
        basis = [int(abs(floats(o.margins[originals] - 1)).argmin())] if problem.offset else []
        self.face = Face(as_rationals(o.alpha[originals]) * self.upper * self.tau, basis)
        minimise(self.qp, self.face, deadline)
        self.zero, self.bound = self.face.a == 0, self.face.a == self.upper

    @property
    def mass(self) -> Fraction:
        """Σa."""
        return _fraction(self.face.a.sum())

    def pieces(self, end: Fraction) -> Iterator[tuple[Knot, Knot]]:
        """Follow τ to `end`, giving the middle and the far end of each straight piece."""
        goal = rational(end)
        while self.tau != goal:
            self.deadline.check()
            way = 1 if goal > self.tau else -1
            da, dslope = self._rates(way)
            length, event = self._next_event(da, dslope, abs(goal - self.tau))
            if length > 0:
                tied = len(da) < int((self.face.slope[dslope == 0] == 0).sum())  # more stay on the margin
                middle = self._knot(way, da, dslope, length / 2, tied)
                far = self._knot(way, da, dslope, length, tied)
                self._advance(way, da, dslope, length)
                yield middle, far
            if event is not None:
                self.face.basis = sorted({*self.face.basis} ^ {event})

    def here(self) -> Knot:
        """The optimum at the present τ."""
        return self._knot(1, *self._rates(1), rational(0), tied=True)

    def _rates(self, way: int) -> tuple[Array, Array]:
        """How fast the basis's a and all the slopes change, as τ goes up (1) or down (−1)."""
        qp, basis = self.qp, np.array(self.face.basis, dtype=int)
        right = as_rationals([way] * len(basis) + [0] * len(qp.A))
        da, dtheta = np.split(qp.solve(qp.kkt_matrix(basis), right), [len(basis)])
        dw = qp.weights * (da @ qp.Z[basis])
        return da, qp.Z @ dw + dtheta @ qp.A - rational(way)

    def _next_event(self, da: Array, dslope: Array, at_most: Any) -> tuple[Any, int | None]:
        """How far τ can go, and who then enters or leaves. Ties go to the first point, so as not to cycle."""
        a, nothing = self.face.a, rational(0)
        wrong_way = np.flatnonzero(((dslope < nothing) & ~self.bound) | ((dslope > nothing) & ~self.zero))
        entering = zip(-self.face.slope[wrong_way] / dslope[wrong_way], wrong_way.tolist(), strict=True)
        leaving = (
            (((self.upper[i] if rate > 0 else 0) - a[i]) / rate, i)
            for i, rate in zip(self.face.basis, da, strict=True)
            if rate != 0
        )
        length, event = min([*entering, *leaving], default=(at_most, None))
        return (length, event) if length < at_most else (at_most, None)

    def _advance(self, way: int, da: Array, dslope: Array, length: Any) -> None:
        face, basis = self.face, self.face.basis
        self.tau += way * length
        face.a[basis] += da * length
        face.slope += dslope * length
        self.zero[basis], self.bound[basis] = face.a[basis] == 0, face.a[basis] == self.upper[basis]

    def _knot(self, way: int, da: Array, dslope: Array, length: Any, tied: bool) -> Knot:
        """The optimum `length` further on. If it is `tied`, more points than the basis can hold α."""
        a, zero, bound = self.face.a.copy(), self.zero.copy(), self.bound.copy()
        a[self.face.basis] += da * length
        moved = self.face.basis
        if tied:
            slope = self.face.slope + dslope * length
            centre_alpha(self.qp, Face(a, moved, slope=slope), self.deadline)
            moved = np.flatnonzero(slope == 0).tolist()
        zero[moved], bound[moved] = a[moved] == 0, a[moved] == self.upper[moved]
        share, free = bound.astype(float), ~zero & ~bound
        share[free] = as_floats(a[free] / self.upper[free])
        i = self.problem.merged_index
        return Knot(_fraction(self.tau + way * length), share[i], zero[i], bound[i])


def _fraction(x: Any) -> Fraction:
    return Fraction(int(x.p), int(x.q))

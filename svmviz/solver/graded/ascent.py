"""Lawson and Hanson's method on a frame of features, for a classifier's dual with or without caps.

The basic rows have y·f = ρ, which gives w's first coordinates. The rest come from the rows at their caps.
ρ is the margin that the form asks for, or in the ν form the one that makes Σa = mass.
"""

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.feasible import towards
from svmviz.solver.graded.frame import Frame
from svmviz.solver.numbers import EPS, TINY
from svmviz.solver.problem import Problem
from svmviz.solver.program import Program

INSIDE = 1e-7  # of the margin; smaller faults are left to the proof
ROUNDINGS = 30  # that a term of f may have been through
NOISY = 0.5  # of the margin, at the rows that carry α
PIVOTS_FOR_A_ROW = 30
UNEVEN = 1 + 1e-9  # times the mass, so that whole caps never add up to it, and no step has length 0


class Ascent:
    """Each row's a, on its way to the optimum."""

    def __init__(self, problem: Problem, deadline: Deadline) -> None:
        program, self.deadline = Program.of(problem), deadline
        self.upper, self.tau, self.mass = program.upper, program.tau[0], UNEVEN * float(problem.mass)
        self.a, self.margin = np.zeros(problem.n), 1.0
        # Of two rows at one place, one or both end at the cap. So one always stays there.
        self.twins = np.array([problem.clashes, problem.clashes + 1])
        self.a[self.twins] = self.upper[self.twins]

    def run(self, frame: Frame, is_turned: bool) -> bool:
        """Move the frame and a. False if it is rounding that ends that."""
        a = self.a
        for _ in range(PIVOTS_FOR_A_ROW * len(a)):
            basis, (w, rho, target) = np.array(frame.basis, dtype=int), self._stationary(frame)
            if self.deadline.passed or not np.isfinite(target).all():
                break
            a[basis], stopped = towards(a[basis], target, self.upper[basis])
            if stopped is not None:
                frame.remove(stopped)
                continue
            self.margin = margin = max(rho, w @ w / (a.sum() + TINY))  # ρ may pass through 0
            faults = np.where(a > 0, -1, 1) * (rho - w @ frame.Z[: len(w)])
            noise = ROUNDINGS * EPS * (abs(w[: len(basis)]) @ abs(frame.Z[: len(basis)]))
            hidden = 0.0 if is_turned else EPS * np.linalg.norm(w)  # the features' own rounding
            if a @ (noise + hidden) > NOISY * margin * a.sum():
                return False
            faults[basis] = faults[self.twins[::-1][(a < self.upper)[self.twins]]] = 0
            if (row := frame.best_entry(np.where(faults > noise + INSIDE * margin, faults, 0))) is None:
                break
            frame.add(row)
        return True

    def _stationary(self, frame: Frame) -> tuple[Array, float, Array]:
        """w, ρ and the basic rows' a, if those are on their margins and the others stay."""
        held, u, rho = self.a.copy(), frame.w, self.tau
        held[frame.basis] = 0
        pull, rest = np.split(frame.Z @ held if held.any() else 0 * u, [len(u)])
        if self.mass:  # which no ρ can pass
            rho = np.clip((self.mass - held.sum() + pull @ u) / (u @ u + TINY), -self.mass, self.mass)
        return np.concatenate([rho * u, rest]), rho, (rho * u - pull) @ frame.inverse

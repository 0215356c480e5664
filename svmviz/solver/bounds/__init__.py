"""cvxpy's two separate solves, as an upper and a lower bound on the optimum.

Each side is judged at a feasible point, on all points and with the true kernel. So whatever the solver
did, primal ≥ optimum ≥ dual up to the rounding of those two sums, and the gap is evidence.
"""

from dataclasses import dataclass, field

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.bounds import programs
from svmviz.solver.bounds.working_set import Iterate, Setup, solve_side
from svmviz.solver.deadline import Deadline
from svmviz.solver.feasible import repair_floats
from svmviz.solver.geometry import EPS, Geometry
from svmviz.solver.problem import Problem
from svmviz.solver.solution import PrimalTerms

__all__ = ["Bounds", "Iterate", "Setup", "first_setup", "objective_unit"]


@dataclass
class Bounds:
    """The best value found for each side, in the form's units."""

    problem: Problem
    geometry: Geometry
    terms: PrimalTerms | None = None
    dual: float | None = None
    start: Iterate | None = field(default=None, repr=False)  # the best dual answer, where the finish starts

    def tighten(self, setup: Setup, guess: Array | None, deadline: Deadline) -> None:
        """Solve both problems, and keep each bound if it is better."""
        problem, geometry = self.problem, self.geometry
        answer = solve_side(programs.dual, problem, geometry, setup, guess, deadline.share(0.5))
        value = dual_value(problem, geometry, answer.a) if answer else np.nan
        if np.isfinite(value) and (self.dual is None or value > self.dual):
            self.dual, self.start = value, answer
        answer = solve_side(programs.primal, problem, geometry, setup, guess, deadline)
        found = [*(primal_values(problem, answer) if answer else ()), *filter(None, [self.terms])]
        self.terms = min((terms for terms in found if np.isfinite(sum(terms))), key=sum, default=None)


def first_setup(problem: Problem, geometry: Geometry) -> Setup:
    """Units that suit a well-scaled scene: the largest K(x, x) is 1, and so is the margin or the cap."""
    size = geometry.size if 0 < geometry.size < np.inf else 1.0
    if problem.has_rho:
        return Setup("PIQP", a=1.0, margin=size, largest_cap=1e9)
    tau = float(problem.tau)
    return Setup(
        "PIQP", a=min(tau / size, 1.0) if problem.is_soft else tau / size, margin=tau, largest_cap=1e9
    )


def primal_values(problem: Problem, answer: Iterate) -> list[PrimalTerms]:
    """½‖w‖² + cap·Σξ − νρ, with ξ the hinge loss, at the primal's (w, b) and at a multiple of it.

    The multiple lifts the points that miss the margin by a rounding error onto it. The hard margin needs
    that to be feasible at all, and a huge C would magnify those errors.
    """
    margins, level = answer.margins, answer.level
    on_or_outside = margins[margins > level * (1 - 1e-6)] if problem.is_soft else margins
    stretches = [1.0] if problem.is_soft else []
    if len(on_or_outside) and on_or_outside.min() > 0:
        stretches.append(level / on_or_outside.min() * (1 + 4 * EPS))
    unit, rho = objective_unit(problem), level - float(problem.tau)
    return [
        PrimalTerms(
            norm=float(unit * s * s * answer.norm2 / 2),
            loss=float(unit * problem.count @ np.maximum(level - s * margins, 0)),
            reward=-unit * float(problem.mass) * rho,
        )
        for s in stretches
    ]


def dual_value(problem: Problem, geometry: Geometry, a: Array) -> float:
    """target·Σα − ½ αᵀQα, at the feasible point next to the dual's α."""
    a = repair_floats(problem, a)
    norm2 = geometry.norm2(problem.y * a)
    return objective_unit(problem) * float(float(problem.tau) * a.sum() - norm2 / 2)


def objective_unit(problem: Problem) -> float:
    """The factor from the merged problem's objective to the form's."""
    return float(problem.unit**2 * problem.template.objective_unit)

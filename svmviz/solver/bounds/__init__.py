"""cvxpy's two separate solves, as an upper and a lower bound on the optimum.

Each side is judged at a feasible point, on all points and with the true kernel. So whatever the solver
did, primal ≥ optimum ≥ dual up to the rounding of those two sums, and the gap is evidence.
"""

from dataclasses import replace

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.text import to_float
from svmviz.solver.bounds import programs
from svmviz.solver.bounds.working_set import ALL_ROWS_UP_TO, Iterate, Setup, solve_side, target_centre
from svmviz.solver.deadline import Deadline
from svmviz.solver.feasible import repair
from svmviz.solver.geometry import Implicit, geometry
from svmviz.solver.numbers import EPS, as_floats
from svmviz.solver.optimum import Optimum
from svmviz.solver.problem import Problem
from svmviz.solver.solution import ROUNDING, PrimalTerms, Solution

NEARLY_ON_MARGIN = 1e-6  # relative; a solver leaves the points of the margin so far inside at most
KEPT_COLUMNS = 600
LOST = 1e13  # margins, for the largest term of f
FOR_A_LOST_CAUSE = 0.1  # of the time


class Bounds:
    """The best value found for each side, in the form's units."""

    def __init__(self, solution: Solution, optimum: Optimum) -> None:
        self.problem = problem = Problem(solution.scene, merge_opposites=False)
        self.geometry, self.optimum = geometry(problem), optimum
        if isinstance(self.geometry, Implicit):  # cvxpy needs the memory more
            self.geometry.columns.capacity = min(self.geometry.columns.capacity, KEPT_COLUMNS)
        self.unit = float(problem.unit**2 * problem.template.objective_unit)  # of the merged objective
        self.first_setup = first = self._first_setup()
        # An optimum of 0 has no size, so errors go by the problem's then.
        scale = abs(to_float(optimum.objective)) or self.unit * first.a * first.margin * solution.scene.n
        self.solution = replace(solution, scale=scale or 1.0, has_bounds=True)

    def solved(self, deadline: Deadline) -> Solution:
        """The solution with cvxpy's values. If a side misses the optimum, both are tried in other units."""
        if self.solution.margin_vanishes:  # then no effort would close the gap
            self._tighten(replace(self.first_setup, is_brief=True), deadline)
            return self.solution
        if self._is_beyond_floats:
            deadline = deadline.share(FOR_A_LOST_CAUSE)
        self._tighten(self.first_setup, deadline)
        for solver in ("PIQP", "CLARABEL"):
            if self.solution.solver_error > ROUNDING / 100 and not deadline.passed:
                self._tighten(self._rescaled(solver), deadline)
        return self.solution

    @property
    def _is_beyond_floats(self) -> bool:
        """Whether float64 cannot see the margin beside f's terms. Working sets would then only grow."""
        if not isinstance(self.geometry, Implicit) or self.problem.n <= ALL_ROWS_UP_TO:
            return False
        setup = self._rescaled("PIQP")
        return setup.a * self.geometry.size > LOST * setup.margin

    def evaluated(self) -> Solution:
        """The solution with each objective evaluated at the certified point, for where cvxpy is missing."""
        o, scene, template = self.optimum, self.problem.scene, self.problem.template
        if not o.certified:
            return self.solution
        unit, b = float(template.objective_unit), to_float(o.b)
        norm = (to_float(o.norm2) + (b * b if self.problem.b_is_penalised else 0.0)) / 2
        slack, alpha = as_floats(o.slack), as_floats(o.alpha) / float(template.alpha_unit)
        loss = float(template.cost or 0) * (scene.s @ (slack**2 if template.is_squared else slack))
        reward = float(template.balance) * b - float(template.nu or 0) * to_float(o.level)
        gain = float(template.target) * abs(alpha).sum() + (0.0 if scene.t is None else scene.t @ alpha)
        dual = gain - norm - float(template.diagonal or 0) * (alpha**2 / scene.s).sum() / 2
        terms = PrimalTerms(unit * norm, float(unit * loss), unit * reward)
        return replace(self.solution, terms=terms, dual=float(unit * dual), evaluated=True)

    def _tighten(self, setup: Setup, deadline: Deadline) -> None:
        """Solve both problems, and keep each bound if it is better."""
        arguments = self.problem, self.geometry, setup, self.optimum.hint
        answer = solve_side(programs.dual, *arguments, deadline.share(0.5))
        duals = [self.solution.dual, self._dual_value(answer.a) if answer else None]
        answer = solve_side(programs.primal, *arguments, deadline)
        primals = [*(self._primal_values(answer) if answer else ()), self.solution.terms]
        if answer and self.problem.template.balance:  # a huge cap would magnify a ξ that is only rounding
            lift = -answer.margins.min()
            primals += self._primal_values(replace(answer, margins=answer.margins + lift, b=answer.b + lift))
        self.solution = replace(
            self.solution,
            terms=min(
                (terms for terms in primals if terms and np.isfinite(sum(terms))), key=sum, default=None
            ),
            dual=max((dual for dual in duals if dual is not None and np.isfinite(dual)), default=None),
        )

    def _first_setup(self) -> Setup:
        """Units that suit a well-scaled scene: the largest K(x, x) is 1, and so is the margin or the cap."""
        problem, size = self.problem, self.geometry.size if 0 < self.geometry.size < np.inf else 1.0
        tau, _, upper, diagonal, _ = problem.floats
        if not tau.any():
            a = min(
                float(problem.template.balance / problem.unit) or 1.0, 1.0
            )  # one class: Σα = 1 caps α too
            return Setup("PIQP", a=a, margin=a * size, largest_cap=1e9)
        margin = float(abs(tau - problem.y * target_centre(problem)).max() or abs(tau).max())
        a = margin / (size if diagonal is None else size + diagonal.min())
        return Setup("PIQP", a=a if upper is None else min(a, upper.min()), margin=margin, largest_cap=1e9)

    def _rescaled(self, solver: str) -> Setup:
        """Units in which the optimum's α and margin are of size 1. Only these two sizes reach cvxpy."""
        problem, o, first = self.problem, self.optimum, self.first_setup
        a = to_float(abs(o.alpha).max() / (problem.unit * problem.template.alpha_unit))
        margin = first.margin
        if problem.scene.model.has_rho:
            margin = abs(to_float((o.level or o.b) / problem.unit)) or margin
        return Setup(
            solver,
            a or first.a,
            margin,
            100.0 * problem.count.max(),
            problem.kernel.has_finite_features,
            caps_all=True,
        )

    def _primal_values(self, answer: Iterate) -> list[PrimalTerms]:
        """The primal's objective with the least ξ, at its (w, b) and, for a classifier, at a multiple of it.

        The multiple lifts the points that miss the margin by a rounding error onto it. The hard margin needs
        that to be feasible at all, and a huge C would magnify those errors.
        """
        problem, margins = self.problem, answer.margins
        tau, _, upper, diagonal, _ = problem.floats
        rho = min(answer.rho, max(margins.max(), 0.0))  # at ν = 1 any larger ρ is as good, but rounds worse
        needed, stretches = tau + rho, [] if problem.is_hard else [1.0]
        lifted = margins if problem.is_hard else margins[margins > needed * (1 - NEARLY_ON_MARGIN)]
        if problem.scene.model.is_classifier and len(lifted) and lifted.min() > 0:
            stretches.append(needed[0] / lifted.min() * (1 + 4 * EPS))
        reward = float(problem.template.balance / problem.unit) * answer.b - float(problem.mass) * rho

        def loss(slack: Array) -> float:
            if diagonal is not None:
                return (slack**2 / diagonal).sum() / 2
            return 0.0 if upper is None else float(upper @ slack)

        return [
            PrimalTerms(
                norm=float(self.unit * s * s * answer.norm2 / 2),
                loss=float(self.unit * loss(np.maximum(needed - s * margins, 0))),
                reward=float(self.unit * reward),
            )
            for s in stretches
        ]

    def _dual_value(self, a: Array) -> float:
        """τᵀa − ½ aᵀ(Q + D)a, at the feasible point next to the dual's a."""
        problem = self.problem
        tau, _, _, diagonal, _ = problem.floats
        if problem.has_nu and a.sum() > 1.001 * problem.mass:
            a = a * float(problem.mass) / a.sum()  # shrinking keeps w = 0, where Σα ≥ ν is slack
        a = repair(a, problem.A, problem.floats)
        gain = tau - problem.y * target_centre(problem) - (0.0 if diagonal is None else diagonal * a / 2)
        return self.unit * float(gain @ a - self.geometry.norm2(problem.y * a) / 2)

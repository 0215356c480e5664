"""The primal with f = Σ βⱼ K(xⱼ, ·) + b put in: a problem in n numbers, whatever the feature space.

minimise  ½ βᵀKβ + cap·Σξ − νρ    subject to    yᵢ ((Kβ)ᵢ + b) ≥ target + ρ − ξᵢ,  ξ ≥ 0,  ρ ≥ 0
"""

from typing import NamedTuple

import cvxpy as cp
import numpy as np

from svmviz.explain.formulas import primal_tex
from svmviz.lessons.kernels.representer import ACCURACY, Bumps, total_slack
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import number, to_float
from svmviz.solver import Solution
from svmviz.solver.bounds.programs import SOLVERS
from svmviz.solver.geometry import EPS


class KernelPrimal(NamedTuple):
    """cvxpy's β, and the objective at a feasible point, in the form's units."""

    beta: Array
    value: float


def solve_in_beta(scene: Scene) -> KernelPrimal | None:
    """Solve the kernel primal as it stands, with no help from the dual. None if cvxpy finds no answer."""
    template, K = scene.template, scene.model.kernel.gram(scene.X, scene.X)
    beta, xi, rho = cp.Variable(scene.n), cp.Variable(scene.n, nonneg=True), cp.Variable(nonneg=True)
    f = K @ beta + (cp.Variable() if scene.model.offset else 0)
    objective, needed = cp.quad_form(beta, cp.psd_wrap(K)) / 2, template.target
    if template.cap:
        objective, needed = objective + to_float(template.cap) * cp.sum(xi), needed - xi
    if template.nu:
        objective, needed = objective - to_float(template.nu) * rho, needed + rho
    problem = cp.Problem(cp.Minimize(objective), [cp.multiply(scene.y, f) >= needed])
    found = []
    for solver, extra in (("PIQP", {"backend": "dense"}), ("CLARABEL", {})):  # a flat kernel can stall PIQP
        try:
            problem.solve(solver=solver, **SOLVERS[solver], **extra)
        except (cp.SolverError, ValueError):
            continue
        if beta.value is not None and np.isfinite(beta.value).all():
            found.append(_judged(scene, K, beta.value, f.value, float(rho.value) if template.nu else 0.0))
        if problem.status == cp.OPTIMAL:
            break
    return min(filter(None, found), key=lambda answer: answer.value, default=None)


def _judged(scene: Scene, K: Array, beta: Array, f: Array, rho: float) -> KernelPrimal | None:
    """The objective with ξ the hinge loss. A hard margin is scaled until its nearest point has y·f = 1."""
    template, value = scene.template, float(beta @ K @ beta) / 2
    if template.cap:
        value += to_float(template.cap) * total_slack(f, scene.y, template.target + rho)
        value -= to_float(template.nu or 0) * rho
    elif (nearest := float((scene.y * f).min())) > 0:
        value /= min(nearest, 1) ** 2
    else:
        return None
    if EPS * (abs(beta) @ abs(K) @ abs(beta)) > ACCURACY * abs(value):
        return None  # β has run far along K's null space, where rounding could fake any value
    return KernelPrimal(beta, value * to_float(template.objective_unit))


def agreement(found: KernelPrimal | None, f: Bumps, solution: Solution) -> str:
    """How the primal's β compares with the dual's, which are f's. Both give one f if K(β − αy) = 0."""
    if found is None or solution.dual is None or abs(found.value - solution.dual) > 1e-5 * solution.scale:
        return "cvxpy is off here: this $K$ is too ill conditioned for float64."
    difference = found.beta - f.beta
    if abs(difference).max() <= 1e-3 * abs(f.beta).max():
        return f"The two sets of coefficients differ by at most {number(abs(difference).max(), 1)}."
    change = abs(Bumps(f.kernel, f.points, difference, 0.0)(f.points)).max()
    return f"$K$ is singular, or nearly, so $β$ is not unique. But $Kβ$ differs by only {number(change, 1)}."


def kernel_primal_tex(scene: Scene) -> str:
    """The scene's primal, with ‖w‖² = βᵀKβ and ⟨w, φ(xᵢ)⟩ = (Kβ)ᵢ."""
    tex = primal_tex(scene.model, scene.n).replace(r"\lVert w\rVert^2", r"β^\top K β")
    for feature in ("x_i", r"\varphi(x_i)"):
        tex = tex.replace(rf"\langle w, {feature}\rangle", "(Kβ)_i")
    return tex

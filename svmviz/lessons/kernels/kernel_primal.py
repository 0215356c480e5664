"""The primal with f = Σ βⱼ K(xⱼ, ·) + b put in: a problem in n numbers, whatever the feature space.

It is the program of `svmviz.model.forms`, with ‖w‖² = βᵀKβ and ⟨w, φ(xᵢ)⟩ = (Kβ)ᵢ.
"""

from typing import Any, NamedTuple

import numpy as np

from svmviz.explain.formulas import Formulas, aligned
from svmviz.lessons.kernels.representer import ACCURACY, Bumps
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import number, to_float
from svmviz.solver import Optimum, Solution
from svmviz.solver.numbers import EPS

AGREES = 1e-5  # a relative difference between two objectives that is the solver's tolerance
SAME_BETA = 1e-3  # and between two sets of coefficients


class KernelPrimal(NamedTuple):
    """The objective at a feasible point, in the form's units, and cvxpy's β if it was cvxpy that found it."""

    value: float
    beta: Array | None


def kernel_primal(f: Bumps, scene: Scene, o: Optimum) -> KernelPrimal | None:
    """cvxpy's answer; or where it is not installed, the objective at the certified point."""
    try:
        return solve_in_beta(scene)
    except ImportError:
        value = objective(scene, f.kernel.gram(f.points, f.points), f.beta, f.b, rho_of(scene, o))
        return None if value is None else KernelPrimal(value, None)


def solve_in_beta(scene: Scene) -> KernelPrimal | None:
    """Solve the kernel primal as it stands, with no help from the dual. None if cvxpy finds no answer."""
    import cvxpy as cp

    from svmviz.solver.bounds.programs import SOLVERS

    template, K, (point, sign) = scene.template, scene.model.kernel.gram(scene.X, scene.X), scene.rows
    beta = cp.Variable(scene.n)
    b = cp.Constant(0) if template.offset == "none" else cp.Variable()
    rho = cp.Variable(nonneg=True) if template.nu else cp.Constant(0)
    xi = cp.Variable(len(point), nonneg=True) if template.cost else cp.Constant(np.zeros(len(point)))
    total = _total(scene, cp.quad_form(beta, cp.psd_wrap(K)), b, rho, xi)
    margins = cp.multiply(sign, K[point] @ beta + b) >= targets(scene) + rho - xi
    problem, found = cp.Problem(cp.Minimize(total), [margins]), []
    for solver, extra in (("PIQP", {"backend": "dense"}), ("CLARABEL", {})):  # a flat kernel can stall PIQP
        try:
            problem.solve(solver=solver, **SOLVERS[solver], **extra)
        except (cp.SolverError, ValueError):
            continue
        if beta.value is not None and np.isfinite(beta.value).all():
            value = objective(scene, K, beta.value, float(b.value), float(rho.value))
            found += [] if value is None else [KernelPrimal(value, beta.value)]
        if problem.status == cp.OPTIMAL:
            break
    return min(found, key=lambda answer: answer.value, default=None)


def objective(scene: Scene, K: Array, beta: Array, b: float, rho: float) -> float | None:
    """The value with the least slack. A hard margin is scaled until its nearest point has y·f = 1."""
    xi = slacks(scene, K @ beta + b, rho)
    value = float(_total(scene, beta @ K @ beta, b, rho, xi))
    if not scene.model.is_soft:
        if xi.max() >= 1:
            return None
        value /= (1 - xi.max()) ** 2
    if EPS * (abs(beta) @ abs(K) @ abs(beta)) > ACCURACY * abs(value):
        return None  # β has run far along K's null space, where rounding could fake any value
    return value * to_float(scene.template.objective_unit)


def slacks(scene: Scene, f: Array, rho: float) -> Array:
    """ξ for each row of the program, from the values f(xᵢ)."""
    point, sign = scene.rows
    return np.maximum(targets(scene) + rho - sign * f[point], 0)


def rho_of(scene: Scene, o: Optimum) -> float:
    """The program's ρ, which only the ν form has."""
    return to_float(o.level) if scene.model.margin_is_rho else 0.0


def targets(scene: Scene) -> Array:
    """What y·f must reach in each row, apart from ρ."""
    point, sign = scene.rows
    return to_float(scene.template.target) + sign * (0 if scene.t is None else scene.t[point])


def _total(scene: Scene, norm2: Any, b: Any, rho: Any, xi: Any) -> Any:
    """½‖w‖² + cost·Σ sξ − νρ + balance·b, of numbers or of cvxpy's expressions."""
    template = scene.template
    loss = scene.s[scene.rows.point] @ (xi**2 if template.is_squared else xi)
    total = norm2 / 2 + to_float(template.cost or 0) * loss - to_float(template.nu or 0) * rho
    return total + (b**2 / 2 if scene.model.b_is_penalised else to_float(template.balance) * b)


def agreement(found: KernelPrimal | None, f: Bumps, solution: Solution) -> str:
    """How the primal's β compares with the dual's, which are f's. Both give one f if K(β − αy) = 0."""
    if found is None or solution.dual is None or abs(found.value - solution.dual) > AGREES * solution.scale:
        return "The primal in $β$ is not accurate here: rounding in this $K$ is too much for the solver."
    if found.beta is None:
        return (
            "cvxpy is not available here, so the primal was not solved on its own, and there are no crosses. "
            "Both values are evaluated at the certified point."
        )
    difference = found.beta - f.beta
    if abs(difference).max() <= SAME_BETA * abs(f.beta).max():
        return f"The two sets of coefficients differ by at most {number(abs(difference).max(), 1)}."
    change = abs(f.kernel.gram(f.points, f.points) @ difference).max()
    return f"$K$ is singular, or nearly, so $β$ is not unique. But $Kβ$ differs by only {number(change, 1)}."


def kernel_primal_tex(scene: Scene) -> str:
    """The scene's primal, with its blanks filled in terms of β."""
    formulas = Formulas(scene, numbers=True)
    norm, f = r"β^\top K β", "((Kβ)_i + b)" if scene.model.has_b else "(Kβ)_i"
    norm = f"({norm} + b^2)" if scene.model.b_is_penalised else norm
    formulas.blanks |= {"norm": norm, "f": f, "margin": rf"y_i\,{f}"}
    return aligned(formulas.primal())

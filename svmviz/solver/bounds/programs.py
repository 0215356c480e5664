"""The primal and the dual as cvxpy problems: one template for all models (see `svmviz.model.forms`)."""

import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from svmviz.model.kernels import Array

# The gap measures accuracy, so cvxpy's own doubts add nothing.
warnings.filterwarnings("ignore", "Solution may be inaccurate")

REUSE_UP_TO = 160  # rows; beyond this, compiling afresh beats solving with dense parameters
LARGEST_NUMBER = 1e25  # the solvers take much more for infinite, and PIQP says so on the terminal

SOLVERS: dict[str, dict[str, Any]] = {
    "PIQP": {"eps_abs": 1e-12, "eps_rel": 1e-13, "eps_duality_gap_abs": 1e-13, "eps_duality_gap_rel": 1e-13}
    | {"max_iter": 100},
    # Unless its infeasibility tolerances are tiny, Clarabel calls some soft margins unbounded.
    "CLARABEL": {"tol_gap_abs": 1e-13, "tol_gap_rel": 1e-13, "tol_feas": 1e-13}
    | {"tol_infeas_abs": 1e-20, "tol_infeas_rel": 1e-20, "accept_unknown": True},
}


class Data(NamedTuple):
    """The numbers of both programs, as arrays or as cvxpy parameters. None leaves a part out."""

    Z: Any  # the rows yᵢφ(xᵢ), so that Q = ZZᵀ; or with a basis, Z·basis
    basis: Any  # w = basis·v, for features of very different sizes
    target: Any
    cap: Any  # of the first rows, and only those have a ξ. None: the hard margin, or squared slack
    diagonal: Any  # D, for squared slack
    y: Any  # None: no free b
    balance: Any  # Σ αᵢyᵢ: 0, or 1 for one class, less the share of any rows that are left out
    nu: Any  # None: no ρ
    curvature: Any = None  # Q in one piece, which is quicker for the dual where Z is wide


class Answer(NamedTuple):
    """A program's variables, and its multipliers, which are the other side's."""

    alpha: Array
    b: float
    rho: float
    w: Array | None = None


Program = tuple[Any, Callable[[], Answer]]
Side = Callable[[Data], Program]


def primal(d: Data) -> Program:
    """Minimise ½‖w‖² + capᵀξ − νρ subject to yᵢ f(xᵢ) ≥ targetᵢ + ρ − ξᵢ, ξ ≥ 0 and ρ ≥ 0.

    Squared slack pays ½ Σ ξᵢ²/Dᵢ instead. For one class, b is −ρ, and so the objective has + b.
    """
    import cvxpy as cp
    from scipy.sparse import eye_array

    v, b = cp.Variable(d.Z.shape[1]), cp.Variable()
    rho = cp.Variable(bounds=[0, None])
    w = v if d.basis is None else d.basis @ v
    objective, margin, needed = cp.sum_squares(w) / 2, d.Z @ v, d.target
    if d.y is not None:
        objective, margin = objective + d.balance * b, margin + d.y * b
    if d.cap is not None:
        xi = cp.Variable(d.cap.size, bounds=[0, None])
        objective, needed = objective + d.cap @ xi, needed - eye_array(d.Z.shape[0], d.cap.size) @ xi
    if d.diagonal is not None:
        force = cp.Variable(d.Z.shape[0])  # ξ/D
        objective = objective + d.diagonal @ cp.square(force) / 2
        needed = needed - cp.multiply(d.diagonal, force)
    if d.nu is not None:
        objective, needed = objective - d.nu * rho, needed + rho
    margins = margin >= needed
    problem = cp.Problem(cp.Minimize(objective), [margins])
    return problem, lambda: Answer(margins.dual_value, _scalar(b.value), _scalar(rho.value), w.value)


def dual(d: Data) -> Program:
    """Maximise targetᵀα − ½ αᵀ(Q + D)α subject to 0 ≤ α ≤ cap, Σ αᵢyᵢ = balance and Σα ≥ ν."""
    import cvxpy as cp

    alpha = cp.Variable(d.Z.shape[0], bounds=[0, None])
    constraints, w = {}, d.Z.T @ alpha
    if d.basis is not None:
        w = cp.Variable(d.Z.shape[1])
        constraints["w"] = d.basis.T @ w == d.Z.T @ alpha
    objective = d.target @ alpha - cp.sum_squares(w) / 2
    if d.curvature is not None:
        objective = d.target @ alpha - cp.quad_form(alpha, d.curvature, assume_PSD=True) / 2
    if d.diagonal is not None:
        objective -= d.diagonal @ cp.square(alpha) / 2
    if d.y is not None:
        constraints["b"] = d.y @ alpha == d.balance
    if d.cap is not None:
        constraints["cap"] = alpha[: d.cap.size] <= d.cap
    if d.nu is not None:
        constraints["rho"] = cp.sum(alpha) >= d.nu

    def multiplier(name: str) -> float:
        return _scalar(constraints[name].dual_value) if name in constraints else 0.0

    problem = cp.Problem(cp.Maximize(objective), list(constraints.values()))
    return problem, lambda: Answer(alpha.value, multiplier("b"), multiplier("rho"))


def run(side: Side, data: Data, solver: str) -> Answer | None:
    """One side's answer, or None if the solver finds none."""
    import cvxpy as cp

    if not all(np.max(np.abs(value)) < LARGEST_NUMBER for value in data if value is not None):
        return None
    if len(data.Z) > REUSE_UP_TO:
        return _solve(side(data), solver, "dense" if 2 * data.Z.shape[1] > len(data.Z) else "sparse")
    idle = _idle_programs(side, tuple(None if value is None else np.shape(value) for value in data))
    try:
        parameters, program = idle.pop()  # a cvxpy problem that two threads share gives wrong answers
    except IndexError:
        parameters = Data._make(
            None if value is None else cp.Parameter(np.shape(value), nonneg=name == "diagonal")
            for name, value in data._asdict().items()
        )
        program = side(parameters)
    for parameter, value in zip(parameters, data, strict=True):
        if parameter is not None:
            parameter.save_value(np.asarray(value, dtype=float))  # `.value =` would check its shape again
    answer = _solve(program, solver, "dense")
    idle.append((parameters, program))
    return answer


@lru_cache(maxsize=64)
def _idle_programs(side: Side, shapes: tuple[tuple[int, ...] | None, ...]) -> list[tuple[Data, Program]]:
    """The compiled programs of one shape that no thread is using."""
    return []


def _solve(program: Program, solver: str, backend: str) -> Answer | None:
    import cvxpy as cp

    problem, read = program
    options = SOLVERS[solver] | ({"backend": backend} if solver == "PIQP" else {})
    try:
        problem.solve(solver=solver, warm_start=False, **options)
    except (cp.SolverError, ValueError):
        return None
    if problem.status not in cp.settings.SOLUTION_PRESENT:
        return None
    answer = read()
    return answer if np.isfinite(np.r_[answer.alpha, answer.b, answer.rho]).all() else None


def _scalar(value: Any) -> float:
    return 0.0 if value is None else float(value)

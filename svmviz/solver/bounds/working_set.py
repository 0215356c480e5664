"""Solving one side of a large scene on the rows near the margin.

Most rows lie clearly outside or inside the margin. Pin their a at 0 or at the cap, give cvxpy the rest,
check every row against its answer, and repeat with those that object. A small scene is one such round.
"""

from dataclasses import dataclass

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.bounds import programs
from svmviz.solver.bounds.bundles import Bundles, factor
from svmviz.solver.deadline import Deadline
from svmviz.solver.geometry import Explicit, Implicit
from svmviz.solver.optimum import Hint
from svmviz.solver.problem import Problem

ALL_ROWS_UP_TO = 64
LARGEST_SET = 1792  # rows of a kernel with no features; for more, cvxpy would need over 1 GB
BUNDLED_FROM, ALL_CAPPED_UP_TO = 1600, 800  # free rows
MOST_ROUNDS = 8
BRIEF = 8  # times the usual size of a bundle
MOST_ENTRIES = 10**5  # of Z, where no row is pinned
SIZE_STEP = 16  # few different sizes mean few programs to compile
NO_OBJECTION = 1e-9  # of the margin's size


@dataclass(frozen=True)
class Setup:
    """Which solver to call, and in which units: those in which a and the margins should be near 1."""

    solver: str
    a: float
    margin: float
    largest_cap: float  # a cap that lies far beyond every a only harms the solver's scaling
    whiten: bool = False  # whether to give w a basis in which no direction is much stiffer than another
    caps_all: bool = False  # whether free rows keep their caps too; with a nearly singular K they need them
    is_brief: bool = False  # whether to make do with one round, on few bundles


@dataclass(frozen=True)
class Iterate:
    """One side's answer on all rows, in the problem's units."""

    a: Array
    margins: Array  # yᵢ f(xᵢ)
    norm2: float  # ‖w‖², with a penalised b
    b: float
    rho: float


def solve_side(
    side: programs.Side,
    problem: Problem,
    geometry: Explicit | Implicit,
    setup: Setup,
    hint: Hint,
    deadline: Deadline,
) -> Iterate | None:
    """One side's optimum. The hint says which rows to look at first."""
    a, order, on_margin, free = _first_set(problem, hint)
    size, uncapped, best = on_margin + SIZE_STEP // 2, 0, None
    if problem.n <= ALL_ROWS_UP_TO or (
        setup.whiten and isinstance(geometry, Explicit) and geometry.features.size <= MOST_ENTRIES
    ):
        size = problem.n  # with whitening, pinned rows would leave a huge vector for w to cancel
    elif isinstance(geometry, Implicit) and (free > ALL_CAPPED_UP_TO or not setup.caps_all):
        # α is unique, so the free rows need neither a cap nor a ξ.
        uncapped = SIZE_STEP * (free // SIZE_STEP)
    inner = Bundles.singly(order[:uncapped])
    if uncapped >= BUNDLED_FROM:
        inner = Bundles.of_neighbours(problem, order[:uncapped], a, BRIEF if setup.is_brief else 1)
    most = uncapped + LARGEST_SET - len(inner.sizes) if isinstance(geometry, Implicit) else problem.n
    for _ in range(1 if setup.is_brief else MOST_ROUNDS):
        size = min(SIZE_STEP * -(-size // SIZE_STEP), most)
        capped = np.sort(order[uncapped:size])
        if (found := _solve_set(side, problem, geometry, setup, a, inner.after(capped), len(capped))) is None:
            break
        best, pinned = found, order[size:]
        outside = (found.margins - problem.floats.tau - found.rho)[pinned]
        objection = np.where(a[pinned] > 0, outside, -outside) / setup.margin
        if not (count := int((objection > NO_OBJECTION).sum())) or size == most or deadline.passed:
            break
        order[size:] = pinned[np.argsort(-objection, kind="stable")]
        size += min(count, size)
    return best


def _first_set(problem: Problem, hint: Hint) -> tuple[Array, Array, int, int]:
    """Where to pin each row, the rows from the margin outwards, and how many are on it and alone free there.

    Two rows that are on their margins at one place can pass α between them, and only their caps end that.
    """
    a, upper, outside = problem.merged(hint.a), problem.floats.upper, abs(problem.of_rows(hint.outside))
    is_free = (a > 0) & (a < (np.inf if upper is None else upper))
    is_on = is_free | (outside == 0)
    is_alone = is_free & (np.bincount(problem.place, is_on)[problem.place] == 1)
    order = np.argsort(np.select([is_alone, is_free], [-2, -1], outside), kind="stable")
    return a, order, int(is_on.sum()), int(is_alone.sum())


def target_centre(problem: Problem) -> float:
    """The middle of the values that f should take. A free b can take it out of the targets."""
    edges = problem.y * problem.floats.tau
    return float(edges.max() + edges.min()) / 2 if problem.b_is_free else 0.0


def _whitening(Z: Array) -> Array:
    """T with Tᵀ(ZᵀZ + I)T = I. In this basis neither the margins nor w can dwarf a change of size 1."""
    stacked = np.vstack([np.nan_to_num(Z), np.eye(Z.shape[1])])
    return np.linalg.inv(np.linalg.qr(stacked, mode="r"))


def _solve_set(
    side: programs.Side,
    problem: Problem,
    geometry: Explicit | Implicit,
    setup: Setup,
    a: Array,
    working: Bundles,
    capped: int,
) -> Iterate | None:
    """Solve for the working set. The pinned rows add a fixed vector to w, which shifts the targets."""
    y, pinned, (tau, _, upper, diagonal, _) = problem.y, a.copy(), problem.floats
    pinned[working.members] = 0
    F, evaluate = factor(geometry, working, diagonal)
    if isinstance(geometry, Implicit):  # squared slack is then a hard margin for K + D
        diagonal = None
    signs = np.sign(working.means(y))
    stretch, centre = (setup.a / setup.margin) ** 0.5, target_centre(problem)
    balance = float(problem.template.balance / problem.unit)
    Z = stretch * signs[:, None] * F
    basis = _whitening(Z) if setup.whiten else None
    data = programs.Data(
        Z=Z if basis is None else Z @ basis,
        basis=basis,
        target=working.means(tau - y * (centre + geometry.times(y * pinned))) / setup.margin,
        cap=None
        if upper is None or not capped
        else np.minimum(upper[working.members[:capped]] / setup.a, setup.largest_cap),
        diagonal=None if diagonal is None else stretch * stretch * diagonal[working.members],
        y=signs if problem.b_is_free else None,
        balance=(balance - y @ pinned) / setup.a if problem.b_is_free else None,
        nu=(float(problem.mass) - pinned.sum()) / setup.a if problem.has_nu else None,
    )
    if side is programs.dual and isinstance(geometry, Implicit):
        data = data._replace(curvature=Z @ Z.T)
    if (answer := programs.run(side, data, setup.solver)) is None:
        return None
    a = pinned + working.spread(setup.a * answer.alpha, problem.n)
    if answer.w is None:
        values, norm2 = evaluate(np.zeros(F.shape[1]), y * a)
    else:
        values, norm2 = evaluate(setup.margin * stretch * answer.w, y * pinned)
    b, rho = centre + setup.margin * answer.b, setup.margin * max(answer.rho, 0.0)
    return Iterate(a, y * (values + b), norm2, b, rho)

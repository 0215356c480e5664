"""Solving one side of a large scene a few points at a time.

Most points lie clearly outside or inside the margin. Pin their a at 0 or at the cap, give cvxpy the rest,
check every point against its answer, and repeat until none objects. A small scene is one such round.
"""

from dataclasses import dataclass

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.bounds import programs
from svmviz.solver.deadline import Deadline
from svmviz.solver.feasible import repair_floats, snap
from svmviz.solver.geometry import Geometry
from svmviz.solver.problem import Problem

ALL_POINTS_UP_TO = 64
ALL_POINTS_FROM_COLD_UP_TO = 112
LARGEST_SET = 800
MAX_ROUNDS = 200


@dataclass(frozen=True)
class Setup:
    """Which solver to call, and in which units: those in which a and the margins should be near 1."""

    solver: str
    a: float
    margin: float
    largest_cap: float  # a cap that lies far beyond every a only harms the solver's scaling


@dataclass(frozen=True)
class Iterate:
    """One side's answer on all points, in the problem's units."""

    a: Array
    margins: Array  # yᵢ f(xᵢ)
    norm2: float  # ‖w‖²
    b: float
    level: float  # where the margin lies: τ + ρ

    @property
    def outside(self) -> Array:
        """y·f/level − 1."""
        return self.margins / max(self.level, 1e-6 * abs(self.margins).max(), 1e-300) - 1


def solve_side(
    side: programs.Side,
    problem: Problem,
    geometry: Geometry,
    setup: Setup,
    guess: Array | None,
    deadline: Deadline,
) -> Iterate | None:
    """One side's optimum. `guess` is y·f/level − 1 for some f that is thought to be near it."""
    a, working = _first_set(problem, guess)
    best = None
    for round_ in range(MAX_ROUNDS):
        if (found := _solve_set(side, problem, geometry, setup, a, working)) is None:
            break
        best = found
        if len(working) == problem.n or deadline.passed:
            break
        a[working] = snap(problem, found.a, found.outside)[working]
        a = repair_floats(problem, a)
        objection = _objection(problem, found.a, found.outside)
        objection[working] = 0
        if objection.max() < 1e-9:
            break
        working = _next_set(problem, a, found.outside, len(working), round_)
    return best


def has_few_features(problem: Problem) -> bool:
    """Whether cvxpy is quick on all points at once."""
    return problem.kernel.is_polynomial and problem.n * len(problem.kernel.monomials()) <= 10**5


def _first_set(problem: Problem, guess: Array | None) -> tuple[Array, Array]:
    """A feasible a, and the points nearest the guessed margin; with no guess, an even sample."""
    n, everyone = problem.n, np.arange(problem.n)
    if n <= ALL_POINTS_UP_TO or (
        guess is None and (has_few_features(problem) or n <= ALL_POINTS_FROM_COLD_UP_TO)
    ):
        return np.zeros(n), everyone
    if guess is None:
        order = np.random.default_rng(0).permutation(n)
        return repair_floats(problem, np.zeros(n), order), np.sort(order[:ALL_POINTS_FROM_COLD_UP_TO])
    size = _round_size(1.5 * np.count_nonzero(abs(guess) < 1e-6) + 20 + n / 40)
    guess = _balanced(problem, guess) if problem.is_soft else guess
    order = np.argsort(abs(guess), kind="stable")
    a = np.where(guess < 0, problem.count * float(problem.is_soft), 0.0)
    return repair_floats(problem, a, order), np.sort(order[:size])


def _balanced(problem: Problem, guess: Array) -> Array:
    """The guess with b and ρ shifted, so that the points inside the margin about meet the equalities."""
    for row, total in zip(problem.A, problem.totals, strict=True):
        members = np.flatnonzero(row)
        # A shift past −sᵢ·guessᵢ takes point i across the margin, which lowers the row's sum by its count.
        crossing = members[np.argsort(-(row * guess)[members])]
        excess = problem.count[row > 0].sum() - float(total)
        last = crossing[min(np.searchsorted(problem.count[crossing].cumsum(), excess), len(crossing) - 1)]
        guess = guess - row * row[last] * guess[last]
    return guess


def _objection(problem: Problem, a: Array, outside: Array) -> Array:
    """How far each point is on the wrong side of its margin for its a."""
    can_rise = a < (np.inf if problem.upper is None else problem.upper)
    return np.maximum(np.where(a > 0, outside, -np.inf), np.where(can_rise, -outside, -np.inf))


def _next_set(problem: Problem, a: Array, outside: Array, size: int, round_: int) -> Array:
    """The free points, then by turns those that object most and those nearest the margin."""
    objection = _objection(problem, a, outside)
    free = (a > 0) & (a < (np.inf if problem.upper is None else problem.upper))
    turn = np.argsort(np.argsort(abs(outside), kind="stable")).astype(float)
    # Σ aᵢyᵢ = 0 lets points move only in pairs, so take from each class and each direction alike.
    kind = 2 * (problem.y > 0) + (outside > 0)
    for members in (np.flatnonzero((kind == k) & (objection > 1e-9)) for k in range(4)):
        ranked = members[np.argsort(-objection[members], kind="stable")]
        turn[ranked] = np.minimum(turn[ranked], 2 * np.arange(len(ranked)) - 1)
    if free.sum() < LARGEST_SET / 1.5:
        turn[free] = -2
    size = _round_size(max(1.5 * free.sum() + 20, size * (1.2 if round_ % 2 else 1)))
    return np.sort(np.argsort(turn, kind="stable")[:size])


def _round_size(size: float) -> int:
    """Few different sizes mean few programs to compile."""
    return min(16 * int(np.ceil(size / 16)), LARGEST_SET)


def _solve_set(
    side: programs.Side, problem: Problem, geometry: Geometry, setup: Setup, a: Array, working: Array
) -> Iterate | None:
    """Solve for the working set. The pinned points add a fixed vector to w, which shifts the targets."""
    y, pinned = problem.y, a.copy()
    pinned[working] = 0
    F, evaluate = geometry.factor(working)
    stretch = (setup.a / setup.margin) ** 0.5
    data = programs.Data(
        Z=stretch * y[working, None] * F,
        target=(float(problem.tau) - y[working] * geometry.times(y * pinned, working)) / setup.margin,
        cap=np.minimum(problem.count[working] / setup.a, setup.largest_cap) if problem.is_soft else None,
        y=y[working].astype(float) if problem.offset else None,
        balance=-(y @ pinned) / setup.a if problem.offset else None,
        nu=(float(problem.mass) - pinned.sum()) / setup.a if problem.has_rho else None,
    )
    if (answer := programs.run(side, data, setup.solver)) is None:
        return None
    a = pinned.copy()
    a[working] = setup.a * answer.alpha
    if answer.w is None:
        values, norm2 = evaluate(np.zeros(F.shape[1]), y * a)
    else:
        values, norm2 = evaluate(setup.margin * stretch * answer.w, y * pinned)
    b, rho = setup.margin * answer.b, setup.margin * max(answer.rho, 0.0)
    return Iterate(a, y * (values + b), norm2, b, float(problem.tau) + rho)

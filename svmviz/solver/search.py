"""Finding the optimal face in float64: from nothing, or from the last frame's. Nothing here is a proof.

This is the proximal point method. Each round adds (ridge/2)‖a − centre‖² to the dual, which makes it easy,
and the next round is centred on the answer, with a smaller ridge. In the primal, the ridge rounds off the
hinge's kink, and Newton's method with an exact line search solves that in a few steps. At (w, θ),

    u = Zw + Aᵀθ − τ    and    a = clip((ridge·centre − u)/(ridge + D)),    where Q = ZZᵀ.

One step moves any number of rows between the bounds, so the count of steps hardly grows with n.
Near the optimum, whole steps with no line search are quicker still, and are tried first.
"""

from collections.abc import Iterator

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline, OutOfTime
from svmviz.solver.geometry import Explicit, Implicit, RunningProduct, Tabulated
from svmviz.solver.newton import Equations, Step, by_coefficients, by_weights, step_length
from svmviz.solver.program import Found, Program

SAMPLE_FROM = 300  # rows; a larger problem first solves for every fourth
MOST_ROUNDS, MOST_STEPS = 60, 40
MOST_SETBACKS = 3  # rounds that prove too hard, or pivots that leave no fewer rows wrong
MOST_FREE = 3000  # rows; the equations of more would take too much time and memory
SMALLEST_RIDGE = 1e-14  # of the smallest K(x, x) that matters; rounding swamps a smaller one
NEAR, ROUGH = 1e-5, 1e-2  # how far a free row may be off its margin, relative to the others' distances
WARM_RIDGE = 1e-2  # the same, for the first round after a hint
SLIGHT_RIDGE = 1e-8  # of the largest K(x, x): it keeps the equations regular, and hardly changes them
MANY_FREE = 200  # rows of a sample
FREED_AT_ONCE = 500  # rows, after a sample


class Search:
    """The state of the method: w as `position`, θ, and the centre of the round."""

    def __init__(
        self, program: Program, geometry: Explicit | Implicit | Tabulated, deadline: Deadline
    ) -> None:
        self.program, self.geometry, self.deadline = program, geometry, deadline
        self.n, self.product = len(program.y), RunningProduct(geometry)
        self.size = geometry.size if 0 < geometry.size < np.inf else 1.0
        self.floor, self.position = SMALLEST_RIDGE * self.size, np.zeros(self.n)
        if isinstance(geometry, Explicit):
            sizes = (geometry.features**2).max(axis=0)
            self.floor = SMALLEST_RIDGE * sizes[sizes > 0].min(initial=self.size)
            self.position = np.zeros(len(sizes))
        self.may_pivot = True
        self.theta, self.values, self.centre = np.zeros(len(program.A)), np.zeros(self.n), np.zeros(self.n)

    @property
    def outside(self) -> Array:
        return self.values + self.theta @ self.program.A - self.program.tau

    @property
    def level(self) -> float:
        """A typical distance from the margin."""
        return float(abs(self.outside).mean())

    def from_nothing(self) -> Found:
        *_, found = self._by_samples()
        return found

    def unless_many_are_free(self) -> Found | None:
        """The same, but None as soon as a sample shows that another search will be quicker."""
        whole = self.program
        for found in self._by_samples():
            if self.program is not whole and len(self.program.free(found.a)) > MANY_FREE:
                return None
        return found

    def _by_samples(self) -> Iterator[Found]:
        """Solve for a sample of the rows first, and for four times as many each time."""
        whole, stride, ridge = self.program, 1, self.size
        while self.n > SAMPLE_FROM * stride:
            stride *= 4
        while stride:
            self.program = whole.sample(stride) if stride > 1 else whole
            if self.values.any():
                ridge = self._recentre()
            yield self._descend(ridge, NEAR if stride == 1 else ROUGH)
            stride, self.may_pivot = stride // 4, True

    def from_near(self, a: Array) -> Found:
        """Start with the same rows at the same bounds as in a."""
        self.centre = a = a.clip(self.program.lower, self.program.upper)
        ridge = max(SLIGHT_RIDGE * self.size, self.floor)
        self._take(self._step(a, self.program.sides(a) == 0, ridge, forced=True), 1.0)
        return self._descend(max(WARM_RIDGE * self.level / (abs(a).max() or 1.0), self.floor), NEAR)

    def improved(self, a: Array, theta: Array, ridge: float) -> Array | None:
        """One round from a feasible a. None if that is too hard with so small a ridge."""
        y, self.centre, self.position, self.theta = self.program.y, a, a, theta
        self.values = y * self.geometry.times(y * a)
        if self._solve_round(ridge) == MOST_STEPS:
            return None
        return self._wanted(ridge).clip(self.program.lower, self.program.upper)

    def _is_bordered(self, free: int) -> bool:
        return isinstance(self.geometry, Implicit) and self.geometry.is_bordered(free)

    def _recentre(self) -> float:
        """Centre on 0 for more rows, and give a ridge that suits the sample's a and frees not too many."""
        ridge, self.centre = self.level / (abs(self.centre).max() or 1.0), np.zeros(self.n)
        if self.program.upper.max() < np.inf:
            freed_at = -self.outside / np.where(self.outside < 0, self.program.upper, self.program.lower)
            freed_at = np.sort(freed_at[freed_at > 0])
            ridge = min([ridge, *freed_at[FREED_AT_ONCE:][:1]])
        return max(ridge, self.floor)

    def _descend(self, ridge: float, tolerance: float) -> Found:
        """Rounds with ever smaller ridges, until the free rows stay the same and lie on their margins."""
        sides, converged, retreats = self.program.sides(self.centre), False, 0
        for _ in range(MOST_ROUNDS):
            steps = self._solve_round(ridge)
            if steps == MOST_STEPS and retreats < MOST_SETBACKS and not self._must_stop:
                ridge, retreats = 10 * ridge, retreats + 1  # the round was too hard
                continue
            a = self._wanted(ridge).clip(self.program.lower, self.program.upper)
            if not np.isfinite(a).all():
                break
            off_margin = ridge * abs(a - self.centre).max()
            last, sides, self.centre = sides, self.program.sides(a), a
            is_near = off_margin <= tolerance * self.level + self.floor * abs(a).sum()
            converged = steps < MOST_STEPS and is_near and (tolerance == ROUGH or (sides == last).all())
            if converged or ridge <= self.floor or steps == MOST_STEPS or self._must_stop:
                break
            ridge = max(ridge / (100 if steps <= 2 else 10 if steps <= MOST_STEPS / 3 else 3), self.floor)
        return Found(self.centre, self.theta, self.outside, bool(converged))

    @property
    def _must_stop(self) -> bool:
        """A small problem is done in a moment, so even past its time it gets an estimate."""
        return self.n > SAMPLE_FROM and self.deadline.passed

    def _wanted(self, ridge: float) -> Array:
        """The a that goes with the present (w, θ), before it is clipped."""
        return (ridge * self.centre - self.outside) / (ridge + self.program.diagonal)

    def _solve_round(self, ridge: float) -> int:
        """Solve with this ridge, and give the count of steps."""
        if self.may_pivot:
            before = self.position, self.theta, self.values
            if steps := self._pivot(ridge):
                return steps
            (self.position, self.theta, self.values), self.may_pivot = before, False
        return self._newton(ridge)

    def _pivot(self, ridge: float) -> int | None:
        """Whole steps, after which each row on a wrong side moves to the next. Quick, but it can fail."""
        a = self.centre
        sides, fewest, tries = self.program.sides(a), self.n, 0
        for steps in range(1, MOST_STEPS):
            free = sides == 0
            if not self.program.A[:, free].any(axis=1).all() or self._must_stop:
                return None
            if (step := self._step(a, free, ridge, forced=True)) is None:
                return None
            self._take(step, 1.0)
            wanted = self._wanted(ridge)
            a = np.where(free, wanted.clip(self.program.lower, self.program.upper), a)
            past = np.where(sides > 0, self.program.upper - wanted, wanted - self.program.lower)
            entering = np.flatnonzero((sides != 0) & (past > 0) & (self.program.upper > self.program.lower))
            leaving = free & (self.program.sides(a) != 0)
            wrong = len(entering) + leaving.sum()
            if not wrong:
                return steps
            fewest, tries = (wrong, 0) if wrong < fewest else (fewest, tries + 1)
            if tries >= MOST_SETBACKS:
                return None
            sides[leaving] = self.program.sides(a)[leaving]
            sides[entering[np.argsort(-past[entering])[: free.sum() // 2 + 2]]] = 0
        return None

    def _newton(self, ridge: float) -> int:
        """Newton's method, until a step leaves every row on its side. Gives the count of steps."""
        wanted = self._wanted(ridge)
        sides = self.program.sides(wanted)
        for steps in range(1, MOST_STEPS):
            free = sides == 0
            step = self._step(wanted.clip(self.program.lower, self.program.upper), free, ridge)
            if step is None or self._must_stop:
                break
            change = step.values + step.theta @ self.program.A
            rate = -change / (ridge + self.program.diagonal)
            last = sides
            if (self.program.sides(wanted + rate) == sides).all() and self.program.A[:, free].any(
                axis=1
            ).all():
                self._take(step, 1.0)
                return steps
            along = step.along + step.theta @ self.program.totals
            self._take(
                step,
                step_length(along, step.norm2, change, wanted, rate, self.program.lower, self.program.upper),
            )
            wanted = self._wanted(ridge)
            if ((sides := self.program.sides(wanted)) == last).all():
                return steps
        return MOST_STEPS

    def _step(self, a: Array, free: Array, ridge: float, forced: bool = False) -> Step | None:
        """Newton's step if the rows stay on their sides. A `forced` a need not be the wanted one."""
        rows = np.flatnonzero(free)
        if forced:
            a = np.where(free, self._wanted(ridge), a)
        # An equality with no free row has no curvature. It is lent some, and the line search does the rest.
        lent = np.where(self.program.A[:, rows].any(axis=1), 0.0, 1 / ridge)
        equations = Equations(
            a, rows, ridge + self.program.diagonal, self.program.A, self.program.totals, lent
        )
        try:
            if isinstance(self.geometry, Explicit):
                return by_weights(equations, self.program.y, self.geometry, self.position)
            if len(rows) <= MOST_FREE or self._is_bordered(len(rows)):
                return by_coefficients(
                    equations, self.program.y, self.product, self.position, self.values, self.deadline
                )
        except (np.linalg.LinAlgError, OutOfTime):
            pass
        return None

    def _take(self, step: Step | None, length: float) -> None:
        if step is not None and np.isfinite(length * step.norm2):
            self.position = self.position + length * step.position
            self.theta = self.theta + length * step.theta
            self.values = self.values + length * step.values

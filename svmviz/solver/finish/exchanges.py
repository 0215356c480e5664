"""From a good guess among hundreds or thousands of free rows, to a face that looks optimal."""

from contextlib import suppress

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.feasible import towards
from svmviz.solver.finish.enclosure import Enclosure
from svmviz.solver.finish.floats import Floats
from svmviz.solver.finish.isolated import Isolated

MOST_REFINEMENTS, MOST_EXCHANGES, MOST_SETBACKS, MOST_SINGLE_STEPS = 16, 60, 3, 200
FEW_WRONG, MANY_WRONG = 40, 400  # rows; the few are worth moving singly
FOR_SINGLE_STEPS = 0.3  # of the time that is left, as a better guess may be quicker
WELL_WITHIN = 16  # a free row's slope is refined until its error bound is so many times as large
FAR_WITHIN = 10_000  # the same, once the slopes have been measured closely
MAGNIFIED = 1e5  # how many times the free rows' slopes can show in a held row's, if K is nearly singular
RIDGE = 1e-13  # keeps the factor from breaking down; refinement takes it out again


class Exchanges:
    """Moves a `point`, and its rows between their bounds."""

    def __init__(self, qp: Floats, a: Array, deadline: Deadline) -> None:
        self.qp, self.geometry, self.deadline, self.isolated = qp, qp.geometry, deadline, Isolated(qp)
        if qp.upper is not None:
            a = np.where(self.isolated.drift > 0, qp.upper, a)
        self.point, self.within = Enclosure(qp, a), WELL_WITHIN

    @property
    def free(self) -> Array:
        return np.flatnonzero(self.point.held.free)

    def settle(self) -> bool:
        """Put the free rows on their margins, and move all that plainly want another side. False if lost."""
        point, fewest, best, setbacks = self.point, np.inf, self.point, 0
        with suppress(np.linalg.LinAlgError):  # too many rows have entered to be independent
            for count in range(MOST_EXCHANGES):
                if not self._has_a_basis():
                    break
                before = point.copy()
                self._refine(once=count > 0 or not point.step.any())
                leaving, entering = self._surely_wrong()
                if not (wrong := int((leaving | entering).sum())):
                    return self._is_finite
                setbacks += 1
                if wrong < fewest:
                    fewest, best, setbacks = wrong, before, 0
                has_run_away = wrong > len(self.free) or (fewest <= FEW_WRONG and wrong > MANY_WRONG)
                if has_run_away or setbacks > MOST_SETBACKS:
                    break
                point.exchange(leaving, entering)
        self.point = best
        return fewest <= FEW_WRONG and self._settle_singly()

    def _settle_singly(self) -> bool:
        """Lawson and Hanson's method. It only goes downhill, so it can neither circle nor run away."""
        point, deadline, setbacks = self.point, self.deadline.share(FOR_SINGLE_STEPS), 0
        for _ in range(MOST_SINGLE_STEPS):
            if deadline.passed or setbacks > MOST_SETBACKS or not self._has_a_basis():
                break
            if not self._reaches_margins():
                continue
            leaving, entering = self._surely_wrong()
            if not (leaving | entering).any():
                return self._is_finite
            setbacks += int(entering.sum() > MANY_WRONG)
            point.exchange(leaving, entering & self._only(np.argmax(abs(point.slope) * entering)))
        return False

    def _reaches_margins(self) -> bool:
        """Take Newton's step; or, with False, only until a free row meets a bound, and hold that one."""
        point, free, lower, (step, turn) = self.point, self.free, self.qp.lower, self._newton()
        a = (point.a + point.step - lower)[free]
        moved, stopped = towards(a, a + step[free], (point.upper - lower)[free])
        if stopped is None:
            point.move(step, turn)
            return True
        step[free], leaving = moved - a, self._only(free[stopped])
        point.move(step, 0 * turn)
        point.exchange(leaving, entering=np.zeros_like(leaving))
        return False

    def _only(self, row: np.integer) -> Array:
        return np.asarray(np.arange(len(self.qp.y)) == row)

    @property
    def _is_finite(self) -> bool:
        """No comparison finds fault with a NaN."""
        return bool(np.isfinite(self.point.slope).all())

    def _surely_wrong(self) -> tuple[Array, Array]:
        """`_wrong`, asked again after refining if it finds nothing, or what may be the solve's error."""
        wrong, slopes = self._wrong(), abs(self.point.slope)
        if not np.any(wrong) or 0 < slopes[wrong[1]].max(initial=0) < MAGNIFIED * slopes[self.free].max():
            self._refine(once=False)
            return self._wrong()
        return wrong

    def _has_a_basis(self) -> bool:
        """Whether the free rows' equations can have one solution, once any twins are parted."""
        self._part_twins()
        is_free = self.point.held.free
        return bool(is_free.any() and self.qp.A[:, is_free].any(axis=1).all())

    def _part_twins(self) -> None:
        """Two free rows at one place would make K singular. One passes what it can to the other."""
        qp, point = self.qp, self.point
        while qp.diagonal is None and len(twins := np.flatnonzero(np.diff(qp.problem.place[self.free]) == 0)):
            pair, step = self.free[twins[0] : twins[0] + 2], np.zeros(len(point.a))
            pulls, a = (qp.y * point.slope)[pair], (point.a + point.step)[pair]
            downhill = qp.y[pair] * ([1, -1] if pulls[0] < pulls[1] else [-1, 1])
            rooms = np.where(downhill > 0, point.upper[pair] - a, a - qp.lower[pair])
            step[pair] = downhill * rooms.min()
            point.move(step, 0 * point.theta)
            stops = self._only(pair[rooms.argmin()])
            point.exchange(leaving=stops, entering=np.zeros_like(stops))

    def _wrong(self) -> tuple[Array, Array]:
        """The free rows that are outside their box, and the held ones on the wrong side of their margin."""
        point, a = self.point, self.point.a + self.point.step
        wants_in = np.where(point.held.low, -point.slope, point.slope) > 2 * point.error
        wants_in[self.isolated.rows] = False
        return point.held.free & ((a < self.qp.lower) | (a > point.upper)), ~point.held.free & wants_in

    def measure_closely(self) -> None:
        """From now on it pays to refine further. The next measure, if any, is then of a better point."""
        self.point.measure_closely(self.deadline)
        self.within = FAR_WITHIN

    def _refine(self, once: bool) -> None:
        """Newton's steps, until the free rows' slopes are well within their errors, or stop falling."""
        point, free, before = self.point, self.free, np.inf
        for _ in range(1 if once else MOST_REFINEMENTS):
            left = abs(point.slope[free]) + abs(point.excess).sum()
            if (self.within * left <= point.error[free]).all() or not left.max() < before:
                return
            before = left.max()
            point.move(*self._newton())

    def _newton(self) -> tuple[Array, Array]:
        """The changes in a and θ that put the free rows on their margins."""
        point, step = self.point, np.zeros(len(self.qp.y))
        step[self.free], turn = self.solve(-point.slope[self.free], -point.excess)
        return step, turn

    def solve(self, slopes: Array, totals: Array) -> tuple[Array, Array]:
        """v and t with Hv + Aᵀt = slopes and Av = totals, on the free rows, nearly."""
        qp, free, ridge = self.qp, self.free, self.point.diagonal + RIDGE
        right = np.concatenate([qp.y[free] * slopes, totals])
        solution = self.geometry.solve(free, ridge, qp.A * qp.y, right, self.deadline)
        return qp.y[free] * solution[: len(free)], solution[len(free) :]

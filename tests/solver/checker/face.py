"""The point that a result's cases imply: rows at a bound stay there, and the others lie on their margins.

A row's slope is sign·⟨w, φ(x)⟩ + ridge·a − target + part·θ, where θ is its group's multiplier: b, or −ρ, or
in the ν form with b, ±b − ρ. The point is optimal if the slope is ≥ 0 at `low`, ≤ 0 at `cap`, and 0 between.
"""

from fractions import Fraction
from functools import cached_property

from tests.solver.checker.algebra import echelon
from tests.solver.checker.reals import exp
from tests.solver.checker.system import System


class Face:
    """a, θ and the slopes, as forms in the unknowns of the cases' equations."""

    def __init__(self, statement, result, test_points=()):
        s = self.statement = statement
        self.result, self.system = result, System()
        self.zero = self.system.one * 0
        self.state = {row: self._state(row) for row in s.rows}
        self.free = [row for row in s.rows if self.state[row] == "free"]
        self.relations = {} if s.is_squared else echelon([s.column(row) for row in self.free])
        self.basis = self.free if s.is_squared else [self.free[k] for k in self.relations]
        self.a = {row: self.system.unknown() if row in self.basis else self._fixed(row) for row in s.rows}
        self.pinned = {group: self.system.unknown() for group in {row.group for row in self.basis} - {None}}
        self._add_equations()
        self.penalised_b = self.zero
        if s.has_penalised_b:
            self.penalised_b = sum((self.a[row] * (row.sign * s.to_w) for row in s.rows), self.zero)
        places = dict.fromkeys([*(row.x for row in s.rows if row not in self.basis), *test_points])
        self.inner = {x: self.system.define(self._inner(x)) for x in places}
        self.w = [self.system.define(self._weight(k)) for k in range(len(s.features(s.X[0])) * s.has_w)]

    def claimed(self, row):
        """The row's a according to the result, whose α has a sign in regression."""
        alphas = [Fraction(self.result["alpha"][i] or 0) for i in row.points]
        if self.statement.form == "regression" and not row.low:
            return sum(max(row.sign * alpha, 0) for alpha in alphas)
        return sum(alphas)

    @cached_property
    def intervals(self):
        """The least and the greatest θ of each group that the slopes allow. None is infinite."""
        return [self._interval(group) for group in range(len(self.statement.totals))]

    @cached_property
    def theta(self):
        """The θ that is drawn: the middle of its interval, or its finite end."""
        finite = ([end for end in interval if end is not None] for interval in self.intervals)
        return [sum(ends) / len(ends) for ends in finite]

    @cached_property
    def slope(self):
        return {row: self._slope(row) for row in self.statement.rows}

    def _slope(self, row):
        if row in self.basis:
            return self.zero
        return self._bare_slope(row) + (0 if row.group is None else self.theta[row.group] * row.part)

    def _bare_slope(self, row):
        """Without θ. A row outside the basis has no ridge, or a = 0."""
        return self.inner[row.x] * row.sign - row.target

    def _interval(self, group):
        if group in self.pinned:
            return self.pinned[group], self.pinned[group]
        lows, highs = [], []
        for row in self.statement.rows:
            if row.group == group:
                is_low = (self.state[row] == "low") == (row.part > 0)
                (lows if is_low else highs).append(self._bare_slope(row) * -row.part)
        return max(lows, default=None), min(highs, default=None)

    def _state(self, row):
        states = {self._point_state(row, i) for i in row.points}
        assert len(states) == 1, "equal points have different cases"
        state = states.pop()
        assert state != "cap" or row.cap, "a point is at a cap that the model lacks"
        return state

    def _point_state(self, row, i):
        case = self.result["cases"][i]
        if row.low:
            return "free" if case != "bound" else "cap" if self._side(i) > 0 else "low"
        if case == "zero" or (self.statement.form == "regression" and self._side(i) != row.sign):
            return "low"
        return "free" if case == "free" else "cap"

    def _side(self, i):
        """The sign of a regression point's α. Where that underflows, it is the sign of t − f(x)."""
        s, alpha = self.statement, self.result["alpha"]
        if not alpha[i]:
            kernel = (s.K(s.X[i], z) for z in s.X)
            f = sum(a * float(c * exp(-Fraction(d))) for a, (c, d) in zip(alpha, kernel)) + self.result["b"]
            return 1 if s.t[i] > f else -1
        return 1 if alpha[i] > 0 else -1

    def _fixed(self, row):
        """A free row that depends on the basis may be put anywhere, so it goes where the result has it."""
        state = self.state[row]
        return self.zero + (self.claimed(row) if state == "free" else getattr(row, state))

    def _inner(self, x):
        """The terms of ⟨w, φ(x)⟩, with b if that is one more weight."""
        s = self.statement
        for row in s.rows:
            if self.a[row].weights:
                a = self.a[row] * (row.sign * s.to_w)
                yield a, *s.K(x, row.x)
                if s.has_penalised_b:
                    yield a, 1, 0

    def _weight(self, k):
        s = self.statement
        return [(self.a[row] * (row.sign * s.to_w), s.features(row.x)[k]) for row in s.rows]

    def _add_equations(self):
        add = self.system.add
        for row in self.basis:
            for form, factor, distance in self._inner(row.x):
                add(self.a[row], form * row.sign, factor, distance)
            add(self.a[row], self.a[row] * row.ridge - row.target + self.pinned.get(row.group, 0) * row.part)
        for group, theta in self.pinned.items():
            add(theta, self.excess(group))

    def excess(self, group):
        """Σ part·a, less what it should be."""
        members = (self.a[row] * row.part for row in self.statement.rows if row.group == group)
        return sum(members, self.zero) - self.statement.totals[group]

"""The proof for typed features that are irrational, such as sin(x1).

The problem is first solved exactly for rational features that are very near. That answer is right for the
true features too if its strict inequalities hold in balls, and its ties hold whatever the atoms are.
Each tie says that some matrix has a low rank. Below, B has a column (yᵢφ(xᵢ), Aᵢ) for each row.
"""

import numpy as np
from flint import arb, arb_mat

from svmviz.model.kernels import Array
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish.active_set import Imprecise
from svmviz.solver.finish.atoms import Atoms, Sum, has_rank_at_most
from svmviz.solver.finish.balls import ACCURACY, solve_balls
from svmviz.solver.finish.optimal_set import Proof, separating_direction
from svmviz.solver.finish.rationals import Rationals, echelon, projection
from svmviz.solver.numbers import as_ball, as_rationals, precision, rational
from svmviz.solver.problem import Problem

APPROXIMATIONS = (128, 512, 2048)  # bits of the rational features; the balls have four times as many
NEGLIGIBLE_EXPONENTS = 16  # times the bits; a smaller atom is approximated by 0, to keep fractions short

_sums = np.frompyfunc(Sum.of, 1, 1)


class Nearby:
    """The problem with rational features near its own. The working precision must be 4·bits."""

    def __init__(self, problem: Problem, bits: int, deadline: Deadline) -> None:
        self.problem, self.deadline, self.atoms = problem, deadline, Atoms()
        columns, weights, X = [], [], problem.exact_X
        for feature in problem.kernel.expressions(X.shape[1]):
            surd = feature.exact(X)
            columns.append(_sums(surd.rational) if surd else self.atoms.column(feature, X))
            weights.append(surd.radicand if surd else 1)
        if problem.b_is_penalised:
            columns.append([Sum.of(1)] * problem.n)
            weights.append(1)
        self.Z = np.array(columns, dtype=object).T * problem.y.astype(object)[:, None]
        self.B = np.vstack([self.Z.T, _sums(problem.A.astype(object))])
        with precision(bits):
            smallest = arb(2) ** (-NEGLIGIBLE_EXPONENTS * bits)
            values = [rational(+ball if abs(ball) > smallest else 0) for ball in self.atoms.balls]
        self.qp = Rationals(_at(self.Z, values), as_rationals(weights), problem.A, problem.exact)
        self.qp.is_exact = False
        self.near_B = np.vstack([self.qp.Z.T, self.qp.A])

    def check_ray(self, ray: Array) -> None:
        """Raise Imprecise unless these rows' true columns have a positive dependency too."""
        rows = np.flatnonzero(ray != 0)
        self._check_rank(self.B[:, rows], len(rows) - 1)
        _require((self._coordinates(rows[:-1], rows[-1:]) < 0).all())

    def check(self, proof: Proof) -> None:
        """Raise Imprecise unless the proof's cases, ties and leading digits hold for the true features."""
        free, on_margin = np.flatnonzero(proof.held.free), np.flatnonzero(proof.face.slope == 0)
        is_unique = self.qp.diagonal is not None
        independent = free if is_unique or not len(free) else free[echelon(self.near_B[:, free])[1]]
        basis = independent.tolist()
        for row in self.problem.A:  # a row on its margin fixes θ, where no free one does
            if not row[basis].any():
                basis += on_margin[row[on_margin] != 0][:1].tolist()
        self._check_point(proof, np.array(basis, dtype=int), on_margin)
        if not is_unique:
            self._check_rank(self.B[:, free], len(independent))
            self._check_variation(independent, free, np.asarray(proof.varies))
            self._check_held(proof, independent, np.setdiff1d(on_margin, free))

    def _equations(self, proof: Proof, basis: Array, rows: Array) -> Array:
        """The KKT equations in (w, the basis's a, θ), with the right side last; then those of `rows`."""
        qp, others = self.qp, proof.face.a.copy()
        others[basis] = rational(0)
        A = qp.A[self.problem.A[:, basis].any(axis=1)]  # the other equalities hold, and keep their θ
        totals = A @ (proof.face.a - others)
        r, m, rows = len(qp.weights), len(basis), np.r_[basis, rows].astype(int)
        M = qp.zeros((r + len(A) + len(rows), r + m + len(A) + 1))
        of_w, of_totals, of_rows = np.split(M, [r, r + len(A)])
        of_w[:, :r], of_w[:, r : r + m] = np.diag(-1 / qp.weights), self.Z[basis].T
        of_w[:, -1] = self._combination(-others)[:r]
        of_totals[:, r : r + m], of_totals[:, -1] = A[:, basis], totals
        of_rows[:, :r], of_rows[:, r + m : -1], of_rows[:, -1] = self.Z[rows], A[:, rows].T, qp.tau[rows]
        kept = ~self.problem.A[:, basis].any(axis=1)
        of_rows[:, -1] -= proof.face.theta[kept] @ qp.A[kept][:, rows]
        if qp.diagonal is not None:
            of_rows[:m, r : r + m] = np.diag(qp.diagonal[basis])
        return _sums(M)

    def _combination(self, a: Array) -> Array:
        """B a."""
        return np.array([sum(row[a != 0] * a[a != 0], Sum({})) for row in self.B])

    def _check_point(self, proof: Proof, basis: Array, on_margin: Array) -> None:
        """The true solution on this basis is an optimum, with the same rows on their margins."""
        qp, face, r = self.qp, proof.face, len(self.qp.weights)
        tied, clear = np.setdiff1d(on_margin, basis), np.flatnonzero(face.slope != 0)
        equations = self._equations(proof, basis, np.r_[tied, clear])
        size = equations.shape[1] - 1
        balls = _at(equations, self.atoms.balls)
        solution = solve_balls(balls[:size, :-1], balls[:size, -1])
        slopes = balls[size + len(tied) :] @ np.append(solution, arb(-1))
        is_free, w = proof.held.free[basis], qp.coefficients(face.a)
        free, a = basis[is_free], solution[r : r + len(basis)][is_free]
        _require_near(slopes, face.slope[clear])
        _require_near(solution[:r][w != 0], w[w != 0])
        for bound in (qp.lower, qp.zeros(len(face.a)), *([] if qp.upper is None else [qp.upper])):
            _require_near(a - bound[free], (face.a - bound)[free])

        if not (w != 0).any():  # if w can be 0, the slopes have no features in them
            movable = basis[:0] if qp.diagonal is not None else basis
            pull = np.r_[self._combination(face.a)[:r], [Sum({})] * len(qp.A)]
            self._check_rank(np.column_stack([self.B[:, movable], pull]), len(movable))
        elif len(tied):
            margins = np.vstack([self.B[:, on_margin], _sums(qp.tau[on_margin])])
            if qp.diagonal is not None or not has_rank_at_most(margins, len(basis), self.deadline):
                self._check_rank(equations[: size + len(tied)], size)

    def _check_variation(self, independent: Array, free: Array, varies: Array) -> None:
        """A free row's a varies just if its column takes part in a dependency."""
        if len(dependent := np.setdiff1d(free, independent)):
            for i, shares in zip(independent, self._coordinates(independent, dependent), strict=True):
                if varies[i]:
                    _require((shares != 0).any())
                else:
                    self._check_rank(self.B[:, free[free != i]], len(independent) - 1)

    def _check_held(self, proof: Proof, independent: Array, rows: Array) -> None:
        """No optimum moves these rows inwards: some z is orthogonal to the free columns, and opposes each."""
        if not len(rows):
            return
        inward, span = np.where(proof.held.low[rows], 1, -1).astype(object), self.near_B[:, independent]
        near, true = self.near_B[:, rows], _at(self.B[:, rows], self.atoms.balls)
        if len(independent):
            near = near - np.column_stack([*map(projection(span.T), near.T)])
            true = true - _at(self.B[:, independent], self.atoms.balls) @ self._coordinates(independent, rows)
        z = separating_direction((near * inward).T, self.deadline)
        _require((z @ (true * inward) > 0).all())

    def _coordinates(self, independent: Array, rows: Array) -> Array:
        """In balls, the rows' columns projected on the independent ones, which this proves independent."""
        if not len(independent):
            return np.zeros((0, len(rows)), dtype=object)
        span, columns = (arb_mat(_at(self.B[:, i], self.atoms.balls).tolist()) for i in (independent, rows))
        try:
            return np.array((span.transpose() * span).solve(span.transpose() * columns).tolist())
        except ZeroDivisionError:
            raise Imprecise from None

    def _check_rank(self, M: Array, at_most: int) -> None:
        _require(has_rank_at_most(M, at_most, self.deadline))


def _at(sums: Array, values: list) -> Array:
    return np.frompyfunc(lambda entry: entry.at(values), 1, 1)(sums)


def _require(condition: object) -> None:
    if not condition:
        raise Imprecise


def _require_near(balls: Array, values: Array) -> None:
    """The balls have the signs and the leading digits of these rationals."""
    _require((abs(balls - values) <= abs(as_ball(values)) * 2.0 ** -(ACCURACY + 8)).all())

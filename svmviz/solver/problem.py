"""A scene's dual in the one shape that every step of the solver works on.

    minimise  ½ aᵀ(Q + D)a − τᵀa    subject to    lower ≤ a ≤ upper,    A a = totals

A *row* is one margin constraint, yᵢ f(xᵢ) ≥ τᵢ − ξᵢ. A classifier has one for each point, and regression two.
Rows that share a margin are merged, and the rest sorted, so nothing depends on the scene's order.
With a = α/cap, `upper` is the weight of the merged rows. The slope g = (Q + D)a − τ + Aᵀθ is a row's
distance outside its margin, divided by the cap; squared slack, which is Da, is counted in.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from svmviz.model.exact import Ratio, decimal
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver.numbers import EPS, as_floats, as_rationals, decimals, rational


class Constants(NamedTuple):
    """The program's vectors, in one number type."""

    tau: Array
    lower: Array  # 0, unless rows of opposite signs were merged
    upper: Array | None  # None: no caps
    diagonal: Array | None  # None: no D
    totals: Array

    def converted(self, convert: Callable[[Array], Array]) -> "Constants":
        return Constants._make(None if vector is None else convert(vector) for vector in self)


class Problem:
    """The merged dual of a scene with at least one point.

    In regression the upper edge of one point's tube can be the lower edge of another's, or with ε = 0 of its
    own. Only the difference of two such rows' a matters, so they become one row whose a has either sign.
    cvxpy's programs have a ≥ 0, and keep them apart.
    """

    def __init__(self, scene: Scene, merge_opposites: bool = True) -> None:
        self.scene, self.kernel, self.template = scene, scene.model.kernel, scene.template
        self.has_caps, self.has_nu = self.template.cap is not None, self.template.nu is not None
        self.is_hard = self.template.cost is None
        self.b_is_free = self.template.offset == "free"
        self.b_is_penalised = self.template.offset == "penalised"
        self.unit = self.template.cap or Fraction(1)
        self.mass = (self.template.nu or 0) / self.unit  # Σa in the ν form

        points, signs = scene.rows
        places = _ranks(_coordinates(scene))[points]
        if scene.t is None:
            is_present = np.bincount(keys := 2 * places + (signs > 0)) > 0
            self.merged_index = is_present.cumsum()[keys] - 1  # where each of the scene's rows went
        else:
            self.merged_index = _ranks(
                [places, *self._edges(places, scene.t)] + ([] if merge_opposites else [signs])
            )
        self.count = np.bincount(self.merged_index)
        self.n = len(self.count)
        self._first = first = np.full(
            self.n, len(points)
        )  # of the rows merged into each; signs of +1 come first
        np.minimum.at(first, self.merged_index, np.arange(len(points)))
        self.point, self.place, self.y = points[first], places[first], signs[first]
        self.is_flipped = signs != self.y[self.merged_index]  # of the scene's rows
        self.X = scene.X[self.point] + 0.0  # adding 0.0 turns −0.0 into 0.0
        self.A, self.totals = self._equalities()

    def _edges(self, places: Array, t: Array) -> list[Array]:
        """Numbers that tell each regression row's margin from the others at its place."""
        scene, (points, signs) = self.scene, self.scene.rows
        target = float(self.template.target)
        edges = t[points] + signs * target
        order = np.lexsort((edges, places))
        rounding = 8 * EPS * (abs(t).max() + abs(target))
        is_apart = (np.diff(places[order]) > 0) | (np.diff(edges[order]) > rounding)
        cluster, rank = np.empty(len(edges), dtype=int), np.zeros(len(edges), dtype=int)
        cluster[order] = np.r_[0, is_apart.cumsum()]
        close = np.flatnonzero(np.bincount(cluster)[cluster] > 1)  # only these need their exact values
        exact = decimals([scene.points[i][-1] for i in points[close]])
        exact += signs[close].astype(object) * rational(self.template.target)
        rank[close] = np.unique(exact, return_inverse=True)[1]
        return [cluster, rank]

    def _equalities(self) -> tuple[Array, list[Fraction]]:
        """Σ aᵢyᵢ = balance and Σa = mass, written so that each row is in at most one of them.

        Σa ≥ mass may be an equality, because shrinking a never makes −½ aᵀQa worse.
        """
        if self.has_nu and self.b_is_free:
            return np.array([self.y > 0, self.y < 0], dtype=int), [self.mass / 2] * 2
        if self.has_nu:
            return np.ones((1, self.n), dtype=int), [self.mass]
        if self.b_is_free:
            return self.y[None, :], [self.template.balance / self.unit]
        return np.zeros((0, self.n), dtype=int), []

    @property
    def b_and_rho(self) -> tuple[list[Fraction], list[Fraction]]:
        """The coefficients of the multipliers θ in a free b, and in the ν form's ρ."""
        zero, one, half = Fraction(0), Fraction(1), Fraction(1, 2)
        if self.has_nu:
            return ([half, -half], [-half, -half]) if self.b_is_free else ([zero], [-one])
        return ([one], [zero]) if self.b_is_free else ([], [])

    @cached_property
    def exact_X(self) -> Array:
        """Each row's place, as rationals."""
        if not self.scene.has_fractions:
            return decimals(self.X)
        return decimals(self.scene.inputs)[self.point]

    @cached_property
    def exact_targets(self) -> Array:
        """Each point's t, in regression."""
        return decimals([point[-1] for point in self.scene.points])

    @cached_property
    def exact_weights(self) -> Array:
        """The weight of each of the scene's rows."""
        points, weights = self.scene.rows[0], self.scene.exact_s
        return np.full(len(points), rational(1)) if weights is None else as_rationals(weights)[points]

    @cached_property
    def exact(self) -> Constants:
        """The constants as rationals."""
        targets = None if self.scene.t is None else self.exact_targets
        return self._constants(as_rationals, self.exact_weights, targets)

    @cached_property
    def floats(self) -> Constants:
        """The constants in float64, to within a few roundings."""
        if self.scene.is_weighted and self.count.max() > 1:  # a float sum would depend on the scene's order
            return self.exact.converted(as_floats)
        return self._constants(as_floats, self.scene.s[self.scene.rows[0]], self.scene.t)

    def _constants(self, convert: Callable[[Any], Array], weights: Array, targets: Array | None) -> Constants:
        template = self.template
        zero, tau, unit, diagonal = convert(
            [0, template.target / self.unit, self.unit, template.diagonal or 0]
        )
        taus = np.full(self.n, tau)
        if targets is not None:
            taus = taus + self.y.astype(targets.dtype) * targets[self.point] / unit
        lower, weight = np.full(self.n, zero), np.full(self.n, zero)
        np.add.at(weight, self.merged_index[~self.is_flipped], weights[~self.is_flipped])
        np.subtract.at(lower, self.merged_index[self.is_flipped], weights[self.is_flipped])
        return Constants(
            tau=taus,
            lower=lower,
            upper=weight if self.has_caps else None,
            diagonal=None if template.diagonal is None else np.divide(np.full(self.n, diagonal), weight),
            totals=convert(self.totals),
        )

    @cached_property
    def is_shared(self) -> Array:
        """Whether each row stands for more than one point."""
        if self.n == len(self.merged_index):
            return np.zeros(self.n, dtype=bool)
        strangers = self.scene.rows[0] != self.point[self.merged_index]
        return np.bincount(self.merged_index[strangers], minlength=self.n) > 0

    @cached_property
    def clashes(self) -> Array:
        """The indices i for which a classifier's rows i and i + 1 are one place with both labels."""
        return np.flatnonzero(self.place[1:] == self.place[:-1])

    def merged(self, per_weight: Array) -> Array:
        """a, from the a of the scene's rows over their weights. A row at a bound lands on it exactly."""
        _, lower, upper, *_ = self.floats
        if upper is None:
            return np.bincount(self.merged_index, per_weight * self.scene.s[self.scene.rows[0]])
        part = (
            np.bincount(self.merged_index, np.where(self.is_flipped, 1 - per_weight, per_weight)) / self.count
        )
        return np.where(part >= 1, upper, lower + part * (upper - lower))

    def of_rows(self, values: Array) -> Array:
        """The merged rows' values, from those of the scene's rows. Rows that were merged have the same."""
        return values[self._first]

    def by_place(self, values: Array) -> Array:
        """The sum of the rows' values at each place."""
        return np.add.reduceat(values, self.first_at_place)

    @cached_property
    def first_at_place(self) -> Array:
        """One row for each place."""
        return self.place.searchsorted(np.arange(self.place[-1] + 1))


def _ranks(columns: list[Array]) -> Array:
    """Each row's position among the distinct rows, sorted."""
    order, is_new = np.lexsort(columns[::-1]), np.zeros(len(columns[0]), dtype=bool)
    for column in columns:
        is_new[1:] |= column[order[1:]] != column[order[:-1]]
    ranks = np.empty(len(order), dtype=int)
    ranks[order] = is_new.cumsum()
    return ranks


def _coordinates(scene: Scene) -> list[Array]:
    """Each axis's floats. Two fractions may share one, so after each comes the rank of what it leaves out."""
    if not scene.has_fractions:
        return list(scene.X.T)
    ranks = []
    for floats, axis in zip(scene.X.T, zip(*scene.inputs, strict=True), strict=True):
        left_out = {i: decimal(x) - decimal(float(x)) for i, x in enumerate(axis) if isinstance(x, Ratio)}
        rank = {value: k for k, value in enumerate(sorted({Fraction(0), *left_out.values()}))}
        ranks += [floats, np.full(scene.n, rank[Fraction(0)])]
        ranks[-1][list(left_out)] = [rank[value] for value in left_out.values()]
    return ranks

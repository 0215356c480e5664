"""The simplex method in exact arithmetic, for a small linear program that gains columns as it goes."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mat


class Column(NamedTuple):
    """One unknown λ ≥ 0: what a unit of it costs, and what it adds to each row."""

    cost: fmpq
    entries: Sequence[fmpq]


class Vertex(NamedTuple):
    """Where the method stops: at the optimum, or on an edge along which the cost falls for ever."""

    cost: fmpq | None  # None on such an edge
    prices: list[fmpq]  # the multiplier of each row
    used: list[Column]  # the columns with λ > 0 at the optimum, or whose λ grows along the edge


class Simplex:
    """Minimise Σ λₖ·costₖ over λ ≥ 0 with Σ λₖ·entriesₖ = totals. The first `basis` must be feasible."""

    def __init__(self, basis: Sequence[Column], totals: Sequence[fmpq]) -> None:
        self.columns, self._basis = list(basis), list(range(len(basis)))
        self._totals = fmpq_mat([[total] for total in totals])

    def solve(self) -> Vertex:
        """Go on from the last basis to the best one."""
        entries = fmpq_mat([list(column.entries) for column in self.columns])
        costs, is_stalled = fmpq_mat([[column.cost] for column in self.columns]), False
        while True:
            basis = [self.columns[k] for k in self._basis]
            inverse = fmpq_mat([list(column.entries) for column in basis]).inv()
            prices = inverse * fmpq_mat([[column.cost] for column in basis])
            amounts = (inverse.transpose() * self._totals).entries()
            reduced = (costs - entries * prices).entries()
            gainful = [k for k, cost in enumerate(reduced) if cost < 0]
            if not gainful:
                used = [column for column, amount in zip(basis, amounts, strict=True) if amount > 0]
                return Vertex((prices.transpose() * self._totals)[0, 0], prices.entries(), used)
            # Taking the first gainful column after a step of length 0 (Bland's rule) prevents cycles.
            entering = gainful[0] if is_stalled else min(gainful, key=reduced.__getitem__)
            rates = (fmpq_mat([list(self.columns[entering].entries)]) * inverse).entries()
            stops = [
                (amounts[row] / rate, self._basis[row], row) for row, rate in enumerate(rates) if rate > 0
            ]
            if not stops:
                growing = [column for column, rate in zip(basis, rates, strict=True) if rate < 0]
                return Vertex(None, prices.entries(), [*growing, self.columns[entering]])
            length, _, leaving = min(stops)
            self._basis[leaving], is_stalled = entering, length == 0

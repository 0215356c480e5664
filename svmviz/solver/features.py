"""The features of a kernel that has finitely many, as K(xᵢ, xⱼ) = Σₖ cₖ Rᵢₖ Rⱼₖ."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from svmviz.model.kernels import Array
from svmviz.solver.numbers import EPS, TINY, as_floats, as_rationals, precision, rational
from svmviz.solver.problem import Problem

BITS = 128  # of irrational features, before they are rounded to floats


class Factors(NamedTuple):
    """R and c, in rationals: φ = √c·R."""

    R: Array
    weights: Array


class Features:
    """The features at a problem's rows. A penalised b is the weight of one more, which is 1 everywhere."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.kernel = problem, problem.kernel

    @cached_property
    def exact(self) -> Factors | None:
        """None where some feature is irrational."""
        found = self.kernel.rational_features(self.problem.exact_X)
        if found is None:
            return None
        R, weights = found
        return Factors(
            self._with_one(R, rational(1)), as_rationals([*weights] + [1] * self.problem.b_is_penalised)
        )

    @property
    def is_rational(self) -> bool:
        return self.kernel.is_polynomial or self.exact is not None

    def balls(self) -> Array:
        """φ at the working precision."""
        return self._with_one(self.kernel.ball_features(self.problem.exact_X), arb(1))

    def floats(self) -> tuple[Array, float]:
        """φ in float64, and a bound on the length of any row's error.

        A typed formula may cancel, so it is evaluated without rounding first.
        """
        radius = 0.0
        if self.kernel.is_polynomial:
            phi, roundings = (
                self._with_one(self.kernel.features(self.problem.X), 1.0),
                2 * self.kernel.degree + 8,
            )
        elif self.exact:
            phi, roundings = as_floats(self.exact.R) * as_floats(self.exact.weights) ** 0.5, 4
        else:
            with precision(BITS):
                balls = self.balls()
            phi, roundings = as_floats(balls), 4
            radius = float(np.max([float(x.rad()) for x in balls.flat])) * phi.shape[1]
        return phi, roundings * EPS * float(np.linalg.norm(phi, axis=1).max()) + radius + TINY

    def _with_one(self, columns: Array, one: Any) -> Array:
        return (
            np.column_stack([columns, np.full(len(columns), one)]) if self.problem.b_is_penalised else columns
        )

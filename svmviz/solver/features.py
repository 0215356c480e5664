"""The features of a kernel that has finitely many, as K(xᵢ, xⱼ) = Σₖ cₖ Rᵢₖ Rⱼₖ."""

from collections import deque
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver.numbers import EPS, TINY, as_floats, as_rationals, decimals, precision, rational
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

    def floats(self) -> tuple[Array, Array]:
        """φ in float64, and a bound on the length of each row's error."""
        if self.kernel.is_polynomial:
            phi, roundings, radius = self.kernel.features(self.problem.X), 2 * self.kernel.degree + 8, 0.0
        else:
            typed = _typed_features(self.problem.scene)
            phi, roundings, radius = typed.phi[self.problem.point], 4, float(typed.radii.max())
        phi = self._with_one(phi, 1.0)
        return phi, roundings * EPS * np.einsum("ij,ij->i", phi, phi) ** 0.5 + radius + TINY

    def _with_one(self, columns: Array, one: Any) -> Array:
        return (
            np.column_stack([columns, np.full(len(columns), one)]) if self.problem.b_is_penalised else columns
        )


class _Typed(NamedTuple):
    """A typed map's floats at a scene's points, and a bound on each point's error before the rounding."""

    scene: Scene
    phi: Array
    radii: Array


_from_last_frame: deque[_Typed] = deque(maxlen=1)


def _typed_features(scene: Scene) -> _Typed:
    """A formula may cancel, so it is evaluated in balls. That is slow, so only for points that have moved."""
    kernel, width = scene.model.kernel, len(scene.model.kernel.map)
    phi, radii, moved = np.zeros((scene.n, width)), np.zeros(scene.n), np.arange(scene.n)
    for last in _from_last_frame.copy():
        if last.scene.model.kernel.map == kernel.map and last.scene.X.shape == scene.X.shape:
            if last.scene.inputs is scene.inputs:
                return last
            if not (scene.has_fractions or last.scene.has_fractions):  # whose floats do not tell them apart
                phi, radii, moved = (
                    last.phi.copy(),
                    last.radii.copy(),
                    np.flatnonzero((last.scene.X != scene.X).any(axis=1)),
                )
    if len(moved):
        with precision(BITS):
            balls = kernel.ball_features(decimals([scene.inputs[i] for i in moved]))
        phi[moved], radii[moved] = as_floats(balls), [sum(float(x.rad()) for x in row) for row in balls]
    _from_last_frame.append(typed := _Typed(scene, phi, radii))
    return typed

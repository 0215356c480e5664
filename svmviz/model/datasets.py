"""Seeded generators of points, about 6 wide and 4 high, with two decimals."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from svmviz.model.checking import check_choice
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_POINTS, check_range
from svmviz.model.scene import Scene

if TYPE_CHECKING:  # the first picture should not wait for numpy.random
    from numpy.random import Generator

Sampler = Callable[["Generator", Array, float], Array]  # takes the labels and the noise, gives the points

_DIAGONAL = np.array([0.8, 0.6])


def _overlapping(rng: Generator, y: Array, noise: float) -> Array:
    return np.outer(y, _DIAGONAL) + (0.4 + 1.6 * noise) * rng.normal(size=(len(y), 2))


def _separable(rng: Generator, y: Array, noise: float) -> Array:
    """Noise narrows the gap, and never closes it."""
    across = y * (0.05 + 0.7 * (1 - noise) + abs(rng.normal(0, 0.6, len(y))))
    return np.outer(across, _DIAGONAL) + np.outer(rng.normal(0, 0.9, len(y)), [-0.6, 0.8])


def _outlier(rng: Generator, y: Array, noise: float) -> Array:
    X = _separable(rng, y, noise)
    X[0] = -1.5 * y[0] * _DIAGONAL
    return X


def _xor(rng: Generator, y: Array, noise: float) -> Array:
    side = np.where(np.arange(len(y)) // 2 % 2, 1.2, -1.2)
    return np.column_stack([side, side * y]) + (0.15 + noise) * rng.normal(size=(len(y), 2))


def _moons(rng: Generator, y: Array, noise: float) -> Array:
    angle = rng.uniform(0, np.pi, len(y))
    upper_moon = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return 1.6 * y[:, None] * upper_moon + noise * rng.normal(size=(len(y), 2))


def _circles(rng: Generator, y: Array, noise: float) -> Array:
    angle, radius = rng.uniform(0, 2 * np.pi, len(y)), np.where(y > 0, 0.8, 2.0)
    ring = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return ring + 0.7 * noise * rng.normal(size=(len(y), 2))


GENERATORS: dict[str, Sampler] = {
    "separable": _separable,
    "overlapping": _overlapping,
    "outlier": _outlier,
    "imbalanced": _overlapping,
    "xor": _xor,
    "moons": _moons,
    "circles": _circles,
}


def _threshold(rng: Generator, y: Array, noise: float) -> Array:
    return (1.3 * y + (0.5 + 1.5 * noise) * rng.normal(size=len(y)))[:, None]


def _band(rng: Generator, y: Array, noise: float) -> Array:
    """Class +1 lies between the two halves of class −1, so no threshold parts them."""
    side = np.where(np.arange(len(y)) // 2 % 2, 2.2, -2.2)
    return (np.where(y > 0, 0, side) + (0.3 + noise) * rng.normal(size=len(y)))[:, None]


LINE_GENERATORS: dict[str, Sampler] = {"threshold": _threshold, "band": _band}
CURVES: dict[str, Callable[[Array], Array]] = {  # a regression's targets, before the noise
    "wave": lambda x: 1.3 * np.sin(1.5 * x),
    "slope": lambda x: 0.5 * x,
    "step": lambda x: np.where(x > 0, 1.0, -1.0),
}


def names(scene: Scene) -> list[str]:
    """The generators whose points the scene's model and dimension can take as they are."""
    if scene.model.is_regression:
        return list(CURVES)
    return list(GENERATORS if scene.dimension == 2 else LINE_GENERATORS)


def generate(name: str, n: int = 40, noise: float = 0.25, seed: int = 0) -> tuple[Array, Array]:
    """n inputs, and their labels or for a curve their targets. Noise runs from 0 to 1."""
    samplers = GENERATORS | LINE_GENERATORS
    check_choice("generator", name, [*samplers, *CURVES])
    check_range("The number of points", n, 2, MAX_POINTS)
    check_range("The noise", noise, 0, 1)
    check_range("The seed", seed, 0, 2**32)
    rng = np.random.default_rng(seed)
    if name in CURVES:
        x = (6 * (np.arange(n) + rng.uniform(size=n)) / n - 3).round(2)  # one in each n-th of the width
        return x[:, None], (CURVES[name](x) + noise * rng.normal(size=n)).round(2)
    y = np.where(np.arange(n) % (6 if name == "imbalanced" else 2) == 0, 1, -1)
    return samplers[name](rng, y, noise).round(2), y

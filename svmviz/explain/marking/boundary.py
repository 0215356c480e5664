"""Whether a typed curve is an optimal boundary, or in regression the graph of an optimal f."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from svmviz.explain.marking.curve import Coefficients, Curve
from svmviz.explain.marking.rough import ZERO
from svmviz.model.expressions import Polynomial
from svmviz.model.expressions.surds import rationals
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import Number, to_float
from svmviz.solver import Optimum
from svmviz.solver.numbers import as_fractions, as_rationals

Offsets = tuple[Number, Number]  # a range of b, whose ends may be infinite
Function = Callable[[Array], Array]

GRID_LINES, HALVINGS = 23, 48  # where curves are compared: along a grid, at places found by bisection
# How far a place is from a curve, in cells of that grid:
ON, OFF = 1e-7, 1e-4  # between the two, floats cannot tell


def offsets(o: Optimum) -> Offsets:
    """The optimal b."""
    low, high = o.b_interval
    return -math.inf if low is None else low, math.inf if high is None else high


def has_boundary(scene: Scene, o: Optimum) -> bool:
    return scene.model.is_regression or o.norm2 > 0


def is_boundary(scene: Scene, o: Optimum, curve: Curve, b: Offsets) -> bool | None:
    """Whether the curve is ⟨w, φ(x)⟩ + b = 0 for the optimal w and a b in this range. None is undecided."""
    if not has_boundary(scene, o):
        return False
    f, g = _expanded(scene, o), curve.coefficients()
    if f is None or g is None:
        return _coincides(scene, o, curve, b)
    if _is_multiple(g, f, b):
        return True
    degrees = {max(map(sum, terms)) for terms in (f, g)}
    if degrees == {1}:
        return False
    found = _coincides(scene, o, curve, b)  # x³ = 1 is the curve x = 1
    return None if found and len(degrees) == 1 else found


def _expanded(scene: Scene, o: Optimum) -> Polynomial | None:
    """⟨w, φ(x)⟩ as a polynomial, less t in regression. None if it is none with rational coefficients."""
    kernel, terms = scene.model.kernel, Polynomial()
    if not o.is_exact:
        return None
    if kernel.is_polynomial and (found := kernel.rational_features(rationals(scene.inputs))):
        sums = (
            as_fractions(as_rationals(o.alpha) * scene.y.astype(object) @ found[0])
            / scene.template.alpha_unit
        )
        monomials = kernel.monomials(scene.dimension).items()
        terms = {powers: c * total for (powers, c), total in zip(monomials, sums, strict=True)}
    for feature, w in zip(kernel.expressions(scene.dimension), [] if o.w is None else o.w, strict=False):
        if (polynomial := feature.polynomial()) is None:
            return None
        for powers, c in polynomial.items():
            terms[powers] = terms.get(powers, Fraction(0)) + w * c
    if scene.model.is_regression:
        terms = {(*powers, 0): c for powers, c in terms.items()} | {(0, 1): Fraction(-1)}
    terms = {powers: c for powers, c in terms.items() if c}
    return terms if any(map(any, terms)) else None


def _is_multiple(g: Coefficients, f: Polynomial, b: Offsets) -> bool:
    """Whether g = k·(f + b) for some k ≠ 0. Each coefficient allows a range of k, and these must meet."""
    constant = tuple(0 for _ in next(iter(f)))
    if any(c.sign for powers, c in g.items() if powers != constant and powers not in f):
        return False
    low, high = (f.get(constant, 0) + end for end in b)
    for sign in (1, -1):
        ratios = [g.get(powers, ZERO) * (sign / c) for powers, c in f.items() if powers != constant]
        least, most = max(k.low for k in ratios), min(k.high for k in ratios)
        if 0 < least <= most:
            reached = min(least * low, most * low), max(least * high, most * high)
            if (g.get(constant, ZERO) * sign).may_lie_in(reached):
                return True
    return False


def _coincides(scene: Scene, o: Optimum, curve: Curve, b: Offsets) -> bool | None:
    """Compares the two curves around the points, for when one equation is no plain multiple of the other."""
    starts, ends = _grid(scene)

    def height(f: Function, places: Array) -> Array:
        values = f(places[:, : scene.dimension])
        return values - places[:, 1] if scene.model.is_regression else values

    f, hers = o.f, _crossings(curve.sign, curve, starts, ends)[0]
    wanted = to_float(o.b) - (np.nanmedian(height(o.f, hers)) if len(hers) else 0)
    if (chosen := min(max(wanted, b[0]), b[1])) != o.b:
        f = o.f.minus(Fraction(o.b) - Fraction(chosen))

    def side(places: Array) -> Array:
        return (
            np.sign(height(f, places)) if scene.model.is_regression else f.sign(places[:, : scene.dimension])
        )

    places, crossed = _crossings(side, lambda places: height(f, places), starts, ends)
    if not len(places):
        return None if not len(hers) else False
    cell = np.fmax(abs(curve(starts[crossed])), abs(curve(ends[crossed])))
    miss, rounding = abs(curve(places)), curve.rounding(places)
    if (miss > 2 * rounding + OFF * cell).any():
        return False
    clear = abs(curve(starts)) > curve.rounding(starts)
    agreements = set((side(starts) * curve.sign(starts))[clear].tolist()) & {-1, 1}
    return True if (miss <= rounding + ON * cell).all() and len(agreements) == 1 else None


def _grid(scene: Scene) -> tuple[Array, Array]:
    """The two ends of each edge of a grid around the points, set off so that it meets no round number."""
    low, high = scene.places.min(axis=0), scene.places.max(axis=0)
    span = np.where(high > low, high - low, (high - low).max() or 1)
    if scene.dimension == 1 and not scene.model.is_regression:
        x = low + span * [1, 0] * np.linspace(-math.e / 3, 1 + math.pi / 4, GRID_LINES**2)[:, None]
        return x[:-1], x[1:]
    across, up = (np.linspace(-math.e / k, 1 + math.pi / k, GRID_LINES) for k in (4, 5))
    nodes = low + span * np.stack(np.meshgrid(across, up), axis=-1)
    starts, ends = (nodes[:-1], nodes[:, :-1]), (nodes[1:], nodes[:, 1:])
    return np.vstack([x.reshape(-1, 2) for x in starts]), np.vstack([x.reshape(-1, 2) for x in ends])


def _crossings(sign: Function, value: Function, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Where a function is 0 on those edges along which its sign changes, and the indices of those edges."""
    first = sign(starts)
    crossed = np.flatnonzero(first * sign(ends) < 0)
    near, far = starts[crossed], ends[crossed]
    if not len(crossed):
        return near, crossed
    at_ends = np.maximum(abs(value(near)), abs(value(far)))
    for _ in range(HALVINGS):
        middle = (near + far) / 2
        is_before = (sign(middle) == first[crossed])[:, None]
        near, far = np.where(is_before, middle, near), np.where(is_before, far, middle)
    is_zero = abs(value(near)) <= OFF * at_ends  # and not a pole
    return near[is_zero], crossed[is_zero]

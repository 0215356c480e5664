"""Variants of an exercise: the same model and pattern of cases, in small whole numbers, with other answers.

The points take a seeded random walk on the grid. A step is kept unless it leads away from the pattern.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction
from random import Random

import numpy as np
from msgspec.structs import replace

from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.model.text import to_float
from svmviz.solver import Optimum, Solution, certify

REACH = 6  # no coordinate is larger than this
STRIDES = (-2, -1, 0, 1, 2)
TIDY_DENOMINATOR = 50  # the largest in an answer
PATIENCE = 1500  # steps without a new variant, after which the search ends


def lookalikes(original: Solution, seed: int) -> Iterator[Scene]:
    """Variants, for as long as new ones turn up. No two have the same answer, even if mirrored or moved."""
    if (best := original.proved) is None:
        raise InputError("Variants need a problem with a proved optimum, and this one has none.")
    scene = replace(original.scene, test=None, source=None).with_display(view=None)
    dice, wanted, seen = Random(seed), _pattern(original), {_essence(best)}
    points, distance, fruitless, moves = _on_grid(np.array(scene.points)), 2 * wanted.total(), 0, 0
    while (fruitless := fruitless + 1) <= PATIENCE:
        moved = _step(dice, points)
        if (trial := _solved(scene, moved)) is None:
            continue
        if (mismatch := (wanted - _pattern(trial)).total()) > distance:
            continue
        points, distance, moves = moved, mismatch, moves + 1
        o = trial.optimum
        if o and not distance and moves > scene.n and _essence(o) not in seen and _is_tidy(o, best):
            seen.add(_essence(o))
            fruitless = moves = 0
            yield trial.scene


def _pattern(solution: Solution) -> Counter[Hashable]:
    """What makes the exercise the one it is: how many points of each class are of each sort."""
    if (o := solution.optimum) is None:
        return Counter()
    sorts = zip(solution.scene.y, o.cases, o.on_margin, o.errors, o.alpha_varies, strict=True)
    whole = o.norm2 > 0, o.b_interval[0] == o.b_interval[1], len(set(solution.scene.points))
    return Counter([*sorts, whole])


def _essence(o: Optimum) -> Hashable:
    """What mirroring, moving or renumbering the points leaves of an answer."""
    return f"{to_float(o.norm2):.3g}", tuple(f"{to_float(a):.3g}" for a in sorted(abs(o.alpha)))


def _is_tidy(o: Optimum, original: Optimum) -> bool:
    """Short fractions, unless the original's answer is irrational, as under RBF."""
    if not original.is_exact:
        return True
    numbers = [o.b, o.level, *o.alpha, *(() if o.w is None else o.w)]
    return o.is_exact and all(x.denominator <= TIDY_DENOMINATOR for x in numbers if isinstance(x, Fraction))


def _on_grid(points: Array) -> Array:
    """Rounded, after shrinking them to the grid if they do not fit it."""
    if abs(points).max() > REACH:
        points = points - (points.min(axis=0) + points.max(axis=0)) / 2
        points = points * REACH / np.maximum(abs(points).max(axis=0), REACH)
    return points.round().astype(int)


def _step(dice: Random, points: Array) -> Array:
    """One or two points move a little. It draws only on `random`, whose sequence Python guarantees."""
    moved = points.copy()
    for _ in range(1 + int(2 * dice.random())):
        stride = [STRIDES[int(len(STRIDES) * dice.random())] for _ in points.T]
        moved[int(len(points) * dice.random())] += stride
    return moved.clip(-REACH, REACH)


def _solved(scene: Scene, points: Array) -> Solution | None:
    try:
        return certify(scene.with_points(points, scene.labels, scene.weights))
    except InputError:  # a typed feature is undefined there
        return None

"""Small integer scenes with tidy optima, from a seed.

A link names an exercise by its seed, so the draws here must never change. They use only `Random.random`,
whose sequence Python guarantees, and accept a scene only for what all of its optima share.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any, TypeVar

from svmviz.lessons.practice.solved import optimum, w_of
from svmviz.model.scene import Point, Scene
from svmviz.solver import Optimum, Solution, certify

T = TypeVar("T")

TIDY = (1, 2, 3, 4, 5, 8, 9, 10)  # the denominators that an answer may have
NEAR: list[Point] = list(product(range(-2, 3), range(-2, 3)))  # for the points that decide the answer
GRID: list[Point] = list(product(range(-4, 5), range(-3, 4)))  # for any other


def pick(dice: Random, items: Sequence[T]) -> T:
    """One of the items."""
    return items[int(dice.random() * len(items))]


def shuffled(dice: Random, items: Sequence[T]) -> list[T]:
    """The items in a random order."""
    return sorted(items, key=lambda _: dice.random())


def tidy_scene(dice: Random, n: int, wanted: Callable[[Optimum], bool], **model: Any) -> Solution:
    """The first scene of n points, in two classes, whose optimum is tidy and wanted."""
    while True:
        labels = [1, -1, *(pick(dice, (1, -1)) for _ in range(n - 2))]
        solution = certify(Scene.from_arrays(shuffled(dice, NEAR)[:n], labels, **model))
        if (o := solution.optimum) and _is_tidy(o) and wanted(o):
            return solution


def _is_tidy(o: Optimum) -> bool:
    assert o.w is not None
    fixed = [*o.w, *o.b_interval, *o.alpha[~o.alpha_varies]]
    return o.norm2 > 0 and all(isinstance(x, Fraction) and x.denominator in TIDY for x in fixed)


def with_bystanders(dice: Random, solution: Solution, count: int) -> Solution:
    """The scene with more points outside the margin, which change nothing, and all in a new order."""
    scene, (w1, w2), b = solution.scene, w_of(solution), optimum(solution).b
    unused = [x for x in GRID if x not in scene.points]
    places = [(x, y) for x in unused for y in (1, -1) if y * (w1 * x[0] + w2 * x[1] + b) > 1]
    rows = shuffled(dice, [*zip(scene.points, scene.labels, strict=True), *shuffled(dice, places)[:count]])
    return certify(scene.with_points(*zip(*rows, strict=True)))


def turned(dice: Random, scene: Scene) -> Scene:
    """The scene, mirrored and shifted. With a linear kernel and b, that keeps every α and y·f."""
    X = scene.X[:, pick(dice, ([0, 1], [1, 0]))] * [pick(dice, (1, -1)) for _ in "xy"]
    return scene.with_points(X + [pick(dice, (-1, 0, 1)) for _ in "xy"], scene.y)

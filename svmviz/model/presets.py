"""Small scenes that each make one point. The tests check every claim made of them."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from svmviz.model.datasets import generate
from svmviz.model.scene import Point, Scene, Source


def two_classes(positive: Sequence[Point], negative: Sequence[Point], **model: Any) -> Scene:
    """A scene from the points of each class, and the model's keywords."""
    return Scene.from_arrays([*positive, *negative], [1] * len(positive) + [-1] * len(negative), **model)


def generated(source: Source, scene: Scene = Scene()) -> Scene:
    """The scene, with points from a generator."""
    X, y = generate(source.name, source.n, source.noise, source.seed)
    return replace(scene.with_points(X, y), source=source)


THREE_CASES = two_classes(
    [(1, 2), (3, -2), (1, 0), (2.5, 2.5), (3, 1), (4, -0.5)],
    [(-2, 2), (1.5, -1), (-2.5, 0), (-3.5, 1), (-1, -2), (-3, -1.5)],
    C=1,
)
SEPARABLE = two_classes(
    [(1, 1), (3, -1), (2, 2), (3.5, 1), (1, 2.5)], [(0, -2), (-2, -1), (-3, 0), (-1.5, -2.5)], form="hard"
)
MOONS = generated(Source("moons", 50, 0.3, seed=2)).with_model(C=3, kernel="rbf", gamma=0.5)
XOR = two_classes([(1, 1), (-1, -1)], [(1, -1), (-1, 1)], form="hard", kernel="poly", degree=2)

ZERO_ON_MARGIN = two_classes([(1, 0), (1, 1)], [(-1, 0)], C=1)
BOUND_WITHOUT_SLACK = two_classes([(1, 0)], [(-1, 0)], C=0.5)
ALPHA_NOT_UNIQUE = two_classes([(1, -1), (1, 0), (1, 1)], [(-1, -1), (-1, 0), (-1, 1)], C=1)
B_INTERVAL = two_classes([(1, 0.5)], [(-1, -0.5)], C=0.2)
W_ZERO = XOR.with_model(C=1, form="C", kernel="linear")
HULLS_MEET = two_classes([(-1, -1), (3, 0), (1, 2.5)], [(1, 0.5), (-2.5, 1.5), (-2, -2)], form="hard")

GALLERY: dict[str, Scene] = {
    "Three cases": THREE_CASES,
    "Hard margin": SEPARABLE,
    "Moons, RBF": MOONS,
    "XOR, quadratic": XOR,
    "Hulls meet": HULLS_MEET,
    "$b$ is an interval": B_INTERVAL,
}

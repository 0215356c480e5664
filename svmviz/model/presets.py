"""Small scenes that each make one point. The tests check every claim made of them."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from svmviz.model.datasets import CURVES, generate
from svmviz.model.scene import Model, Point, Scene, Source


def two_classes(positive: Sequence[Point], negative: Sequence[Point], **model: Any) -> Scene:
    """A scene from the points of each class, and the model's keywords."""
    return Scene.from_arrays([*positive, *negative], [1] * len(positive) + [-1] * len(negative), **model)


def generated(source: Source, scene: Scene = Scene()) -> Scene:
    """The scene with points from a generator, and with its model changed if it cannot take those."""
    X, y = generate(source.name, source.n, source.noise, source.seed)
    empty = replace(scene.subset([]), test=None, label_values=None)
    if source.name in CURVES:
        return replace(empty.converted(form="regression").with_points(np.column_stack([X, y])), source=source)
    form = Model().form if scene.model.is_regression else scene.model.form
    empty = empty.converted(X.shape[1], form=form)
    return replace(empty.with_points(X, y if empty.model.is_classifier else ()), source=source)


THREE_CASES = two_classes(
    [(1, 2), (3, -2), (1, 0), (2.5, 2.5), (3, 1), (4, -0.5)],
    [(-2, 2), (1.5, -1), (-2.5, 0), (-3.5, 1), (-1, -2), (-3, -1.5)],
    C=1,
)
SEPARABLE = two_classes(
    [(1, 1), (3, -1), (2, 2), (3.5, 1), (1, 2.5)], [(0, -2), (-2, -1), (-3, 0), (-1.5, -2.5)], form="hard"
)
XOR = two_classes([(1, 1), (-1, -1)], [(1, -1), (-1, 1)], form="hard", kernel="poly", degree=2)

ZERO_ON_MARGIN = two_classes([(1, 0), (1, 1)], [(-1, 0)], C=1)
BOUND_WITHOUT_SLACK = two_classes([(1, 0)], [(-1, 0)], C=0.5)
ALPHA_NOT_UNIQUE = two_classes([(1, -1), (1, 0), (1, 1)], [(-1, -1), (-1, 0), (-1, 1)], C=1)
B_INTERVAL = two_classes([(1, 0.5)], [(-1, -0.5)], C=0.2)
W_ZERO = XOR.with_model(C=1, form="C", kernel="linear")
HULLS_MEET = two_classes([(-1, -1), (3, 0), (1, 2.5)], [(1, 0.5), (-2.5, 1.5), (-2, -2)], form="hard")

SQUARED_SLACK = THREE_CASES.with_model(loss="squared")
PENALISED_B = two_classes(
    [(4, 2), (5, 1), (5.5, 2.5), (4.5, 0)],
    [(2, 2), (1, 3), (0.5, 1.5), (1.5, 3.5)],
    form="hard",
    offset="penalised",
)

# These need random numbers or the parser of formulas, so each is made when it is first asked for.
_RECIPES: dict[str, Callable[[], Scene]] = {
    "MOONS": lambda: generated(Source("moons", 50, 0.3, seed=2)).with_model(C=3, kernel="rbf", gamma=0.5),
    "LIFTED_CIRCLES": lambda: generated(Source("circles", 24, 0.2, seed=1)).with_model(
        form="hard", kernel="features", map=["x1^2", "x2^2"]
    ),
    "ON_A_LINE": lambda: two_classes(
        [(-1,), (0,), (0.5,)], [(-3,), (-2,), (2,), (3,)], form="hard", kernel="features", map=["x", "x^2"]
    ),
    "OVERFITTED": lambda: (
        generated(Source("moons", 60, 0.6, seed=6))
        .held_out(range(36, 60))
        .with_model(C=100, kernel="rbf", gamma=3)
    ),
    "RARE_CLASS": lambda: generated(Source("imbalanced", 36, 0.45, seed=1)).with_model(
        C=0.3, class_weights=[5, 1]
    ),
    "WAVE": lambda: generated(Source("wave", 24, 0.3, seed=1)).with_model(
        C=1, epsilon=0.3, kernel="rbf", gamma=1
    ),
    "ONE_CLASS": lambda: generated(Source("overlapping", 40, 0.1, seed=3)).converted(
        form="one-class", nu=0.2, kernel="rbf", gamma=0.4
    ),
}


def __getattr__(name: str) -> Scene:
    """Python calls this for `presets.MOONS`, and for any other name that the module lacks."""
    if name not in _RECIPES:
        raise AttributeError(f"There is no preset {name}.")
    return globals().setdefault(name, _RECIPES[name]())  # from now on, the module has it


class Gallery(Mapping[str, Scene]):
    """Presets by their titles. Listing the titles makes no scene."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names = names

    def __getitem__(self, title: str) -> Scene:
        return getattr(sys.modules[__name__], self._names[title])

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


GALLERY = Gallery(
    {
        "Three cases": "THREE_CASES",
        "Hard margin": "SEPARABLE",
        "Moons, RBF": "MOONS",
        "XOR, quadratic": "XOR",
        "Hulls meet": "HULLS_MEET",
        "$b$ is an interval": "B_INTERVAL",
        "Own map": "LIFTED_CIRCLES",
        "On a line": "ON_A_LINE",
        "Test points": "OVERFITTED",
        "Weights": "RARE_CLASS",
        "Squared slack": "SQUARED_SLACK",
        "Penalised $b$": "PENALISED_B",
        "Regression": "WAVE",
        "One class": "ONE_CLASS",
    }
)

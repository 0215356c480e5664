"""The points' markers and their legend. Colour is the KKT case, shape the class, and area the weight or α."""

import numpy as np

from svmviz.figure.marks import Dots, Ink, Key, Shape
from svmviz.figure.paths import NOTHING
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import as_written, literal
from svmviz.solver import CASES, Optimum, Solution, floats

SHAPES: dict[int, Shape] = {1: "circle", -1: "square"}
WEIGHT_SIZES = (0.6, 2.0)  # the least and the most, as shares of the usual diameter
_FREE_ON_TOP: tuple[Ink, ...] = ("undecided", "zero", "bound", "free")


def dot_size(n: int) -> float:
    """Large for the back of a room, and smaller as the points crowd."""
    return round(max(17 * (20 / max(n, 20)) ** 0.25, 4.5), 1)


def point_sizes(scene: Scene, o: Optimum | None = None) -> float | Array:
    """Diameters whose areas grow with |α| if the display asks for that, and else with the weights."""
    usual = dot_size(scene.n)
    if o and "size" in scene.display.overlays:
        alpha = abs(np.nan_to_num(floats(o.alpha)))
        return (usual * np.sqrt(0.4 + 2.2 * alpha / (alpha.max() or 1))).round(1)
    if _has_unequal_weights(scene):
        return (usual * np.sqrt(scene.s / np.median(scene.s)).clip(*WEIGHT_SIZES)).round(1)
    return usual


def size_keys(scene: Scene, o: Optimum | None) -> list[Key]:
    """What the markers' sizes mean, where nobody has asked for them to differ."""
    if not _has_unequal_weights(scene) or (o and "size" in scene.display.overlays):
        return []
    return [Key("larger: more weight", Dots(NOTHING, "muted", size=18), minor=True)]


def case_dots(xy: Array, labels: Array, cases: Array, size: float | Array) -> list[Dots]:
    """Markers whose colour is the case and whose shape is the class."""
    in_case = {case: cases == case for case in _FREE_ON_TOP}
    in_class = {shape: labels == label for label, shape in SHAPES.items()}
    return [
        _some(xy, in_case[case] & in_class[shape], case, shape, size)
        for case in in_case
        for shape in in_class
    ]


def class_dots(xy: Array, labels: Array, size: float | Array, ink: Ink = "muted") -> list[Dots]:
    """Markers that show the class and no case."""
    return [_some(xy, labels == label, ink, shape, size) for label, shape in SHAPES.items()]


def plain_points(scene: Scene) -> list[Dots]:
    """The scene's points, with no solution."""
    return class_dots(scene.places, scene.y, point_sizes(scene))


def case_keys(solution: Solution) -> list[Key]:
    """The cases that the model has, with their counts. An undecided answer shows only those that it has."""
    names = solution.scene.case_names
    counts = {case: int((solution.cases == case).sum()) for case in CASES if case in names}
    return [
        Key(f"{names[case]} ({count})", Dots(NOTHING, case))
        for case, count in counts.items()
        if count or (case != "undecided" and not counts["undecided"])
    ]


def class_names(scene: Scene) -> dict[int, str]:
    """The label of each class."""
    names = map(literal, scene.display.classes) if scene.display.classes else ("$y = +1$", "$y = −1$")
    return dict(zip(SHAPES, names, strict=True))


def class_keys(scene: Scene) -> list[Key]:
    """The legend's two shapes with the classes' weights, if the points have classes."""
    if not scene.model.is_classifier:
        return []
    names, weights = class_names(scene), scene.model.class_weights
    if weights:
        names = {y: f"{names[y]}, weight {as_written(s)}" for y, s in zip(names, weights, strict=True)}
    return [Key(name, Dots(NOTHING, "muted", SHAPES[y], 11), minor=not weights) for y, name in names.items()]


def _has_unequal_weights(scene: Scene) -> bool:
    return scene.is_weighted and len(np.unique(scene.s)) > 1


def _some(xy: Array, chosen: Array, ink: Ink, shape: Shape, size: float | Array) -> Dots:
    return Dots(xy[chosen], ink, shape, size[chosen] if isinstance(size, np.ndarray) else size)

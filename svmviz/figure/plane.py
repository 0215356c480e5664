"""The main picture: the points in the plane, coloured by case, with the boundary and its margins."""

import numpy as np

from svmviz.explain.hulls import convex_hull
from svmviz.explain.table import case_label
from svmviz.figure import overlays
from svmviz.figure.contours import NOTHING, Contours
from svmviz.figure.marks import Area, Axis, Dots, Figure, Ink, Key, Line, Mark, Shape
from svmviz.figure.view import grid_step, view_of
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene
from svmviz.model.text import literal, to_float
from svmviz.solver import CASES, Optimum, Solution, floats

SHAPES: dict[int, Shape] = {1: "circle", -1: "square"}
SIDES: dict[int, Ink] = {1: "positive", -1: "negative"}


def svm_figure(solution: Solution, box: Box | None = None) -> Figure:
    """The solution as its scene's `display` asks: in its view, with its overlays, or without the answer."""
    solution = solution.shown
    scene, o = solution.scene, solution.optimum
    box = box or view_of(scene)
    marks: list[Mark]
    keys: list[Key]
    if solution.status == "hidden":
        marks, keys = [*plain_points(scene), *overlays.labels(solution, None, box)], []
    elif o is None:
        marks, keys = hulls(solution) if solution.common_point else ([], [])
        marks[-1:] = [*plain_points(scene), *marks[-1:]]  # the common point may be one of the scene's
        marks += overlays.labels(solution, None, box)
    else:
        size = overlays.sizes(o, dot_size(scene.n)) if "size" in scene.display.overlays else dot_size(scene.n)
        marks, keys = regions(scene, o, box)
        marks += [*overlays.geometry(scene, o, box), *case_dots(scene.X, scene.y, o.cases, size)]
        keys = case_keys(solution) + keys
        if o.alpha_varies.any():
            ring = Dots(scene.X[o.alpha_varies], "ink", "diamond", 1.9 * dot_size(scene.n), hollow=True)
            marks, keys = [*marks, ring], [*keys, Key("$α$ can vary", ring, minor=True)]
        marks += overlays.labels(solution, o, box)
    return plane(scene, box, marks, keys + class_keys(scene))


def plane(scene: Scene, box: Box, marks: list[Mark], legend: list[Key]) -> Figure:
    """Any marks on the scene's axes, at equal scales."""
    names = map(literal, scene.display.axes) if scene.display.axes else ("$x₁$", "$x₂$")
    x, y = (
        Axis(name, *ends, step=grid_step(box)) for name, ends in zip(names, (box[:2], box[2:]), strict=True)
    )
    return Figure(marks, x, y, equal=True, legend=legend, title=literal(scene.display.title))


def bare(scene: Scene, box: Box) -> Figure:
    """The points, with no solution."""
    return plane(scene, box, [*plain_points(scene)], class_keys(scene))


def regions(scene: Scene, o: Optimum, box: Box) -> tuple[list[Mark], list[Key]]:
    """The tinted sides, the band between the margins, the margins and the boundary."""
    if o.norm2 == 0:
        everywhere = np.array(box)[[[0, 2], [1, 2], [1, 3], [0, 3]]]
        return [Area(everywhere, SIDES[1 if o.b > 0 else -1], 0.07)] if o.b else [], []
    level = o.level
    f = Contours(o.f, box, [-level, 0, level])
    f.pin_sides(scene.X, o.f.sign(scene.X))
    for side in (1, -1):
        f.pin_curve(scene.X[o.on_margin & (scene.y == side)], side * level)
    marks: list[Mark] = [
        Area(f.between(0, np.inf), "positive", 0.07),
        Area(f.between(-np.inf, 0), "negative", 0.07),
        Area(f.between(-level, level), "muted", 0.11),
    ]
    keys = []
    if (ends := o.b_interval)[0] != ends[1]:
        low = -np.inf if ends[1] is None else to_float(o.b - ends[1])
        band = Area(f.between(low, np.inf if ends[0] is None else to_float(o.b - ends[0])), "muted", 0.25)
        marks, keys = [*marks, band], [Key("optimal boundaries", band, minor=True)]
    return [*marks, Line(f.at(-level, level), "muted", 1.6, "dash"), Line(f.at(0), "ink", 2.6)], keys


def hulls(solution: Solution) -> tuple[list[Mark], list[Key]]:
    """The two convex hulls, and a point in both if there is one."""
    scene, marks = solution.scene, list[Mark]()
    for label, ink in SIDES.items():
        hull = convex_hull(scene.X[scene.y == label])
        marks += [Area(hull, ink, 0.16), Line(hull, "muted", 1.5)]
    if solution.common_point is None:
        return marks, []
    both = Dots(floats(solution.common_point)[None], "accent", "cross", 15)
    return [*marks, both], [Key("in both hulls", both)]


def dot_size(n: int) -> float:
    """Large for the back of a room, and smaller as the points crowd."""
    return float(np.clip(17 * (20 / max(n, 1)) ** 0.25, 4.5, 17).round(1))


def case_dots(xy: Array, labels: Array, cases: Array, size: float | Array) -> list[Dots]:
    """Markers whose colour is the case and whose shape is the class, the free ones on top."""
    groups = (
        (case, shape, (cases == case) & (labels == label))
        for case in ("undecided", "zero", "bound", "free")
        for label, shape in SHAPES.items()
    )
    return [
        Dots(xy[chosen], case, shape, size[chosen] if isinstance(size, np.ndarray) else size)  # type: ignore[arg-type]
        for case, shape, chosen in groups
    ]


def plain_points(scene: Scene) -> list[Dots]:
    """Markers that show the class and no case."""
    return [
        Dots(scene.X[scene.y == label], "muted", shape, dot_size(scene.n)) for label, shape in SHAPES.items()
    ]


def case_keys(solution: Solution) -> list[Key]:
    """The legend's cases, with their counts."""
    form = solution.scene.model.form
    counts = {case: int((solution.cases == case).sum()) for case in CASES}
    absent = {"undecided", "bound"} if form == "hard" else {"undecided"}
    return [
        Key(f"{case_label(case, form)} ({count})", Dots(NOTHING, case))
        for case, count in counts.items()
        if count or (case not in absent and not counts["undecided"])
    ]


def class_names(scene: Scene) -> dict[int, str]:
    """The label of each class."""
    names = map(literal, scene.display.classes) if scene.display.classes else ("$y = +1$", "$y = −1$")
    return dict(zip(SHAPES, names, strict=True))


def class_keys(scene: Scene) -> list[Key]:
    """The legend's two shapes."""
    return [
        Key(name, Dots(NOTHING, "muted", SHAPES[label], 11), minor=True)
        for label, name in class_names(scene).items()
    ]

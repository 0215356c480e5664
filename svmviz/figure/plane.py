"""The main picture: the points, coloured by case, with what the model makes of them."""

import numpy as np

from svmviz.explain.hulls import convex_hull
from svmviz.figure import judged, overlays
from svmviz.figure.contours import Contours
from svmviz.figure.graph import graph, height_label, number_line, scores
from svmviz.figure.marks import Area, Axis, Dots, Figure, Ink, Key, Line, Mark
from svmviz.figure.points import (
    case_dots,
    case_keys,
    class_keys,
    class_names,
    dot_size,
    plain_points,
    point_sizes,
    size_keys,
)
from svmviz.figure.regions import SIDES, Drawing, curves, regions, tints
from svmviz.figure.view import grid_steps, has_equal_scales, view_of
from svmviz.model.display import Box
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import literal
from svmviz.solver import Optimum, Solution, floats
from svmviz.solver.decision import Decision

UNEQUAL = "(the axes have different scales)"


def svm_figure(
    solution: Solution, box: Box | None = None, left_out: Array | None = None, detail: float = 1
) -> Figure:
    """The solution as its scene's `display` asks: in its view, with its overlays, or without the answer.

    `left_out` is true for each point that is an error once it is left out, and so is to be marked.
    `detail` is that of `Contours`.
    """
    solution = solution.shown
    scene, o = solution.scene, solution.optimum
    box = box or view_of(scene)
    marks, keys = _unsolved(solution) if o is None else _solved(solution, o, box, detail)
    errors, error_keys = judged.errors(solution, left_out)
    marks = [*number_line(scene, box), *marks, *errors, *overlays.labels(solution, o, box)]
    return plane(scene, box, marks, [*keys, *error_keys, *size_keys(scene, o), *class_keys(scene)])


def _unsolved(solution: Solution) -> Drawing:
    """The points without cases; and the hulls, if they are why no line separates."""
    scene = solution.scene
    marks, keys = hulls(solution) if solution.common_point else ([], [])
    tests, test_keys = judged.test_points(scene)
    marks[-1:] = [*tests, *plain_points(scene), *marks[-1:]]  # the common point may be one of the scene's
    return marks, keys + test_keys


def _solved(solution: Solution, o: Optimum, box: Box, detail: float) -> Drawing:
    scene, sizes = solution.scene, point_sizes(solution.scene, o)
    tests, test_keys = judged.test_points(scene)
    points = [*tests, *case_dots(scene.places, scene.y, o.cases, sizes)]
    if o.is_far:
        return points, case_keys(solution) + test_keys
    marks, keys = ([], []) if scene.model.is_regression else regions(scene, o, box, detail=detail)
    if scene.dimension == 1:
        above, above_keys = graph(scene, o, box)
        marks, keys = marks + above, above_keys + keys
    marks += [*overlays.geometry(scene, o, box), *points]
    if o.alpha_varies.any():
        ring = Dots(scene.places[o.alpha_varies], "ink", "diamond", 1.9 * dot_size(scene.n), hollow=True)
        marks, keys = [*marks, ring], [*keys, Key("$α$ can vary", ring, minor=True)]
    return marks, case_keys(solution) + keys + test_keys


def plane(scene: Scene, box: Box, marks: list[Mark], legend: list[Key]) -> Figure:
    """Any marks on the scene's axes."""
    (across, up), equal, steps = axis_names(scene), has_equal_scales(scene, box), grid_steps(scene, box)
    if scene.dimension == 2 and not equal:
        across = f"{across}  {UNEQUAL}"
    x, y = Axis(across, *box[:2], step=steps[0]), Axis(up, *box[2:], step=steps[1])
    return Figure(marks, x, y, equal=equal, legend=legend, title=literal(scene.display.title))


def axis_names(scene: Scene) -> tuple[str, str]:
    """The user's names, or else the symbols."""
    symbols = ("$x₁$", "$x₂$") if scene.dimension == 2 else ("$x$", "$t$")
    across, up = map(literal, scene.display.axes or ("", ""))
    if scene.dimension == 1 and not scene.model.is_regression:
        up = height_label(scene)
    return across or symbols[0], up or symbols[1]


def function_marks(scene: Scene, f: Decision, level: float, box: Box, ink: Ink = "ink") -> list[Mark]:
    """Any classifier f with margins f = ±level, drawn as a solution is. The points go on top."""
    contours = Contours(f, box, [-level, 0, level], scene.dimension)
    contours.pin_sides(scene.places, f.sign(scene.X))
    marks = [*tints(contours, level), *curves(contours, level, scene.dimension == 2, ink)]
    if scene.dimension == 2:
        return marks
    return [*number_line(scene, box), *marks, *scores(f, box, abs(level) or 1, [-1, 1] if level else [], ink)]


def bare(scene: Scene, box: Box) -> Figure:
    """The points, with no solution."""
    return plane(scene, box, [*number_line(scene, box), *plain_points(scene)], class_keys(scene))


def hulls(solution: Solution) -> Drawing:
    """The two convex hulls, and a point in both if there is one."""
    scene, marks = solution.scene, list[Mark]()
    for label, ink in SIDES.items():
        hull = convex_hull(scene.places[scene.y == label])
        outline = Line(hull, "muted", 1.5, name="convex hulls")
        if scene.dimension == 1:
            outline = Line(hull, ink, 7 - 3 * label, name=f"hull of {class_names(scene)[label]}")
        marks += [Area(hull, ink, 0.16), outline]
    if solution.common_point is None:
        return marks, []
    both = Dots(np.append(floats(solution.common_point), 0)[None, :2], "accent", "cross", 15)
    return [*marks, both], [Key("in both hulls", both)]

"""The 3-D pictures of the lesson on kernels: the lifted points, and f as a landscape."""

from dataclasses import replace

import numpy as np

from svmviz.figure.chart import fitted_axis
from svmviz.figure.contours import NOTHING, Contours, joined, segments
from svmviz.figure.marks import Axis, Dots, Figure, Key, Line, Mark, Surface
from svmviz.figure.plane import SHAPES, case_dots, dot_size, plane
from svmviz.lessons.kernels.gram import lift
from svmviz.lessons.kernels.representer import Bumps, svm_bumps
from svmviz.model.kernels import Array
from svmviz.model.scene import Box
from svmviz.solver import Solution

NOWHERE = np.zeros((0, 3))
CELLS = 41  # along each side of a surface


def lift_figure(solution: Solution, selected: int | None, box: Box) -> Figure:
    """φ(x) for each point under the kernel ⟨x, z⟩², and the plane ⟨w, φ⟩ + b = 0 with the boundary on it."""
    scene, o = solution.scene, None if solution.scene.display.hide_answer else solution.optimum
    features = lift(scene.X)
    reach = 1.1 * float(features[:, 2].max()) or 1.0
    low, high = np.array([-reach, -reach, 0]), np.full(3, reach)
    x, y, z = map(Axis, ("$φ₁$", "$φ₂$", "$φ₃$"), low.tolist(), high.tolist())
    if o is None or o.norm2 == 0:
        dots = [Dots(features[scene.y == label], "muted", shape) for label, shape in SHAPES.items()]
        return Figure([*dots, _ring(features, selected)], x, y, z)
    f, curve = svm_bumps(scene, o), lift(Contours(o.f, box).at(0))
    curve[curve[:, 2] > reach] = np.nan
    net, boundary = Line(_plane_net(f.beta @ features, f.b, low, high), "muted", 0.6), Line(curve, "ink", 2.6)
    marks: list[Mark] = [net, boundary, *_dots(features, solution), _ring(features, selected)]
    return Figure(
        marks, x, y, z, legend=[Key("the plane", replace(net, width=1)), Key("the boundary", boundary)]
    )


def landscape_figure(solution: Solution, f: Bumps, shown: Bumps, selected: int | None, box: Box) -> Figure:
    """Some of f's bumps as a surface with the points on it, and the selected point's bump as a net."""
    scene = solution.scene
    x1, x2 = np.linspace(*box[:2], CELLS), np.linspace(*box[2:], CELLS)
    heights, points = shown.grid(x1, x2), np.column_stack([scene.X, shown(scene.X)])
    boundary, net = Contours(shown.drawn, box).at(0), Line(NOWHERE, "accent", 1)
    if selected is not None and f.beta[selected]:
        net = replace(net, xy=_surface_net(x1, x2, f.only([selected]).grid(x1, x2)))
    zero = Line(np.column_stack([boundary, 0 * boundary[:, 0]]), "ink", 2)
    dots = _dots(points, solution)
    marks: list[Mark] = [Surface(x1, x2, heights, 0.75), zero, net, *dots, _ring(points, selected)]
    z = fitted_axis("$f$", np.r_[0, heights.ravel(), f.grid(x1, x2).ravel(), net.xy[:, 2]])
    flat = plane(scene, box, marks, [Key("height 0", zero), Key("the selected bump", net)])
    return replace(flat, x=replace(flat.x, step=None), y=replace(flat.y, step=None), z=z)


def bump_rings(f: Bumps, selected: int | None, box: Box) -> Line:
    """Where the selected bump has a quarter, a half and three quarters of its height at its own point."""
    if selected is None or not f.beta[selected]:
        return Line(NOTHING, "accent", 1.5)
    bump = f.only([selected])
    return Line(Contours(bump.drawn, box).at(*bump(bump.points) * [0.25, 0.5, 0.75]), "accent", 1.5)


def _dots(points: Array, solution: Solution) -> list[Dots]:
    """3-D outlines are hairlines, on which grey is too faint."""
    dots = case_dots(points, solution.scene.y, solution.cases, 0.8 * dot_size(len(points)))
    return [replace(group, ink="ink", hollow=True) if group.ink == "zero" else group for group in dots]


def _ring(points: Array, selected: int | None) -> Dots:
    return Dots(NOWHERE if selected is None else points[[selected]], "accent", size=26, hollow=True)


def _surface_net(x1: Array, x2: Array, heights: Array) -> Array:
    """Every other grid line, where the surface is clear of 0."""
    nodes = np.dstack([*np.meshgrid(x1, x2), heights])
    nodes[abs(heights) < 0.03 * abs(heights).max()] = np.nan
    return joined([*nodes[::2], *nodes.swapaxes(0, 1)[::2]])


def _plane_net(w: Array, b: float, low: Array, high: Array) -> Array:
    """Grid lines on the plane ⟨w, p⟩ + b = 0, cut off at the walls of the box."""
    if not w.any():
        return NOWHERE
    steep = int(abs(w).argmax())  # solve for this coordinate, and rule the other two
    u, v = (axis for axis in range(3) if axis != steep)
    ends = np.zeros((2, 2, 13, 3))  # start or end, direction, line, coordinate
    for direction, (ruled, free) in enumerate([(u, v), (v, u)]):
        ends[:, direction, :, ruled] = np.linspace(low[ruled], high[ruled], ends.shape[2])
        ends[:, direction, :, free] = [[low[free]], [high[free]]]
    ends[..., steep] = -(b + ends @ w) / w[steep]
    start, end = ends.reshape(2, -1, 3)
    rise = (end - start)[:, steep]
    walls = (np.array([[low[steep]], [high[steep]]]) - start[:, steep]) / np.where(
        abs(rise) > 1e-99, rise, 1e-99
    )
    enter, leave = np.sort(walls, axis=0).clip(0, 1)
    first, last = ((start + share[:, None] * (end - start))[enter < leave] for share in (enter, leave))
    return segments(first, last)

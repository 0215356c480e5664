"""The bumps added up: a surface over the plane, or a curve over a line."""

from dataclasses import replace

import numpy as np

from svmviz.figure.chart import fitted_axis, horizontal, xy
from svmviz.figure.contours import Contours
from svmviz.figure.marks import Axis, Figure, Key, Line, Mark, Surface
from svmviz.figure.paths import NOTHING, joined
from svmviz.figure.plane import axis_names
from svmviz.figure.points import case_dots, dot_size
from svmviz.figure.view import is_stretched
from svmviz.lessons.kernels.representer import Bumps
from svmviz.model.display import Box
from svmviz.model.kernels import Array
from svmviz.solver import Solution

TITLE = "$f$ as a sum of the kernel's bumps"
LINES, SAMPLES = 41, 400  # along each side of a surface, and along a curve
LINES_IN_A_HURRY = 29  # half as many facets to paint
DETAIL_IN_A_HURRY = 0.5  # the floor of a 3-D plot is at most half as wide as a flat one
CLEAR_OF_ZERO = 0.03  # the share of its height above which a bump is drawn as a net


def surface_figure(
    solution: Solution, f: Bumps, shown: Bumps, own: Bumps | None, box: Box, hurry: bool
) -> Figure:
    """Some of f's bumps as a surface with the points on it, and one point's own bump as a net."""
    scene = solution.scene
    x1, x2 = _grid(box, LINES_IN_A_HURRY if hurry else LINES)
    heights, points = shown.sum.grid(x1, x2), np.column_stack([scene.X, shown.sum(scene.X)])
    boundary = Contours(shown.sum, box, detail=DETAIL_IN_A_HURRY if hurry else 1).at(0)
    boundary[~((boundary >= box[::2]) & (boundary <= box[1::2])).all(axis=1)] = np.nan
    zero = Line(np.column_stack([boundary, 0 * boundary[:, 0]]), "ink", 2)
    net = Line(_net(own, box) if own else np.zeros((0, 3)), "accent", 1)
    dots = case_dots(points, scene.y, solution.cases, 0.8 * dot_size(scene.n))
    marks: list[Mark] = [Surface(x1, x2, heights, 0.75), zero, net, *dots]
    z = fitted_axis("$f$", np.r_[0, heights.ravel(), f.sum.grid(x1, x2).ravel(), net.xy[:, 2], points[:, 2]])
    across, up = axis_names(scene)
    keys = [Key("height 0", zero), *([Key("the selected bump", net)] if own else [])]
    return Figure(marks, Axis(across, *box[:2]), Axis(up, *box[2:]), z, not is_stretched(box), keys, TITLE)


def profile_figure(solution: Solution, f: Bumps, shown: Bumps, own: Bumps | None, box: Box) -> Figure:
    """The same over a line."""
    scene = solution.scene
    x = np.union1d(np.linspace(*box[:2], SAMPLES), scene.X)[:, None]
    total = Line(xy(x[:, 0], shown.sum(x)), "ink", 2.6)
    bump = Line(xy(x[:, 0], own.sum(x)) if own else NOTHING, "accent")
    dots = case_dots(xy(scene.X[:, 0], shown.sum(scene.X)), scene.y, solution.cases, 0.8 * dot_size(scene.n))
    across = Axis(axis_names(scene)[0], *box[:2])
    up = fitted_axis("$f$", np.r_[0, total.xy[:, 1], bump.xy[:, 1], f.sum(x)])
    keys = [Key("the sum", total), *([Key("the selected bump", bump)] if own else [])]
    return Figure([horizontal(0, across), total, bump, *dots], across, up, legend=keys, title=TITLE)


def bump_rings(own: Bumps | None, box: Box) -> Line:
    """Where a bump has a quarter, a half and three quarters of its height at its own point."""
    rings = Line(NOTHING, "accent", 1.5, name="one bump's contours")
    if own is None:
        return rings
    return replace(rings, xy=Contours(own.sum, box).at(*own.sum(own.points) * [0.25, 0.5, 0.75]))


def _grid(box: Box, lines: int) -> tuple[Array, Array]:
    return np.linspace(*box[:2], lines), np.linspace(*box[2:], lines)


def _net(bump: Bumps, box: Box) -> Array:
    """Every other grid line, where the bump is clear of 0."""
    x1, x2 = _grid(box, LINES)
    heights = bump.sum.grid(x1, x2)
    nodes = np.dstack([*np.meshgrid(x1, x2), heights])
    nodes[~(abs(heights) >= CLEAR_OF_ZERO * abs(np.nan_to_num(heights)).max())] = np.nan
    return joined([*nodes[::2], *nodes.swapaxes(0, 1)[::2]])

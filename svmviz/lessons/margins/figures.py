"""The user's own line with its margins, the two hulls, the ghost of a boundary, and a probe."""

from dataclasses import replace

import numpy as np

from svmviz.explain.hulls import nearest_points
from svmviz.figure.contours import Contours
from svmviz.figure.marks import Area, Arrow, Dots, Figure, Handles, Key, Line, Mark, Texts
from svmviz.figure.paths import NOTHING, joined, segments
from svmviz.figure.plane import hulls, svm_figure
from svmviz.figure.points import SHAPES, dot_size
from svmviz.lessons.margins.lines import Separator
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene
from svmviz.model.text import number
from svmviz.solver import Optimum, Solution, floats

LABELS_UP_TO = 8  # weights


def with_line(figure: Figure, line: Separator, ends: Array, box: Box) -> Figure:
    """The user's line. Its outer handles turn it, and the middle one slides it."""
    grips, stroke = np.vstack([ends, line.anchor]), Line(_parallels(line, box, 0), "accent", 3)
    figure = figure.added(
        over=[stroke, Dots(grips, "accent", "diamond", 14, is_grip=True)], keys=[Key("your line", stroke)]
    )
    return replace(figure, handles=[Handles(grips, "grip", name="handle")])


def with_projection(figure: Figure, line: Separator, x: Array, box: Box) -> Figure:
    """w, and the shadow that each row of x casts on its direction."""
    reach = min(box[1] - box[0], box[3] - box[2])
    length = float(np.clip(line.norm, 0.08 * reach, 0.35 * reach))
    tip, distances = line.anchor + length * line.normal, line.distances(x)
    across = np.outer(distances, line.normal)
    shadows, feet = line.anchor + across, x - across
    axis = line.anchor + np.outer([-1, 1], _far(line, box) * line.normal)
    shadow = Line(segments(np.broadcast_to(line.anchor, x.shape), shadows), "undecided", 11)
    under: list[Mark] = [shadow, Line(joined([axis, segments(x, shadows)]), "muted", 1.4, "dot")]
    over: list[Mark] = [
        Arrow(np.array([line.anchor, tip])),
        Texts(tip[None], ["$w$" if length == line.norm else "$w$ (not to scale)"], anchor="below"),
        Texts((x + feet) / 2, [number(d, 3) for d in distances]),
    ]
    under.append(Line(segments(x, feet), "ink", 2, name="distance"))
    return figure.added(under, over, [Key("shadow on $w$", shadow)]).titled("A point's distance from a line")


def with_street(figure: Figure, line: Separator, scene: Scene, box: Box) -> Figure:
    """The widest empty band about the line, tied to the point that stops it or to each error."""
    clearances = line.clearances(scene)
    margin = max(clearances.min(), 0)
    edges = _parallels(line, box, -margin, margin)
    street = Area(edges[[0, 1, 4, 3]], "accent", 0.14)
    X = scene.X[clearances <= margin]
    ties = Line(segments(X, X - np.outer(line.distances(X), line.normal)), "accent", 2)
    return figure.added(under=[street, ties], keys=[Key("your margin", street)]).titled(
        "The margin of a line"
    )


def with_unit_lines(figure: Figure, line: Separator, box: Box) -> Figure:
    """Where f = ±1."""
    lines = Line(_parallels(line, box, -1 / line.norm, 1 / line.norm), "ink", 1.6, "dash")
    return figure.added(under=[lines], keys=[Key("$f = ±1$", lines)])


def hulls_figure(solution: Solution, box: Box, ray: Array | None) -> Figure:
    """Both hulls, with their nearest points or with the weights that reach a point in both."""
    scene, o = solution.scene, solution.proved
    figure = svm_figure(solution, box)
    if ray is not None:
        X, common = scene.X[ray > 0], floats(solution.common_point)
        spokes = Line(segments(X, np.broadcast_to(common, X.shape)), "ink", 1.6, "dot")
        return figure.added([spokes], [_weights(scene, ray)], [Key("averaged from", spokes)]).titled(
            "A point in both hulls, and its weights"
        )
    outlines, _ = hulls(solution)
    if o is None:
        return figure.added(under=outlines)
    alpha = floats(o.alpha)
    nearest = nearest_points(scene.X, scene.y, alpha)
    ends = Dots(nearest, "ink", "cross", 11)
    over: list[Mark] = [Line(nearest, "ink", 2.4), ends, _weights(scene, 2 * alpha / alpha.sum())]
    return figure.added(outlines, over, [Key("nearest points", ends)]).titled(
        "The nearest points of the two hulls"
    )


def with_ghost(figure: Figure, scene: Scene, removed: Array, before: Optimum | None, box: Box) -> Figure:
    """The removed points, pale, and the boundary that all the points have."""
    pale = [
        Dots(scene.places[removed & (scene.y == label)], "undecided", shape, 0.8 * dot_size(scene.n))
        for label, shape in SHAPES.items()
    ]
    if not removed.any():
        return figure
    old = Contours(before.f, box).at(0) if before and before.norm2 > 0 else NOTHING
    ghost = Line(old, "ink", 2.6, "dot")
    return figure.added([ghost], pale, [Key("removed", pale[0]), Key("before", ghost)])


def with_probe(figure: Figure, at: Array, side: int = 0) -> Figure:
    """A new point, in the shape of the class that f gives it."""
    probe = Dots(at[None], "accent", SHAPES.get(side, "diamond"), 20, name="a new point")
    label = Texts(at[None], ["$x$"], "accent")
    figure = figure.added(over=[probe, label])
    return replace(figure, handles=[Handles(at[None], "move_probe", name="probe")])


def _weights(scene: Scene, weights: Array) -> Texts:
    shown = (weights > 0) & (np.count_nonzero(weights) <= LABELS_UP_TO)
    return Texts(scene.X[shown], [number(weight, 2) for weight in weights[shown]])


def _far(line: Separator, box: Box) -> float:
    """A distance from the anchor that leaves the box in every direction."""
    return float(abs(np.reshape(box, (2, 2)).T - line.anchor).sum())


def _parallels(line: Separator, box: Box, *distances: float) -> Array:
    far = _far(line, box)
    along = far * line.normal[::-1] * [1, -1]
    middles = line.anchor + np.outer(np.clip(distances, -far, far), line.normal)
    return segments(middles - along, middles + along)

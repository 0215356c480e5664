"""The ν form's pictures: its charts over ν, f from the side, the reduced hulls, and the equivalent C."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmviz.explain.hulls import convex_hull
from svmviz.figure.chart import strip, xy
from svmviz.figure.contours import Contours
from svmviz.figure.marks import Area, Arrow, Axis, Dots, Figure, Key, Line, Mark, Texts
from svmviz.figure.paths import NOTHING, joined, segments
from svmviz.figure.plane import svm_figure
from svmviz.figure.points import case_dots, dot_size
from svmviz.figure.regions import SIDES
from svmviz.figure.sweep import Chart, Curve
from svmviz.lessons.nu import analysis as nu
from svmviz.model.scene import Box
from svmviz.model.text import to_float
from svmviz.solver import Solution, floats

NU = Axis("$ν$", 0, 1, step=0.2)
DIAGONAL = {"nu": xy([0, 1], [0, 1])}
_NU_ITSELF = Curve("nu", "$ν$", "muted", "dot", 2)
USUAL_ROOM, LEAST_ROOM = 1.8, 1.15  # the side view reaches this many times as far as the margins

FRACTIONS = Chart(
    "fraction",
    [Curve("support", "support vectors"), _NU_ITSELF, Curve("inside", "margin errors", dash="dash")],
)
TOTAL = Chart("$Σα$", [Curve("total", "$Σα$", "muted", width=7), replace(_NU_ITSELF, ink="ink")])
WIDTH = Chart("$ρ$ and width", [Curve("width", "width"), Curve("rho", "$ρ$", dash="dash")])
EQUIVALENT = Chart("equivalent $C$", [Curve("C", "$C = 1/(nρ)$")], log=True)


def with_ranges(figure: Figure, survey: nu.Survey | None) -> Figure:
    """A chart over all ν, with the trivial and the infeasible range shaded."""
    low, high = (float(survey.trivial_up_to or 0), float(survey.limit)) if survey else (0, 1)
    trivial, infeasible = strip(0, low, figure.y, "muted", 0.12), strip(high, 1, figure.y, "ink", 0.22)
    keys = []
    if low > 0:
        keys.append(Key("trivial", trivial))
    if high < 1:
        keys.append(Key("infeasible", infeasible))
    return figure.added(under=[trivial, infeasible], keys=keys)


def section_axes(solution: Solution, steady: Callable[[Axis], Axis]) -> list[Axis]:
    """Axes with room around the margins. In a drag they stay, until the margins would leave them."""
    measures, axes = nu.measure(solution), []
    half, rho = (measures["width"] / 2, measures["rho"]) if measures.get("width", 0) > 0 else (1, 1)
    for label, margin in (("distance from the boundary", half), ("$f$", rho)):
        reach = max(steady(Axis(label, -USUAL_ROOM * margin, USUAL_ROOM * margin)).high, LEAST_ROOM * margin)
        axes.append(Axis(label, -reach, reach))
    return axes


def section(solution: Solution, x: Axis, y: Axis) -> Figure:
    """f from the side: a line of slope ‖w‖, on which ρ is a height and the width a distance."""
    scene, optimum, measures = solution.scene, solution.optimum, nu.measure(solution)
    title = "$f$ along the direction of $w$"
    if optimum is None or not measures.get("width", 0) > 0:
        return Figure([], x, y, title=title)
    rho, half, slope = measures["rho"], measures["width"] / 2, to_float(optimum.norm2) ** 0.5
    f, ends = floats(optimum.margins) * scene.y, np.array([x.low, x.high])
    marks: list[Mark] = [
        Line(xy(ends, 0), "muted", 1),
        Line(
            segments(xy([-half, half], y.low), xy([-half, half], y.high)), "ink", 1.5, "dash", name="margins"
        ),
        Line(xy(ends, slope * ends), "ink", 2.5),
        *case_dots(xy(f / slope, f), scene.y, solution.cases, 0.7 * dot_size(scene.n)),
        Arrow(xy(half, [0, rho]), "accent", 3),
        Texts(xy(half, rho / 2), ["$ρ$"], "accent", "right"),
        Arrow(xy([-half, half], -rho), "accent", 3, both_ends=True),
        Texts(xy(half / 3, -rho), ["width"], "accent", "above"),
    ]
    return Figure(marks, x, y, title=title)


def with_hulls(solution: Solution, box: Box) -> Figure:
    """The main picture, with the reduced hulls inside the whole ones and the shortest way between."""
    scene = solution.scene
    cap, groups, ends = nu.weight_cap(scene), nu.groups(scene), nu.nearest_points(solution)
    reduced = {label: nu.reduced_hull(X, cap) for label, X in groups.items()}
    whole = Line(joined([convex_hull(X) for X in groups.values()]), "muted", 1.2, "dot", name="convex hulls")
    width = 1.6 if scene.dimension == 2 else 7  # on a line, a hull is a bar
    outline = Line(joined(list(reduced.values())), "ink", width)
    nearest = Dots(ends, "accent", "diamond", 12)
    under: list[Mark] = [whole, *(Area(hull, SIDES[label], 0.3) for label, hull in reduced.items()), outline]
    keys = [Key("reduced hulls" if scene.model.b_is_free else "reduced hull", outline)]
    if not scene.model.b_is_free:
        mirrored = Dots(-scene.places[scene.y < 0], "muted", "cross", 0.6 * dot_size(scene.n))
        under, keys = [*under, mirrored], [*keys, Key("$−x$ where $y = −1$", mirrored)]
    if len(ends):
        keys.append(Key("a common point" if solution.status == "trivial" else "nearest points", nearest))
    # Where the hulls overlap there is no boundary, and nearly any α will do, so the cases would only clutter.
    shown = replace(solution, optimum=None) if solution.status == "trivial" else solution
    return svm_figure(shown, box).added(under, [Line(ends, "accent", 3), nearest], keys)


def with_twin(solution: Solution, twin: Solution, box: Box) -> Figure:
    """The main picture, with the boundary and the margins of the C form's own solution over it."""
    optimum = twin.optimum
    lines = Contours(optimum.f, box).at(-1, 0, 1) if optimum and optimum.norm2 > 0 else NOTHING
    overlay = Line(lines, "accent", 4, "dot")
    return svm_figure(solution, box).added(over=[overlay], keys=[Key("$C$ form", overlay)])

"""The ν form's pictures: its two fractions over ν, the reduced hulls, and the equivalent C's solution."""

from dataclasses import replace

from svmviz.explain.hulls import convex_hull
from svmviz.figure.chart import strip, xy
from svmviz.figure.contours import NOTHING, Contours, joined
from svmviz.figure.marks import Area, Axis, Dots, Figure, Key, Line, Mark
from svmviz.figure.plane import SIDES, dot_size, svm_figure
from svmviz.figure.sweep import Chart, Curve
from svmviz.lessons.nu import analysis as nu
from svmviz.model.scene import Box
from svmviz.solver import Solution

TWIN = "$C$ form"
NU = Axis("$ν$", 0, 1, step=0.2)
_NU_ITSELF = Curve("nu", "", "muted", "dot", 2)

FRACTIONS = Chart(
    "fraction of the points",
    [
        Curve("support fraction", "support vectors"),
        _NU_ITSELF,
        Curve("inside fraction", "margin errors", dash="dash"),
    ],
)
TOTAL = Chart("$Σα$", [Curve("total", "$Σα$", "muted", width=7), replace(_NU_ITSELF, label="$ν$", ink="ink")])
WIDTH = Chart("$ρ$ and the width", [Curve("width", "width"), Curve("rho", "$ρ$", dash="dash")])
EQUIVALENT = Chart("equivalent $C$", [Curve("equivalent C", "$C = 1/(nρ)$")], log=True)


def over_nu(chart: Chart, survey: nu.Survey | None) -> Figure:
    """The chart over all ν, with the trivial and the infeasible range shaded."""
    figure = chart.figure(NU, (survey.samples.curves if survey else {}) | {"nu": xy([0, 1], [0, 1])})
    low, high = (float(survey.trivial_up_to or 0), float(survey.limit)) if survey else (0, 1)
    trivial, infeasible = strip(0, low, figure.y, "muted", 0.12), strip(high, 1, figure.y, "ink", 0.22)
    keys = [Key("trivial", trivial)] * (low > 0) + [Key("infeasible", infeasible)] * (high < 1)
    return figure.added(under=[trivial, infeasible], keys=keys)


def with_hulls(solution: Solution, box: Box) -> Figure:
    """The main picture, with the reduced hulls inside the whole ones and the shortest way between."""
    scene, hidden = solution.scene, solution.scene.display.hide_answer
    cap, groups = nu.weight_cap(scene), nu.groups(scene)
    reduced = {label: nu.reduced_hull(X, cap) for label, X in groups.items()}
    whole = Line(joined([convex_hull(X) for X in groups.values()]), "muted", 1.2, "dot")
    outline = Line(joined(list(reduced.values())), "ink", 1.6)
    ends = NOTHING if hidden else nu.nearest_points(solution)
    nearest = Dots(ends, "accent", "diamond", 12)
    under: list[Mark] = [whole, *(Area(hull, SIDES[label], 0.3) for label, hull in reduced.items()), outline]
    keys = [Key("reduced hulls" if scene.model.offset else "reduced hull", outline)]
    if not scene.model.offset:
        mirrored = Dots(-scene.X[scene.y < 0], "muted", "cross", 0.6 * dot_size(scene.n))
        under, keys = [*under, mirrored], [*keys, Key("$−x$ where $y = −1$", mirrored)]
    if len(ends):
        keys.append(Key("a common point" if solution.status == "trivial" else "nearest points", nearest))
    # Where the hulls overlap there is no boundary, and nearly any α will do, so the cases would only clutter.
    shown = replace(solution, optimum=None) if solution.status == "trivial" else solution
    return svm_figure(shown, box).added(under, [Line(ends, "accent", 3), nearest], keys)


def with_twin(solution: Solution, twin: Solution | None, box: Box) -> Figure:
    """The main picture, with the boundary and the margins of the C form's own solution over it."""
    o = twin.optimum if twin else None
    lines = Contours(o.f, box).at(-1, 0, 1) if o and o.norm2 > 0 else NOTHING
    overlay = Line(lines, "accent", 4, "dot")
    return svm_figure(solution, box).added(over=[overlay], keys=[Key(TWIN, overlay)])

"""Pictures of a typed problem. They are drawn in floats, and decide nothing."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from flint import fmpq, fmpq_poly

from svmviz.figure.chart import fitted_axis, horizontal, strip, vertical, xy
from svmviz.figure.marks import Area, Axis, Dots, Figure, Key, Line, Mark, Texts
from svmviz.figure.paths import NOTHING, joined
from svmviz.lessons.lagrange.levels import Levels
from svmviz.lessons.lagrange.typed.algebraic import between, real_roots
from svmviz.lessons.lagrange.typed.analysis import Analysis
from svmviz.lessons.lagrange.typed.landmarks import curves_of, landmarks
from svmviz.lessons.lagrange.typed.quadratic import POWERS, ZERO, Lowest, Problem, Quadratic
from svmviz.model.kernels import Array
from svmviz.model.scene import Box
from svmviz.model.text import subscript
from svmviz.solver.numbers import rational

SAMPLES = 121  # along an axis
LABEL_STRIDE = 3  # of the other curves' vertices, which are many more than a label needs to keep clear of
LEAST_WINDOW = 2.0  # around landmarks that all coincide


def window(problem: Problem) -> Box:
    """A box around the places where something happens."""
    places = np.array([[float(part) for part in x] for x in landmarks(problem)] or [[0.0, 0.0]])
    reach = 0.45 * float(np.ptp(places, axis=0).max()) or LEAST_WINDOW
    (left, bottom), (right, top) = places.min(axis=0) - reach, places.max(axis=0) + reach
    return float(left), float(right), float(bottom), float(top)


def in_the_plane(problem: Problem, box: Box) -> Figure:
    """The objective's contours, each constraint's curve, and where the inequalities hold."""
    grid = np.array(np.meshgrid(np.linspace(*box[:2], SAMPLES), np.linspace(*box[2:], SAMPLES)))
    heights = _values(problem.objective, grid)
    contours = Line(
        Levels(grid, heights).at(np.unique(np.quantile(heights, np.linspace(0.1, 0.97, 9) ** 2))), "muted", 1
    )
    inequalities = [_values(each.f, grid) for each in problem.constraints if not each.is_equality]
    region = Area(
        Levels(grid, np.max(inequalities, axis=0)).below(0) if inequalities else NOTHING, "ink", 0.14
    )
    marks: list[Mark] = [region, contours]
    curves = [_curve(Problem(Quadratic(), (constraint,)), grid) for constraint in problem.constraints]
    for i, (curve, constraint) in enumerate(zip(curves, problem.constraints, strict=True)):
        name = _label(f"$f{subscript(i + 1)}$", curve, joined(curves[:i] + curves[i + 1 :]), box)
        marks += [Line(curve, "ink", 3.5 if constraint.is_equality else 1.8), name]
    has_equality = len(inequalities) < len(problem.constraints)
    keys = [Key("$f₀$", contours)]
    if inequalities:
        keys.append(Key("inequalities hold" if has_equality else "feasible", region))
    if has_equality:
        keys.append(Key("equality holds", Line(NOTHING, "ink", 3.5)))
    return Figure(
        marks,
        Axis("$x₁$", *box[:2]),
        Axis("$x₂$", *box[2:]),
        equal=True,
        legend=keys,
        title="The objective's contours and the constraints",
    )


def on_a_line(problem: Problem, alpha: Sequence[fmpq], box: Box) -> Figure:
    """The graphs of f₀ and L, over the feasible set."""
    x, grid = Axis("$x$", *box[:2]), np.array([np.linspace(*box[:2], SAMPLES), np.zeros(SAMPLES)])
    heights = _values(problem.objective, grid)
    y = fitted_axis("value", heights, room=0.3)
    objective = Line(xy(grid[0], heights), "muted")
    lagrangian = Line(xy(grid[0], _values(problem.lagrangian(alpha), grid)), "accent", 2.6)
    stretches, ends = _feasible_stretches(problem, x)
    region = Area(joined([strip(*stretch, y).xy for stretch in stretches]), "ink", 0.14)
    edges = Line(joined([vertical(end, y).xy for end in ends]), "ink", 1.5)
    keys = [Key("feasible", region if stretches else edges), Key("$f₀$", objective), Key("$L$", lagrangian)]
    return Figure(
        [region, edges, objective, lagrangian], x, y, legend=keys, title="The objective and the Lagrangian"
    )


def with_optima(figure: Figure, analysis: Analysis, alpha: Sequence[fmpq]) -> Figure:
    """With a minimiser, and a lowest point of L."""
    problem, (value, x) = analysis.problem, analysis.primal
    best = Dots(NOTHING if x is None else _place(problem, Lowest(value, x)), "ink", "cross", 15)
    g = problem.g(alpha)
    lowest = Dots(_place(problem, g) if isinstance(g, Lowest) else NOTHING, "accent")
    keys = [Key(name, dots) for name, dots in (("$x$*", best), ("lowest $L$", lowest)) if len(dots.xy)]
    return figure.added(over=[lowest, best], keys=keys)


def dual_axes(i: int, ends: tuple[float, float]) -> Figure:
    """Empty axes for g against one multiplier."""
    return Figure([], Axis(f"$α{subscript(i + 1)}$", *ends), Axis("$g(α)$", -1, 1))


def dual_slice(analysis: Analysis, alpha: Sequence[fmpq], i: int, ends: tuple[float, float]) -> Figure:
    """g as αᵢ moves and the other multipliers stay, beneath p*."""
    problem, x = analysis.problem, dual_axes(i, ends).x
    places = sorted(
        {alpha[i], *(rational(place) for place in np.linspace(*ends, SAMPLES).round(12).tolist())}
    )
    rest, f = problem.lagrangian([*alpha[:i], ZERO, *alpha[i + 1 :]]), problem.constraints[i].f
    g = np.array([float(rest.added(a, f).least) for a in places])
    p, held = float(analysis.primal.value), float(problem.lagrangian(alpha).least)
    rows, finite = xy([float(a) for a in places], np.where(np.isfinite(g), g, np.nan)), g[np.isfinite(g)]
    upper_part = finite[finite >= np.quantile(finite, 0.3)] if finite.size else []  # g may dive to −∞
    y = fitted_axis("$g(α)$", [*upper_part, p, held], room=0.2)
    optimum = Line(horizontal(p, x).xy if analysis.primal.is_finite else NOTHING, "ink", 1.5, "dash")
    curve, dot = (
        Line(rows, width=2.6),
        Dots(xy(float(alpha[i]), held) if np.isfinite(held) else NOTHING, "accent"),
    )
    marks: list[Mark] = [vertical(float(alpha[i]), y, "accent", name=f"your {x.label}"), optimum, curve, dot]
    if not finite.size:
        marks.append(Texts(xy(np.mean(ends), (y.low + y.high) / 2), ["$g = −∞$ along this line"], "muted"))
    return Figure(
        marks, x, y, legend=[Key("$g$", curve), *([Key("$p$*", optimum)] if len(optimum.xy) else [])]
    )


def _values(f: Quadratic, grid: Array) -> Array:
    return np.asarray(Quadratic(*map(float, f))((grid[0], grid[1])))


def _curve(problem: Problem, grid: Array) -> Array:
    """Where a constraint is 0. Its factors are drawn, as a square such as x₁² never changes sign."""
    factors = [Quadratic(*(curve[(*powers, 0)] for powers in POWERS)) for curve in curves_of(problem)]
    return joined([Levels(grid, _values(factor, grid)).at([0]) for factor in factors])


def _label(name: str, curve: Array, others: Array, box: Box) -> Texts:
    """Beside the curve, well inside the picture, and as far as may be from the other curves."""
    shares = (curve[:-1] - box[::2]) / np.subtract(box[1::2], box[::2])
    is_inside = (abs(shares - 0.5) < 0.36).all(axis=1)
    places, headings = curve[:-1][is_inside], abs(np.diff(curve, axis=0))[is_inside]
    if not len(places):
        return Texts(NOTHING, [])
    others = others[np.isfinite(others[:, 0])][::LABEL_STRIDE]
    distances = abs((places @ [1, 1j])[:, None] - others @ [1, 1j])
    k = distances.min(axis=1, initial=np.inf).argmax()
    return Texts(places[[k]], [name], anchor="above" if headings[k, 0] > headings[k, 1] else "right")


def _feasible_stretches(problem: Problem, x: Axis) -> tuple[list[tuple[float, float]], list[float]]:
    """The feasible intervals within the axis, and the feasible roots of the constraints."""
    low, high = rational(x.low), rational(x.high)
    functions = (fmpq_poly([f.r, f.d, f.a]) for f in problem.functions[1:])
    roots = [root for f in functions for root in real_roots(f) if low < root < high]
    pieces = [(a, b) for a, b in pairwise(sorted([low, high, *roots])) if a < b]
    stretches = [(float(a), float(b)) for a, b in pieces if problem.is_feasible((between(a, b), ZERO))]
    return stretches, [float(root) for root in roots if problem.is_feasible((root, ZERO))]


def _place(problem: Problem, lowest: Lowest) -> Array:
    """Where a point is drawn: in the plane, or at its value above the line."""
    x1, x2 = lowest.x
    return xy(float(x1), float(x2 if problem.dimension == 2 else lowest.value))

"""Pictures of a small problem over x: graphs where x is a number, and contours where it is a point."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from svmviz.figure.chart import horizontal, strip, xy
from svmviz.figure.marks import Area, Arrow, Axis, Dots, Figure, Handles, Ink, Key, Line, Mark, Texts
from svmviz.figure.paths import NOTHING, joined
from svmviz.lessons.lagrange.answers import Answers, finite
from svmviz.lessons.lagrange.duality import NOISE
from svmviz.lessons.lagrange.levels import Levels
from svmviz.lessons.lagrange.options import Setting
from svmviz.lessons.lagrange.small_problems import LATTICE, SmallProblem
from svmviz.model.kernels import Array
from svmviz.model.text import number

Function = Callable[[Array], Array]

LEVELS = np.linspace(-2, 4, 13).tolist()  # of the contours in the plane
ARROW_LENGTH = 0.22  # of the window, for ∇f₀ at the first guess


def attempt(s: Setting) -> Figure:
    """The objective and the feasible set, with a point to try."""
    return _with_handle(_objective(s.small), _on(s.small, s.small.problem.f0, s.x))


def lagrangian(s: Setting, answers: Answers) -> Figure:
    """L(·, α) over the whole domain, and its lowest point."""
    figure, lowest = _with_lagrangian(s, answers.g.x, "lowest")
    if s.small.is_planar:
        return figure
    floor = Line(finite(horizontal(answers.g.value, figure.x).xy), "accent", 1.5, "dot")
    ceiling = Line(finite(horizontal(answers.p.value, figure.x).xy), "ink", 1.5, "dash")
    name = Texts(lowest, ["$g(α)$"] * len(lowest), "accent", "below")
    return figure.added([floor, ceiling], [name], [Key("$p$*", ceiling)])


def flat_point(s: Setting, answers: Answers) -> Figure:
    """L(·, α), and where its gradient vanishes."""
    return _with_lagrangian(s, answers.flat.x, "flat")[0]


def constraint(s: Setting, answers: Answers) -> Figure:
    """f₁, a point to try, and a Slater point if there is one."""
    small, f1 = s.small, s.small.problem.f1
    figure = _domain(small, Axis("$f₁(x)$", *small.shifts))
    curve = Line(_graph(small, f1), "muted" if small.is_planar else "ink")
    witness = Dots(_on(small, f1, answers.witness), "ink", "diamond", 16, hollow=True)
    zero = Line(NOTHING) if small.is_planar else horizontal(0, figure.x, dash="solid")
    keys = [Key("$f₁$", curve), Key("Slater point", witness)] if len(witness.xy) else [Key("$f₁$", curve)]
    figure = figure.added(over=[zero, curve, witness], keys=keys).titled("The constraint's function $f₁$")
    return _with_handle(figure, _on(small, f1, s.x))


def gradients(s: Setting) -> Figure:
    """−∇f₀ and −α∇f₁, at a point to try."""
    small, problem = s.small, s.small.problem
    at = _on(small, problem.f0, s.x)
    scale = (
        ARROW_LENGTH * np.ptp(small.window[0]) / np.linalg.norm(problem.gradients(np.array(small.start))[0])
    )
    of_objective, of_constraint = (np.pad(gradient, (0, 2 - len(s.x))) for gradient in problem.gradients(s.x))
    marks = [_arrow(at, -scale * of_objective, "ink"), _arrow(at, -scale * s.alpha * of_constraint, "accent")]
    keys = [Key("$−∇f₀$", Line(NOTHING, "ink")), Key("$−α∇f₁$", Line(NOTHING, "accent"))]
    title = f"The two gradients at $α = {number(s.alpha)}$"
    return _with_handle(_objective(small).added(over=marks, keys=keys).titled(title), at)


def moved(s: Setting, answers: Answers) -> Figure:
    """The problem with its constraint moved to u, and its minimiser."""
    best = Dots(_on(s.small, s.small.problem.f0, answers.moved.x), "accent")
    figure = _objective(s.small, s.u).added(over=[best], keys=[Key("best $x$", best)])
    return figure.titled(f"The constraint moved to $u = {number(s.u)}$")


def _domain(small: SmallProblem, heights: Axis, u: float = 0) -> Figure:
    """The axes of x with the feasible set: in the plane, or along a line with `heights` above it."""
    problem, (x, *others) = small.problem, small.axes
    if small.is_planar:
        edge = Line(_level_sets(small, problem.f1, [u + NOISE]), "ink", 3)
        return Figure([edge], x, others[0], equal=True, legend=[Key("$f₁ = u$" if u else "feasible", edge)])
    ends = problem.feasible_places(u).clip(x.low - 1, x.high + 1)
    band = strip(ends.min(), ends.max(), heights) if ends.size else Area(NOTHING)
    outline = Line(joined([band.xy[[0, 3]], band.xy[[1, 2]]]) if ends.size else NOTHING, "muted", 1.5)
    room = 0.04 * (x.high - x.low)
    wider = Axis(x.label, x.low - room, x.high + room)
    return Figure([band, outline], wider, heights, legend=[Key("feasible", band)])


def _objective(small: SmallProblem, u: float = 0) -> Figure:
    curve = Line(_graph(small, small.problem.f0), "muted", 1.2 if small.is_planar else 2)
    return _domain(small, Axis("value", *small.values), u).added(over=[curve], keys=[Key("$f₀$", curve)])


def _with_lagrangian(s: Setting, x: Array | None, name: str) -> tuple[Figure, Array]:
    """L(·, α) with a named dot at x, and where that dot is."""
    small = s.small

    def L(points: Array) -> Array:
        return small.problem.lagrangian(points, s.alpha)

    figure = _domain(small, Axis("", *small.values)) if small.is_planar else _objective(small)
    curve = Line(_graph(small, L), "accent", 1.2 if small.is_planar else 2.6)
    dot = Dots(_on(small, L, x), "accent")
    figure = figure.added(over=[curve, dot], keys=[Key("$L$", curve), Key(name, dot)])
    return figure.titled(f"The Lagrangian at $α = {number(s.alpha)}$"), dot.xy


def _with_handle(figure: Figure, at: Array) -> Figure:
    at = at.clip([figure.x.low, figure.y.low], [figure.x.high, figure.y.high])
    handle = Handles(at, "probe", name="x", selected=0, step=(1 / LATTICE, 1 / LATTICE))
    return replace(figure.added(over=[Dots(at, "accent", name="your $x$")]), handles=[handle])


def _arrow(at: Array, vector: Array, ink: Ink) -> Mark:
    return Arrow(np.vstack([at, at + vector]), ink, 3) if vector.any() else Line(NOTHING)


def _graph(small: SmallProblem, f: Function) -> Array:
    """f's curve, or in the plane its contours."""
    return _level_sets(small, f, LEVELS) if small.is_planar else xy(small.grid[0], f(small.grid))


def _on(small: SmallProblem, f: Function, x: Array | None) -> Array:
    """Where x lies in that picture."""
    if x is None:
        return NOTHING
    return x[None] if small.is_planar else xy(x, f(x))


def _level_sets(small: SmallProblem, f: Function, levels: Sequence[float]) -> Array:
    return Levels(small.grid, f(small.grid)).at(levels).round(4)

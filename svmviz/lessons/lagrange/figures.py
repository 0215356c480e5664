"""Pictures of a small problem. With `hidden`, each keeps the problem and leaves out its answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from contourpy import contour_generator

from svmviz.figure.chart import horizontal, strip, vertical, xy
from svmviz.figure.contours import NOTHING, joined
from svmviz.figure.marks import Area, Arrow, Axis, Dots, Figure, Handles, Ink, Key, Line, Mark, Texts
from svmviz.lessons.lagrange.duality import NOISE
from svmviz.lessons.lagrange.small_problems import SmallProblem
from svmviz.model.kernels import Array

Function = Callable[[Array], Array]

LEVELS = np.linspace(-2, 4, 13)  # of the contours in the plane


def lagrangian(small: SmallProblem, alpha: float, hidden: bool) -> Figure:
    """L(·, α) over the whole domain, and its lowest point."""
    g, x = small.problem.g(alpha)
    figure, lowest = _with_lagrangian(small, alpha, None if hidden else x, "lowest")
    if small.is_planar:
        return figure
    floor = Line(NOTHING if hidden else horizontal(g, figure.x).xy, "accent", 1.5, "dot")
    ceiling = Line(
        NOTHING if hidden else horizontal(small.problem.p().value, figure.x).xy, "ink", 1.5, "dash"
    )
    return figure.added(under=[floor, ceiling], keys=[Key("$p$*", ceiling)]).added(
        over=[Texts(lowest, ["$g(α)$"] * len(lowest), "accent", "below")]
    )


def flat_point(small: SmallProblem, alpha: float, hidden: bool) -> Figure:
    """L(·, α), and where its gradient vanishes."""
    return _with_lagrangian(small, alpha, None if hidden else small.problem.stationary(alpha), "flat")[0]


def dual_function(small: SmallProblem, alpha: float, hidden: bool) -> Figure:
    """g beneath p*."""
    curve = Line(NOTHING if hidden else _dual_curve(small), width=2.6)
    held = NOTHING if hidden else _finite(xy(alpha, small.problem.g(alpha).value))
    return _by_multiplier(small, alpha, hidden, "$g(α)$").added(over=[curve, Dots(held, "accent")])


def wolfe_pairs(small: SmallProblem, alpha: float, hidden: bool) -> Figure:
    """The pairs (α, x) that the Wolfe dual may choose from."""
    pairs, held = (NOTHING, NOTHING) if hidden else (_wolfe(small)[:, :2], _wolfe_row(small, alpha)[:, :2])
    x, y, curve = Axis("$α$", *small.multipliers), _x_axes(small)[0], Line(pairs, width=2.6)
    marks: list[Mark] = [_forbidden(small, y), vertical(alpha, y, "accent"), curve, Dots(held, "accent")]
    return Figure(marks, x, y, legend=[Key("pairs with $∇L = 0$", curve)])


def wolfe_values(small: SmallProblem, alpha: float, hidden: bool) -> Figure:
    """L at those pairs, beside g."""
    pairs, held = (NOTHING, NOTHING) if hidden else (_wolfe(small)[:, ::2], _wolfe_row(small, alpha)[:, ::2])
    g, values = Line(NOTHING if hidden else _dual_curve(small), "muted", 2, "dot"), Line(pairs, width=2.6)
    return _by_multiplier(small, alpha, hidden, "value").added(
        over=[g, values, Dots(held, "accent")], keys=[Key("$L$ there", values), Key("$g$", g)]
    )


def value_set(small: SmallProblem, alpha: float, hidden: bool) -> Figure:
    """All pairs (f₁(x), f₀(x)), and the line f₀ + αf₁ = g(α) that supports them from below."""
    problem, x, y = small.problem, Axis("constraint $f₁(x)$", *small.shifts), _value_axis(small, "objective")
    pairs: Area | Line
    if small.is_planar:  # every value above the lowest is taken, or as good as
        floor = _price_curve(small)
        pairs = Area(np.vstack([floor, xy(floor[[-1, 0], 0], y.high)]), "ink", 0.22)
    else:
        pairs = Line(xy(problem.f1(small.grid), problem.f0(small.grid)), width=3)
    g, p = problem.g(alpha).value, problem.p().value
    line = Line(NOTHING if hidden else _sloping(g, alpha, x), "accent", 2.4)
    best, bound = (NOTHING if hidden else _finite(xy(0, value)) for value in (p, g))
    feasible = strip(x.low * (not problem.is_equality), 0, y, opacity=0.12)
    marks: list[Mark] = [
        feasible,
        vertical(0, y, dash="solid"),
        pairs,
        line,
        Dots(best),
        Dots(bound, "accent"),
    ]
    marks += [Texts(best, ["$p$*"] * len(best), anchor="right")]
    marks += [Texts(bound - (0.04 * (x.high - x.low), 0), ["$g(α)$"] * len(bound), "accent", "below")]
    keys = [Key("every $x$", pairs), Key("slope $−α$", line)]
    return Figure(marks, x, y, legend=keys + [Key("feasible", feasible)] * (not problem.is_equality))


def room(small: SmallProblem, x: Array, hidden: bool) -> Figure:
    """The constraint, a point to try, and a Slater point if there is one."""
    f1 = small.problem.f1
    figure = _domain(small, Axis("$f₁(x)$", *small.shifts))
    curve = Line(_graph(small, f1), "muted" if small.is_planar else "ink")
    witness = Dots(_on(small, f1, None if hidden else small.slater_point), "ink", "diamond", 16, hollow=True)
    zero = Line(NOTHING) if small.is_planar else horizontal(0, figure.x, dash="solid")
    keys = [Key("$f₁$", curve)] + [Key("witness", witness)] * len(witness.xy)
    return _with_handle(figure.added(over=[zero, curve, witness], keys=keys), _on(small, f1, x))


def forces(small: SmallProblem, x: Array, alpha: float) -> Figure:
    """The objective's pull −∇f₀ and the constraint's push −α∇f₁, at a point to try."""
    figure, at = _objective(small), _on(small, small.problem.f0, x)
    of_objective, of_constraint = small.problem.gradients(x)
    scale = 0.22 * np.ptp(small.window[0]) / np.linalg.norm(small.problem.gradients(np.array(small.start))[0])
    pull, push = (np.pad(-scale * force, (0, 2 - len(x))) for force in (of_objective, alpha * of_constraint))
    marks = [_force(at, pull, "ink"), _force(at, push, "accent")]
    keys = [Key("pull $−∇f₀$", Line(NOTHING, "ink")), Key("push $−α∇f₁$", Line(NOTHING, "accent"))]
    return _with_handle(figure.added(over=marks, keys=keys), at)


def moved(small: SmallProblem, u: float, hidden: bool) -> Figure:
    """The problem with its constraint moved to u, and its minimiser."""
    best = Dots(_on(small, small.problem.f0, None if hidden else small.problem.p(u).x), "accent")
    return _objective(small, u).added(over=[best], keys=[Key("best $x$", best)])


def price(small: SmallProblem, u: float, hidden: bool) -> Figure:
    """p*(u), above the line d* − α*u."""
    x, y, dual = Axis("$u$", *small.shifts), _value_axis(small, "$p$*$(u)$"), small.problem.dual_optimum
    has_line = not hidden and dual.multiplier is not None
    line = Line(_sloping(dual.value, dual.multiplier or 0, x) if has_line else NOTHING, "muted", 2, "dash")
    curve, held = _price_curve(small), _finite(xy(u, small.problem.p(u).value))
    marks: list[Mark] = [vertical(0, y, dash="solid"), vertical(u, y, "accent"), line]
    jumps = np.flatnonzero(abs(np.diff(curve[:, 1])) > 500 * np.diff(curve[:, 0])) + 1
    at_rest = Dots(xy(0, small.problem.p().value), size=9)
    marks += (
        [] if hidden else [Line(joined(np.split(curve, jumps)), width=2.6), at_rest, Dots(held, "accent")]
    )
    return Figure(marks, x, y, legend=[Key("slope $−α$*", line)] * has_line)


def _x_axes(small: SmallProblem) -> list[Axis]:
    names = ("$x₁$", "$x₂$") if small.is_planar else ("$x$",)
    return [Axis(name, *ends) for name, ends in zip(names, small.window, strict=True)]


def _value_axis(small: SmallProblem, label: str) -> Axis:
    return Axis(label, *small.values)


def _domain(small: SmallProblem, heights: Axis, u: float = 0) -> Figure:
    """The axes of x with the feasible set: in the plane, or along a line with `heights` above it."""
    problem, (x, *others) = small.problem, _x_axes(small)
    if small.is_planar:
        edge = Line(_level_sets(small, problem.f1, [u + NOISE]), "ink", 3)
        return Figure(
            [edge],
            x,
            others[0],
            equal=True,
            legend=[Key("$f₁ = u$" if u else "feasible", edge)],
        )
    ends = problem.feasible_places(u).clip(x.low - 1, x.high + 1)
    band = strip(ends.min(), ends.max(), heights) if ends.size else Area(NOTHING)
    room = 0.04 * (x.high - x.low)
    outline = Line(joined([band.xy[[0, 3]], band.xy[[1, 2]]]) if ends.size else NOTHING, "muted", 1.5)
    return Figure(
        [band, outline], Axis(x.label, x.low - room, x.high + room), heights, legend=[Key("feasible", band)]
    )


def _objective(small: SmallProblem, u: float = 0) -> Figure:
    curve = Line(_graph(small, small.problem.f0), "muted", 1.2 if small.is_planar else 2)
    return _domain(small, _value_axis(small, "value"), u).added(over=[curve], keys=[Key("$f₀$", curve)])


def _with_lagrangian(small: SmallProblem, alpha: float, x: Array | None, name: str) -> tuple[Figure, Array]:
    """L(·, α) with a named dot at x, and where that dot is."""

    def L(points: Array) -> Array:
        return small.problem.lagrangian(points, alpha)

    figure = _domain(small, _value_axis(small, "")) if small.is_planar else _objective(small)
    curve, dot = (
        Line(_graph(small, L), "accent", 1.2 if small.is_planar else 2.6),
        Dots(_on(small, L, x), "accent"),
    )
    return figure.added(over=[curve, dot], keys=[Key("$L$", curve), Key(name, dot)]), dot.xy


def _by_multiplier(small: SmallProblem, alpha: float, hidden: bool, label: str) -> Figure:
    """Values against α, with p* to compare."""
    x, y = Axis("$α$", *small.multipliers), _value_axis(small, label)
    p = Line(NOTHING if hidden else horizontal(small.problem.p().value, x).xy, "ink", 1.5, "dash")
    forbidden = _forbidden(small, y)
    keys = [Key("$p$*", p)] + [Key("$α < 0$", forbidden)] * (not small.problem.is_equality)
    return Figure([forbidden, vertical(alpha, y, "accent"), p], x, y, legend=keys)


def _forbidden(small: SmallProblem, y: Axis) -> Area:
    return Area(NOTHING) if small.problem.is_equality else strip(small.multipliers[0], 0, y, "ink", 0.2)


def _with_handle(figure: Figure, at: Array) -> Figure:
    at = at.clip([figure.x.low, figure.y.low], [figure.x.high, figure.y.high])
    handle = Handles(at, "probe", name="x", selected=0, step=0.05)
    return replace(figure.added(over=[Dots(at, "accent")]), handles=[handle])


def _force(at: Array, force: Array, ink: Ink) -> Mark:
    return Arrow(np.vstack([at, at + force]), ink, 3) if force.any() else Line(NOTHING)


def _graph(small: SmallProblem, f: Function) -> Array:
    """f's curve, or in the plane its contours."""
    return _level_sets(small, f, LEVELS.tolist()) if small.is_planar else xy(small.grid[0], f(small.grid))


def _on(small: SmallProblem, f: Function, x: Array | None) -> Array:
    """Where x lies in that picture."""
    return NOTHING if x is None else x[None] if small.is_planar else xy(x, f(x))


def _level_sets(small: SmallProblem, f: Function, levels: Sequence[float]) -> Array:
    grid = small.grid
    contours = contour_generator(grid[0], grid[1], f(grid), line_type="Separate")
    return joined([np.round(curve, 4) for level in levels for curve in contours.lines(level)])  # type: ignore[arg-type]


def _sloping(height: float, alpha: float, u: Axis) -> Array:
    """The line height − αu."""
    return _finite(xy([u.low, u.high], [height - alpha * u.low, height - alpha * u.high]))


def _finite(rows: Array) -> Array:
    return rows[np.isfinite(rows).all(axis=1)]


def _sweep(ends: tuple[float, float]) -> list[float]:
    """Fiftieths, and a value just past 0, where a curve may jump."""
    return sorted([1e-3, *(k / 50 for k in range(round(50 * ends[0]), round(50 * ends[1]) + 1))])


@lru_cache
def _dual_curve(small: SmallProblem) -> Array:
    alphas = _sweep(small.multipliers)
    return _finite(xy(alphas, [small.problem.g(alpha).value for alpha in alphas]))


@lru_cache
def _price_curve(small: SmallProblem) -> Array:
    shifts = _sweep(small.shifts)
    return _finite(xy(shifts, [small.problem.p(u).value for u in shifts]))


@lru_cache
def _wolfe(small: SmallProblem) -> Array:
    return np.vstack([_wolfe_row(small, alpha) for alpha in _sweep(small.multipliers)])


def _wolfe_row(small: SmallProblem, alpha: float) -> Array:
    """The row (α, x₁, L) if α is part of a feasible pair, and else no row."""
    x = small.problem.stationary(alpha)
    if x is None or not small.problem.allows(alpha):
        return np.zeros((0, 3))
    return np.array([[alpha, x[0], small.problem.lagrangian(x, alpha)]])

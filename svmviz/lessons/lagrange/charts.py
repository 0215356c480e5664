"""Charts of a small problem against its multiplier α, or against the constraint's value u."""

import numpy as np

from svmviz.figure.chart import horizontal, strip, vertical, xy
from svmviz.figure.marks import Area, Axis, Dots, Figure, Key, Line, Mark, Texts
from svmviz.figure.paths import NOTHING, joined
from svmviz.lessons.lagrange.answers import Answers, finite, price_curve
from svmviz.lessons.lagrange.options import Setting
from svmviz.model.kernels import Array
from svmviz.model.text import number

JUMP = 500  # a curve steeper than this between two samples is not joined there


def dual_function(s: Setting, answers: Answers) -> Figure:
    """g beneath p*."""
    held = Dots(finite(xy(s.alpha, answers.g.value)), "accent")
    return _beneath_optimum(s, answers, "$g(α)$").added(
        over=[Line(answers.dual_curve(), width=2.6, name="$g$"), held]
    )


def wolfe_values(s: Setting, answers: Answers) -> Figure:
    """L at the pairs (x, α) with ∇ₓL = 0 and an allowed α, beside g."""
    g, values = Line(answers.dual_curve(), "muted", 2, "dot"), Line(answers.wolfe_curve(), width=2.6)
    held = Dots(
        finite(xy(s.alpha, answers.flat.value)) if s.small.problem.allows(s.alpha) else NOTHING, "accent"
    )
    keys = [Key("$L$ where flat", values), Key("$g$", g)]
    return _beneath_optimum(s, answers, "value").added(over=[g, values, held], keys=keys)


def value_set(s: Setting, answers: Answers) -> Figure:
    """All pairs (f₁(x), f₀(x)), and the line f₀ + αf₁ = g(α) that supports them from below."""
    small, problem = s.small, s.small.problem
    x, y = Axis("constraint $f₁(x)$", *small.shifts), Axis("objective $f₀(x)$", *small.values)
    pairs: Area | Line
    if small.is_planar:  # every value above the lowest is taken, or as good as
        floor = price_curve(small)
        pairs = Area(np.vstack([floor, xy(floor[[-1, 0], 0], y.high)]), "ink", 0.22)
    else:
        pairs = Line(xy(problem.f1(small.grid), problem.f0(small.grid)), width=3)
    line = Line(_sloping(answers.g.value, s.alpha, x), "accent", 2.4)
    best, bound = (finite(xy(0, value)) for value in (answers.p.value, answers.g.value))
    marks: list[Mark] = [
        vertical(0, y, dash="solid"),
        pairs,
        line,
        Dots(best),
        Dots(bound, "accent"),
        Texts(best, ["$p$*"] * len(best), anchor="right"),
        Texts(bound - (0.04 * (x.high - x.low), 0), ["$g(α)$"] * len(bound), "accent", "below"),
    ]
    figure = Figure(marks, x, y, legend=[Key("every $x$", pairs), Key("slope $−α$", line)])
    feasible = strip(x.low, 0, y, opacity=0.12)
    return figure if problem.is_equality else figure.added([feasible], keys=[Key("feasible", feasible)])


def price(s: Setting, answers: Answers) -> Figure:
    """p*(u), above the line d* − α*u."""
    x, y = Axis("$u$", *s.small.shifts), Axis("$p$*$(u)$", *s.small.values)
    best, multiplier, _ = answers.dual
    line = Line(NOTHING if multiplier is None else _sloping(best, multiplier, x), "muted", 2, "dash")
    curve = answers.price_curve()
    jumps = np.flatnonzero(abs(np.diff(curve[:, 1])) > JUMP * np.diff(curve[:, 0])) + 1
    marks: list[Mark] = [
        vertical(0, y, dash="solid"),
        vertical(s.u, y, "accent", name=f"$u = {number(s.u)}$"),
        line,
        Line(joined(np.split(curve, jumps)), width=2.6, name=y.label),
        Dots(finite(xy(0, answers.p.value)), size=9),
        Dots(finite(xy(s.u, answers.moved.value)), "accent"),
    ]
    keys = [Key("$d$* $−$ $α$*$u$", line)] if len(line.xy) else []
    return Figure(marks, x, y, legend=keys, title="The optimum as the constraint moves to $u$")


def _by_multiplier(s: Setting, y: Axis) -> Figure:
    """Axes against α, with the student's own marked, and those that are not allowed shaded."""
    own = vertical(s.alpha, y, "accent", name=f"$α = {number(s.alpha)}$")
    figure = Figure([own], Axis("$α$", *s.small.multipliers), y)
    forbidden = strip(figure.x.low, 0, y, "ink", 0.2)
    return (
        figure if s.small.problem.is_equality else figure.added([forbidden], keys=[Key("$α < 0$", forbidden)])
    )


def _beneath_optimum(s: Setting, answers: Answers, label: str) -> Figure:
    figure = _by_multiplier(s, Axis(label, *s.small.values))
    optimum = Line(finite(horizontal(answers.p.value, figure.x).xy), "ink", 1.5, "dash")
    return figure.added(over=[optimum], keys=[Key("$p$*", optimum)])


def _sloping(height: float, alpha: float, u: Axis) -> Array:
    """The line height − αu."""
    return finite(xy([u.low, u.high], [height - alpha * u.low, height - alpha * u.high]))

"""The Lagrange page's state, and the plots and read-outs of each of its pictures."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.state import Options, State
from svmviz.engine.widgets import Children, Frame, Group, Plot, Readout, Slider, Text, Widget, formula
from svmviz.lessons.lagrange import figures
from svmviz.lessons.lagrange.duality import tidy
from svmviz.lessons.lagrange.small_problems import PROBLEMS, ProblemName, SmallProblem
from svmviz.model.kernels import Array
from svmviz.model.text import number, tex

Picture = Literal["lagrangian", "dual", "wolfe", "values", "slater", "kkt", "price"]
Value = Annotated[float, Meta(ge=-1e6, le=1e6)]


class LagrangeOptions(Options, frozen=True):
    problem: ProblemName = "active"
    picture: Picture = "lagrangian"
    multiplier: Value = 0.5
    x: Annotated[tuple[Value, ...], Meta(max_length=2)] = ()  # empty: the problem's first guess
    shift: Value = 0.0  # u in f₁(x) ≤ u


@dataclass
class Setting:
    """The options, fitted to the chosen problem."""

    small: SmallProblem
    alpha: float
    x: Array
    u: float
    hidden: bool

    @classmethod
    def of(cls, state: State[LagrangeOptions]) -> "Setting":
        options, small = state.options, PROBLEMS[state.options.problem]
        alpha, u = _within(options.multiplier, small.multipliers), _within(options.shift, small.shifts)
        return cls(small, alpha, small.inside(options.x), u, state.hidden)

    def says(self, words: str) -> Text | None:
        """A remark, which gives the answer away."""
        return None if self.hidden or not words else Text(words, "note")


def statement(s: Setting, moved: bool) -> Widget:
    """The problem, with its constraint as it is or moved to u."""
    small, relation = s.small, "=" if s.small.problem.is_equality else r"\le"
    domain = rf"\quad \text{{on }} {small.domain}" if small.domain else ""
    lines = (
        rf"\text{{minimise}}\quad f_0 &= {small.objective}{domain}",
        rf"\text{{subject to}}\quad f_1 &= {small.constraint} {relation} {tex(s.u if moved else 0)}",
    )
    return Group([formula(r"\begin{aligned}" + r"\\".join(lines) + r"\end{aligned}")], "card")


def lagrangian(s: Setting) -> Frame:
    return Frame([_lagrangian_plot(s)], [*_multiplier(s), _bound(s), s.says(_about_g(s))])


def dual(s: Setting) -> Frame:
    stage = _beside(_lagrangian_plot(s), _dual_plot(s))
    return Frame(
        stage, [*_multiplier(s), _bound(s, _best_bound(s)), s.says(_about_g(s)), s.says(_at_the_top(s))]
    )


def wolfe(s: Setting) -> Frame:
    problem, shown = s.small.problem, (s.small, s.alpha, s.hidden)
    x = problem.stationary(s.alpha)
    value = None if x is None else float(problem.lagrangian(x, s.alpha))
    if value is None:
        verdict = "$L$ is flat nowhere, so this $α$ is in no feasible pair."
    elif not problem.allows(s.alpha):
        verdict = "$α < 0$, so this pair is not feasible."
    elif problem.is_convex:
        verdict = "$L$ is convex, so its flat point is its lowest: the value is $g(α)$, at most $p^*$."
    else:
        above = " Here it even exceeds $p^*$." * (value > problem.p().value)
        verdict = f"$L$ is flat at its top, so the value is no bound.{above}"
    charts = [
        Plot("pairs", figures.wolfe_pairs(*shown), "The feasible pairs", scrub="multiplier_at"),
        Plot("wolfe", figures.wolfe_values(*shown), "The Wolfe dual's value", scrub="multiplier_at"),
    ]
    stage = _beside(Plot(MAIN, figures.flat_point(*shown), "The Lagrangian"), Group(charts))
    values = _row(Readout("flat at", _point(x)), _value("$L$ there", value), _optimum(s))
    return Frame(stage, [*_multiplier(s), values, s.says(verdict)])


def values(s: Setting) -> Frame:
    plot = Plot(
        MAIN, figures.value_set(s.small, s.alpha, s.hidden), "The constraint's and objective's values"
    )
    return Frame([plot], [_slider(s), _bound(s, _best_bound(s)), s.says(_about_g(s)), s.says(_at_the_top(s))])


def slater(s: Setting) -> Frame:
    problem, witness = s.small.problem, s.small.slater_point
    if witness is None:
        verdict = "No $x$ has $f_1 < 0$: a square is never negative. Slater's condition fails."
    elif problem.is_equality:
        verdict = f"An affine constraint only has to hold, as it does at {_point(witness)}."
    else:
        verdict = f"$x$ = {_point(witness)} is a witness: $f_1 = {tex(tidy(problem.f1(witness)))} < 0$."
        verdict += " But $f_0$ is not convex, so that promises nothing." * (not problem.is_convex)
    stage = _beside(Plot(MAIN, figures.room(s.small, s.x, s.hidden), "The constraint"), _dual_plot(s))
    row = _row(_position(s), _value("$f_1(x)$", float(problem.f1(s.x))), _optimum(s), _best_bound(s))
    return Frame(stage, [row, s.says(verdict), s.says(_about_gap(s))])


def kkt(s: Setting) -> Frame:
    problem = s.small.problem
    residuals = problem.residuals(s.x, s.alpha)
    conditions = (
        "primal feasibility, " + ("$f_1 = 0$" if problem.is_equality else "$f_1 ≤ 0$"),
        "dual feasibility, " + ("any $α$" if problem.is_equality else "$α ≥ 0$"),
        "stationarity, $∇f_0 + α∇f_1 = 0$",
        "slackness, $α f_1 = 0$",
    )
    checks = [
        Text(f"? {name}" if s.hidden else f"✗ {name}: off by {number(off, 3)}" if off else f"✓ {name}")
        for name, off in zip(conditions, residuals, strict=True)
    ]
    if any(residuals):
        best = problem.dual_optimum
        is_hopeless = best.multiplier is None or tidy(problem.p().value - best.value) > 0
        verdict = "Slater's condition fails, and no pair meets all four." * (
            problem.is_convex and is_hopeless
        )
    elif problem.is_convex:
        verdict = f"All four hold and the problem is convex, so $x$ = {_point(s.x)} is optimal."
    else:
        is_best = tidy(problem.f0(s.x)) == tidy(problem.p().value)
        verdict = "All four hold, " + (
            "which proves nothing without convexity." if is_best else "yet this $x$ is not optimal."
        )
    plot = Plot(MAIN, figures.forces(s.small, s.x, s.alpha), "The two gradients")
    return Frame([plot], [_slider(s), Group(checks), s.says(verdict)])


def price(s: Setting) -> Frame:
    problem, best = s.small.problem, s.small.problem.dual_optimum
    p, change = problem.p().value, problem.p(s.u).value - problem.p().value
    if change == np.inf:
        verdict = "Nothing is feasible any more."
    elif best.multiplier is None:
        verdict = "$p^*(u)$ is vertical at 0, so no finite price fits."
    else:
        verdict = "With a gap, the multiplier is not the price." * (tidy(best.value) != tidy(p))
    stage = _beside(
        Plot(MAIN, figures.moved(s.small, s.u, s.hidden), "The moved constraint"),
        Plot("price", figures.price(s.small, s.u, s.hidden), "The optimum against u", scrub="shift_at"),
    )
    forecast = None if best.multiplier is None else -best.multiplier * s.u
    row = _row(
        _value("$α^*$", best.multiplier), _value("$−α^* u$", forecast), _value("change in $p^*$", change)
    )
    return Frame(stage, [Slider("shift", "$u$", s.u, *s.small.shifts, 0.01), row, s.says(verdict)])


PICTURES: dict[Picture, Callable[[Setting], Frame]] = {
    "lagrangian": lagrangian,
    "dual": dual,
    "wolfe": wolfe,
    "values": values,
    "slater": slater,
    "kkt": kkt,
    "price": price,
}

LagrangeState = State[LagrangeOptions]


def choose(state: LagrangeState, name: ProblemName, screen: Screen) -> LagrangeState:
    return state.with_options(problem=name, x=(), shift=0.0)


def probe(state: LagrangeState, value: tuple[int, Value, Value], screen: Screen) -> LagrangeState:
    return state.with_options(x=PROBLEMS[state.options.problem].inside(value[1:]))


def multiplier_at(state: LagrangeState, at: tuple[Value, Value], screen: Screen) -> LagrangeState:
    return state.with_options(multiplier=round(20 * at[0]) / 20)


def shift_at(state: LagrangeState, at: tuple[Value, Value], screen: Screen) -> LagrangeState:
    return state.with_options(shift=round(at[0], 2))


EVENTS: dict[str, Handler] = {
    "problem": choose,
    "probe": probe,
    "multiplier_at": multiplier_at,
    "shift_at": shift_at,
}


def _within(value: float, ends: tuple[float, float]) -> float:
    return round(float(np.clip(value, *ends)), 6)


def _beside(*plots: Widget) -> Children:
    return [Group(plots, "columns")]


def _row(*readouts: Readout) -> Group:
    return Group(readouts, "columns")


def _lagrangian_plot(s: Setting) -> Plot:
    return Plot(MAIN, figures.lagrangian(s.small, s.alpha, s.hidden), "The Lagrangian")


def _dual_plot(s: Setting) -> Plot:
    figure = figures.dual_function(s.small, s.alpha, s.hidden)
    return Plot("dual", figure, "The dual function", scrub="multiplier_at")


def _slider(s: Setting) -> Slider:
    low, high = s.small.multipliers
    allowed = (low if s.small.problem.is_equality else 0, high)
    return Slider("multiplier", "$α$", s.alpha, low, high, 0.05, allowed=allowed)


def _multiplier(s: Setting) -> list[Widget]:
    """α's slider, and L with that α in it."""
    return [
        _slider(s),
        formula(f"L = f_0 + α f_1 = f_0 {'-' if s.alpha < 0 else '+'} {tex(abs(s.alpha))} f_1"),
    ]


def _value(label: str, value: float | None, testid: str = "") -> Readout:
    return Readout(label, number(None if value is None else tidy(value)), testid=testid)


def _point(x: Array | None) -> str:
    if x is None:
        return "–"
    coordinates = ", ".join(number(tidy(value), 3) for value in x)
    return coordinates if len(x) == 1 else f"({coordinates})"


def _position(s: Setting) -> Readout:
    return Readout("$x$", _point(s.x), given=True)


def _optimum(s: Setting) -> Readout:
    return _value("optimum $p^*$", s.small.problem.p().value, "primal-value")


def _best_bound(s: Setting) -> Readout:
    return _value("best $g$, $d^*$", s.small.problem.dual_optimum.value)


def _bound(s: Setting, *more: Readout) -> Group:
    return _row(
        _value("lowest $L$, $g(α)$", s.small.problem.g(s.alpha).value, "dual-value"), *more, _optimum(s)
    )


def _about_g(s: Setting) -> str:
    problem = s.small.problem
    g, x = problem.g(s.alpha)
    if not problem.allows(s.alpha):
        return "A negative $α$ fines the feasible points, so $g$ need not stay below $p^*$."
    if x is None:
        return f"$L$ has no lowest point: it falls towards {number(tidy(g))} as $x$ runs off."
    return ""


def _at_the_top(s: Setting) -> str:
    """The verdict on the gap, once the user has found a best α, or if there is none to find."""
    g, best = s.small.problem.g(s.alpha), s.small.problem.dual_optimum
    return _about_gap(s) if best.multiplier is None or tidy(g.value - best.value) == 0 else ""


def _about_gap(s: Setting) -> str:
    problem, best = s.small.problem, s.small.problem.dual_optimum
    gap = tidy(problem.p().value - best.value)
    opening = f"A gap of {number(gap)} remains" if gap else "There is no gap"
    if best.multiplier is None:
        return f"{opening}, but no $α$ is best: $g$ only approaches $d^*$."
    which = f"$α^* = {tex(tidy(best.multiplier))}$" if best.is_unique else f"any $α ≥ {tex(best.multiplier)}$"
    return f"{opening} at the best multiplier, {which}."

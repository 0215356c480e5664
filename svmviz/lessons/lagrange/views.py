"""The plots and read-outs of each of the Lagrange page's pictures."""

from collections.abc import Callable
from dataclasses import dataclass

from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.widgets import Children, Choice, Frame, Group, Plot, Readout, Slider, Text, Widget, formula
from svmviz.explain.formulas import aligned
from svmviz.lessons.lagrange import charts, figures, remarks
from svmviz.lessons.lagrange.answers import UNKNOWN, Answers
from svmviz.lessons.lagrange.duality import tidy
from svmviz.lessons.lagrange.options import LagrangeState, Picture, Setting
from svmviz.lessons.lagrange.small_problems import LATTICE, PROBLEMS, Range
from svmviz.lessons.lagrange.typed import views as typed
from svmviz.model.text import as_written, number, tex

SOURCES = Text(
    "“Active”, “no multiplier”, “convex gap” and “two discs that touch” are exercises 5.1, 5.22, 5.21 and "
    "5.26 of Boyd and Vandenberghe's Convex Optimization. “Three half-planes” is exercise 8.10 of "
    "Abu-Mostafa, Magdon-Ismail and Lin's Learning from Data.",
    "small",
)


@dataclass(frozen=True)
class Layout:
    """A picture's plots and controls, and the remarks that follow them once the answers are known."""

    plots: Children
    controls: Children
    remarks: tuple[Callable[[Setting, Answers], str], ...]


def frame(state: LagrangeState, screen: Screen) -> Frame:
    options = state.options
    if options.picture == "typed":
        own = typed.view(state, screen)
        return Frame(own.stage, own.side, own.tools, lambda: [SOURCES])
    setting = Setting.of(options)
    answers = None if screen.hides_answer else Answers.to(setting)
    layout = _PICTURES[options.picture](setting, answers or UNKNOWN)
    said = [remark(setting, answers) for remark in layout.remarks] if answers else []
    statement = _statement(setting, setting.u if options.picture == "price" else 0)
    side = [statement, *layout.controls, *(Text(words, "note") for words in said if words)]
    problems = Choice("problem", "Problem", options.problem, [(name, name) for name in PROBLEMS], "bare")
    return Frame([Group(layout.plots, "columns")], side, [problems], lambda: [SOURCES])


def problem(s: Setting, answers: Answers) -> Layout:
    f0, f1 = float(s.small.problem.f0(s.x)), float(s.small.problem.f1(s.x))
    row = _row(_position(s), _value("$f_0(x)$", f0, given=True), _value("$f_1(x)$", f1, given=True))
    return Layout(
        [Plot(MAIN, figures.attempt(s), "The objective and the feasible set")], [row], (remarks.about_x,)
    )


def lagrangian(s: Setting, answers: Answers) -> Layout:
    controls = [*_multiplier(s), _lagrangian(s), _row(_lowest(answers), _optimum(answers))]
    return Layout([_lagrangian_plot(s, answers)], controls, (remarks.about_g,))


def dual(s: Setting, answers: Answers) -> Layout:
    plots = [_lagrangian_plot(s, answers), _dual_plot(s, answers)]
    return Layout(
        plots, [*_multiplier(s), _lagrangian(s), _bounds(answers)], (remarks.about_g, remarks.at_the_top)
    )


def wolfe(s: Setting, answers: Answers) -> Layout:
    plots = [
        Plot(MAIN, figures.flat_point(s, answers), "The Lagrangian"),
        Plot("wolfe", charts.wolfe_values(s, answers), "The Wolfe dual's value", scrub="multiplier_at"),
    ]
    value, x = answers.flat
    row = _row(Readout("flat at", remarks.point(x)), _value("$L$ there", value), _optimum(answers))
    return Layout(plots, [*_multiplier(s), _lagrangian(s), row], (remarks.about_wolfe,))


def values(s: Setting, answers: Answers) -> Layout:
    plot = Plot(MAIN, charts.value_set(s, answers), "The constraint's and the objective's values")
    return Layout([plot], [*_multiplier(s), _bounds(answers)], (remarks.about_g, remarks.at_the_top))


def slater(s: Setting, answers: Answers) -> Layout:
    plots = [Plot(MAIN, figures.constraint(s, answers), "The constraint"), _dual_plot(s, answers)]
    f1 = _value("$f_1(x)$", float(s.small.problem.f1(s.x)), given=True)
    row = _row(_position(s), f1, _value("$d^*$", answers.dual.value), _value("$p^*$", answers.p.value))
    return Layout(plots, [row], (remarks.about_slater, remarks.about_gap))


def kkt(s: Setting, answers: Answers) -> Layout:
    is_equality = s.small.problem.is_equality
    conditions = (
        "primal feasibility, " + ("$f_1 = 0$" if is_equality else "$f_1 ≤ 0$"),
        "dual feasibility, " + ("any $α$" if is_equality else "$α ≥ 0$"),
        "stationarity, $∇f_0 + α∇f_1 = 0$",
        "slackness, " + ("no condition" if is_equality else "$α f_1 = 0$"),
    )
    checks = [_check(*pair) for pair in zip(conditions, answers.residuals or [None] * 4, strict=True)]
    plot = Plot(MAIN, figures.gradients(s), "The two gradients")
    return Layout([plot], [*_multiplier(s), Group(checks)], (remarks.about_kkt,))


def price(s: Setting, answers: Answers) -> Layout:
    plots = [
        Plot(MAIN, figures.moved(s, answers), "The moved constraint"),
        Plot("price", charts.price(s, answers), "The optimum against $u$", scrub="shift_at"),
    ]
    best = answers.dual.multiplier
    row = _row(
        _value("$α^*$", best),
        _value("forecast", None if best is None else -best * s.u),
        _value("change in $p^*$", answers.moved.value - answers.p.value),
    )
    slider = Slider("shift", "$u$", s.u, *s.small.shifts, 0.01)
    return Layout(plots, [slider, _off_the_chart("u", s.u, s.small.shifts), row], (remarks.about_price,))


_PICTURES: dict[Picture, Callable[[Setting, Answers], Layout]] = {
    "problem": problem,
    "lagrangian": lagrangian,
    "dual": dual,
    "wolfe": wolfe,
    "values": values,
    "slater": slater,
    "kkt": kkt,
    "price": price,
}


def _statement(s: Setting, u: float) -> Widget:
    """The problem, with its constraint moved to u."""
    small, relation = s.small, "=" if s.small.problem.is_equality else r"\le"
    lines = [
        rf"\text{{minimise}}\quad f_0 &= {small.objective}",
        rf"\text{{subject to}}\quad f_1 &= {small.constraint} {relation} {tex(u)}",
    ]
    domain = Text(f"on the domain ${small.domain}$", "small") if small.domain else None
    return Group([formula(aligned(lines)), domain], "card")


def _lagrangian_plot(s: Setting, answers: Answers) -> Plot:
    return Plot(MAIN, figures.lagrangian(s, answers), "The Lagrangian")


def _dual_plot(s: Setting, answers: Answers) -> Plot:
    return Plot("dual", charts.dual_function(s, answers), "The dual function", scrub="multiplier_at")


def _multiplier(s: Setting) -> Children:
    low, high = s.small.multipliers
    allowed = (low if s.small.problem.is_equality else 0, high)
    slider = Slider("multiplier", "$α$", s.alpha, low, high, 1 / LATTICE, allowed=allowed)
    return [slider, _off_the_chart("α", s.alpha, s.small.multipliers)]


def _off_the_chart(name: str, value: float, ends: Range) -> Text | None:
    if ends[0] <= value <= ends[1]:
        return None
    return Text(
        f"${name}$ = {as_written(value)} is beyond the slider and the picture. The numbers use it.", "small"
    )


def _lagrangian(s: Setting) -> Text:
    return formula(f"L = f_0 + α f_1 = f_0 {'-' if s.alpha < 0 else '+'} {tex(abs(s.alpha), 7)} f_1")


def _check(condition: str, residual: float | None) -> Text:
    if residual is None:
        return Text(f"? {condition}")
    return Text(f"✗ {condition}: off by {number(residual, 3)}" if residual else f"✓ {condition}")


def _row(*readouts: Readout) -> Group:
    return Group(readouts, "columns")


def _value(label: str, value: float | None, testid: str = "", given: bool = False) -> Readout:
    return Readout(label, number(None if value is None else tidy(value)), testid=testid, given=given)


def _position(s: Setting) -> Readout:
    return Readout("$x$", remarks.point(s.x), given=True)


def _lowest(answers: Answers) -> Readout:
    return _value("lowest $L$, $g(α)$", answers.g.value, "dual-value")


def _optimum(answers: Answers) -> Readout:
    return _value("optimum $p^*$", answers.p.value, "primal-value")


def _bounds(answers: Answers) -> Group:
    return _row(_lowest(answers), _value("best $g$, $d^*$", answers.dual.value), _optimum(answers))

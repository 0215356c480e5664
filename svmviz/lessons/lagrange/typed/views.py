"""The step in which the student types a problem, and what its controls do."""

from collections.abc import Sequence
from dataclasses import replace

from flint import fmpq

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.widgets import (
    Button,
    Children,
    Choice,
    Field,
    Frame,
    Group,
    Menu,
    Plot,
    Readout,
    Slider,
    Text,
)
from svmviz.figure.marks import Axis, Figure
from svmviz.figure.view import round_step
from svmviz.lessons.lagrange.options import LARGEST_VALUE, LagrangeOptions, LagrangeState, Value, Which
from svmviz.lessons.lagrange.small_problems import Range
from svmviz.lessons.lagrange.typed import figures, formulas, verdicts
from svmviz.lessons.lagrange.typed.analysis import Analysis, are_close
from svmviz.lessons.lagrange.typed.examples import EXAMPLES
from svmviz.lessons.lagrange.typed.quadratic import Problem
from svmviz.lessons.lagrange.typed.reading import exactly, read_problem
from svmviz.model.checking import check_choice
from svmviz.model.exact import Ratio, datum
from svmviz.model.limits import InputError
from svmviz.model.text import as_written, literal, subscript

USUAL_REACH = 5.0  # of a slider, where no best multiplier suggests another
QUICK_CURVES = 2  # constraints that are not affine; more of them meet at many irrational points
STOPS = 100  # on a slider, on each side of 0
NUDGES = (1, 1 + 1e-9, 1 - 1e-9)  # an irrational α, once rounded, may lie just where g is −∞
EXAMPLE_MENU = Menu("Examples", [Group([Button("typed_example", name, name) for name in EXAMPLES], "row")])


def view(state: LagrangeState, screen: Screen) -> Frame:
    """The problem's pictures and answers. A mistake is told beside the text, which stays to be corrected."""
    options = state.options
    fields = [
        Field("objective", "Minimise", options.objective),
        Field("constraints", "subject to, one on each line", options.constraints, lines=3),
    ]
    try:
        problem = _problem(options, screen)
    except InputError as error:
        empty = Plot(MAIN, Figure([], Axis("$x₁$", -1, 1), Axis("$x₂$", -1, 1)), "No problem to draw")
        return Frame([empty], [*fields, Text(literal(str(error)), "warning")], [EXAMPLE_MENU])
    analysis, alpha = _analysis(problem, screen), _multipliers(problem, options)
    best = _best(analysis)
    ends = [_ends(problem, best, i) for i in range(len(alpha))]
    plots = [_problem_plot(problem, analysis, alpha, screen)]
    if alpha:
        i = min(options.varied, len(alpha) - 1)
        chart = figures.dual_slice(analysis, alpha, i, ends[i]) if analysis else figures.dual_axes(i, ends[i])
        chart = replace(chart, y=screen.steady(f"g axis {i}", chart.y))
        plots.append(Plot("dual", chart, "The dual function along one multiplier"))
    panels = Choice(
        "panel", "Show", options.panel, [("lagrangian", "$L$ and $g$"), ("verdict", "Verdict")], "bare"
    )
    to_best = Button("best_multipliers", "Best $α$", disabled=best is None)
    side: Children = [*fields, _readouts(problem, analysis, alpha), Group([panels, to_best], "row")]
    panel = _verdict(analysis) if options.panel == "verdict" else _lagrangian(problem, analysis, alpha, ends)
    return Frame([Group(plots, "columns")], [*side, *panel], [EXAMPLE_MENU])


def load_example(state: LagrangeState, name: str, screen: Screen) -> LagrangeState:
    check_choice("example", name, EXAMPLES)
    objective, constraints = EXAMPLES[name]
    return state.with_options(objective=objective, constraints=constraints, multipliers=(), varied=0)


def set_multiplier(state: LagrangeState, value: tuple[Which, Value], screen: Screen) -> LagrangeState:
    i, wanted = value
    alpha = [*state.options.multipliers, *[0.0] * (i + 1 - len(state.options.multipliers))]
    alpha[i] = wanted
    return state.with_options(multipliers=alpha, varied=i)


def best_multipliers(state: LagrangeState, _: None, screen: Screen) -> LagrangeState:
    best = _best(_analysis(_problem(state.options, screen), screen))
    return state if best is None else state.with_options(multipliers=best)


EVENTS: dict[str, Handler] = {
    "typed_example": load_example,
    "set_multiplier": set_multiplier,
    "best_multipliers": best_multipliers,
}


def _problem(options: LagrangeOptions, screen: Screen) -> Problem:
    typed = options.objective, options.constraints
    return screen.remember("typed problem", typed, lambda: read_problem(*typed))


def _analysis(problem: Problem, screen: Screen) -> Analysis | None:
    is_slow = sum(not constraint.f.is_affine for constraint in problem.constraints) > QUICK_CURVES
    return screen.answer("analysis", problem, lambda: Analysis.of(problem), is_slow)


def _multipliers(problem: Problem, options: LagrangeOptions) -> list[fmpq]:
    """One for each constraint. Those not yet set are 0."""
    m = len(problem.constraints)
    return [exactly(a) for a in [*options.multipliers, *[0.0] * m][:m]]


def _best(analysis: Analysis | None) -> list[float] | None:
    """The α at which g is d*, or as near as shows, if there is one that the sliders can take."""
    if analysis is None or not (alpha := analysis.best_multipliers):
        return None
    for nudge in NUDGES:
        rounded = [nudge * float(a) for a in alpha]
        g = analysis.problem.lagrangian([exactly(a) for a in rounded]).least
        if are_close(g, analysis.dual.lower) and max(map(abs, rounded)) <= LARGEST_VALUE:
            return rounded
    return None


def _ends(problem: Problem, best: list[float] | None, i: int) -> Range:
    """A slider's range, which holds the best αᵢ with room to spare."""
    size = (abs(best[i]) or max(map(abs, best))) if best else 0
    reach = round_step(1.5 * size) if size else USUAL_REACH
    return -reach if problem.constraints[i].is_equality else 0, reach


def _problem_plot(problem: Problem, analysis: Analysis | None, alpha: Sequence[fmpq], screen: Screen) -> Plot:
    box = screen.remember("window", problem, lambda: figures.window(problem))
    if problem.dimension == 2:
        view = screen.view(box)
        figure = screen.remember("plane", (problem, view), lambda: figures.in_the_plane(problem, view))
    else:
        figure = figures.on_a_line(problem, alpha, box)
    return Plot(
        MAIN, figures.with_optima(figure, analysis, alpha) if analysis else figure, "The typed problem"
    )


def _readouts(problem: Problem, analysis: Analysis | None, alpha: Sequence[fmpq]) -> Group:
    g = d = p = ""
    if analysis:
        g, p = map(verdicts.reading, (problem.lagrangian(alpha).least, analysis.primal.value))
        d = verdicts.dual_reading(analysis)
    values = [
        Readout("$g(α)$", g, testid="dual-value"),
        Readout("$d^*$", d),
        Readout("$p^*$", p, testid="primal-value"),
    ]
    return Group(values, "columns")


def _lagrangian(
    problem: Problem, analysis: Analysis | None, alpha: Sequence[fmpq], ends: list[Range]
) -> Children:
    """A slider for each multiplier, and the formulas of L and g."""
    sliders = [_slider(i, a, ends[i]) for i, a in enumerate(alpha)]
    return [
        *sliders,
        None
        if problem.allows(alpha)
        else Text("An inequality's $α$ is negative, so $g$ is no bound.", "note"),
        Text(f"${formulas.lagrangian_tex(problem)}$"),
        Text(formulas.dual_function(problem)) if analysis else None,
    ]


def _slider(i: int, alpha: fmpq, ends: Range) -> Slider:
    value = datum(formulas.as_number(alpha))
    exact = as_written(value) if isinstance(value, Ratio) else ""
    return Slider(
        "set_multiplier", f"$α{subscript(i + 1)}$", float(value), *ends, ends[1] / STOPS, index=i, exact=exact
    )


def _verdict(analysis: Analysis | None) -> Children:
    return [Text(words, "note") for words in verdicts.verdicts(analysis)] if analysis else []

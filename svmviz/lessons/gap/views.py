"""The stage and the side panel of each of the gap page's pictures. Each has the points, and one chart."""

from collections.abc import Callable
from dataclasses import replace

from svmviz.engine import panels, toolbar
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Button, Children, Frame, Group, Menu, Plot, Slider, Text, formula
from svmviz.explain.completion import completed
from svmviz.explain.objectives import Outcome
from svmviz.figure.marks import Axis, Figure, Key, Line
from svmviz.figure.paths import NOTHING
from svmviz.figure.plane import bare, hulls
from svmviz.lessons.gap import charts, controls, figures, wording
from svmviz.lessons.gap.attempt import Attempt, obstacle
from svmviz.lessons.gap.options import GapState, Picture
from svmviz.lessons.gap.polygon import Polygon
from svmviz.lessons.gap.smo import Ascent
from svmviz.model.text import number, worked
from svmviz.solver import Solution, floats

_BARE = Axis("", 0, 1, bare=True)
BLANK = Figure([], _BARE, _BARE)  # in place of a chart that is withheld


def frame(state: GapState, screen: Screen) -> Frame:
    """The chosen picture, or why this scene has none."""
    why_not = obstacle(state.scene)
    picture = (
        _instead(state, screen, why_not)
        if why_not
        else _PICTURES[state.options.picture](Attempt(state, screen))
    )
    editing = toolbar.editing_tools(state, has_overlays=False)  # those are the optimum's, which is not drawn
    tools = [*editing, Menu("Model", [panels.model_controls(state.scene)])]
    return replace(picture, tools=tools, below=lambda: [panels.programs(state.scene)])


def primal(a: Attempt) -> Frame:
    outcome, figure = a.outcome(a.guess, a.alpha), _with_line(a, _points(a))
    if a.holds_line and outcome:
        slack = figures.slack_segments(a.objectives, outcome.guess)
        figure = figure.added(over=[slack], keys=[Key("slack $ξ$", slack)])
    side = [
        wording.readouts(outcome),
        *(wording.primal_parts(a.objectives, outcome) if outcome else []),
        *(controls.line(a) if a.holds_line else [controls.alphas(a)]),
        Group([controls.best_line(a) or controls.best_alpha(a)], "row"),
    ]
    return _frame(a, figure, _squeeze(a, outcome), [*side, _follows(a), *_remarks(a)])


def dual(a: Attempt) -> Frame:
    outcome = a.outcome(a.guess, a.alpha)
    side = [
        wording.readouts(outcome),
        *(wording.dual_parts(a.objectives, outcome) if outcome else []),
        controls.alphas(a),
        Group([controls.best_alpha(a)], "row"),
    ]
    return _frame(a, _both(a, outcome), _squeeze(a, outcome), [*side, _follows(a), *_remarks(a)])


def split(a: Attempt) -> Frame:
    outcome, selected = a.outcome(a.guess, a.alpha), a.state.selected
    # Advice tries many moves, so during a gesture the last one only keeps its slider in place.
    advice = a.advice if a.screen.settled or not outcome else a.screen.memory.last("advice")[1]
    bars, identity, note = BLANK, None, None
    if outcome:
        y = a.screen.steady("share axis", charts.share_axis(outcome, a.best_value or 0))
        bars = charts.shares(outcome, y, selected, wording.term_names(a.scene))
        identity = wording.identity(a.objectives, outcome)
        next_move = wording.recommendation(outcome, advice) if a.screen.settled else ""
        note = Text(f"{wording.diagnosis(a.objectives, outcome, selected)} {next_move}".strip(), "note")
    sliders = controls.alphas(a, advice.point if advice else None)
    buttons = [
        Button("follow_advice", "Do that", look="primary", disabled=advice is None),
        Button("hand_over", "Run SMO from here"),
    ]
    side = [wording.readouts(outcome), identity, sliders, *controls.line_sliders(a), note]
    chart = Plot("terms", bars, "The terms of the gap", scrub="pick_bar")
    return _frame(a, _both(a, outcome), chart, [*side, Group(buttons, "row")])


def ascent(a: Attempt) -> Frame:
    run, k, alpha = a.ascent, a.iteration, a.current_alpha
    outcome = a.outcome(completed(a.objectives, alpha), alpha)
    figure, chart, note = _following(a, outcome), BLANK, None
    if run:
        figure = figure.added(over=[figures.rings(a.scene, run.change(k) != 0)])
        chart, note = _by_step(a, run), wording.progress(run, k)
    side = [
        wording.readouts(outcome),
        *controls.player(a),
        controls.alphas(a),
        Text(note, "note") if note else None,
    ]
    return _frame(a, figure, Plot("values", chart, "SMO, step by step"), [*side, *_remarks(a)])


def polygon(a: Attempt) -> Frame:
    if (shape := Polygon.of(a.objectives)) is None:
        needs = "The polygon needs three points of equal weight, from both classes, and a free offset $b$."
        return _instead(a.state, a.screen, needs)
    outcome, high = a.outcome(completed(a.objectives, a.alpha), a.alpha), float(a.largest_alphas[0])
    size = a.screen.steady("polygon size", high)
    surface = charts.feasible_polygon(
        shape, a.alpha, high, a.screen.view((-0.12 * size, 1.1 * size) * 2, "polygon")
    )
    if outcome:
        surface = charts.with_hill(
            surface, shape, outcome, size, floats(a.optimum.alpha) if a.optimum else None
        )
    (j, k), lone = shape.pair, shape.lone
    total = worked(a.alpha[lone], "{} + {}", a.alpha[j], a.alpha[k], digits=3, in_tex=True)
    side = [
        wording.readouts(outcome),
        formula(f"α_{lone + 1} = α_{j + 1} + α_{k + 1} = {total}"),
        *(panels.parameter_slider(a.scene, name) for name in a.model.parameters),
        Group([controls.best_alpha(a)], "row"),
    ]
    chart = Plot("polygon", surface, "The dual's feasible polygon", minor=True)
    return _frame(a, _following(a, outcome), chart, [*side, *_remarks(a)], is_even=True)


def slater(a: Attempt) -> Frame:
    slack, reach = a.options.slack if a.model.is_soft else 0, 4 * max(a.guess.level, 1)
    bars, note = BLANK, None
    if outcome := a.outcome(a.guess, a.alpha):
        bars = charts.room_by_point(a.objectives.margins(outcome.guess) - outcome.guess.level + slack, reach)
        note = Text(wording.slater(a.objectives, outcome.guess, slack), "note")
    side = [
        panels.model_controls(a.scene, ["hard", "C"], [a.model.kernel.name]),
        Slider("slack", "every $ξ$", slack, 0, 4, 0.05) if a.model.is_soft else None,
        *controls.line(a),
        None if a.holds_line else Text("With this kernel $w$ has no arrow to drag, so $w$ and $b$ stay 0."),
    ]
    return _frame(
        a,
        _with_line(a, _points(a)),
        Plot("room", bars, "The room in each constraint", minor=True),
        [*side, note],
    )


_PICTURES: dict[Picture, Callable[[Attempt], Frame]] = {
    "primal": primal,
    "dual": dual,
    "split": split,
    "ascent": ascent,
    "polygon": polygon,
    "slater": slater,
}


def _instead(state: GapState, screen: Screen, why: str) -> Frame:
    """Only the points, and a way back to the step's example."""
    return Frame(
        [_scene_plot(state, screen, bare(state.scene, screen.view(state.scene)))], [offer_example(state, why)]
    )


def _scene_plot(state: GapState, screen: Screen, figure: Figure) -> Plot:
    """The editable plot. It is given no optimum, whose α in the tips would be taken for the student's."""
    return panels.scene_plot(state, screen, Solution(state.scene, "undecided"), figure)


def _frame(a: Attempt, figure: Figure, chart: Plot, side: Children, is_even: bool = False) -> Frame:
    """The points beside the chart. Two minor plots share the stage evenly."""
    if not a.model.is_soft and a.solution.common_point:
        (*outlines, both), keys = hulls(a.solution)
        figure = figure.added(outlines, [both], keys)
    points = replace(_scene_plot(a.state, a.screen, figure), minor=is_even)
    return Frame([Group([points, chart], "columns")], side)


def _points(a: Attempt, outcome: Outcome | None = None) -> Figure:
    return figures.points(a.objectives, a.screen.view(a.scene), outcome.alpha if outcome else None)


def _following(a: Attempt, outcome: Outcome | None) -> Figure:
    """The points, with the boundary that α stands for."""
    boundary = figures.boundary(a.scene, outcome.guess, a.screen.view(a.scene), "ink") if outcome else []
    return _points(a, outcome).added(boundary).titled("The cases and the boundary that a trial $α$ gives")


def _with_line(a: Attempt, points: Figure) -> Figure:
    """With the student's own boundary, which is no answer, and its handles."""
    figure = points.added(figures.boundary(a.scene, a.guess, a.screen.view(a.scene), "accent"))
    figure = figure.titled("A trial boundary")
    if not a.holds_line or a.scene.dimension == 1:
        return figure
    stretch = a.ruler.stretch
    tip = a.foot + stretch * a.guess.w
    keys = [] if stretch == 1 else [Key(f"arrows × {number(stretch)}", Line(NOTHING, "accent"))]
    figure = figure.added(over=figures.arrow(a.foot, tip, " $w$", "accent"), keys=keys)
    return figures.with_grips(figure, a.foot, tip, a.model.has_b)


def _both(a: Attempt, outcome: Outcome | None) -> Figure:
    """The line, the cases that α claims, and in the plane the arrow v."""
    figure = _with_line(a, _points(a, outcome).titled("A trial boundary, and the cases of a trial $α$"))
    if outcome is None or not a.holds_line or a.scene.dimension == 1:
        return figure
    tip = a.foot + a.ruler.stretch * a.objectives.v(outcome.alpha)
    return figure.added(over=figures.arrow(a.foot, tip, "$v$", "ink"))


def _squeeze(a: Attempt, outcome: Outcome | None) -> Plot:
    figure = BLANK
    if outcome:
        axis = a.screen.steady("value axis", charts.value_axis(outcome, a.best_value or 0))
        figure = charts.squeeze(outcome, a.best_value, axis)
    return Plot("squeeze", figure, "The optimum between the dual and the primal", minor=True)


def _by_step(a: Attempt, run: Ascent) -> Figure:
    x = a.screen.steady("step axis", charts.step_axis(run))
    if a.options.chart == "gap":
        return charts.gap_by_step(run, a.iteration, x, a.screen.steady("gap axis", charts.gap_axis(run)))
    y = a.screen.steady("objective axis", charts.objective_axis(run))
    return charts.values_by_step(run, a.iteration, x, y, a.best_value)


def _follows(a: Attempt) -> Text | None:
    return (
        None
        if a.holds_line
        else Text("With this kernel $w$ has no arrow to drag, so it follows $α$.", "small")
    )


def _remarks(a: Attempt) -> Children:
    """Why there is no optimum to close in on, or nothing to tell apart."""
    is_usual = a.solution.status == "optimal" and a.solution.certified and len(set(a.scene.labels)) == 2
    return [] if is_usual else panels.notes(a.solution)

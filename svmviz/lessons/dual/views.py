"""The layouts of the derivation. Each puts one move's algebra above a picture of it."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmviz.engine import panels, toolbar
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.widgets import Button, Frame, Group, Menu, Plot, Readout, Table, Text
from svmviz.explain import readings
from svmviz.explain.lagrangian import Lagrangian
from svmviz.figure.chart import xy
from svmviz.figure.marks import Axis, Figure
from svmviz.figure.plane import function_marks, svm_figure
from svmviz.figure.view import round_step
from svmviz.lessons.dual import charts, controls, notes
from svmviz.lessons.dual.bench import SLACKS, Bench, dual_is_infeasible, obstacle
from svmviz.lessons.dual.board import board, is_as_in_the_text, whole
from svmviz.lessons.dual.options import DualState, Picture
from svmviz.lessons.dual.trial import Terms, at_its_least, pieces_of
from svmviz.model.text import number, plural, subscript, to_float
from svmviz.solver import Solution
from svmviz.solver.decision import Weighted
from svmviz.solver.solution import ROUNDING

STOPS_OF_THE_CURVE = 31
ROWS_UP_TO = 3  # points; a larger scene shows the room of one
OTHER_MODEL = "The text derives the linear soft margin. Your model's own derivation is below the picture."


def layout(state: DualState, screen: Screen) -> Frame:
    """The chosen move, above the whole derivation."""
    if why_not := obstacle(state.scene):
        frame = Frame([_points(state, screen)], [offer_example(state, why_not)])
    else:
        frame = _LAYOUTS[state.options.picture](Bench(state, screen))
    tools = toolbar.editing_tools(state)
    if not any(isinstance(part, Plot) and part.key == MAIN for part in frame.stage):
        tools = [tool for tool in tools if isinstance(tool, Menu) and tool.label == "Data"]
    other = None if is_as_in_the_text(state.scene) else Text(OTHER_MODEL, "small")
    return replace(frame, tools=tools, side=[*frame.side, other], below=lambda: [whole(state.scene)])


def _primal(bench: Bench) -> Frame:
    solution = bench.screen.picture(bench.scene)
    plot = panels.scene_plot(bench.state, bench.screen, solution)
    side = [
        panels.model_controls(bench.scene, kernels=()),
        notes.card(notes.optima(bench, solution, "primal")),
    ]
    return Frame([board(bench, "primal"), plot], [*side, *panels.notes(solution)[:1]])


def _multipliers(bench: Bench) -> Frame:
    scene, trial = bench.scene, bench.trial
    shown = range(scene.n) if scene.n <= ROWS_UP_TO else [bench.i]
    rooms = trial.least_rooms
    rows = [[str(i + 1), number(rooms[i]), "✓ holds" if rooms[i] >= 0 else "✗ broken"] for i in shown]
    table = Table(["point", "room", "constraint"], rows, list(shown), "select", bench.i)
    side = [*controls.w(bench), *controls.offsets(bench), controls.point(bench), controls.slack(bench)]
    return Frame([board(bench, "multipliers"), _trial_line(bench)], [*side, table, notes.feasibility(bench)])


def _lagrangian(bench: Bench) -> Frame:
    terms = bench.trial.by_constraint()
    chart = _sum(bench, terms, "$L$", "The Lagrangian, constraint by constraint")
    values = notes.named_values({"objective": bench.trial.objective, "$L$": sum(terms.values())})
    side = [
        controls.point(bench),
        controls.alpha(bench, bench.i),
        controls.mu(bench),
        *([] if bench.scene.model.is_soft else controls.w(bench)),  # with no slack, only w can make room
        *controls.offsets(bench),
    ]
    return Frame(
        [board(bench, "lagrangian"), chart], [*side, controls.slack(bench), values, notes.feasibility(bench)]
    )


def _collecting(bench: Bench) -> Frame:
    trial = bench.trial
    terms = trial.by_unknown()
    chart = _sum(bench, terms, "$L$", "The Lagrangian, unknown by unknown")
    sums = {"$L$ as before": sum(trial.by_constraint().values()), "$L$ collected": sum(terms.values())}
    side = [*controls.w(bench), *controls.offsets(bench), controls.point(bench), controls.slack(bench)]
    return Frame(
        [board(bench, "collecting"), chart], [*side, controls.alpha(bench, bench.i), notes.named_values(sums)]
    )


def _regrouping(bench: Bench) -> Frame:
    return Frame([board(bench, "regrouping"), _slice(bench)], [*controls.alphas(bench), notes.bottom(bench)])


def _in_w(bench: Bench) -> Frame:
    L, w = bench.L, bench.trial.w
    if len(w) != 2:
        why = Text("Here $w$ does not lie in a plane, so the picture is a slice through the bowl.", "note")
        return Frame([board(bench, "w"), _slice(bench)], [*controls.alphas(bench), notes.bottom(bench), why])
    steps = L.beta[:, None] * bench.scene.X
    farthest = float(abs(steps.cumsum(axis=0)).max())
    unit = max(bench.largest_w, round_step(farthest or bench.largest_w) / 5)
    reach = bench.screen.steady("w's reach", unit * max(math.ceil(1.1 * farthest / unit), 2))
    chart = _chart(charts.bowl_from_above(steps, w, reach))
    height = notes.named_values({"the bowl's height at your $w$": float(L.in_w(w))}, L.stiffness * reach**2)
    return Frame([board(bench, "w"), chart], [*controls.alphas(bench), notes.bottom(bench), height])


def _in_b(bench: Bench) -> Frame:
    """The line in ρ is of the same kind, so it shows here too."""
    L = bench.L
    pieces = {name: piece for name, piece in (("b", L.in_b), ("ρ", L.in_rho)) if piece is not None}
    if not pieces:
        return _lacking(bench, "This model has no $b$, so its dual does not have this constraint.")
    far = bench.largest_b
    height = far * bench.usual_alpha * L.unit / 2
    plots = [_chart(charts.line_or_bowl(piece, name, far, height), name) for name, piece in pieces.items()]
    verdicts = [notes.verdict(name, piece) for name, piece in pieces.items()]
    return Frame(
        [board(bench, "b", "rho"), *plots], [*controls.alphas(bench), *verdicts, notes.level_button(bench)]
    )


def _in_slack(bench: Bench) -> Frame:
    pieces, i = bench.L.in_slack, bench.i
    if not pieces:
        return _lacking(bench, "The hard margin has no slack, so it has no $μ$, and $α$ has no cap.")
    name, far = f"ξ{subscript(i + 1)}", SLACKS[1]
    height = far * float(bench.L.price.max()) * bench.L.unit
    others = list(dict.fromkeys(pieces[:i] + pieces[i + 1 :]))
    chart = _chart(charts.line_or_bowl(pieces[i], name, far, height, others))
    side = [
        controls.point(bench),
        controls.alpha(bench, i),
        controls.mu(bench),
        notes.verdict(name, pieces[i]),
    ]
    if bench.scene.model.has_cap:
        level = sum(piece.is_bounded for piece in pieces)
        count = Text(f"Level: {level} of {plural(len(pieces), 'line')}.")
        side.append(Group([count, Button("level_slacks", "Set each $μ$ for me")], "row"))
    return Frame([board(bench, "slack"), chart], side)


def _cap(bench: Bench) -> Frame:
    scene, L, i = bench.scene, bench.L, bench.i
    if not scene.model.has_cap:
        frame = _in_slack(bench)
        why = Text("With squared slack there is no $μ$, and $α$ has no cap.", "note")
        return replace(frame, side=[why, *frame.side]) if scene.model.is_soft else frame
    size = abs(float(L.alpha[i]))
    figure = charts.level_pairs(i, size, L.mu[i], L.price[i], bench.largest_alpha, scene.cap_symbol or "")
    if scene.model.is_regression:
        figure = replace(figure, x=replace(figure.x, label=f"$|α{subscript(i + 1)}|$"))
    sliders = [
        controls.point(bench),
        controls.alpha(bench, i),
        controls.mu(bench),
        *panels.form_sliders(bench.scene),
    ]
    return Frame(
        [board(bench, "slack"), _chart(figure)],
        [*sliders, notes.verdict(f"ξ{subscript(i + 1)}", L.in_slack[i])],
    )


def _left(bench: Bench) -> Frame:
    L = bench.L
    chart = _sum(bench, at_its_least(L), "$g$", "The least value of the Lagrangian, unknown by unknown")
    checks = [
        Text(f"✓ The terms in {name} have a least value.", "good")
        if all(piece.is_bounded for piece in pieces)
        else Text(f"✗ A line in {name} slopes, and runs to $−∞$.", "warning")
        for name, pieces in pieces_of(L).items()
    ]
    bound = notes.card([Readout("the bound $g$", number(L.infimum), testid="bound", given=True)])
    return Frame(
        [board(bench, "dual"), chart], [*controls.alphas(bench), bound, *checks, notes.level_button(bench)]
    )


def _dual(bench: Bench) -> Frame:
    solution = bench.screen.picture(bench.scene)
    plot, remarks = panels.scene_plot(bench.state, bench.screen, solution), panels.notes(solution)[:1]
    if dual_is_infeasible(bench.scene):
        return Frame(
            [plot],
            [
                *panels.form_sliders(bench.scene),
                Text("No multipliers make every line level.", "note"),
                *remarks,
            ],
        )
    o, bound = solution.proved, bench.L.rest
    optimum = to_float(o.objective) if o else None
    own = Readout("your bound $g$", number(bound, readings.DIGITS), testid="bound", given=True)
    met = None
    if optimum is not None and abs(optimum - bound) <= ROUNDING * solution.scale:
        met = Text("Your bound has met the primal's optimum, so no $α$ does better.", "good")
    values = notes.card([own, *notes.optima(bench, solution, "primal", "dual")])
    best = Group([Button("best_alpha", "Best $α$", disabled=o is None)], "row")
    side = [
        *controls.alphas(bench),
        *panels.form_sliders(bench.scene),
        values,
        met or best,
        *(remarks if o is None else []),
    ]
    return Frame([plot, _bound_curve(bench, optimum)], side)


# Pictures


def _chart(figure: Figure, key: str = "chart") -> Plot:
    return Plot(key, figure, figure.title)


def _points(state: DualState, screen: Screen) -> Plot:
    return panels.scene_plot(state, screen, Solution(state.scene, "undecided"))


def _trial_line(bench: Bench) -> Plot:
    """The student's own boundary among the points."""
    scene, trial, box = bench.scene, bench.trial, bench.screen.view(bench.scene)
    unsolved = Solution(scene, "undecided")
    figure = svm_figure(unsolved, box).titled("A trial boundary")
    if trial.w.any() and scene.model.is_classifier:
        f = Weighted(scene.model.kernel, trial.w, trial.b, scene.dimension)
        figure = figure.added(
            function_marks(scene, f, trial.rho if scene.model.has_rho else 1, box, "accent")
        )
    return panels.scene_plot(bench.state, bench.screen, unsolved, figure)


def _sum(bench: Bench, terms: Terms, name: str, title: str) -> Plot:
    y = bench.screen.steady("sum axis", charts.sum_axis(terms))
    return _chart(charts.running_sum(terms, name, y, title))


def _slice(bench: Bench) -> Plot:
    L, length = bench.L, notes.length_of_v(bench.L)
    reach = bench.screen.steady("slice's reach", round_step(max(length, bench.largest_w)))
    return _chart(charts.slice_of_bowl(length, L.stiffness, reach))


def _bound_curve(bench: Bench, optimum: float | None) -> Plot:
    i, slider = bench.i, controls.alpha(bench, bench.i)
    assert slider.allowed
    values = np.union1d(np.linspace(*slider.allowed, STOPS_OF_THE_CURVE), bench.alpha[i])
    alphas = (bench.feasible.with_value(bench.alpha, i, value) for value in values)
    bounds = np.array([Lagrangian(bench.scene, alpha).rest for alpha in alphas])
    x = Axis(slider.label, slider.low, slider.high)
    y = bench.screen.steady("bound axis", charts.bound_axis(bounds, optimum))
    return _chart(charts.bound_curve(xy(values, bounds), (bench.alpha[i], bench.L.rest), optimum, x, y))


def _lacking(bench: Bench, why: str) -> Frame:
    return Frame([_points(bench.state, bench.screen)], [offer_example(bench.state, why)])


_LAYOUTS: dict[Picture, Callable[[Bench], Frame]] = {
    "primal": _primal,
    "multipliers": _multipliers,
    "lagrangian": _lagrangian,
    "collecting": _collecting,
    "regrouping": _regrouping,
    "w": _in_w,
    "b": _in_b,
    "slack": _in_slack,
    "cap": _cap,
    "left": _left,
    "dual": _dual,
}

"""The stage and the side panel of each of the gap page's pictures."""

from collections.abc import Callable
from dataclasses import replace

from svmviz.engine import panels
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Button, Children, Frame, Group, Plot, Slider, Text, Timer, Widget, formula
from svmviz.figure.contours import NOTHING
from svmviz.figure.marks import Axis, Dots, Figure, Key, Line
from svmviz.figure.plane import bare, dot_size, hulls
from svmviz.lessons.gap import figures, multipliers, wording
from svmviz.lessons.gap.attempt import MAX_POINTS, Attempt, GapState, Picture, can_attempt
from svmviz.lessons.gap.programs import Guess, Split
from svmviz.model.kernels import Array
from svmviz.model.text import number, plural, subscript
from svmviz.solver import Solution, floats

SLIDERS_UP_TO = 5  # points; a larger scene has one slider, for the selected point
PLAY_MILLISECONDS = 8000  # for a whole run


def view(state: GapState, screen: Screen) -> Frame:
    """The chosen picture, or why this scene has none."""
    if can_attempt(state.scene):
        return _PICTURES[state.options.picture](Attempt(state, screen))
    if state.scene.n > MAX_POINTS:
        return _instead(state, screen, [Text(f"This lesson takes up to {MAX_POINTS} points.", "note")])
    return _instead(state, screen, panels.notes(screen.solve(state.scene)))


def primal(a: Attempt) -> Frame:
    figure = _held(a, _points(a, None))
    if a.is_linear and not a.state.hidden:
        slack = figures.slack_segments(a.programs, a.guess)
        figure = figure.added(over=[slack], keys=[Key("slack $ξ$", slack)])
    controls = _line_controls(a) if a.is_linear else _alpha_sliders(a)
    side = [
        _readouts(a),
        _answer(a, wording.primal_sum(a.programs, a.guess)),
        *controls,
        _shortcuts(a, alpha=False),
    ]
    return Frame(_beside(_main(a, figure), _squeeze(a, None)), [*side, *_remarks(a)])


def dual(a: Attempt) -> Frame:
    total = _answer(a, wording.dual_sum(a.programs, a.alpha))
    side = [
        _readouts(a),
        total,
        Text(f"where ${wording.definition_of_v(a.programs)}$", "small"),
        *_alpha_sliders(a),
        _shortcuts(a, line=False),
        *_remarks(a),
    ]
    return Frame(_beside(_main(a, _with_v(a, _held(a, _points(a, a.alpha)))), _squeeze(a, None)), side)


def split(a: Attempt) -> Frame:
    terms, selected = a.programs.split(a.guess, a.alpha), a.state.selected
    shares = a.screen.steady("share axis", figures.share_axis(terms, a.best_value or 0))
    bars = figures.terms_by_point(terms, shares, selected)
    charts = Group(
        [_squeeze(a, terms), _chart(a, "terms", bars, "Each point's share of the gap", "pick_bar")]
    )
    stage = _beside(_main(a, _with_v(a, _held(a, _points(a, a.alpha)))), charts)
    blame = _answer(a, Text(wording.blame(a.programs, a.guess, a.alpha, selected), "note"))
    side = [_readouts(a), *_alpha_sliders(a), _rho_slider(a), _shortcuts(a), blame]
    return Frame([*stage, _answer(a, wording.identity(a.programs, a.guess, a.alpha))], side)


def ascent(a: Attempt) -> Frame:
    if a.ascent_must_wait:
        empty = Figure([], Axis("step", 0, 1), Axis("", 0, 1))
        charts = [Plot(key, empty, "Updating") for key in ("values", "gap")]
        return Frame(_beside(_main(a, _points(a, None)), Group(charts)), [Text("Updating…", "note")])
    run = a.ascent
    k = min(a.options.iteration, run.steps)
    alpha, moved = run.alphas[k], run.moved(k)
    guess = a.programs.completed(alpha)
    rings = Dots(
        NOTHING if a.state.hidden else a.scene.X[moved], "accent", size=2 * dot_size(a.scene.n), hollow=True
    )
    charts = [_chart(a, "values", figures.values_by_step(run, k, a.best_value), "Primal and dual by step")]
    if a.optimum or a.programs.is_soft:
        charts.append(_chart(a, "gap", figures.gap_by_step(run, k), "The gap by step"))
    is_playing, is_over = a.options.playing and k < run.steps, k == run.steps
    buttons = [
        Button("play", "Pause" if is_playing else "Play", not is_playing, "primary", disabled=not run.steps),
        Button("advance", "Step", disabled=is_over),
        Timer("tick", min(max(PLAY_MILLISECONDS // run.steps, 30), 700)) if is_playing else None,
    ]
    changes = [
        f"$α_{{{i + 1}}}$ {'up' if change > 0 else 'down'} by {number(abs(change), 3)}"
        for i, change in zip(moved, (alpha - run.alphas[k - 1])[moved], strict=True)
    ]
    ending = "$D$ has stopped rising." if run.converged else f"$D$ still rises after {plural(k, 'step')}."
    side = [
        wording.readouts(a.programs, guess, alpha),
        Group(buttons, "row"),
        Slider("iteration", "step", k, 0, max(run.steps, 1), 1),
        _answer(a, Text("\u2003".join(changes))),
        _answer(a, Text(ending * is_over, "note")),
    ]
    stage = _beside(_main(a, _following(a, guess, alpha).added(over=[rings])), Group(charts))
    return Frame(stage, [*side, *_remarks(a)])


def polygon(a: Attempt) -> Frame:
    if (shape := multipliers.Polygon.of(a.programs)) is None:
        needs = Text("The polygon needs three points, of both classes, and the offset $b$.", "note")
        return _instead(a.state, a.screen, [needs])
    guess, best = a.programs.completed(a.alpha), floats(a.optimum.alpha) if a.optimum else None
    size = a.screen.steady("polygon size", a.largest_alpha)
    box = a.screen.view((-0.12 * size, 1.1 * size) * 2, "polygon")
    surface = figures.dual_surface(shape, a.alpha, a.largest_alpha, box, best, a.state.hidden)
    (j, k), lone = shape.pair, shape.lone
    values = " + ".join(number(a.alpha[i], 3) for i in shape.pair)
    side = [
        wording.readouts(a.programs, guess, a.alpha),
        formula(f"α_{lone + 1} = α_{j + 1} + α_{k + 1} = {values}"),
        panels.model_controls(a.scene, [a.scene.model.form], [a.scene.model.kernel.name]),
        _shortcuts(a, line=False),
    ]
    plots = _main(a, _following(a, guess, a.alpha)), Plot("polygon", surface, "The dual's feasible polygon")
    return Frame(_beside(*plots), [*side, *_remarks(a)])


def slater(a: Attempt) -> Frame:
    slack, level = a.options.slack, a.usual_level
    bars = figures.room_by_point(a.programs.room(a.guess, slack), 4 * level)
    side = [
        panels.model_controls(a.scene, ["hard", "C"], [a.scene.model.kernel.name]),
        Slider("slack", "every $ξ$", slack, 0, 4 * max(level, 1), 0.05) if a.programs.is_soft else None,
        *_line_controls(a),
        _answer(a, Text(wording.slater(a.programs, a.guess, slack), "note")),
    ]
    return Frame(
        _beside(_main(a, _held(a, _points(a, None))), _chart(a, "room", bars, "Each point's room")), side
    )


_PICTURES: dict[Picture, Callable[[Attempt], Frame]] = {
    "primal": primal,
    "dual": dual,
    "split": split,
    "ascent": ascent,
    "polygon": polygon,
    "slater": slater,
}


def _instead(state: GapState, screen: Screen, reasons: Children) -> Frame:
    """Only the points, and a way back to the step's example."""
    figure = bare(state.scene, screen.view(state.scene))
    return Frame([_scene_plot(state, screen, figure)], [*reasons, offer_example(state)])


def _scene_plot(state: GapState, screen: Screen, figure: Figure) -> Plot:
    """The editable plot. It is given no optimum, whose α in the tips would be taken for the user's."""
    return panels.scene_plot(state, screen, Solution(state.scene, "undecided"), figure)


def _main(a: Attempt, figure: Figure) -> Plot:
    if not a.programs.is_soft and not a.state.hidden and a.solution.common_point:
        (*outlines, both), keys = hulls(a.solution)
        figure = figure.added(outlines, [both], keys)
    return _scene_plot(a.state, a.screen, figure)


def _beside(*plots: Widget) -> Children:
    return [Group(plots, "columns")]


def _answer(a: Attempt, widget: Widget) -> Widget | None:
    return None if a.state.hidden else widget


def _chart(a: Attempt, key: str, figure: Figure, label: str, scrub: str = "") -> Plot:
    x, y = a.screen.steady(f"{key} axes", (figure.x, figure.y))
    figure = replace(figure, x=x, y=y)
    return Plot(key, replace(figure, marks=[], legend=[]) if a.state.hidden else figure, label, scrub=scrub)


def _points(a: Attempt, alpha: Array | None) -> Figure:
    return figures.points(a.programs, a.screen.view(a.scene), None if a.state.hidden else alpha)


def _following(a: Attempt, guess: Guess, alpha: Array | None) -> Figure:
    """The points, with the boundary that α stands for."""
    boundary = [] if a.state.hidden else figures.boundary(a.programs, guess, a.screen.view(a.scene), "ink")
    return _points(a, alpha).added(under=boundary)


def _held(a: Attempt, points: Figure) -> Figure:
    """The points with the user's own line, which is no answer and so is never hidden."""
    box = a.screen.view(a.scene)
    if not a.is_linear:
        return (
            points
            if a.state.hidden
            else points.added(under=figures.boundary(a.programs, a.guess, box, "ink"))
        )
    tip = a.foot + a.stretch * a.guess.w
    keys = [Key(f"arrows × {number(a.stretch)}", Line(NOTHING, "accent"))] * (a.stretch != 1)
    line, arrow = (
        figures.boundary(a.programs, a.guess, box, "accent"),
        figures.arrow(a.foot, tip, " $w$", "accent"),
    )
    return figures.with_grips(points.added(line, arrow, keys), a.foot, tip, a.programs.offset)


def _with_v(a: Attempt, figure: Figure) -> Figure:
    if not a.is_linear or a.state.hidden:
        return figure
    return figure.added(over=figures.arrow(a.foot, a.foot + a.stretch * a.programs.v(a.alpha), "$v$", "ink"))


def _squeeze(a: Attempt, terms: Split | None) -> Plot:
    P, D = a.programs.primal(a.guess), a.programs.dual(a.alpha)
    axis = a.screen.steady("value axis", figures.value_axis(a.best_value or 0, P, D))
    return _chart(a, "squeeze", figures.squeeze(P, D, a.best_value, axis, terms), "Primal and dual")


def _readouts(a: Attempt) -> Widget:
    return wording.readouts(a.programs, a.guess, a.alpha)


def _line_controls(a: Attempt) -> Children:
    if not a.is_linear:
        return []
    w = ", ".join(number(value) for value in a.guess.w)
    return [
        Text(f"Your $w$ = ({w})" + f"\u2003$b$ = {number(a.guess.b)}" * a.programs.offset),
        _rho_slider(a),
    ]


def _rho_slider(a: Attempt) -> Slider | None:
    usual = a.usual_level
    return (
        Slider("rho", "$ρ$", a.guess.level, 0, 5 * usual, usual / 50)
        if a.is_linear and a.programs.nu
        else None
    )


def _alpha_sliders(a: Attempt) -> Children:
    has_all, top = a.scene.n <= SLIDERS_UP_TO, a.largest_alpha
    sliders = [
        Slider(
            "set_alpha",
            f"$α{subscript(i + 1)}$",
            float(f"{a.alpha[i]:.4g}"),
            0,
            top,
            top / 100,
            allowed=_allowed(a, i),
            index=i,
        )
        for i in (range(a.scene.n) if has_all else [a.state.selected or 0])
    ]
    return [Group([*sliders, None if has_all else Text("Pick a point to set its $α$.", "small")])]


def _allowed(a: Attempt, i: int) -> tuple[float, float]:
    low, high = multipliers.reach(a.programs, a.alpha, i)
    return low, min(high, a.largest_alpha)


def _shortcuts(a: Attempt, line: bool = True, alpha: bool = True) -> Widget:
    is_off = a.state.hidden or a.optimum is None
    return Group(
        [
            Button("best_line", "Best line", disabled=is_off) if line and a.is_linear else None,
            Button("best_alpha", "Best $α$", disabled=is_off) if alpha or not a.is_linear else None,
        ],
        "row",
    )


def _remarks(a: Attempt) -> Children:
    """Why there is no optimum to squeeze, or no line to hold."""
    is_special = a.solution.status != "optimal" or not a.solution.certified or len(set(a.scene.labels)) == 1
    has_no_line = not a.is_linear and a.options.picture in ("primal", "dual")
    follows = Text("With this kernel $w$ has no arrow to drag, so it follows $α$.", "note")
    return [*(panels.notes(a.solution) if is_special else []), follows if has_no_line else None]

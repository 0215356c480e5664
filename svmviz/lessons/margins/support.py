"""The steps about the solution itself: its slack, the few points that decide it, and a new point."""

import numpy as np

from svmviz.engine import edits, panels
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Button, Children, Frame, Group, Readout, Switch, Text, formula
from svmviz.explain.formulas import aligned
from svmviz.explain.judging import depends_on_n
from svmviz.figure.plane import svm_figure
from svmviz.figure.points import class_names
from svmviz.lessons.margins import figures
from svmviz.lessons.margins.options import Coordinate, MarginState
from svmviz.lessons.margins.parts import in_view, scene_frame
from svmviz.model.kernels import Array
from svmviz.model.scene import Model, Scene
from svmviz.model.text import number, plural, tex, to_float
from svmviz.solver import Optimum, Solution, floats

UNMOVED = 1e-9  # a change in f, relative to f, that is only rounding


def soft(state: MarginState, screen: Screen) -> Frame:
    """The two terms that C trades against each other."""
    scene, solution = state.scene, screen.certify(state.scene)
    o = solution.proved
    values = [
        Readout("width", number(o.width if o else None, 3), testid="width"),
        Readout("total slack", number(float(floats(o.slack).sum()) if o else None, 3), testid="slack"),
        Readout("with slack", plural(int(o.inside.sum()), "point") if o else "–"),
    ]
    to_soft = None if scene.model.is_soft else Group([Button("form", "Allow slack", Model().form)], "row")
    side = [
        *panels.form_sliders(scene),
        to_soft,
        Group([Group(values, "columns")], "card"),
        *panels.notes(solution)[:1],
    ]
    return scene_frame(state, screen, svm_figure(solution, screen.view(scene)), side, solution)


def sparsity(state: MarginState, screen: Screen) -> Frame:
    """The solution without some of the points, over the ghost of the one with all."""
    scene, options, box = state.scene, state.options, screen.view(state.scene)
    whole = screen.certify(scene)
    chosen = np.isin(np.arange(scene.n), options.removed)
    removed = chosen | ((whole.cases == "zero") & options.remove_zeros)
    rest = screen.certify(scene.subset(~removed), "rest") if removed.any() else whole
    verb = "Put back" if state.selected in options.removed else "Remove"
    buttons = [
        Button("delete", f"{verb} this point", disabled=state.selected is None),
        Button("put_back", "Put all back", disabled=not (chosen.any() or options.remove_zeros)),
    ]
    side = [
        Switch("remove_zeros", "Remove every point with $α = 0$", options.remove_zeros),
        Group(buttons, "row"),
        *_after_removal(whole, rest, removed),
    ]
    figure = figures.with_ghost(svm_figure(rest, box), scene, removed, whole.optimum, box)
    return scene_frame(state, screen, figure, side, rest.scene)


def _after_removal(whole: Solution, rest: Solution, removed: Array) -> Children:
    scene, before, after = whole.scene, whole.proved, rest.proved
    if after is None:
        return panels.notes(rest)
    if before is None:
        return [Text("With all the points there is no proved optimum to compare.", "note")]
    change = change_in_f(scene.X, before, after)
    values = [
        Readout("points", f"{rest.scene.n} of {scene.n}", testid="points-left"),
        Readout("largest change in $f$", number(change, 3), testid="change"),
    ]
    verdict = Text(_about_removal(scene, before, removed, change)) if removed.any() else None
    no_boundary = panels.notes(rest)[:1] if after.norm2 == 0 else []
    return [Group([Group(values, "columns"), verdict], "card"), *no_boundary]


def change_in_f(X: Array, before: Optimum, after: Optimum) -> float:
    """max |Δf| over the rows of X, or 0 where that is only rounding."""
    old = before.f(X)
    change = float(abs(after.f(X) - old).max())
    return change if change > UNMOVED * max(abs(old).max(), to_float(before.level)) else 0.0


def _about_removal(scene: Scene, before: Optimum, removed: Array, change: float) -> str:
    """Why f moved, or why it did not."""
    lost_support = (removed & before.support).any()
    if not change:
        cause = "The others can take over the weight." if lost_support else "Those points had no weight."
        return f"Nothing moved. {cause}"
    if lost_support:
        return "A support vector is gone, and $f$ has changed."
    if depends_on_n(scene):
        return "Only points with $α = 0$ are gone, but this form has $n$ in it, so the problem has changed."
    return "The old solution is still optimal, but it is not the only one, and the optimal range has grown."


def probe(state: MarginState, screen: Screen) -> Frame:
    """The class that f gives a new point."""
    scene, solution = state.scene, screen.certify(state.scene)
    at, o = np.array(state.options.probe or in_view(scene, (0.8, 0.2))[0]), solution.optimum
    at[scene.dimension :] = 0
    x, figure = at[None, : scene.dimension], svm_figure(solution, screen.view(scene))
    if o is None or np.isnan(f := float(o.f(x)[0])):
        undefined = Text("The features are not defined there.", "note") if o else None
        return scene_frame(
            state, screen, figures.with_probe(figure, at), [undefined, *panels.notes(solution)], solution
        )
    side = int(o.f.sign(x)[0])  # f itself can be too small for a float
    values = [
        Readout("$f(x)$", number(f, 3) if f or not side else "≈ 0", testid="probe-f"),
        Readout("class", class_names(scene).get(side, "a tie")),
    ]
    count = Text(f"{o.support.sum()} of the {scene.n} terms have $α > 0$.", "small") if o.certified else None
    card = Group([Group(values, "columns"), formula(_f_tex(scene, to_float(o.b), f)), count], "card")
    return scene_frame(state, screen, figures.with_probe(figure, at, side), [card], solution)


def _f_tex(scene: Scene, b: float, f: float) -> str:
    """A value of f, as the support vectors' sum and b."""
    inner = "⟨x_i, x⟩" if scene.model.is_linear else "K(x_i, x)"
    symbols, numbers = rf"{scene.model.definition.w_factor}\textstyle\sum_i α_i y_i {inner}", tex(f - b, 3)
    if scene.model.has_b:
        symbols, numbers = f"{symbols} + b", f"{numbers} {'+' if b >= 0 else '−'} {tex(abs(b), 3)}"
    return aligned([f"f(x) &= {symbols}", f"&≈ {numbers}"])


def move_probe(state: MarginState, value: tuple[int, Coordinate, Coordinate], screen: Screen) -> MarginState:
    return state.with_options(probe=edits.place(state, screen, *value[1:]))


def remove(state: MarginState, i: int | None, screen: Screen) -> MarginState:
    """Where removal is the lesson, Delete sets a point aside, or puts it back."""
    if state.options.picture != "sparsity" or len(set(state.scene.labels)) < 2:
        return edits.delete(state, i, screen)
    i = state.selected if i is None else i
    return state if i is None else state.with_options(removed=sorted({*state.options.removed} ^ {i}))


def put_back(state: MarginState, _: None, screen: Screen) -> MarginState:
    return state.with_options(removed=(), remove_zeros=False)

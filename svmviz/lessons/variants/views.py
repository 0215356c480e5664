"""The layouts of the lesson on variants."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmviz.engine import panels, toolbar
from svmviz.engine.parts import advanced, offer_example, readouts
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Button, Children, Frame, Group, Plot, Progress, Slider, Text
from svmviz.explain.judging import LeaveOneOut
from svmviz.figure.marks import Dots, Key, Texts
from svmviz.figure.plane import svm_figure
from svmviz.figure.points import dot_size
from svmviz.lessons.variants import changes, figures, learners
from svmviz.lessons.variants.options import Picture, VariantsState
from svmviz.lessons.variants.questions import QUESTIONS
from svmviz.model.text import number, plural, to_float
from svmviz.solver import Solution

MAX_POINTS = 400  # each of Newton's steps may solve for as many unknowns
SHARED_UP_TO = 100  # points; a larger fit is slow enough to hold other users up


def layout(state: VariantsState, screen: Screen) -> Frame:
    """The chosen picture, or why it cannot show this scene."""
    picture, scene = state.options.picture, state.scene
    if not scene.n:
        frame = changes.cannot_show(state, screen, "There are no points yet.")
    elif picture in QUESTIONS:
        frame = changes.predicting(state, screen, picture)
    elif picture != "all" and not scene.model.is_classifier:
        frame = changes.cannot_show(state, screen, changes.NEEDS_LABELS)
    elif picture in ("logistic", "perceptron") and scene.n > MAX_POINTS:
        frame = changes.cannot_show(state, screen, f"This step takes at most {MAX_POINTS} points.")
    else:
        frame = _LAYOUTS[picture](state, screen)
    return replace(frame, tools=toolbar.editing_tools(state))


def _logistic(state: VariantsState, screen: Screen) -> Frame:
    scene, box = changes.plain(state.scene), screen.view(state.scene)
    solution, slider = screen.certify(scene), panels.parameter_slider(scene, "C")
    fit = screen.answer("logistic", scene.problem, lambda: learners.logistic(scene), scene.n > SHARED_UP_TO)
    if fit is None or (o := solution.optimum) is None:
        why = "Logistic regression found no minimum. It needs both classes, and numbers of a moderate size."
        trouble = [] if state.hidden else panels.notes(solution)[:1] if fit else [offer_example(state, why)]
        return Frame([panels.scene_plot(state, screen, solution)], [slider, *trouble])
    figure = figures.with_boundary(svm_figure(solution, box), fit.f, box, "logistic")
    chart = figures.shares(scene, fit, o, screen.steady("score axis", figures.score_axis(fit, o)))
    support = str(o.support.sum()) if o.certified else "–"
    cards: Children = [
        Text("Points with $α > 0$", "heading"),
        readouts({"SVM": f"{support} of {scene.n}", "logistic": f"all {scene.n}"}),
    ]
    if (i := state.selected) is not None:
        own = number(fit.alpha[i]) if fit.alpha[i] else "too small to print"
        values = readouts({"SVM": number(to_float(o.alpha[i])), "logistic": own})
        cards = [*cards, Text(f"The $α$ of point {i + 1}", "heading"), values]
    aside = None if scene.problem == state.scene.problem else Text(changes.PLAIN, "small")
    stage = [panels.scene_plot(state, screen, solution, figure), Plot("chart", chart, chart.title)]
    return Frame([Group(stage, "columns")], [slider, *cards, aside])


def _perceptron(state: VariantsState, screen: Screen) -> Frame:
    scene, options, box = state.scene, state.options, screen.view(state.scene)
    solution, first = screen.certify(scene), min(options.first, scene.n)
    run = screen.answer("perceptron", (scene.problem, first), lambda: learners.Perceptron(scene, first - 1))
    if run is None:  # whether it stops would tell whether the classes can be separated
        return Frame([panels.scene_plot(state, screen, solution)])
    total = len(run.mistakes)
    count = min(options.mistakes, total)
    fit, o, figure = run.after(count), solution.optimum, svm_figure(solution, box)
    if fit.norm:
        figure = figures.with_boundary(figure, fit.f, box, "perceptron")
    if count < total:
        ring = Dots(scene.places[[run.mistakes[count]]], "ink", "triangle", 2.4 * dot_size(scene.n), True)
        figure = figure.added(over=[ring], keys=[Key("next mistake", ring)])
    chart = figures.counts(scene, fit.alpha, o)
    buttons = [
        Button("mistakes", "Next mistake", count + 1, "primary", disabled=count == total),
        Button("mistakes", "To the end", learners.MAX_MISTAKES, disabled=count == total),
        Button("mistakes", "Reset", 0, disabled=not count),
    ]
    side = [
        Group(buttons, "row"),
        Slider("mistakes", "mistakes", count, 0, total, 1),
        Slider("first", "first point", first, 1, max(scene.n, 2), 1),
        readouts(
            {"perceptron's width": number(fit.width, 3), "SVM's width": number(o.width if o else None, 3)}
        ),
        Text(_progress_of(run, fit, count), "note"),
    ]
    stage = [panels.scene_plot(state, screen, solution, figure), Plot("chart", chart, chart.title)]
    return Frame([Group(stage, "columns")], side)


def _progress_of(run: learners.Perceptron, fit: learners.Fit, count: int) -> str:
    if count < len(run.mistakes):
        return f"It has $y·f ≤ 0$ at {plural(int((fit.scores <= 0).sum()), 'point')}."
    if run.has_stopped:
        return f"It stopped after {plural(count, 'mistake')}, with every point on its own side."
    return f"It has not stopped after {count} mistakes. If no boundary separates the classes, it never will."


def _leave_one_out(state: VariantsState, screen: Screen) -> Frame:
    scene, box = state.scene, screen.view(state.scene)
    if scene.n < 2:
        return changes.cannot_show(state, screen, "To leave one point out, there must be at least two.")
    solution = screen.certify(scene)
    run = advanced(screen, "left out", (scene.problem, solution.certified), lambda: LeaveOneOut(solution))
    figure = svm_figure(solution, box, run.losses == 1 if run and run.is_finished else None)
    side: Children = panels.form_sliders(scene)
    if (i := state.selected) is not None:
        others = screen.certify(scene.held_out([i]), "without")
        figure = figures.with_other_boundary(figure, others, box, f"without point {i + 1}")
        if "numbers" not in scene.display.overlays:
            figure = figure.added(over=[Texts(scene.places[[i]], [str(i + 1)], "accent")])
        side = [*side, _without(others, i)]
    return Frame([panels.scene_plot(state, screen, solution, figure)], [*side, *_tally(run)])


def _without(others: Solution, i: int) -> Text | None:
    if others.status == "hidden":
        return None
    if not others.certified or (wrong := others.test_mistakes) is None:
        return Text(f"Without point {i + 1}, the rest have no proved optimum.", "note")
    return Text(
        f"Left out, point {i + 1} is {'an error' if wrong[0] else 'still classified correctly'}.", "note"
    )


def _tally(run: LeaveOneOut | None) -> Children:
    if run is None:
        return [readouts({"errors when left out": "–", "support vectors": "–"})]
    if not run.is_finished:
        return [Progress("Leaving each point out", run.done, run.total)]
    values = {"errors when left out": f"{(run.losses == 1).sum()} of {run.scene.n}"}
    unknown = int(np.isnan(run.losses).sum())
    doubt = Text(f"For {plural(unknown, 'point')} it is not known.", "note") if unknown else None
    if run.bound is None:
        why = "The bound needs the hard or the $C$ form, and a free point to fix $b$. It does not apply here."
        return [readouts(values), Text(why, "note"), doubt]
    return [readouts(values | {"support vectors": str(run.bound)}), doubt]


def _all_changes(state: VariantsState, screen: Screen) -> Frame:
    """The changes together, above the primal and the dual that they give."""
    scene, model, solution = state.scene, state.scene.model, screen.picture(state.scene)
    side = [
        panels.loss_choice(model),
        panels.offset_choice(model),
        *panels.form_sliders(scene),
        changes.weight_slider(state, scene) if model.definition.takes_class_weights else None,
        changes.values(screen, solution),
    ]
    return Frame([changes.dual_board(scene), panels.scene_plot(state, screen, solution)], side)


_LAYOUTS: dict[Picture, Callable[[VariantsState, Screen], Frame]] = {
    "logistic": _logistic,
    "perceptron": _perceptron,
    "leave-one-out": _leave_one_out,
    "all": _all_changes,
}

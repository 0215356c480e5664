"""Judging the model on points that it was not fitted to: test points, k-fold and leave-one-out."""

from dataclasses import dataclass

import numpy as np

from svmviz.engine import edits
from svmviz.engine.lesson import Handler
from svmviz.engine.parts import advanced
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import (
    Button,
    Children,
    Choice,
    Group,
    Plot,
    Progress,
    Readout,
    Slider,
    Switch,
    Text,
)
from svmviz.explain import judging
from svmviz.explain.judging import CrossValidation, LeaveOneOut
from svmviz.lessons.playground.options import MAX_FOLDS, Playground
from svmviz.lessons.playground.scores import cell_label, score_label, scores_figure
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.scene import Point, Scene
from svmviz.model.text import number, plural
from svmviz.solver import Solution

SEEDS = 50  # on the slider; its box takes any

_WAYS = {"": "no", "test": "test points", "folds": "$k$-fold", "leave_one_out": "leave one out"}


@dataclass(frozen=True)
class Judgement:
    """What judging adds to the frame."""

    panel: Group | None = None
    plot: Plot | None = None
    left_out: Array | None = None  # the points that are errors once they are left out


def choice(state: Playground) -> Children:
    """The ways to judge. One class has no errors to count, and a regression has no test points."""
    model = state.scene.model
    ways = [(way, label) for way, label in _WAYS.items() if way != "test" or model.is_classifier]
    chosen = Choice("judge", "Judge the model", state.options.judge, ways, "bare")
    return [] if model.is_one_class else [Text("Judge the model on other points", "heading"), chosen]


def judgement(state: Playground, screen: Screen, solution: Solution) -> Judgement:
    """A scene that brings test points is judged on them unasked."""
    way = state.options.judge or ("test" if state.scene.test else "")
    if not way or state.scene.model.is_one_class:
        return Judgement()
    try:
        return {"test": _on_test_points, "folds": _by_folds, "leave_one_out": _leaving_one_out}[way](
            state, screen, solution
        )
    except InputError as why_not:
        return Judgement(_card(state, [Text(str(why_not), "note")]))


def _on_test_points(state: Playground, screen: Screen, solution: Solution) -> Judgement:
    options, test, wrong = state.options, state.scene.test, solution.test_mistakes
    if not state.scene.model.is_classifier:
        return Judgement()
    errors = "–" if wrong is None else f"{wrong.sum()} of {len(wrong)}"
    if not options.judge:
        opens = Button("judge", "Change…", "test", title="Change the test points")
        return Judgement(Group([Readout("test errors", errors, testid="test-errors"), opens], "row"))
    buttons = [
        Button("hold_out", "Hold out"),
        Button("put_back", "Put back", disabled=not test),
        Button("remove_test", "Remove", disabled=not test),
    ]
    controls = [
        Readout("test errors", errors, testid="test-errors"),
        Switch("adds_test", "A click adds a test point", options.adds_test),
        Slider("share", "hold out", options.share, 0.05, 0.9, 0.05),
        Slider("seed", "seed", options.seed, 0, SEEDS, 1),
        Group(buttons, "row"),
    ]
    return Judgement(_card(state, controls))


def _by_folds(state: Playground, screen: Screen, solution: Solution) -> Judgement:
    scene, options = state.scene, state.options
    folds = min(options.folds, max(scene.n, 2))
    grid = judging.usual_grid(scene) if scene.n else {}
    everywhere = scene.with_model(**{name: values[0] for name, values in grid.items()})
    key = everywhere.problem, folds, options.seed  # so that the scores stay while C and γ move
    run = advanced(screen, "folds", key, lambda: CrossValidation(scene, folds, options.seed))
    controls: Children = [
        Slider("folds", "folds $k$", options.folds, 2, MAX_FOLDS, 1),
        Slider("seed", "seed", options.seed, 0, SEEDS, 1),
    ]
    if run is None:
        return Judgement(_card(state, controls))
    if not run.is_finished:
        controls = [*controls, Progress("Fitting", run.done, run.total)]
    elif run.best is None:
        controls = [*controls, Text("No setting has an optimum on every fold.", "note")]
    else:
        best = Button("take_cell", f"Take the best: {cell_label(run.best)}", run.best, "primary")
        least = Readout("least error", score_label(scene, float(np.nanmin(run.scores))), testid="fold-error")
        controls = [*controls, Group([least, best if run.best else None], "row")]
    figure = scores_figure(run, scene)
    return Judgement(_card(state, controls), Plot("folds", figure, figure.title) if run.grid else None)


def _leaving_one_out(state: Playground, screen: Screen, solution: Solution) -> Judgement:
    scene = state.scene
    run = advanced(screen, "left out", (scene.problem, solution.certified), lambda: LeaveOneOut(solution))
    if run is None:
        return Judgement(_card(state, [Readout("errors when left out", "–")]))
    if not run.is_finished:
        return Judgement(_card(state, [Progress("Leaving each point out", run.done, run.total)]))
    unknown = int(np.isnan(run.losses).sum())
    doubt = Text(f"Without each of {plural(unknown, 'point')}, the rest have no proved optimum.", "note")
    if scene.model.is_regression:
        mean = Readout("mean $(t − f)^2$ when left out", number(run.losses.mean(), 3), testid="left-out")
        return Judgement(_card(state, [mean, doubt if unknown else None]))
    wrong = run.losses == 1
    values = [Readout("errors when left out", f"{wrong.sum()} of {scene.n}", testid="left-out")]
    if run.bound is None:
        why = "Support vectors bound this only in the hard and $C$ forms, where a free point fixes $b$."
    else:
        values.append(Readout("at most", str(run.bound), testid="left-out-bound"))
        why = (
            "Leaving out a point with $α = 0$ changes nothing, so only a support vector can become an error."
        )
    panel = [Group(values, "columns"), Text(why, "small"), doubt if unknown else None]
    return Judgement(_card(state, panel), left_out=wrong)


def _card(state: Playground, children: Children) -> Group:
    heading = Text(f"Judging: {_WAYS[state.options.judge]}", "heading")
    return Group([Group([heading, Button("judge", "Close", "")], "row"), *children], "card")


def add(state: Playground, value: tuple[float, float, bool], screen: Screen) -> Playground:
    """A click adds a test point while the switch says so."""
    scene, (x, y, other_class) = state.scene, value
    if not (state.options.adds_test and state.options.judge == "test" and scene.model.is_classifier):
        return edits.add(state, value, screen)
    points, labels = (scene.test.points, scene.test.labels) if scene.test else ((), ())
    point, label = edits.place(state, screen, x, y)[: scene.dimension], state.view.label
    return edits.in_same_view(
        state, scene.with_test([*points, point], [*labels, -label if other_class else label])
    )


def move_test(state: Playground, value: tuple[int, float, float], screen: Screen) -> Playground:
    scene, (i, x, y) = state.scene, value
    points, labels = _test_points(scene, i)
    points[i] = edits.place(state, screen, x, y)[: scene.dimension]
    return edits.in_same_view(state, scene.with_test(points, labels))


def delete_test(state: Playground, i: int, screen: Screen) -> Playground:
    points, labels = _test_points(state.scene, i)
    del points[i], labels[i]
    return edits.in_same_view(state, state.scene.with_test(points, labels))


def _test_points(scene: Scene, i: int) -> tuple[list[Point], list[int]]:
    """The test points and their labels, to edit the i-th."""
    if scene.test is None or not 0 <= i < scene.test.n:
        raise InputError("That test point no longer exists.")
    return list(scene.test.points), list(scene.test.labels)


def hold_out(state: Playground, _: None, screen: Screen) -> Playground:
    split = judging.hold_out(state.scene, state.options.share, state.options.seed)
    return edits.in_same_view(state, split).with_selected(None)


def put_back(state: Playground, _: None, screen: Screen) -> Playground:
    return edits.in_same_view(state, judging.put_back(state.scene))


def remove_test(state: Playground, _: None, screen: Screen) -> Playground:
    return edits.in_same_view(state, state.scene.without_test())


def take_cell(state: Playground, parameters: dict[str, float], screen: Screen) -> Playground:
    return state.with_scene(state.scene.with_model(**parameters))


def pick_cell(state: Playground, i: int, screen: Screen) -> Playground:
    """The setting of the i-th cell of the table of scores."""
    cells = CrossValidation(state.scene, folds=2).cells
    return take_cell(state, cells[i], screen) if 0 <= i < len(cells) else state


EVENTS: dict[str, Handler] = {
    "add": add,
    "move_test": move_test,
    "delete_test": delete_test,
    "hold_out": hold_out,
    "put_back": put_back,
    "remove_test": remove_test,
    "take_cell": take_cell,
    "pick_cell": pick_cell,
}

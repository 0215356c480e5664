"""The playground: the points, with the model's controls and its values beside them."""

from dataclasses import replace

from svmviz.engine import panels, toolbar
from svmviz.engine.features import feature_plot
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Frame, Group, Plot
from svmviz.figure.marks import Handles
from svmviz.lessons.playground import changes
from svmviz.lessons.playground.judge import judgement
from svmviz.lessons.playground.options import Playground
from svmviz.model.kernels import Array
from svmviz.solver import Solution


def frame(state: Playground, screen: Screen) -> Frame:
    """The picture comes first, as the finish alone decides it. cvxpy's values may follow it."""
    scene, solution = state.scene, screen.picture(state.scene)
    judged = judgement(state, screen, solution)
    main = _main_plot(state, screen, solution, judged.left_out)
    beside = judged.plot
    if not beside and changes.shows_features(scene) and not state.options.hides_features:
        beside = feature_plot(state, screen, solution)
    side = [
        panels.model_controls(scene, more=changes.menu(state)),
        changes.scale_advice(scene, screen),
        judged.panel,
        panels.following_objectives(screen, solution),
        panels.summary(solution),
        *panels.notes(solution),
    ]
    return Frame(
        [Group([main, beside], "columns") if beside else main],
        side,
        toolbar.editing_tools(state),
        below=lambda: [panels.programs(scene), panels.point_table(state, solution)],
    )


def _main_plot(state: Playground, screen: Screen, solution: Solution, left_out: Array | None) -> Plot:
    scene = state.scene
    figure = panels.scene_figure(screen, solution, left_out)
    if scene.test:
        figure = replace(
            figure, handles=[Handles(scene.test.places, "move_test", name="test point", remove="delete_test")]
        )
    return panels.scene_plot(state, screen, solution, figure)

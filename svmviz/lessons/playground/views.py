"""Place points, move sliders, and watch cvxpy solve the primal and the dual."""

from svmviz.engine import panels, toolbar
from svmviz.engine.screen import Screen
from svmviz.engine.state import Options, State
from svmviz.engine.widgets import Frame


def frame(state: State[Options], screen: Screen) -> Frame:
    solution = screen.solve(state.scene)
    return Frame(
        tools=toolbar.editing_tools(state),
        stage=[panels.scene_plot(state, screen, solution)],
        side=[
            panels.model_controls(state.scene),
            panels.objectives(solution),
            panels.summary(solution),
            *panels.notes(solution),
        ],
        below=[panels.programs(state.scene), panels.point_table(state, solution)]
        if screen.sees_below
        else [],
    )

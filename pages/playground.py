"""Place points, move sliders, and watch cvxpy solve the primal and the dual."""

from svmviz.engine import panels, toolbar
from svmviz.engine.page import Page
from svmviz.engine.screen import Screen
from svmviz.engine.state import Options, State
from svmviz.engine.widgets import Frame, Text
from svmviz.model import presets

HINT = "Drag a point across the margin and watch its colour. Click empty space to add one."


def frame(state: State[Options], screen: Screen) -> Frame:
    solution = screen.solve(state.scene)
    hint = None if state.controls.mine or state.controls.presenter else Text(HINT, "try")
    return Frame(
        tools=toolbar.editing_tools(state),
        stage=[panels.scene_plot(state, screen, solution)],
        side=[
            panels.model_controls(state.scene),
            panels.objectives(solution),
            panels.summary(solution),
            *panels.notes(solution),
            hint,
        ],
        below=[panels.programs(state.scene), panels.point_table(state, solution)]
        if screen.sees_below
        else [],
    )


PAGE = Page(frame, scene=presets.THREE_CASES)

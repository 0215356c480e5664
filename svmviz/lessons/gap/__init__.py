"""Open the duality gap by hand, see what it is made of, and watch SMO close it."""

from dataclasses import replace

from svmviz.engine import panels, toolbar
from svmviz.engine.lesson import Lesson
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Frame, Menu
from svmviz.lessons.gap.attempt import GapOptions, GapState
from svmviz.lessons.gap.examples import EXAMPLES
from svmviz.lessons.gap.gestures import EVENTS
from svmviz.lessons.gap.views import view


def frame(state: GapState, screen: Screen) -> Frame:
    # The overlays under Show are the optimum's, which this page does not draw.
    editing = toolbar.editing_tools(state, has_overlays=False)
    tools = [*editing, Menu("Model", [panels.model_controls(state.scene)])]
    return replace(view(state, screen), tools=tools, below=[panels.programs(state.scene)])


LESSON = Lesson(frame, GapOptions, EVENTS, EXAMPLES)

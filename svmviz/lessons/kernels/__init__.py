"""Kernels: the feature map, the Gram matrix, and the representer theorem."""

from dataclasses import replace

from svmviz.engine import toolbar
from svmviz.engine.lesson import Lesson
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import Frame
from svmviz.lessons.kernels.examples import EXAMPLES
from svmviz.lessons.kernels.views import EVENTS, KernelOptions, layout


def frame(state: State[KernelOptions], screen: Screen) -> Frame:
    return replace(layout(state, screen), tools=toolbar.editing_tools(state))


LESSON = Lesson(frame, KernelOptions, EVENTS, EXAMPLES)

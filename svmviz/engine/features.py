"""The feature space as a plot, for any page that shows it beside the points."""

from typing import Any

from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import Plot
from svmviz.figure.space import Framing, feature_figure, has_feature_figure
from svmviz.solver import Solution


def feature_plot(state: State[Any], screen: Screen, solution: Solution, key: str = "features") -> Plot | None:
    """The lifted points, if they can be drawn. The axes and the camera keep still during a gesture."""
    if not has_feature_figure(solution.scene):
        return None
    aspect = screen.aspect(key)
    framing = screen.steady(key, Framing.fitted(solution, aspect))
    figure = feature_figure(solution, state.selected, aspect, framing)
    return Plot(key, figure, "The points in the feature space")

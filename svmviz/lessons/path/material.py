"""What one frame of the page is made from: the scene's solution, its path, and the charts of both."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

from svmviz.engine.parts import Solved
from svmviz.engine.screen import Screen
from svmviz.engine.state import Options
from svmviz.engine.sweep import Kept, chart_plot, keep, steady_axis, sweep_key
from svmviz.engine.widgets import Widget
from svmviz.explain.sweep import Effort, Measure, Measures, Sweep, sweep, value
from svmviz.figure.marks import Axis
from svmviz.figure.sweep import Chart
from svmviz.lessons.path import figures, tracing
from svmviz.lessons.path.analysis import Path
from svmviz.model.limits import MIN_PARAMETER
from svmviz.model.scene import Scene
from svmviz.solver import Optimum
from svmviz.solver.deadline import Deadline

QUICK_UP_TO = 30  # points; a linear path this small takes only milliseconds
FIRST_SHARE = 0.01  # of a linear axis, at which a rough path starts


class PathOptions(Options, frozen=True):
    """What the page is about, the scale of α's chart, and the curve that the width's step shows."""

    topic: Literal["alpha", "breakpoints", "hard", "values", "width", "errors", "units"] = "alpha"
    linear_axes: bool = False
    curve: Literal["width", "support"] = "width"


def kept_path(scene: Scene, screen: Screen, on_linear_axes: bool = False) -> Kept[Path]:
    """The scene's path. During a drag it keeps to the span that is on show."""

    def trace(effort: Effort) -> Path:
        earlier = screen.memory.last("path")[1]
        if not effort.is_rough or earlier is None:
            return tracing.trace(scene, effort)
        if not on_linear_axes:
            return tracing.trace(scene, effort, earlier.span)
        high = figures.linear_axis(scene, earlier).high
        return tracing.trace(scene, effort, (max(FIRST_SHARE * high, MIN_PARAMETER), high))

    return keep(scene, screen, "path", trace, slow=scene.n > QUICK_UP_TO or not scene.model.is_linear)


@dataclass(frozen=True)
class Material(Solved[PathOptions]):
    """All that one frame is made from."""

    @cached_property
    def kept(self) -> Kept[Path]:
        """A chart of a measure makes its own solves, so beside one a drag traces no path."""
        if self._charts_a_measure and not (self.screen.settled or self._has_the_path):
            return Kept(None)
        return kept_path(self.scene, self.screen, self._is_linear)

    @property
    def _charts_a_measure(self) -> bool:
        return self.state.options.topic in ("values", "width", "errors")

    @property
    def _has_the_path(self) -> bool:
        return self.screen.memory.remembers("path", sweep_key(self.scene))

    @property
    def path(self) -> Path | None:
        return self.kept.result

    @property
    def whole_path(self) -> Path | None:
        """The path, unless it joins too few solves to speak of its breakpoints."""
        path = self.path
        return path if path and (path.is_exact or not self.kept.is_rough) else None

    @property
    def optimum(self) -> Optimum | None:
        return self.solution.proved

    @property
    def can_be_linear(self) -> bool:
        return not self._charts_a_measure and tracing.has_exact_path(self.scene)

    @property
    def _is_linear(self) -> bool:
        return self.state.options.linear_axes and self.can_be_linear

    @cached_property
    def axis(self) -> Axis:
        scene, path = self.scene, self.path
        if path and self._is_linear:
            return steady_axis(self.screen, figures.linear_axis(scene, path))
        span = path.span if path else tracing.usual_span(scene)
        return steady_axis(self.screen, figures.parameter_axis(scene, span))

    @cached_property
    def nearest(self) -> int | None:
        return self.whole_path.nearest(value(self.scene)) if self.whole_path else None

    def strands(self) -> Widget:
        """The chart of every α."""
        scene, screen, path, x = self.scene, self.screen, self.path, self.axis
        if path is None:
            return chart_plot("path", scene, figures.no_strands(scene, x), [], self.kept.why_none)
        made_from = sweep_key(scene), x, self.kept.is_rough, screen.settled
        steady, is_rough = partial(steady_axis, screen), self.whole_path is None
        drawn = screen.remember(
            "strands", made_from, lambda: figures.strands(scene, path, x, steady, is_rough)
        )
        figure = drawn.figure.added(under=[drawn.selected(self.state.selected)])
        return chart_plot("path", scene, figure, drawn.dots(self.solution))

    def curves(self, measure: Measure, in_a_drag: Measure | None = None) -> Kept[Sweep]:
        """The measure across the axis. One that is too slow for a drag names another for that."""

        def solves(effort: Effort) -> Sweep:
            grid = tracing.grid(self.scene, (self.axis.low, self.axis.high), effort)
            chosen = in_a_drag if in_a_drag and effort.is_rough else measure
            return sweep(self.scene, grid, Deadline(effort.seconds), chosen, effort.warm)

        return keep(self.scene, self.screen, f"path {measure.__name__}", solves)

    def chart(self, chart: Chart, kept: Kept[Sweep], here: Measures, title: str) -> Widget:
        curves = kept.result.curves if kept.result else {}
        if self.path and self.path.is_exact:
            curves["support"] = self.path.support
        figure = chart.figure(self.axis, curves)
        figure = replace(
            figure, y=steady_axis(self.screen, figure.y), title=f"{title} against {self.axis.label}"
        )
        return chart_plot("path", self.scene, figure, chart.dots(value(self.scene), here), kept.why_none)

"""Charts of a solution's measures against C, λ or ν, with a cursor at the scene's own value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmviz.figure.chart import fitted_axis, vertical, xy
from svmviz.figure.marks import Axis, Dash, Dots, Figure, Ink, Key, Line, Texts
from svmviz.figure.paths import NOTHING
from svmviz.model.kernels import Array
from svmviz.model.text import number


@dataclass(frozen=True)
class Curve:
    """A measure, by its name in a sweep's `curves`, and its line."""

    name: str
    label: str = ""
    ink: Ink = "ink"
    dash: Dash = "solid"
    width: float = 2.5


@dataclass(frozen=True)
class Chart:
    """Curves that share a y axis."""

    label: str
    curves: Sequence[Curve]
    log: bool = False

    def figure(self, x: Axis, data: Mapping[str, Array]) -> Figure:
        """The curves, on a y axis that fits them."""
        lines = [Line(data.get(c.name, NOTHING), c.ink, c.width, c.dash) for c in self.curves]
        keys = [Key(c.label, line) for c, line in zip(self.curves, lines, strict=True) if c.label]
        return Figure(lines, x, self._axis(np.concatenate([line.xy[:, 1] for line in lines])), legend=keys)

    def dots(self, value: float, measures: Mapping[str, float]) -> list[Dots]:
        """Where the scene's own solution lies."""
        return [Dots(xy(value, [measures.get(c.name, np.nan) for c in self.curves]), "accent", size=11)]

    def _axis(self, values: Array) -> Axis:
        values = values[values > 0]
        if not self.log:
            return fitted_axis(self.label, [0, values.max() if len(values) else 1], 0.04)
        decades = fitted_axis("", np.log10(values))
        return Axis(self.label, 10**decades.low, 10**decades.high, log=True)


def with_cursor(figure: Figure, value: float, dots: Sequence[Dots], why_empty: str = "") -> Figure:
    """The figure with its cursor and dots. An empty chart shows the cursor, and says why there is no more."""
    x, y = figure.x, figure.y
    cursor = vertical(value, y, "accent", "solid", 2, f"{x.label} $= {number(value)}$")
    if why_empty:
        return replace(
            figure, marks=[cursor, Texts(xy(_middle(x), _middle(y)), [why_empty], "muted", "centre")]
        )
    return figure.added(over=[cursor, *dots])


def _middle(axis: Axis) -> float:
    return (axis.low * axis.high) ** 0.5 if axis.log else (axis.low + axis.high) / 2

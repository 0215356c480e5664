"""What to draw, said once. Plotly, matplotlib and TikZ each render these marks.

Positions are in data units. Sizes and widths are in pixels of a plot about 640 wide, and a renderer scales
them to its page. Labels are those of `svmviz.model.text`. Later marks are drawn over earlier ones.

On the screen, the page's words explain much of a plot. An export stands alone, so there a mark's `name`
joins the legend.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from svmviz.model.kernels import Array
from svmviz.model.text import Notation, in_notation

# Colour means KKT case. All else is neutral, but for `accent` (what the user holds or chose) and the
# tints of the boundary's two sides.
Ink = Literal["zero", "free", "bound", "undecided", "ink", "muted", "accent", "positive", "negative"]
Shape = Literal["circle", "square", "diamond", "cross", "triangle"]
Dash = Literal["solid", "dash", "dot"]
Anchor = Literal["centre", "above", "below", "left", "right"]
Vector = tuple[float, float, float]

EYE: Vector = (0.8, -1.6, 0.55)  # the usual view of a 3-D figure: from the front, a little above


@dataclass(frozen=True)
class Line:
    """Polylines through the rows of xy (k × 2, or k × 3 in a 3-D figure). A row of NaN lifts the pen."""

    xy: Array
    ink: Ink = "ink"
    width: float = 2
    dash: Dash = "solid"
    name: str = ""
    is_veiled: bool = False  # by a surface that the browser paints under all marks, so it is drawn faintly


@dataclass(frozen=True)
class Area:
    """Filled rings, parted by rows of NaN. A ring that winds the other way is a hole."""

    xy: Array
    ink: Ink = "muted"
    opacity: float = 0.15
    name: str = ""


@dataclass(frozen=True)
class Dots:
    """Markers at the rows of xy (k × 2, or k × 3 in a 3-D figure). `palette.marker` gives their paint."""

    xy: Array
    ink: Ink = "ink"
    shape: Shape = "circle"
    size: float | Array = 13  # the diameter, for all or for each
    hollow: bool = False
    name: str = ""
    is_grip: bool = False  # it only shows where to drag, so exports leave it out
    is_veiled: bool = False  # as for a line


@dataclass(frozen=True)
class Texts:
    """One label for each row of xy, set clear of a marker there. `anchor` says on which side."""

    xy: Array
    labels: Sequence[str]
    ink: Ink = "ink"
    anchor: Anchor = "above"
    size: float = 1  # as a share of the usual type, on the screen. A page fits its own.


@dataclass(frozen=True)
class Arrow:
    """A straight arrow from the first row of xy to the second."""

    xy: Array
    ink: Ink = "ink"
    width: float = 2
    both_ends: bool = False


@dataclass(frozen=True)
class Cells:
    """A matrix as shaded cells, with z[i, j] centred at (j + 1, i + 1) and shaded by `palette.shades`."""

    z: Array


@dataclass(frozen=True)
class Surface:
    """The heights z[j, i] over (x[i], y[j]), in a 3-D figure."""

    x: Array
    y: Array
    z: Array
    opacity: float = 0.85


@dataclass(frozen=True)
class Sheet:
    """A flat, translucent face in a 3-D figure. The rows of xy (k × 3) go round a convex polygon."""

    xy: Array
    ink: Ink = "muted"
    opacity: float = 0.3


Mark = Line | Area | Dots | Texts | Arrow | Cells | Surface | Sheet


@dataclass(frozen=True)
class Key:
    """One entry of the legend: a label beside the style of a mark, whose position is not used."""

    label: str
    mark: Line | Area | Dots
    minor: bool = False  # a narrow plot on the screen may leave it out


@dataclass(frozen=True)
class Axis:
    """An axis from `low` to `high`, in data units even where it is logarithmic. high < low reverses it."""

    label: str
    low: float
    high: float
    log: bool = False
    step: float | None = None  # between grid lines; None leaves it to the renderer
    bare: bool = False  # only its name shows: no grid, ticks or numbers
    numbered: tuple[int, int] | None = None  # the only range in which multiples of `step` get a number


@dataclass(frozen=True)
class Handles:
    """Places on the screen that answer the pointer and the keyboard. Exports leave them out.

    Dragging one sends the event `drag` with [index, x, y], and picking one sends `pick` with its index.
    """

    xy: Array
    drag: str = ""
    pick: str = ""
    tips: Sequence[str] = ()  # shown on hover, one for each row or none
    name: str = "point"  # for screen readers
    selected: int | None = None  # gets a ring, and the arrow keys
    step: tuple[float, float] | None = None  # of an arrow key along x and y; None is a few pixels
    remove: str = ""  # sent with a handle's index on a right click


@dataclass(frozen=True)
class Figure:
    """One plot. With a z axis it is 3-D, and may hold only lines, dots, texts, sheets and surfaces."""

    marks: Sequence[Mark]
    x: Axis
    y: Axis
    z: Axis | None = None
    equal: bool = False  # one scale on both axes
    legend: Sequence[Key] = ()
    title: str = ""  # printed on exports only
    handles: Sequence[Handles] = field(default=(), repr=False)  # later ones are on top
    eye: Vector | None = None  # the way to the 3-D camera, from the centre of a box of `box_shape`; or EYE
    printed_keys: Sequence[Key] = ()  # join the legend on exports only

    @property
    def box_shape(self) -> Vector:
        """The lengths of the three sides of a 3-D figure's box."""
        depth = (self.y.high - self.y.low) / (self.x.high - self.x.low) if self.equal else 1
        return 1.2 / max(depth, 1), 1.2 * min(depth, 1), 0.9

    def added(
        self, under: Sequence[Mark] = (), over: Sequence[Mark] = (), keys: Sequence[Key] = ()
    ) -> "Figure":
        """The figure with more marks under and over its own, and more entries in its legend."""
        return replace(self, marks=[*under, *self.marks, *over], legend=[*self.legend, *keys])

    def titled(self, title: str) -> "Figure":
        """The figure with this title, unless it has one."""
        return replace(self, title=self.title or title)

    def without_minor_keys(self) -> "Figure":
        """For a small plot on the screen. Its export still has them."""
        minor = [key for key in self.legend if key.minor]
        return replace(self, legend=[key for key in self.legend if not key.minor], printed_keys=minor)

    def printed(self) -> "Figure":
        """The figure as an export shows it: without grips, and with a key for each named mark that it has."""
        marks = [mark for mark in self.marks if not (isinstance(mark, Dots) and mark.is_grip)]
        named = {m.name: m for m in marks if isinstance(m, Line | Area | Dots) and m.name and len(m.xy)}
        legend = [*self.legend, *self.printed_keys]
        labels = {key.label for key in legend}
        keys = [Key(name, mark) for name, mark in reversed(named.items()) if name not in labels]
        return replace(self, marks=marks, legend=[*legend, *keys], printed_keys=())

    def in_notation(self, notation: Notation) -> "Figure":
        """The figure with every label in that notation."""
        if notation == "w":
            return self

        def renamed(part: Any) -> Any:
            if isinstance(part, Texts):
                return replace(part, labels=[in_notation(label, notation) for label in part.labels])
            if isinstance(part, Line | Area | Dots) and part.name:
                return replace(part, name=in_notation(part.name, notation))
            return (
                replace(part, label=in_notation(part.label, notation))
                if isinstance(part, Key | Axis)
                else part
            )

        return replace(
            self,
            marks=[renamed(mark) for mark in self.marks],
            legend=[renamed(key) for key in self.legend],
            printed_keys=[renamed(key) for key in self.printed_keys],
            title=in_notation(self.title, notation),
            **{name: renamed(getattr(self, name)) for name in "xyz"},
        )

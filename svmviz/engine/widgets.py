"""What a frame is made of. The browser draws these and reports gestures; it knows no mathematics.

A widget's `key` names the event that it sends: a handler of the page, one of the page's options, or a
handler that all pages share. With an `index`, the event's value is [index, value]. Keys that start with
"@" stay in the browser. All text is a label of `svmviz.model.text`, so users' words go through `literal`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from svmviz.figure.marks import Figure
from svmviz.model.scene import Scene


class Widget:
    """A part of a frame."""


Children = Sequence[Widget | None]  # None is left out


@dataclass
class Group(Widget):
    """Children in a column, a wrapping row, equal columns (stacked on a phone), or a bordered card."""

    children: Children
    look: Literal["column", "row", "columns", "card"] = "column"


@dataclass
class Text(Widget):
    """Words, with mathematics between $ signs."""

    text: str
    look: Literal["body", "small", "heading", "note", "good", "warning", "formula", "try", "why"] = "body"


@dataclass
class Prose(Widget):
    """HTML that `engine.lecture` made from Markdown. The text of each element of class "math" is TeX."""

    html: str


@dataclass
class Code(Widget):
    """Text to be copied as it stands, with a button that does so."""

    code: str


@dataclass
class Progress(Widget):
    """How far a long run has come."""

    label: str
    done: int
    total: int


@dataclass
class Pages(Widget):
    """The links to all pages, each as (name, title), and the name of the one that shows."""

    pages: Sequence[tuple[str, str]]
    current: str


def formula(tex: str) -> Text:
    """A displayed formula. It shrinks to fit its column, so keep its lines short."""
    return Text(f"${tex}$", "formula")


@dataclass
class Readout(Widget):
    """A named value, with an `aside` in small type after it and a `detail` below."""

    label: str
    text: str
    aside: str = ""
    detail: str = ""
    look: Literal["large", "small"] = "small"
    testid: str = ""
    given: bool = False  # not part of the answer, so it shows while that is hidden
    stale: bool = False  # from an earlier frame, and dimmed until its own value follows


@dataclass
class Slider(Widget):
    """A range input with a box for an exact value. With `log`, `step` is in decades."""

    key: str
    label: str
    value: float
    low: float
    high: float
    step: float
    log: bool = False
    allowed: tuple[float, float] | None = None  # a part of the track to mark as feasible
    detail: str = ""
    index: str | int | None = None
    exact: str = ""  # what the box shows, where `value` is rounded: 2/9


@dataclass
class Choice(Widget):
    """One of several values, each with its label."""

    key: str
    label: str
    value: Any
    options: Sequence[tuple[Any, str]]
    look: Literal["buttons", "bare", "steps", "list"] = "buttons"  # "bare" and "steps" hide the label
    index: str | int | None = None


@dataclass
class Switch(Widget):
    """On or off."""

    key: str
    label: str
    value: bool
    index: str | int | None = None


@dataclass
class Button(Widget):
    """Sends its value when pressed."""

    key: str
    label: str
    value: Any = None
    look: Literal["plain", "primary"] = "plain"
    disabled: bool = False
    title: str = ""  # its name, where the label is only a sign
    shortcut: str = ""  # a keyboard key that presses it, such as PageDown


@dataclass
class Field(Widget):
    """Free text, sent when the user leaves it or presses Enter."""

    key: str
    label: str
    value: str = ""
    lines: int = 1
    index: str | int | None = None
    submit: str = ""  # an event that Enter sends after the text, with no value


@dataclass
class Table(Widget):
    """Rows of labels. A click on row r sends `pick` with ids[r]; typing, `edit` with [id, column, text]."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    ids: Sequence[int] = ()
    pick: str = ""
    selected: int | None = None
    edit: str = ""
    editable: Sequence[int] = ()
    inks: Sequence[str] = ()  # each row's case, shown as a dot in its last cell


@dataclass
class Menu(Widget):
    """A button that opens its children."""

    label: str
    children: Children


@dataclass
class Dialog(Widget):
    """A question over the page. Escape sends `key`."""

    key: str
    label: str
    children: Children


@dataclass
class Timer(Widget):
    """Sends its event this long after each frame that holds it."""

    key: str
    milliseconds: int


@dataclass
class Plot(Widget):
    """A figure, with its legend and its export menu. `key` tells it from the page's other plots.

    On empty space, a click sends `click` with [x, y, shift], and a press or drag sends `scrub` with [x, y].
    With `pan`, a drag there, a pinch or Ctrl + wheel sends it with the new [left, right, bottom, top].
    """

    key: str
    figure: Figure
    label: str  # for screen readers
    click: str = ""
    scrub: str = ""
    pan: str = ""
    keys: Mapping[str, tuple[str, Any]] = field(default_factory=dict)  # keyboard key: (event, value)
    scene: Scene | None = None  # the problem that it shows, for worked solutions and for pictures to carry
    remove: str = ""  # sent with a handle's index on a right click
    minor: bool = False  # takes about a third of the stage, and leaves the rest to its neighbour


@dataclass
class Frame:
    """One picture of a page: the stage fills the window, beside the side panel and above the rest."""

    stage: Children
    side: Children = ()
    tools: Children = ()
    below: Callable[[], Children] = tuple  # called only if it is wanted: a gesture may not show it

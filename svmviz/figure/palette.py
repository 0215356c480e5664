"""What each ink looks like: on a light screen or paper, on a dark screen, and in greyscale."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmviz.figure.marks import Dots, Ink
from svmviz.model.kernels import Array

Theme = Literal["light", "dark", "grey"]

GROUND: dict[Theme, str] = {"light": "#FFFFFF", "dark": "#12151B", "grey": "#FFFFFF"}
GRID: dict[Theme, str] = {"light": "#E9ECF0", "dark": "#252A35", "grey": "#E8E8E8"}

_COLOURS: dict[Ink, tuple[str, str, str]] = {
    "zero": ("#737B86", "#A3ABB7", "#707070"),
    "free": ("#009E73", "#009E73", "#B4B4B4"),
    "bound": ("#D55E00", "#D55E00", "#000000"),
    "undecided": ("#C3C8D0", "#4A5260", "#E4E4E4"),
    "ink": ("#1B1F27", "#F2F4F8", "#000000"),
    "muted": ("#737B86", "#98A1AE", "#707070"),
    "accent": ("#2563C9", "#6EA8FF", "#404040"),
    "positive": ("#3B7DD8", "#5B9BF0", "#808080"),
    "negative": ("#A66BC4", "#B98AD6", "#F4F4F4"),
}


class Paint(NamedTuple):
    """How a marker is painted."""

    fill: str | None
    edge: str
    edge_width: float


def colour(ink: Ink, theme: Theme) -> str:
    """The ink as #RRGGBB."""
    return _COLOURS[ink][("light", "dark", "grey").index(theme)]


def marker(dots: Dots, theme: Theme) -> Paint:
    """α = 0 is hollow, 0 < α < C is ringed and α = C is solid, so the cases differ without colour too."""
    own = colour(dots.ink, theme)
    if dots.hollow or dots.ink == "zero":
        return Paint(None, own, 1.8)
    if dots.ink == "free":
        return Paint(own, colour("ink", theme), 2.0)
    return Paint(own, own, 1.0)


def shades(theme: Theme) -> tuple[str, str, str]:
    """The colours of −max|z|, 0 and +max|z|, for cells and surfaces."""
    if theme == "grey":  # with no hue to show the sign, darker is greater
        return "#FFFFFF", "#C4C4C4", "#383838"
    return colour("negative", theme), GROUND[theme], colour("positive", theme)


def shaded(shade: ArrayLike, theme: Theme) -> Array:
    """The red, green and blue, from 0 to 1, of each shade from −1 to 1."""
    stops = np.array([list(bytes.fromhex(stop[1:])) for stop in shades(theme)]) / 255
    return np.stack([np.interp(np.asarray(shade), (-1, 0, 1), part) for part in stops.T], axis=-1)

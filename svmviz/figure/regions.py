"""What f divides the plane or the line into: its two sides, the band between the margins, and their edges."""

import numpy as np

from svmviz.figure.contours import Contours
from svmviz.figure.marks import Area, Ink, Key, Line, Mark
from svmviz.figure.paths import NOTHING
from svmviz.model.display import Box
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import Number
from svmviz.solver import Optimum, floats

Drawing = tuple[list[Mark], list[Key]]  # marks, and the legend's entries for them

SIDES: dict[int, Ink] = {1: "positive", -1: "negative"}
TINT, BAND = 0.07, 0.11  # opacities
ROUNDED_AWAY = 1e-9  # an f this near 0 may have lost its sign in rounding


def regions(scene: Scene, o: Optimum, box: Box, lifted: bool = False, detail: float = 1) -> Drawing:
    """The solution's regions and curves. With `lifted`, f is a function of two features."""
    if o.norm2 == 0:
        everywhere = np.array(box)[[[0, 2], [1, 2], [1, 3], [0, 3]]]
        return [Area(everywhere, SIDES[1 if o.b > 0 else -1], TINT)] if o.b else [], []
    level = o.level  # 0 for one class, which has a boundary and no margins
    dimension = 2 if lifted else scene.dimension
    f = Contours(o.f, box, [-level, 0, level], dimension, o.is_hurried, detail)
    if not lifted:
        _pin(f, scene, o)
    areas, keys = _special_areas(f, o), []
    if not scene.model.is_classifier:
        keys.append(Key("inside", Area(NOTHING, "positive", 2 * TINT), minor=True))
    keys += [Key(label, area, minor=True) for label, area in areas.items()]
    return [*tints(f, level), *areas.values(), *curves(f, level, dimension == 2)], keys


def tints(f: Contours, level: Number) -> list[Mark]:
    """The two sides of f = 0, and the band between the margins f = ±level."""
    return [
        Area(f.between(0, np.inf), "positive", TINT),
        Area(f.between(-np.inf, 0), "negative", TINT),
        Area(f.between(-level, level), "muted", BAND),
    ]


def curves(f: Contours, level: Number, heavy: bool = True, ink: Ink = "ink") -> list[Mark]:
    """The margins and the boundary. Over a line they are light, as the heavy curve is the graph of f."""
    margins = Line(f.at(-level, level) if level else NOTHING, "muted", 1.6, "dash", "margins")
    return [
        margins,
        Line(f.at(0), ink, 2.6 if heavy else 1.4, name="your boundary" if ink == "accent" else "boundary"),
    ]


def _pin(f: Contours, scene: Scene, o: Optimum) -> None:
    """Whatever the grid has missed, each point lies on its own tint, and on its margin if it should."""
    if o.f.is_affine:
        return
    places, signs = scene.places, _signs(scene, o)
    if scene.test:
        places, signs = np.vstack([places, scene.test.places]), np.append(signs, o.f.sign(scene.test.X))
    f.pin_sides(places, signs)
    for side in (1, -1):
        f.pin_curve(scene.places[o.on_margin & (scene.y == side)], side * o.level)


def _signs(scene: Scene, o: Optimum) -> Array:
    """The sign of f at each point. The solver has found most of them already."""
    if not scene.model.is_classifier:
        return np.where(o.on_margin, 0, np.where(o.inside, -1, 1))
    values = floats(o.values)
    signs = np.sign(values)
    if (unsure := abs(values) < ROUNDED_AWAY).any():
        signs[unsure] = o.f.sign(scene.X[unsure])
    return signs


def _special_areas(f: Contours, o: Optimum) -> dict[str, Area]:
    """Where the boundary may lie if b is not unique, and where f has no value."""
    areas, (least, most) = {}, o.b_interval
    if least != most:
        ends = -np.inf if most is None else o.b - most, np.inf if least is None else o.b - least
        areas["optimal boundaries"] = Area(f.between(*ends), "muted", 0.25)
    if len(nowhere := f.undefined()):
        areas["$f$ is undefined"] = Area(nowhere, "ink", 0.3)
    return areas

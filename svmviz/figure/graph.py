"""f drawn above a line: a classifier's score against the heights ±1, or a regression with its tube."""

import numpy as np

from svmviz.figure.contours import BORDER, PIXELS, Contours
from svmviz.figure.marks import Area, Ink, Key, Line, Mark
from svmviz.figure.mesh import NARROWEST, Mesh, first_edges, without_poles
from svmviz.figure.paths import NOTHING, joined, segments
from svmviz.figure.regions import BAND, Drawing
from svmviz.model.display import Box
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import to_float
from svmviz.solver import Optimum
from svmviz.solver.decision import Decision

TOLERANCE = 0.3  # pixels between a chord's middle and the graph


def number_line(scene: Scene, box: Box) -> list[Mark]:
    """The line that the points lie on, if they do."""
    if scene.dimension == 2 or scene.model.is_regression:
        return []
    return [Line(_level_lines(box, [0]), "muted", 1.5)]


def height_label(scene: Scene) -> str:
    """What is drawn above points on a line."""
    if not scene.model.has_rho:
        return "$f(x)$"
    return "$f(x)/ρ$" if scene.model.is_classifier else "$f(x)/|ρ|$"


def height_unit(scene: Scene, o: Optimum) -> float:
    """What `height_label` divides f by, so that one view suits every ρ. It is 0 where ρ is."""
    if not scene.model.has_rho:
        return 1.0
    return abs(to_float(o.level if scene.model.is_classifier else o.b))


def graph(scene: Scene, o: Optimum, box: Box) -> Drawing:
    """The graph of f, with the heights that it is measured against."""
    if not (unit := height_unit(scene, o)):
        return [], []
    if not scene.model.is_regression:
        lines = scores(o.f, box, unit, [-1, 1] if scene.model.is_classifier else [])
        return [*lines], [Key(height_label(scene), Line(NOTHING, "ink", 2.6), minor=True)]
    curve = sampled(o.f, box)
    line, (marks, keys) = Line(_near(curve, box), "ink", 2.6), _tube(scene, o, curve, box)
    return [*marks, line], [Key("$f(x)$", line, minor=True), *keys]


def scores(f: Decision, box: Box, unit: float, heights: list[float], ink: Ink = "ink") -> list[Line]:
    """The graph of f/unit, with a dotted line at each of these heights."""
    curve = sampled(f, (*box[:2], unit * box[2], unit * box[3])) / [1, unit]
    return [Line(_level_lines(box, heights), "muted", 1.4, "dot"), Line(_near(curve, box), ink, 2.6)]


def _tube(scene: Scene, o: Optimum, curve: Array, box: Box) -> Drawing:
    """f ± ε; the band that f may move in, if b is not unique; and where f has no value."""
    epsilon, (least, most) = scene.model.epsilon, o.b_interval
    areas = {"the tube, $f ± ε$": Area(_band(curve, -epsilon, epsilon, box), "muted", 1.4 * BAND)}
    if least != most and least is not None and most is not None:
        band = _band(curve, to_float(least - o.b), to_float(most - o.b), box)
        areas["optimal $f$"] = Area(band, "muted", 0.25)
    if not o.f.is_continuous and len(nowhere := Contours(o.f, box, dimension=1).undefined()):
        areas["$f$ is undefined"] = Area(nowhere, "ink", 0.3)
    edges = joined([_near(curve + np.array([0, shift]), box) for shift in (-epsilon, epsilon)])
    keys = [Key(label, area, minor=True) for label, area in areas.items()]
    return [*areas.values(), Line(edges, "muted", 1.6, "dash")], keys


def sampled(f: Decision, box: Box) -> Array:
    """Rows (x, f(x)) whose chords are within a pixel of the graph. f is NaN where the pen must lift."""
    pixel = np.diff(np.reshape(box, (2, 2))).ravel() / PIXELS

    def values(u: Array) -> Array:
        return f((box[0] + u * pixel[0])[:, None])

    peaks = (f.peaks(np.zeros(2))[:, 0] - box[0]) / pixel[0]
    u = np.array([-BORDER, PIXELS[0] + BORDER])
    u = u if f.is_affine else first_edges(u, peaks)
    z, is_open = values(u), np.full(len(u) - 1, not f.is_affine)
    while is_open.any():  # halve each chord that may still be off
        i = np.flatnonzero(is_open)
        middles = (u[i] + u[i + 1]) / 2
        heights = values(middles)
        is_off = ~(abs(heights - (z[i] + z[i + 1]) / 2) <= TOLERANCE * pixel[1])
        is_off &= ~np.isnan([z[i], heights, z[i + 1]]).all(axis=0) & (middles - u[i] > NARROWEST / 4)
        is_open[i] = is_off
        u, z = np.insert(u, i + 1, middles), np.insert(z, i + 1, heights)
        is_open = np.insert(is_open, i + 1, is_off)
    if not f.is_continuous:
        z = without_poles(Mesh(u, np.zeros(1), z[None])).z[0]
    return np.column_stack([box[0] + u * pixel[0], z])


def _near(curve: Array, box: Box) -> Array:
    """Renderers fail on heights that are astronomically far off. So steep a line looks the same cut short."""
    reach = 1e4 * (box[3] - box[2])
    x, y = curve.T
    return np.column_stack([np.where(np.isnan(y), np.nan, x), y.clip(box[2] - reach, box[3] + reach)])


def _band(curve: Array, below: float, above: float, box: Box) -> Array:
    """A ring between two shifts of the curve, for each stretch on which it is defined."""
    parts = np.split(curve, np.flatnonzero(np.isnan(curve[:, 1])))
    stretches = (part[~np.isnan(part[:, 1])] for part in parts)
    low, high = np.array([[0, below], [0, above]])
    rings = [np.vstack([s + low, s[::-1] + high, s[:1] + low]) for s in stretches if len(s) > 1]
    return _near(joined(rings), box)


def _level_lines(box: Box, heights: list[float]) -> Array:
    return segments(*(np.array([[end, height] for height in heights]).reshape(-1, 2) for end in box[:2]))

"""What the switches add to the main picture. It is in the data's units, so it is true at any scales."""

import numpy as np

from svmviz.explain.phrases import NAMED_UP_TO
from svmviz.explain.remarks import coincidences
from svmviz.explain.table import quantities
from svmviz.figure.graph import height_unit
from svmviz.figure.marks import Anchor, Arrow, Ink, Line, Mark, Texts
from svmviz.figure.paths import segments
from svmviz.figure.view import has_equal_scales
from svmviz.model.display import Box
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import as_written, equals, number, subscript, to_float
from svmviz.solver import Optimum, Solution, floats

LABELS_UP_TO = 150  # in view; more would hide the picture
DOTTED_UP_TO = 64  # points
WEIGHTS_UP_TO = 12  # points with a weight of their own, for which it is written out
NEWTON_STEPS = 12
LAST_STEP = 1e-3  # of the view: under a pixel, and the next would be far shorter
ARROW = (0.08, 0.35)  # the shortest and the longest w, as shares of the view


def labels(solution: Solution, o: Optimum | None, box: Box) -> list[Mark]:
    """Point numbers, α values and weights. Points that a remark names always have their number."""
    scene, shown = solution.scene, solution.scene.display.overlays
    numbered = np.full(scene.n, "numbers" in shown)
    for named in coincidences(o) if o and o.norm2 > 0 else ():
        numbered |= named & (named.sum() <= NAMED_UP_TO)
    valued = o.support & ("alphas" in shown) if o else np.full(scene.n, False)
    weighted = np.array(scene.weights) != 1 if scene.weights else np.full(scene.n, False)
    weighted &= weighted.sum() <= WEIGHTS_UP_TO
    in_view = ((box[::2] <= scene.places) & (box[1::2] >= scene.places)).all(axis=1)
    chosen = np.flatnonzero((numbered | valued | weighted) & in_view)
    at: dict[tuple[float, ...], list[str]] = {}  # points at one place share a label
    for i in chosen[:LABELS_UP_TO].tolist():
        words = [str(i + 1)] if numbered[i] else []
        if o and valued[i]:
            words = [f"$α{subscript(i + 1)} {equals(o.alpha[i], quantities(solution, i)[0])}$"]
        if scene.weights and weighted[i]:
            words.append(f"(weight {as_written(scene.weights[i])})")
        at.setdefault(tuple(scene.places[i].tolist()), []).append(" ".join(words))
    marks: list[Mark] = [Texts(np.array(list(at)), [", ".join(names) for names in at.values()])] if at else []
    if len(chosen) > LABELS_UP_TO:
        top = np.array([[(box[0] + box[1]) / 2, box[3] - 0.03 * (box[3] - box[2])]])
        marks.append(Texts(top, [f"the first {LABELS_UP_TO} of {len(chosen):,} labels"], "muted", "centre"))
    return marks


def slack_line(scene: Scene, pieces: Array, ink: Ink, name: str = "") -> Line:
    """Dotted; but hairlines among many points, where dots would hide the picture and be slow to draw."""
    if scene.n > DOTTED_UP_TO:
        return Line(pieces, ink, 0.4, name=name)
    return Line(pieces, ink, 1.6, "dot", name)


def geometry(scene: Scene, o: Optimum, box: Box) -> list[Mark]:
    """Slack segments; and for a linear classifier or one class, the arrow w and the margin's width."""
    shown, marks = scene.display.overlays, list[Mark]()
    if "slack" in shown and (o.norm2 > 0 or scene.dimension == 1):
        slack = _slack_across(scene, o, box) if scene.dimension == 2 else _slack_above(scene, o)
        marks.append(slack_line(scene, slack, "bound" if scene.model.has_cap else "muted", "slack $ξ$"))
    if o.norm2 == 0 or o.w is None or not scene.model.is_linear or scene.model.is_regression:
        return marks
    if not {"w", "width"} & set(shown):
        return marks
    w = np.append(floats(o.w), 0)[:2]
    first, second = _clear_places(scene, o, box, w)
    if "w" in shown:
        marks += _w_arrow(scene, first, w, box)
    if "width" in shown and o.width and scene.model.is_classifier:
        ends = second + np.outer([-0.5, 0.5], o.width * w / np.hypot(*w))
        label = Texts(ends[1:], [f"width ${number(o.width, 3)}$"], anchor=_beyond(w / _unit(scene, box)))
        marks += [Arrow(ends, width=1.5, both_ends=True), label]
    return marks


def _unit(scene: Scene, box: Box) -> Array:
    """Steps along x and y that look equally long: the view's shorter side."""
    width, height = box[1] - box[0], box[3] - box[2]
    return (
        np.full(2, min(width, height)) if has_equal_scales(scene, box) else np.array([0.75 * width, height])
    )


def _w_arrow(scene: Scene, start: Array, w: Array, box: Box) -> list[Mark]:
    """w lives in units of 1/length, so it is drawn to scale only while that fits the view."""
    looks = w / _unit(scene, box)
    stretch = float(np.clip(np.hypot(*looks), *ARROW) / np.hypot(*looks))
    tip, name = start + stretch * w, "$w$" if stretch == 1 else "$w$ (not to scale)"
    return [Arrow(np.array([start, tip])), Texts(tip[None], [name], anchor=_beyond(looks))]


def _slack_above(scene: Scene, o: Optimum) -> Array:
    """Over a line, ξ is a height: from f up to the margin's level, or from the tube to the point."""
    x, f = scene.X[o.inside, 0], o.f(scene.X[o.inside])
    if scene.t is not None:
        start = scene.t[o.inside]
        end = f + scene.model.epsilon * np.sign(start - f)
    else:
        start = f / (height_unit(scene, o) or np.nan)
        end = scene.y[o.inside] if scene.model.is_classifier else 0 * f
    return segments(np.column_stack([x, start]), np.column_stack([x, end]))


def _slack_across(scene: Scene, o: Optimum, box: Box) -> Array:
    """From each point with ξ > 0 to its own margin: Newton's method, which one step ends for a line."""
    start, is_flat = scene.X[o.inside], o.f.is_affine
    level = to_float(o.level) * scene.y[o.inside]
    # A line is met at its true nearest point. Towards a curve, short steps go the way that looks steepest.
    unit = np.full(2, _unit(scene, box).max()) if is_flat else _unit(scene, box)
    h, longest = (1, np.inf) if is_flat else (1e-6, 0.05)
    end, shortfall = start.copy(), abs(o.f(start) - level)
    going = np.arange(len(start))
    for _ in range(1 if is_flat else NEWTON_STEPS):
        at = end[going]
        f = o.f(at)
        gradient = np.nan_to_num(np.column_stack([o.f(at + step) - f for step in h * np.diag(unit)]) / h)
        steepness = np.hypot(*gradient.T) + 1e-300
        distance = np.nan_to_num((level[going] - f) / steepness).clip(-longest, longest)
        end[going] += distance[:, None] * (gradient / steepness[:, None]) * unit
        if not len(going := going[abs(distance) > LAST_STEP]):
            break
    arrived = abs(o.f(end) - level) < 1e-2 * shortfall
    return segments(start[arrived], end[arrived])


def _clear_places(scene: Scene, o: Optimum, box: Box, w: Array) -> tuple[Array, Array]:
    """Two places on the boundary, on either side of the view's centre, that are far from the points."""
    centre, unit = np.reshape(box, (2, 2)).mean(axis=1), _unit(scene, box)
    steepness = np.hypot(*w * unit)
    normal = w * unit / steepness  # as it looks
    along = np.array([-normal[1], normal[0]])
    foot = centre - unit * normal * o.f(centre[None])[0] / steepness
    offsets = np.outer([1, -1], np.linspace(0.08, 0.3, 8))
    points = (scene.places - foot) / unit
    near = points[abs(points @ normal) < 3 * to_float(o.level) / steepness] @ along
    clearance = abs(offsets[..., None] - near).min(axis=2, initial=np.inf)
    first, second = foot + unit * np.outer(offsets[[0, 1], clearance.argmax(axis=1)], along)
    return first, second


def _beyond(direction: Array) -> Anchor:
    if abs(direction[0]) > abs(direction[1]):
        return "right" if direction[0] > 0 else "left"
    return "above" if direction[1] > 0 else "below"

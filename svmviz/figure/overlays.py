"""What the switches add to the main picture."""

import numpy as np

from svmviz.explain.remarks import NAMED_UP_TO, coincidences
from svmviz.explain.table import quantities
from svmviz.figure.contours import segments
from svmviz.figure.marks import Anchor, Arrow, Line, Mark, Texts
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene
from svmviz.model.text import equals, number, subscript, to_float
from svmviz.solver import Optimum, Solution, floats

LABELS_UP_TO = 150  # in view; more would hide the picture


def sizes(o: Optimum, usual: float) -> Array:
    """Diameters whose areas grow with α."""
    alpha = np.nan_to_num(floats(o.alpha)).clip(0)
    return (usual * np.sqrt(0.4 + 2.2 * alpha / (alpha.max() or 1))).round(1)


def labels(solution: Solution, o: Optimum | None, box: Box) -> list[Mark]:
    """Point numbers and α values. Points that a remark names always have their number."""
    scene, shown = solution.scene, solution.scene.display.overlays
    numbered = np.full(scene.n, "numbers" in shown)
    for named in coincidences(o) if o and o.norm2 > 0 else ():
        numbered |= named & (named.sum() <= NAMED_UP_TO)
    valued = o.support & ("alphas" in shown) if o else np.full(scene.n, False)
    in_view = ((box[::2] <= scene.X) & (box[1::2] >= scene.X)).all(axis=1)
    at: dict[tuple[float, float], list[str]] = {}  # points at one place share a label
    for i in np.flatnonzero((numbered | valued) & in_view)[:LABELS_UP_TO]:
        label = str(i + 1)
        if o and valued[i]:
            label = f"$α{subscript(i + 1)} {equals(o.alpha[i], quantities(solution, i)[0])}$"
        at.setdefault(scene.points[i], []).append(label)
    return [Texts(np.array(list(at)), [", ".join(names) for names in at.values()])] if at else []


def geometry(scene: Scene, o: Optimum, box: Box) -> list[Mark]:
    """Slack segments; and for a linear kernel, the arrow w and the margin's width."""
    shown, marks = scene.display.overlays, list[Mark]()
    if o.norm2 == 0:
        return marks
    if "slack" in shown:
        marks.append(Line(_slack(scene, o, box), "bound", 1.6, "dot"))
    if o.w is None or o.width is None or not {"w", "width"} & set(shown):
        return marks
    w = floats(o.w)
    normal = w / np.hypot(*w)
    first, second = _clear_places(scene, o, box, normal)
    if "w" in shown:
        # w lives in units of 1/length, so it is drawn to scale only while that fits the view.
        reach, length = min(box[1] - box[0], box[3] - box[2]), float(np.hypot(*w))
        drawn = float(np.clip(length, 0.08 * reach, 0.35 * reach))
        tip, name = first + drawn * normal, "$w$" if drawn == length else "$w$ (not to scale)"
        marks += [Arrow(np.array([first, tip])), Texts(tip[None], [name], anchor=_beyond(normal))]
    if "width" in shown:
        ends = second + np.outer([-0.5, 0.5], o.width * normal)
        label = Texts(ends[1:], [f"width ${number(o.width, 3)}$"], anchor=_beyond(normal))
        marks += [Arrow(ends, width=1.5, both_ends=True), label]
    return marks


def _slack(scene: Scene, o: Optimum, box: Box) -> Array:
    """From each point with ξ > 0 to its own margin: Newton's method, which one step ends for a line."""
    start, level = scene.X[o.inside], to_float(o.level) * scene.y[o.inside]
    end, span = start.copy(), box[1] - box[0]
    h, longest = 1e-6 * span, np.inf if o.w is not None else span / 25
    for _ in range(1 if o.w is not None else 12):
        f = o.f(end)
        gradient = np.column_stack([o.f(end + step) - f for step in h * np.eye(2)]) / h
        steepness = np.hypot(*gradient.T) + 1e-300
        end += (np.clip((level - f) / steepness, -longest, longest) / steepness)[:, None] * gradient
    arrived = abs(o.f(end) - level) < 1e-2 * abs(level)
    return segments(start[arrived], end[arrived])


def _clear_places(scene: Scene, o: Optimum, box: Box, normal: Array) -> tuple[Array, Array]:
    """Two places on the boundary, on either side of the view's centre, that are far from the points."""
    centre, along = np.reshape(box, (2, 2)).mean(axis=1), np.array([-normal[1], normal[0]])
    foot = centre - normal * o.f(centre[None])[0] / to_float(o.norm2) ** 0.5
    offsets = np.outer([1, -1], np.linspace(0.08, 0.3, 8)) * min(box[1] - box[0], box[3] - box[2])
    near = (scene.X[abs((scene.X - foot) @ normal) < 1.5 * (o.width or 0)] - foot) @ along
    clearance = abs(offsets[..., None] - near).min(axis=2, initial=np.inf)
    first, second = foot + np.outer(offsets[[0, 1], clearance.argmax(axis=1)], along)
    return first, second


def _beyond(direction: Array) -> Anchor:
    if abs(direction[0]) > abs(direction[1]):
        return "right" if direction[0] > 0 else "left"
    return "above" if direction[1] > 0 else "below"

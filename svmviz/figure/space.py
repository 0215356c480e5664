"""The feature space, where it has two or three dimensions: φ(xᵢ), and the flat boundary ⟨w, φ⟩ + b = 0."""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.figure.chart import fitted_axis
from svmviz.figure.cube import CORNERS, DISTANCE
from svmviz.figure.marks import EYE, Axis, Dots, Figure, Key, Line, Mark, Sheet, Vector
from svmviz.figure.paths import joined
from svmviz.figure.points import case_dots, class_dots, dot_size
from svmviz.figure.regions import Drawing, regions
from svmviz.figure.titles import SUPERSCRIPTS, as_printed, kernel_title
from svmviz.figure.view import DEFAULT_ASPECT, fit, is_stretched, view_of, widen
from svmviz.model.display import Box
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import literal, number, subscript, to_float
from svmviz.solver import Optimum, Solution, floats
from svmviz.solver.decision import Polynomial

GLANCE = 0.09  # radians between the first view and the plane: enough to show that it is a plane
NAME_UP_TO = 22  # characters of a feature's formula that fit beside an axis

_IS_EDGE = abs(CORNERS[:, None] - CORNERS).sum(axis=2) == 1  # between two of the cube's corners
_TURN, _TILT = np.radians(np.mgrid[0:360:3, 0:46:2]).reshape(2, -1)
_EYES = np.column_stack([np.cos(_TURN) * np.cos(_TILT), np.sin(_TURN) * np.cos(_TILT), np.sin(_TILT)])
# A first view is the worse the farther it is from the usual one. Along an axis, its numbers fall on one spot.
_AWKWARDNESS = 1.5 * abs(_EYES[:, :2]).max(axis=1) ** 8 - _EYES @ EYE / np.linalg.norm(EYE)


@dataclass(frozen=True)
class Framing:
    """What must stay still during a gesture: the axes, and in 3-D the camera."""

    axes: tuple[Axis, ...]
    eye: Vector | None = None

    @classmethod
    def fitted(cls, solution: Solution, aspect: float) -> "Framing":
        """Axes that hold the lifted points, and in 3-D a camera that looks along the boundary."""
        scene, o = solution.scene, solution.shown.optimum
        axes = _axes(scene, lifted(scene, scene.X), aspect)
        if len(axes) == 2 or o is None or not o.norm2 > 0:
            return cls(axes)
        return cls(axes, _glancing_eye(_plane(scene, o), _ends(axes), Figure([], *axes).box_shape))  # type: ignore[arg-type]


def has_feature_figure(scene: Scene) -> bool:
    """Whether the features can be drawn, and are not just the points themselves."""
    model = scene.model
    if model.is_linear or model.is_regression or not model.kernel.has_finite_features:
        return False
    return len(_names(scene)) in (2, 3)


def feature_figure(
    solution: Solution,
    selected: int | None = None,
    aspect: float = DEFAULT_ASPECT,
    framing: Framing | None = None,
) -> Figure:
    """The points among their features, with the boundary and the margins. Needs `has_feature_figure`.

    `aspect` is the width/height of a flat plot's axes. An earlier `framing` keeps the view still.
    """
    solution = solution.shown
    scene, o = solution.scene, solution.optimum
    points, plane = lifted(scene, scene.X), _plane(scene, o) if o and not o.is_far else None
    if framing is None or len(framing.axes) != points.shape[1]:
        framing = Framing.fitted(solution, aspect)
    title = f"The feature space: {kernel_title(scene)}"
    figure = Figure([], *framing.axes, eye=framing.eye, title=title)  # type: ignore[arg-type,misc]
    ends = _ends(framing.axes)
    marks, keys = list[Mark](), list[Key]()
    if figure.z is None:
        box: Box = tuple(ends.ravel().tolist())
        figure = replace(figure, equal=not is_stretched(box))
        if o and plane is not None:
            f = Polynomial(np.zeros(2), np.array([[plane[2], plane[1]], [plane[0], 0]]))
            marks, keys = regions(scene, replace(o, f=f), box, lifted=True)
    elif o and plane is not None and o.norm2 > 0:
        marks, keys = _planes(plane, to_float(o.level), ends)
    if scene.dimension == 1:
        curve = Line(_lifted_line(scene, ends), "muted", 1.5)
        marks, keys = [*marks, curve], [*keys, Key("the line, lifted", curve)]
    size = dot_size(scene.n)
    dots = case_dots(points, scene.y, o.cases, size) if o else class_dots(points, scene.y, size)
    ring = Dots(
        points[[] if selected is None else [selected]],
        "accent",
        size=1.8 * size,
        hollow=True,
        name="the selected point",
    )
    return replace(figure, marks=[*marks, *dots, ring], legend=keys)


def lifted(scene: Scene, X: Array) -> Array:
    """φ(x) for each row of X, without a polynomial's constant feature, which is the same for all."""
    with np.errstate(all="ignore"):
        return scene.model.kernel.features(X)[:, _varies(scene)]


def _varies(scene: Scene) -> Array:
    kernel = scene.model.kernel
    if kernel.has_map:
        return np.full(len(kernel.map), True)
    return np.array([any(powers) for powers in kernel.monomials(scene.dimension)])


def _names(scene: Scene) -> list[str]:
    """Each feature's formula, as a label."""
    kernel, variables = scene.model.kernel, ("x₁", "x₂") if scene.dimension == 2 else ("x",)
    if kernel.has_map:
        return [literal(as_printed(text)) for text in kernel.map]
    names = []
    for powers, c in kernel.monomials(scene.dimension).items():
        factors = zip(variables, powers, strict=True)
        monomial = "".join(x if k == 1 else x + str(k).translate(SUPERSCRIPTS) for x, k in factors if k)
        if monomial:
            names.append(f"${monomial}$" if c == 1 else f"$√{number(to_float(c), 3)}·{monomial}$")
    return names


def _axes(scene: Scene, points: Array, aspect: float) -> tuple[Axis, ...]:
    labels = [
        f"$φ{subscript(k)}$ = {name}" if len(name) <= NAME_UP_TO else f"$φ{subscript(k)}$"
        for k, name in enumerate(_names(scene), 1)
    ]
    if len(labels) == 3:
        return tuple(fitted_axis(label, values, 0.1) for label, values in zip(labels, points.T, strict=True))
    box = widen(fit(points), aspect)
    return Axis(labels[0], *box[:2]), Axis(labels[1], *box[2:])


def _ends(axes: tuple[Axis, ...]) -> Array:
    return np.array([[axis.low, axis.high] for axis in axes])


def _plane(scene: Scene, o: Optimum) -> Array:
    """w in the drawn features, and then b, which takes in any constant feature."""
    if o.w is not None:
        return np.append(floats(o.w), to_float(o.b))
    features, varies = scene.model.kernel.features(scene.X), _varies(scene)
    w = (floats(o.alpha) * scene.y / to_float(scene.template.alpha_unit)) @ features
    return np.append(w[varies], to_float(o.b) + w[~varies] @ features[0, ~varies])


def _lifted_line(scene: Scene, ends: Array) -> Array:
    """The curve φ(x), as far as it is near the axes' ranges."""
    curve = lifted(scene, np.linspace(*view_of(scene)[:2], 241)[:, None])
    reach = np.diff(ends).ravel() * (0.5 if len(ends) == 3 else 0.7)
    curve[~(abs(curve - ends.mean(axis=1)) <= reach).all(axis=1)] = np.nan
    return curve


def _planes(plane: Array, level: float, ends: Array) -> Drawing:
    """The boundary as a sheet, and each margin as a dashed outline."""
    boundary = _cut(plane[:3], plane[3], ends)
    sheet, edge = Sheet(boundary[:-1], "muted", 0.35), Line(boundary, "ink", 2)
    margins = Line(joined([_cut(plane[:3], plane[3] + s, ends) for s in (-level, level)]), "muted", 2, "dash")
    if not level:
        return [sheet, edge], [Key("the boundary", edge)]
    return [sheet, edge, margins], [Key("the boundary", edge), Key("the margins", margins)]


def _cut(w: Array, b: float, ends: Array) -> Array:
    """The closed polygon in which the plane ⟨w, p⟩ + b = 0 meets the box."""
    low, span = ends[:, 0], np.diff(ends).ravel()
    f = (low + CORNERS * span) @ w + b
    i, j = np.nonzero(_IS_EDGE & (f[:, None] <= 0) & (f > 0))
    if len(i) < 3:
        return np.zeros((0, 3))
    corners = CORNERS[i] + (f[i] / (f[i] - f[j]))[:, None] * (CORNERS[j] - CORNERS[i])
    # Seen along the axis that the plane faces most, the corners go round in order of their angles.
    u, v = np.delete(corners - corners.mean(axis=0), abs(w * span).argmax(), axis=1).T
    order = np.argsort(np.arctan2(v, u))
    return low + corners[np.append(order, order[0])] * span


def _glancing_eye(plane: Array, ends: Array, shape: Vector) -> Vector:
    """The camera nearest the usual one that lies almost in the plane, so that both of its sides show."""
    normal = plane[:3] * np.diff(ends).ravel() / shape
    at_centre = plane[:3] @ ends.mean(axis=1) + plane[3]
    angle = (_EYES @ normal + at_centre / DISTANCE) / np.linalg.norm(normal)
    cost = 30 * abs(abs(angle) - GLANCE) + _AWKWARDNESS
    x, y, z = (np.linalg.norm(EYE) * _EYES[cost.argmin()]).round(3).tolist()
    return x, y, z

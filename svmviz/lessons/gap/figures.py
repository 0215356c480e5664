"""An attempt among the points: its boundary, its slacks, and the arrows w and v."""

import math
from dataclasses import replace

import numpy as np

from svmviz.explain.objectives import Guess, Objectives
from svmviz.figure.marks import Anchor, Arrow, Dots, Figure, Handles, Ink, Key, Line, Mark, Texts
from svmviz.figure.overlays import slack_line
from svmviz.figure.paths import NOTHING, segments
from svmviz.figure.plane import function_marks, plane
from svmviz.figure.points import case_dots, class_keys, dot_size, plain_points
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene
from svmviz.solver.decision import Decision, Polynomial, Weighted, sum_of_bumps

NUMBERED_UP_TO = 12  # points


def points(objectives: Objectives, box: Box, alpha: Array | None = None) -> Figure:
    """The points, in the colours that an α claims for them."""
    scene = objectives.scene
    if alpha is None:
        return plane(scene, box, [*plain_points(scene), *_numbers(scene)], class_keys(scene))
    dots = case_dots(scene.places, scene.y, objectives.cases(alpha), dot_size(scene.n))
    keys = [Key(name, Dots(NOTHING, case)) for case, name in scene.case_names.items() if case != "undecided"]  # type: ignore[arg-type]
    return plane(scene, box, [*dots, *_numbers(scene)], [*keys, *class_keys(scene)])


def boundary(scene: Scene, guess: Guess, box: Box, ink: Ink) -> list[Mark]:
    """The guess's two sides, its margins and its boundary. A constant f has none in the plane."""
    if not guess.w.any() and scene.dimension == 2:
        return []
    return function_marks(scene, decision(scene, guess), guess.level, box, ink)


def decision(scene: Scene, guess: Guess) -> Decision:
    """The guess's f, anywhere."""
    kernel = scene.model.kernel
    if kernel.has_map:
        return Weighted(kernel, guess.w, guess.b, scene.dimension)
    if kernel.is_polynomial:
        monomials = kernel.monomials(scene.dimension).items()
        terms = {powers: float(w) * math.sqrt(c) for (powers, c), w in zip(monomials, guess.w, strict=True)}
        return Polynomial.around(scene.X.mean(axis=0), terms, float(guess.b))
    assert guess.beta is not None
    return sum_of_bumps(kernel, scene.X, guess.beta, guess.b)


def slack_segments(objectives: Objectives, guess: Guess) -> Line:
    """From each point with slack to its straight margin. On a line, from the point's f to that height."""
    scene, slack, norm2 = objectives.scene, objectives.slack(guess), guess.w @ guess.w
    short = slack > 0
    if scene.dimension == 1:
        ends = np.column_stack([scene.X, scene.y * guess.level])
        starts = ends - np.outer(scene.y * slack, (0, 1))
    elif norm2 > 0:
        starts, ends = scene.X, scene.X + np.outer(scene.y * slack / norm2, guess.w)
    else:
        return slack_line(scene, NOTHING, "ink")
    return slack_line(scene, segments(starts[short], ends[short]), "ink")


def arrow(foot: Array, tip: Array, name: str, ink: Ink) -> list[Mark]:
    """A named arrow, which has no head while it has no length."""
    shaft = Arrow(np.array([foot, tip]), ink, 2.4) if (foot != tip).any() else Line(NOTHING)
    return [shaft, Texts(tip[None], [name], ink, "right" if ink == "accent" else "left")]


def with_grips(figure: Figure, foot: Array, tip: Array, can_slide: bool) -> Figure:
    """Handles on the line and on w's tip. One beyond the view is held at its edge."""
    corners = np.array([(figure.x.low, figure.y.low), (figure.x.high, figure.y.high)])
    foot, tip = (place[None].clip(*corners) for place in (foot, tip))
    foot = foot if can_slide else NOTHING
    handles = [Handles(foot, "slide", name="boundary"), Handles(tip, "turn", name="tip of w")]
    grips = [
        Dots(foot, "accent", "diamond", 14, is_grip=True),
        Dots(tip, "accent", size=26, hollow=True, is_grip=True),
    ]
    return replace(figure.added(over=grips), handles=handles)


def rings(scene: Scene, chosen: Array) -> Dots:
    """Around the points whose α the last step changed."""
    return Dots(scene.places[chosen], "accent", size=2 * dot_size(scene.n), hollow=True, name="just changed")


def _numbers(scene: Scene) -> list[Texts]:
    """Above class +1 and below class −1, which in the examples is away from the boundary."""
    sides: dict[int, Anchor] = {1: "above", -1: "below"}
    shown = {y: np.flatnonzero((scene.y == y) & (scene.n <= NUMBERED_UP_TO)) for y in sides}
    return [Texts(scene.places[shown[y]], [str(i + 1) for i in shown[y]], anchor=sides[y]) for y in sides]

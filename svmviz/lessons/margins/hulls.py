"""The steps about the convex hulls."""

import numpy as np

from svmviz.engine import panels
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Children, Frame, Group, Readout, Slider, Text, formula
from svmviz.explain.hulls import nearest_points
from svmviz.lessons.margins import figures, lines, ray
from svmviz.lessons.margins.options import MarginState
from svmviz.lessons.margins.parts import about_model, scene_frame
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import NOISE, number, tex
from svmviz.solver import Solution, floats


def hulls(state: MarginState, screen: Screen) -> Frame:
    """The nearest points of the two hulls, or the dual's ray where they meet."""
    solution = screen.certify(lines.as_hard_line(state.scene))
    scene, common, weights = solution.scene, solution.common_point, None
    if common:
        weights = ray.weights_to(scene, floats(common))
        side = _along_the_ray(scene, weights, state.options.ray_length)
    else:
        side = _between_the_hulls(solution)
    figure = figures.hulls_figure(solution, screen.view(scene), weights)
    return scene_frame(state, screen, figure, [*side, about_model(state.scene)], solution)


def _between_the_hulls(solution: Solution) -> Children:
    scene, o = solution.scene, solution.proved
    if solution.status == "hidden":
        return [Text("Does a line separate the classes? How wide can its margin be?", "note")]
    if o is None:
        return panels.notes(solution)
    p, q = nearest_points(scene.X, scene.y, floats(o.alpha))
    values = [
        Readout("between the hulls", number(np.hypot(*(p - q))), testid="hull-distance"),
        Readout("width, $2/‖w‖$", number(o.width), testid="width"),
    ]
    weights = Text("Each number is a point's share of its class's $α$. The cross is that weighted average.")
    return [Group([Group(values, "columns"), weights], "card")]


def _along_the_ray(scene: Scene, weights: Array, t: float) -> Children:
    total, square = ray.dual_terms(scene, t * weights)
    square = 0 if square < NOISE * total else square
    values = [
        Readout("primal", "infeasible", detail="no line separates", look="large"),
        Readout(
            "dual",
            number(total - square),
            detail="at this $t$, and unbounded",
            look="large",
            testid="ray-value",
        ),
    ]
    return [
        Slider("ray_length", "$t$", t, 0, 100, 1),
        Text("Each $α$ is $t$ times the number beside its point, which is allowed for every $t ≥ 0$."),
        formula(rf"\textstyle\sum α − \tfrac12 ‖\sum α y x‖^2 ≈ {tex(total)} − {tex(square)}"),
        Group(values, "card"),
    ]

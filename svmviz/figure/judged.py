"""Marks that judge a model: test points, and errors. They are neutral, because colour means KKT case."""

from dataclasses import replace

import numpy as np

from svmviz.figure.marks import Dots, Key
from svmviz.figure.paths import NOTHING
from svmviz.figure.points import class_dots, dot_size, point_sizes
from svmviz.figure.regions import Drawing
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver import Solution


def test_points(scene: Scene) -> Drawing:
    """Small solid markers, in their classes' shapes."""
    if not scene.test:
        return [], []
    dots = class_dots(scene.test.places, scene.test.y, _test_size(scene), "ink")
    return [*dots], [Key(f"test points ({scene.test.n})", Dots(NOTHING, "ink", size=9))]


def errors(solution: Solution, left_out: Array | None) -> Drawing:
    """A triangle round each test point with y·f ≤ 0, and a circle round each leave-one-out error."""
    scene, o = solution.scene, solution.optimum
    rings: dict[str, Dots] = {}
    if scene.test and (wrong := solution.test_mistakes) is not None:
        rings["test errors"] = Dots(
            scene.test.places[wrong], "ink", "triangle", 2.4 * _test_size(scene), True
        )
    if o and left_out is not None:
        wrong = np.asarray(left_out) == 1
        sizes = np.broadcast_to(point_sizes(scene, o), scene.n)[wrong] + 0.9 * dot_size(scene.n)
        rings["leave-one-out errors"] = Dots(scene.places[wrong], "ink", "circle", sizes, True)
    keys = [Key(f"{name} ({len(ring.xy)})", replace(ring, size=15)) for name, ring in rings.items()]
    return [*rings.values()], keys


def _test_size(scene: Scene) -> float:
    return round(max(0.68 * dot_size(scene.n + (scene.test.n if scene.test else 0)), 3.5), 1)

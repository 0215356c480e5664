"""A line's margins and the dual's ray, against closed forms."""

import numpy as np
import pytest

from svmviz import solve
from svmviz.lessons.margins import ray
from svmviz.lessons.margins.lines import Separator
from svmviz.model import presets
from svmviz.model.scene import Source
from svmviz.solver import floats


@pytest.mark.parametrize("ends", [[(4, 0), (0, 3)], [(0, 3), (4, 0)]])
def test_the_line_3x_plus_4y_equals_12(ends):
    scene = presets.two_classes([(4, 5)], [(0, 0)])
    line = Separator.through(np.array(ends, dtype=float), scene, norm=5)
    assert [*line.w, line.b] == pytest.approx([3, 4, -12])
    assert line.f(scene.X) == pytest.approx([20, -12])
    assert line.clearances(scene) == pytest.approx([4, 2.4])
    assert line.distances(np.array([(8.0, -3.0)])) == [0]


@pytest.mark.parametrize("seed", range(8))
def test_the_dual_grows_without_bound_along_the_ray(seed):
    scene = presets.generated(Source("overlapping", 30, 0.8, seed)).with_model(form="hard")
    common = floats(solve(scene).common_point)
    weights = ray.weights_to(scene, common)
    assert (weights >= 0).all() and np.count_nonzero(weights) <= 6
    for label in (1, -1):
        assert weights[scene.y == label].sum() == pytest.approx(1)
        assert (weights * (scene.y == label)) @ scene.X == pytest.approx(common)
    assert ray.dual_terms(scene, 1000 * weights) == pytest.approx((2000, 0))


def test_the_dual_terms_give_the_optimum():
    o = solve(presets.SEPARABLE).optimum
    total, square = ray.dual_terms(presets.SEPARABLE, floats(o.alpha))
    assert total - square == pytest.approx(float(o.objective))

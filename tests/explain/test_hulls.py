"""The hulls' nearest points, against plain geometry."""

import numpy as np
import pytest

from svmviz import solve
from svmviz.explain.hulls import convex_hull, nearest_points
from svmviz.model import presets
from svmviz.model.scene import Source
from svmviz.solver import floats


def corner_to_edge(corners, hull):
    """The least distance from any of the corners to any edge of the hull."""
    start, edge = hull[:-1], np.diff(hull, axis=0)
    offset = corners[:, None] - start
    t = np.clip((offset * edge).sum(axis=2) / (edge**2).sum(axis=1), 0, 1)
    return np.linalg.norm(offset - t[..., None] * edge, axis=2).min()


@pytest.mark.parametrize("seed", range(8))
def test_the_hull_has_qhulls_corners_even_on_a_grid_with_duplicates(seed):
    from scipy.spatial import ConvexHull

    rng = np.random.default_rng(seed)
    for X in (rng.normal(size=(300, 2)), rng.integers(-2, 3, (12, 2)).astype(float)):
        hull, corners = convex_hull(X).tolist(), X[ConvexHull(X).vertices].tolist()
        k = corners.index(hull[0])
        assert hull == corners[k:] + corners[: k + 1]
    assert convex_hull(np.array([[1.0, 2], [1, 0], [1, 1], [1, 0]])).tolist() == [[1, 0], [1, 2], [1, 0]]
    assert convex_hull(np.ones((3, 2))).tolist() == [[1, 1]]


@pytest.mark.parametrize("seed", range(8))
def test_alpha_gives_the_nearest_points_of_the_hulls(seed):
    scene = presets.generated(Source("separable", 20, seed=seed)).with_model(form="hard")
    p, q = nearest_points(scene.X, scene.y, floats(solve(scene).optimum.alpha))
    plus, minus = (convex_hull(scene.X[scene.y == label]) for label in (1, -1))
    assert corner_to_edge(p[None], plus) + corner_to_edge(q[None], minus) < 1e-12
    assert np.hypot(*(p - q)) == pytest.approx(min(corner_to_edge(plus, minus), corner_to_edge(minus, plus)))

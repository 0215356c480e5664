"""The drawing agrees with f: curves within a pixel, and the right tint under every point."""

from pathlib import Path

import numpy as np
import pytest
from flint import arb
from mpmath import mpf

from svmviz.figure.contours import CREASES, Contours
from svmviz.figure.marks import Area, Axis, Figure, Line
from svmviz.figure.plane import svm_figure
from svmviz.model.kernels import Kernel
from svmviz.model.scene import Scene
from svmviz.solver import certify
from svmviz.solver.decision import Expansion
from svmviz.solver.log_sums import Terms
from tests.figure.truth import MAP, Picture, Truth

FAULTS = Path(__file__).parent / "faults"
AROUND = np.array([[0, 0], *([np.cos(t), np.sin(t)] for t in np.arange(16) * np.pi / 8)])


def load(name):
    if name.endswith(".json"):
        return Scene.from_json((FAULTS / name).read_text())
    rows = np.loadtxt(FAULTS / name, delimiter=",", skiprows=1)
    return Scene.from_arrays(rows[:, :2], rows[:, 2], kernel="rbf")


def random_scene(seed):
    """Any kernel, from far too flat to far too narrow, at any scale and distance from the origin."""
    rng = np.random.default_rng(seed)
    n, scale = int(rng.integers(2, 13)), 10.0 ** rng.integers(-2, 4)
    kernel = ["rbf", "laplace", "rbf", "poly", "linear"][seed % 5]
    X = rng.integers(-3, 4, (n, 2)) if rng.random() < 0.3 else rng.normal(size=(n, 2)).round(2)
    X = (X + rng.choice([0, 0, 1000 if kernel != "poly" else 3])) * scale
    widths = 10 ** rng.uniform(-3, 4) if kernel != "poly" else 1
    gamma = float(f"{widths / scale ** (1 if kernel == 'laplace' else 2):.2g}")
    form = [{"C": 1}, {"C": 100}, {"C": 0.1}, {"nu": 0.3}][rng.integers(4)]
    y = np.r_[1, -1, rng.choice([1, -1], n - 2)]
    model = {
        "kernel": kernel,
        "gamma": gamma,
        "degree": int(rng.integers(2, 6)),
        "offset": rng.random() < 0.6,
    }
    return Scene.from_arrays(X.round(6), y, **model, **form)


def check_drawn_curve_is_true(picture, line, truth, levels, points, rng, on_curve=()):
    """Within a pixel of each place on the line, f takes one of the levels."""
    edges = picture.edges(line)
    edges = edges[((edges > 0) & (edges < picture.screen)).all(axis=(1, 2))] if len(edges) > 8 else edges
    for start, end in edges[rng.permutation(len(edges))[:12]]:
        at = start + rng.random() * (end - start)
        if any(np.hypot(*(picture.to_pixels(point) - at)) <= 1 for point in on_curve):
            continue
        # A bump that is thinner than a pixel shows only on the row or the column of its own point.
        thin = [
            np.where(own, picture.to_pixels(p), q)
            for p in points
            for own in ([1, 0], [0, 1], [1, 1])
            for q in at + AROUND[[0, 1, 5, 9, 13]] * 0.8
        ]
        probes = [*(at + AROUND), *(probe for probe in thin if np.hypot(*(probe - at)) <= 1)]
        assert any(takes(truth, level, map(picture.to_data, probes)) for level in levels), at


def takes(truth, level, places):
    sides = set()
    for place in places:
        sides.add(truth.side(place, level))
        if 0 in sides or len(sides) > 1:
            return True
    return False


def check_true_curve_is_drawn(picture, line, truth, level, points, rng):
    """Bisection between places on either side finds the true curve."""
    places = [*points[:8], *picture.to_data(rng.random((8, 2)) * picture.screen)]
    above, below = ([place for place in places if truth.side(place, level) == side] for side in (1, -1))
    for _ in range(5 if above and below else 0):
        high, low = above[rng.integers(len(above))], below[rng.integers(len(below))]
        for _ in range(15):
            middle = (high + low) / 2
            high, low = (middle, low) if truth.side(middle, level) > 0 else (high, middle)
        assert picture.distance(line, high) <= 1, (level, picture.to_pixels(high))


def check(scene, seed=0, most=60, hurry=False, detail=1):
    """With more than `most` points, mpmath reads only so many of them."""
    solution, rng = certify(scene, hurry=hurry), np.random.default_rng(seed)
    o = solution.optimum
    if o is None or not o.norm2:
        return False
    picture, truth = Picture(svm_figure(solution, detail=detail), detail), Truth.of(solution)
    boundary, margins = picture.line("ink", "solid"), picture.line("muted", "dash")
    for point in scene.X[:most]:
        assert truth.side(point) in (0, picture.tint(point)), point
    for place in picture.to_data(rng.random((10, 2)) * picture.screen):
        assert truth.side(place) in (0, picture.tint(place)) or picture.distance(boundary, place) <= 1
    for point in scene.X[o.on_margin]:
        assert picture.distance(margins, point) <= 1
    check_drawn_curve_is_true(picture, boundary, truth, [0], scene.X, rng)
    check_drawn_curve_is_true(
        picture, margins, truth, [o.level, -o.level], scene.X, rng, scene.X[o.on_margin]
    )
    for line, level in ((boundary, 0), (margins, o.level), (margins, -o.level)):
        check_true_curve_is_drawn(picture, line, truth, level, scene.X, rng)
    return True


@pytest.mark.parametrize(
    "name",
    ["tint_xor.json", "tint_hard_margin.json", "staircase.json", "age_salary20.csv"]
    + [pytest.param(name, marks=pytest.mark.slow) for name in ("utm60.csv", "many_free_points.json")],
)
def test_narrow_kernels_are_drawn_truly(name):
    assert check(load(name))


@pytest.mark.parametrize("first", [0, *(pytest.param(s, marks=pytest.mark.slow) for s in range(5, 140, 5))])
def test_every_kernel_at_every_scale_is_drawn_truly(first):
    assert sum(check(random_scene(seed), seed) for seed in range(first, first + 5)) >= 2


@pytest.mark.parametrize("seed", [0, *(pytest.param(s, marks=pytest.mark.slow) for s in range(1, 12))])
def test_a_typed_map_is_drawn_truly(seed):
    X = (np.random.default_rng(seed).normal(size=(8, 2)) * [0.1, 1, 4][seed % 3]).round(3)
    assert check(Scene.from_arrays(X, np.arange(8) % 2, C=100, map=MAP), seed)


@pytest.mark.slow
@pytest.mark.parametrize("hurry", [False, True])
def test_a_field_with_hundreds_of_creases_is_drawn_truly(hurry):
    rng = np.random.default_rng(5)
    X = rng.normal(size=(330, 2)).round(3)
    scene = Scene.from_arrays(X, X[:, 0] > 3 * X[:, 1] ** 2 * rng.normal(size=330), kernel="laplace", gamma=3)
    assert len(certify(scene).support) > 2 * CREASES
    assert check(scene, most=12, hurry=hurry)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 5, 6])
@pytest.mark.slow
def test_a_small_plot_is_true_to_its_own_pixels(seed):
    assert check(random_scene(seed), seed, hurry=True, detail=0.4)


@pytest.mark.parametrize("gamma", [0.01, 1, 500])
def test_laplace_summed_in_strips_is_the_plain_sum(gamma):
    rng = np.random.default_rng(0)
    points, beta = rng.integers(-20, 21, (150, 2)) / 10, rng.normal(size=150)  # many lie on a strip's edge
    x1, x2 = np.arange(-150, 151) / 100, np.linspace(-3, 3, 7)
    distances = abs(x1[:, None] - points[:, 0]) + abs(x2[:, None, None] - points[:, 1])
    f = Expansion(Kernel("laplace", gamma=gamma), points, beta, 0.5)
    assert f.grid(x1, x2) == pytest.approx(np.exp(-gamma * distances) @ beta + 0.5, abs=1e-12)


def test_the_boundary_between_two_points_is_their_bisector():
    figure = svm_figure(certify(load("staircase.json")))
    boundary = Picture(figure).line("ink", "solid").xy
    assert np.nanmax(abs(boundary @ [1, 0.5])) < 1e-9


def test_an_offset_that_underflows_still_tints_the_far_field():
    kernel, points, box = Kernel("rbf", gamma=1000), np.array([[1.0, 0], [-1, 0]]), (-4, 4, -3, 3)
    f = Expansion.of(kernel, points, np.array([arb(1), arb(-1)]), -arb(-900).exp(), 1)
    contours, truth = Contours(f, box), Truth(kernel, points, [1, -1], -(mpf("2.718281828459045") ** -900))
    marks = [Area(contours.between(0, np.inf), "positive"), Area(contours.between(-np.inf, 0), "negative")]
    picture = Picture(Figure([*marks, Line(contours.at(0))], Axis("", -4, 4), Axis("", -3, 3)))
    places = np.array([[1.9, 0], [2, 0], [3.9, 2.9], [-3, 1]])
    assert [picture.tint(p) for p in places] == [truth.side(p) for p in places] == [1, -1, -1, -1]
    assert f.sign(places).tolist() == [1, -1, -1, -1]
    radii = np.hypot(*(contours.at(0) - points[0]).T)
    assert radii == pytest.approx(0.9**0.5, abs=0.01)


def test_a_region_where_f_vanishes_has_no_tint():
    scene = Scene.from_arrays([[1, 1], [-1, -1]], [1, -1], kernel="laplace", C=10)
    picture = Picture(svm_figure(certify(scene)))
    assert [picture.tint(p) for p in ([2, -2], [-1.5, 2], [2, 2], [-2, 0])] == [0, 0, 1, -1]


@pytest.mark.parametrize("distance", [np.square, np.abs])
@pytest.mark.parametrize("gamma", [30, 1e3, 1e5])
def test_tiles_drop_no_term_that_counts(distance, gamma):
    rng = np.random.default_rng(0)
    points, beta = rng.uniform(-2, 2, (40, 2)), rng.normal(size=40) * 10.0 ** rng.integers(-30, 1, 40)
    across, up = (gamma * distance(np.linspace(-4, 4, 75)[:, None] - x) for x in points.T)
    logs = np.log(abs(beta)) - up[:, None] - across
    P, N = (np.logaddexp.reduce(logs[..., side * beta > 0], axis=2) for side in (1, -1))
    assert Terms.of_floats(np.append(beta, 0)).log_ratio_grid(across, up) == pytest.approx(P - N, abs=1e-8)

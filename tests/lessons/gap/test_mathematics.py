"""The gap's split, the feasible moves and SMO, in every form, against the definitions and the solver."""

import itertools
import math

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz import solve
from svmviz.lessons.gap import multipliers, smo
from svmviz.lessons.gap.examples import THREE
from svmviz.lessons.gap.programs import Guess, Programs
from svmviz.model import presets
from svmviz.model.scene import Source

FORMS = [{"form": "hard"}, {"form": "C", "C": 0.7}, {"form": "lambda", "lam": 0.3}, {"form": "nu", "nu": 0.4}]
MODELS = [
    form | {"offset": offset, "kernel": kernel, "gamma": 0.5}
    for form, offset, kernel in itertools.product(FORMS, (True, False), ("linear", "poly", "rbf", "laplace"))
]
every_model = pytest.mark.parametrize(
    "model", MODELS, ids=lambda m: f"{m['form']}-{m['offset']}-{m['kernel']}"
)


def scene_of(model):
    name = "separable" if model["form"] == "hard" else "overlapping"
    return presets.generated(Source(name, 9, 0.3, seed=3)).with_model(**model)


def textbook(scene, beta, b, rho, alpha):
    """P at w = Σ βⱼ φ(xⱼ), and D, as each form states them."""
    model, n, y = scene.model, scene.n, scene.y
    K = model.kernel.gram(scene.X, scene.X)
    norm2, square, margins = beta @ K @ beta, (alpha * y) @ K @ (alpha * y), y * (K @ beta + b)
    slack = np.maximum((rho if model.form == "nu" else 1) - margins, 0).sum()
    return {
        "hard": (norm2 / 2 if slack < 1e-10 else math.inf, alpha.sum() - square / 2),
        "C": (norm2 / 2 + model.C * slack, alpha.sum() - square / 2),
        "lambda": (slack / n + model.lam / 2 * norm2, (alpha.sum() - square / (2 * n * model.lam)) / n),
        "nu": (norm2 / 2 - model.nu * rho + slack / n, -square / 2),
    }[model.form]


def assert_feasible(scene, alpha):
    model = scene.model
    cap = {"hard": math.inf, "C": model.C, "lambda": 1, "nu": 1 / scene.n}[model.form]
    assert alpha.min() >= 0 and alpha.max() <= cap
    assert not model.offset or alpha @ scene.y == pytest.approx(0, abs=1e-9)
    assert model.form != "nu" or alpha.sum() >= model.nu - 1e-9


@every_model
def test_the_split_is_an_identity_of_terms_that_are_never_negative(model):
    scene, rng = scene_of(model), np.random.default_rng(0)
    programs, o = Programs(scene), solve(scene).optimum
    separating, finite = programs.completed(o.alpha.astype(float)), 0
    for _ in range(30):
        alpha = multipliers.feasible(programs, rng.uniform(-0.3, 1.3, scene.n) * min(programs.cap, 1))
        beta, b, rho = rng.normal(size=scene.n), rng.normal() * scene.model.offset, rng.uniform(0, 2)
        if model["form"] == "hard" and rng.random() < 0.7:
            beta, b = 2 * separating.beta + beta / 1000, 2 * separating.b
        guess = Guess(beta @ programs.features, b, rho if model["form"] == "nu" else 1)
        (P, D), split = textbook(scene, beta, b, rho, alpha), programs.split(guess, alpha)
        assert_feasible(scene, alpha)
        assert (programs.primal(guess), programs.dual(alpha)) == pytest.approx((P, D), rel=1e-9, abs=1e-11)
        assert sum(split.totals) == pytest.approx(P - D, rel=1e-9)
        assert min(np.min(term) for term in split) >= -1e-15
        assert D - 1e-12 <= o.objective <= P
        finite += math.inf > P
    assert finite >= 10


@every_model
def test_every_term_vanishes_at_the_optimum(model):
    scene = scene_of(model)
    programs, o = Programs(scene), solve(scene).optimum
    alpha = o.alpha.astype(float)
    guess = programs.completed(alpha)
    assert programs.primal(guess) == pytest.approx(float(o.objective), abs=1e-10)
    assert programs.split(guess, alpha).totals == pytest.approx([0] * 4, abs=1e-10)
    assert scene.y * programs.decision(guess)(scene.X) == pytest.approx(programs.margins(guess), abs=1e-9)


@every_model
def test_a_slider_stays_feasible_and_leaves_its_own_class_alone(model):
    scene, rng = scene_of(model), np.random.default_rng(1)
    programs = Programs(scene)
    alpha = multipliers.start(programs)
    for i, share in zip(rng.integers(scene.n, size=60), rng.uniform(-0.3, 1.5, 60), strict=True):
        wanted = share * min(programs.cap, 2)
        moved = multipliers.with_value(programs, alpha, i, wanted)
        assert_feasible(scene, moved)
        assert moved[i] == pytest.approx(np.clip(wanted, *multipliers.reach(programs, alpha, i)), abs=1e-9)
        others = (scene.y == scene.y[i]) & (np.arange(scene.n) != i)
        assert moved[others] == pytest.approx(alpha[others], abs=1e-9)
        alpha = moved


@every_model
def test_smo_climbs_by_feasible_pairs_to_the_optimum(model):
    scene = scene_of(model)
    run, best = smo.ascend(Programs(scene), 20_000), float(solve(scene).optimum.objective)
    for k, alpha in enumerate(run.alphas):
        assert_feasible(scene, alpha)
        assert len(run.moved(k)) <= 2
    assert run.converged and (np.diff(run.duals) >= -1e-14).all()
    assert run.duals.max() <= best + 1e-12 and run.primals.min() >= best - 1e-12
    assert (run.duals[-1], run.primals[-1]) == pytest.approx((best, best), rel=1e-4, abs=1e-6)


def test_smo_agrees_with_libsvm():
    scene = presets.MOONS
    fitted = SVC(C=scene.model.C, gamma=scene.model.kernel.gamma, tol=1e-9).fit(scene.X, scene.y)
    alpha = smo.ascend(Programs(scene), 5000).alphas[-1]
    assert np.flatnonzero(alpha).tolist() == sorted(fitted.support_)
    assert alpha[fitted.support_] == pytest.approx(abs(fitted.dual_coef_[0]), abs=1e-3)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("labels", [(1, 1, -1), (-1, 1, -1), (1, -1, -1)])
def test_the_polygon_is_the_feasible_set_and_its_quadratic_the_dual(form, labels):
    scene = THREE.with_points(THREE.X, labels).with_model(**form)
    programs = Programs(scene)
    polygon, size = multipliers.Polygon.of(programs), min(programs.cap, 1)
    for wish in np.random.default_rng(2).uniform(-0.5, 1.5, (50, 2)) * size:
        alpha = polygon.nearest(*wish)
        at = alpha[list(polygon.pair)]
        assert_feasible(scene, alpha)
        assert (
            (polygon.corners(min(programs.cap, 9)) - at) @ (wish - at) <= 1e-12
        ).all()  # it is a projection
        assert polygon.objective()(at[None])[0] == pytest.approx(textbook(scene, alpha, 0, 0, alpha)[1])

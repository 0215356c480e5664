"""Every kind of classifier on a small scene, and its two objectives as the textbooks state them."""

import itertools
import math

import numpy as np
import pytest

from svmviz.model import presets
from svmviz.model.scene import Scene, Source

FORMS = {
    "hard": {"form": "hard"},
    "C": {"form": "C", "C": 0.7},
    "lambda": {"form": "lambda", "lam": 0.3},
    "nu": {"form": "nu", "nu": 0.4},
    "weighted": {"form": "C", "C": 0.7, "class_weights": (2, 0.5)},
    "weighted-lambda": {"form": "lambda", "lam": 0.3, "class_weights": (1, 3)},
    "squared": {"form": "C", "C": 0.7, "loss": "squared"},
    "weighted-squared": {"form": "C", "C": 0.7, "loss": "squared", "class_weights": (2, 0.5)},
}
KINDS = list(itertools.product(FORMS, (True, False, "penalised"), ("linear", "poly", "rbf", "map", "line")))
every_classifier = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: "-".join(map(str, kind)))


def scene_of(kind):
    form, offset, space = kind
    scene = presets.generated(Source("separable" if form == "hard" else "overlapping", 9, 0.3, seed=3))
    if space == "line":
        x = scene.X[:, :1] / 4 + (2 * scene.y[:, None] if form == "hard" else 0)
        scene = Scene.from_arrays(x, scene.y)
    kernel = {"map": {"kernel": "features", "map": ["x1", "x2", "x1*x2"]}, "line": {}}
    scene = scene.with_model(**FORMS[form], offset=offset, gamma=0.5, **kernel.get(space, {"kernel": space}))
    return scene.with_weights(np.arange(2, 11) / 4) if form.startswith("weighted") else scene


def textbook(scene, beta, b, rho, alpha):
    """P at w = Σ βⱼ φ(xⱼ), and D."""
    model, n, y, s = scene.model, scene.n, scene.y, scene.s
    K, extra = model.kernel.gram(scene.X, scene.X), int(model.offset == "penalised")
    norm2, square = beta @ K @ beta + extra * b * b, (alpha * y) @ (K + extra) @ (alpha * y)
    slack = np.maximum((rho if model.form == "nu" else 1) - y * (K @ beta + b), 0)
    if model.loss == "squared":
        own = (alpha**2 / (4 * model.C * s)).sum()
        return norm2 / 2 + model.C * s @ slack**2, alpha.sum() - square / 2 - own
    return {
        "hard": (norm2 / 2 if slack.sum() < 1e-10 else math.inf, alpha.sum() - square / 2),
        "C": (norm2 / 2 + model.C * s @ slack, alpha.sum() - square / 2),
        "lambda": (s @ slack / n + model.lam / 2 * norm2, (alpha.sum() - square / (2 * n * model.lam)) / n),
        "nu": (norm2 / 2 - model.nu * rho + slack.sum() / n, -square / 2),
    }[model.form]


def assert_feasible(scene, alpha):
    model = scene.model
    cap = {"hard": math.inf, "C": model.C, "lambda": 1, "nu": 1 / scene.n}[model.form]
    assert alpha.min() >= 0 and (model.loss == "squared" or (alpha <= cap * scene.s).all())
    assert model.offset is not True or abs(alpha @ scene.y) < 1e-9
    assert model.form != "nu" or alpha.sum() >= model.nu - 1e-9

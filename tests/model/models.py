"""One small scene for every combination of form and changes that the model takes."""

from itertools import product

from svmviz import InputError, Scene
from svmviz.model.forms import FORMS

POINTS = [[1, 2], [2, 0.5], [-1, -1], [0, -2], [0.5, "1/3"]]
LABELS = [1, 1, -1, -1, 1]
KERNELS = {
    "linear": {},
    "poly": {"kernel": "poly", "gamma": 0.5},
    "rbf": {"kernel": "rbf", "gamma": 0.5},
    "laplace": {"kernel": "laplace", "gamma": 0.5},
}
MAPS = {1: ["x", "sqrt(2)*x^2", "sin(x)"], 2: ["x1", "sqrt(2)*x1*x2", "x2/3"]}


def every_model(kernels=("linear", "rbf", "features")):
    """The scenes, by names such as "C-rbf-penalised-squared-weighted"."""
    scenes = {}
    changes = product(FORMS, kernels, (True, False, "penalised"), ("hinge", "squared"), (False, True))
    for form, kernel, offset, loss, weighted in changes:
        scene = Scene().with_points(POINTS, LABELS).converted(form=form, C=0.3, nu=0.6, epsilon=0.25)
        own = KERNELS.get(kernel, {"kernel": "features", "map": MAPS[scene.dimension]})
        try:
            scene = scene.with_model(offset=offset, loss=loss, **own)
            if weighted:
                scene = scene.with_weights([1, 2, "1/3", 1, 0.5])
        except InputError:
            continue
        if weighted and scene.model.is_classifier:
            scene = scene.with_model(class_weights=[1, 3])
        scenes[f"{form}-{kernel}-{offset}-{loss}{'-weighted' if weighted else ''}"] = scene
    return scenes

"""Seeded scenes of the kinds that break ordinary SVM code."""

import random
import re
from decimal import Decimal
from fractions import Fraction

from svmviz import Scene
from svmviz.model.datasets import generate

LAYOUTS = ("grid", "duplicates", "clashes", "collinear", "symmetric", "cloud")
SCALES = ("0.001", "0.01", "0.1", "10", "100", "1000", "10000")
MAPS = {
    1: ["x", "x, x^2", "x, x^2, x^3", "abs(x), 1", "sqrt(2)*x, x^2", "sin(x), cos(x)", "exp(-x^2), x/3"],
    2: [
        *("x1^2, sqrt(2)*x1*x2, x2^2", "x1, x2, x1*x2", "x1^2 + x2^2", "abs(x1), x2^2 - x1/3"),
        *("max(x1, x2), min(x1, 0) + x2", "x1, 2*x1, x1 + x2", "1/(1 + x1^2), sqrt(3)*x2, 1"),
        *("sin(x1), exp(-x2^2), x1", "cos(x1), sin(x1), cos(x2)", "x1 + sqrt(2)*x2, x1*x2"),
        "sqrt(x1^2 + x2^2), log(1 + x1^2)",
    ],
}


def awkward_scene(seed, most=40):
    """Any form and kernel on up to `most` points. A third are scaled or shifted."""
    rng = random.Random(seed)
    n = rng.randint(2, rng.choice([6, min(14, most), most]))
    points, labels = _layout(rng, rng.choice(LAYOUTS), n)
    scale, shift = Decimal(1), 0
    if rng.random() < 1 / 3:
        scale, shift = (Decimal(rng.choice(SCALES)), 0) if rng.random() < 0.7 else (scale, 2000)
    gamma = Decimal(rng.choice(["0.01", "0.1", "0.5", "1", "2", "10"]))
    kernel = rng.choice(["linear", "linear", "poly", "rbf", "laplace"])
    if rng.random() < 0.5:  # half of the scaled scenes get a γ to match
        gamma /= scale if kernel == "laplace" else scale**2
    return Scene.from_arrays(
        [[float(Decimal(str(v)) * scale + shift) for v in point] for point in points],
        labels,
        form=rng.choice(["hard", "C", "C", "lambda", "nu"]),
        C=rng.choice([0.001, 0.01, 0.1, 0.25, 0.5, 1, 1, 2, 10, 1000, 1e6]),
        lam=rng.choice([1e-4, 0.01, 0.1, 0.5, 1, 10]),
        nu=rng.choice([0.05, 0.1, 0.2, 0.25, 0.4, 0.5, 0.6, 0.8, 1]),
        offset=rng.random() < 0.75,
        kernel=kernel,
        gamma=float(gamma),
        degree=rng.randint(1, 5),
        coef0=rng.choice([0, 0.5, 1, 1]),
    )


def varied_scene(seed, most=24):
    """Any model, on a line or in the plane, with weights, typed maps, fractions and test points."""
    rng = random.Random(seed)
    points, labels = _layout(rng, rng.choice(LAYOUTS), rng.randint(2, rng.choice([6, min(12, most), most])))
    form = rng.choice(["hard", "C", "C", "C", "lambda", "nu", "regression", "regression", "one-class"])
    is_line = form == "regression" or rng.random() < 0.2
    kernel = _kernel(rng, 1 if is_line else 2)
    scale = Fraction(rng.choice(["1"] * 8 + ["1/3", "2/7", "0.01", "10", "1000"]))
    if "exp" in str(kernel):
        scale = min(scale, 1)
    shift = 2000 if rng.random() < 0.05 and "map" not in kernel else 0

    def written(places):
        columns = 1 if is_line and form != "regression" else 2
        return [[str(Fraction(str(v)) * scale + shift) for v in place[:columns]] for place in places]

    scene = {"version": 1, "points": written(points), "model": _model(rng, form) | {"kernel": kernel}}
    if form in ("C", "lambda", "regression") and rng.random() < 0.4:
        scene["weights"] = [rng.choice([1, 1, 2, 0.5, "1/3", 100]) for _ in points]
    if form not in ("regression", "one-class"):
        scene["labels"] = labels
        if rng.random() < 0.3:
            test_points, test_labels = _layout(rng, "grid", 6)
            scene["test"] = {"points": written(test_points), "labels": test_labels}
    return Scene.from_dict(scene)


def narrow_scene(seed, most=12):
    """Ages and salaries, unscaled, so that the kernel is e⁻¹ for some pairs and e^(−10⁹) for others."""
    rng = random.Random(seed)
    n, salaries = rng.randint(2, most), rng.choice([4, 12, 70])
    points = [
        [rng.randint(20, rng.choice([24, 60])), 1000 * rng.randint(30, 30 + salaries)] for _ in range(n)
    ]
    labels = rng.sample([1, -1] * n, n) if rng.random() < 0.4 else rng.sample(([1, -1] * n)[:n], n)
    form = rng.choice(["C", "C", "C", "C", "hard", "lambda", "nu"])
    kernel = {"name": rng.choice(["rbf", "laplace"]), "gamma": rng.choice([1, 1, 0.1, 10])}
    model = {"form": form, "C": rng.choice([1, 1, 1, 0.5, 2]), "lam": f"1/{n}", "nu": rng.choice([0.5, 1])}
    model |= {"offset": rng.choice([True, True, False, "penalised"]), "kernel": kernel}
    return Scene.from_dict({"version": 1, "points": points, "labels": labels, "model": model})


def bumpy_scene(seed):
    """One of the first two kinds, under RBF or Laplace."""
    rng = random.Random(seed)
    scene = rng.choice([awkward_scene, varied_scene])(seed, most=16)
    return scene.with_model(kernel=rng.choice(["rbf", "laplace"]), gamma=rng.choice([0.3, 1, 2, 10]))


def crowded_scene(seed, n=100):
    """Any model on enough points for the solver to work on only some of them at a time."""
    other = varied_scene(seed)
    scene = Scene.from_arrays(*generate("moons", n, 0.35, seed))
    scene = scene.converted(dimension=other.dimension, form=other.model.form)
    return Scene.from_dict(scene.to_dict() | {"model": other.model.to_dict()})


def gesture(scene, seed, frames=4):
    """The scenes of a drag: of a point, onto another and past it, or of the model's first slider."""
    rng = random.Random(seed)
    name = next(iter(scene.model.definition.parameters), None)
    if name and rng.random() < 0.4:
        start = Fraction(str(getattr(scene.model, name)))
        return [scene.with_model(**{name: start * Fraction(9 - k, 10)}) for k in range(frames)]
    i, places = rng.randrange(scene.n), scene.to_dict()["points"]
    start, end = ([Fraction(str(v)) for v in places[k]] for k in (i, rng.randrange(scene.n)))
    steps = (Fraction(k + 1, frames - 1) for k in range(frames))
    return [scene.with_point_moved(i, [u + t * (v - u) for u, v in zip(start, end)]) for t in steps]


def _kernel(rng, dimension):
    name = rng.choice(["linear", "linear", "poly", "rbf", "laplace", "features", "features"])
    if name == "features":
        return {"name": name, "map": re.split(r", (?![^(]*\))", rng.choice(MAPS[dimension]))}
    gamma = rng.choice([0.01, 0.1, "1/3", 0.5, 1, 1, 10])
    return {"name": name, "gamma": gamma, "degree": rng.randint(1, 4), "coef0": rng.choice([0, 1, 1])}


def _model(rng, form):
    model = {
        "form": form,
        "C": rng.choice([0.001, 0.1, "2/9", 0.25, "1/3", 0.5, 1, 1, 2, 10, 1e4]),
        "lam": rng.choice([1e-4, 0.01, "1/6", 0.5, 1, 10]),
        "nu": rng.choice([0.05, 0.2, 0.25, "1/3", 0.5, "2/3", 0.8, 1]),
        "epsilon": rng.choice([0, 0.1, "1/3", 0.5, 0.5, 1, 5]),
    }
    if form != "one-class":
        model["offset"] = rng.choice([True, True, True, False, "penalised", "penalised"])
    if form == "C" and rng.random() < 0.4:
        model["loss"] = "squared"
    if form in ("C", "lambda") and rng.random() < 0.3:
        model["class_weights"] = rng.choice([[2, 1], [1, 3], ["1/3", 0.5], [1000, 1]])
    return model


def _layout(rng, layout, n):
    reach = rng.randint(1, 4)
    points = [(rng.randint(-reach, reach), rng.randint(-reach, reach)) for _ in range(n)]
    if layout == "cloud":
        points = [(round(rng.gauss(0, 1.5), 2), round(rng.gauss(0, 1.5), 2)) for _ in range(n)]
    if layout == "collinear":
        slope = rng.choice([0, 1, -2, 0.5])
        points = [(t / 2, slope * t / 2 + 1) for t in (rng.randint(-10, 10) for _ in range(n))]
    if layout == "grid":
        points = list(dict.fromkeys(points))
    noise, normal = rng.choice([0, 0, 0.1, 0.5]), (rng.randint(-2, 2), rng.randint(1, 2))
    side = {
        p: 1 if (p[0] * normal[0] + p[1] * normal[1] > 0.2) != (rng.random() < noise) else -1 for p in points
    }
    labels = [side[p] for p in points]
    half = len(points) // 2
    if layout in ("duplicates", "clashes"):
        for i in range(half, half + rng.randint(1, max(1, half))):
            points[i], labels[i] = points[i - half], labels[i - half] * (-1 if layout == "clashes" else 1)
    if layout == "symmetric":
        points = points[:half] + [(-u, -v) for u, v in points[:half]]
        labels = labels[:half] + [-y for y in labels[:half]]
    return points, labels

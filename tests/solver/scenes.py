"""Seeded scenes of the kinds that break ordinary SVM code."""

import random
from decimal import Decimal

from svmviz import Scene

LAYOUTS = ("grid", "duplicates", "clashes", "collinear", "symmetric", "cloud")
SCALES = ("0.001", "0.01", "0.1", "10", "100", "1000", "10000")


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

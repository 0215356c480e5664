"""The scenes of the margins lesson."""

from svmviz.presets import generated, two_classes
from svmviz.scene import Source

APART = two_classes(
    [(3, 1.5), (1, 2), (2, -1), (4, -0.5), (2.5, 3)],
    [(-1, -1), (-2.5, 1.5), (-1.5, -3), (-3, -2), (-4, 0)],
    form="hard",
)
OVERLAPPING = APART.with_points([*APART.points[:5], (2.5, 0.5), *APART.points[6:]], APART.labels)
MANY = generated(Source("separable", 24, seed=14)).with_model(C=10)

"""The scenes of the lesson on kernels."""

from svmviz.model.presets import generated, two_classes
from svmviz.model.scene import Scene, Source

MIDDLE = Scene.from_arrays(
    [[-2.0], [-1.5], [-0.5], [0.0], [0.75], [1.5], [2.25]], [1, 1, -1, -1, -1, 1, 1], C=10, map="x, x^2"
)
CIRCLES = generated(Source("circles", 36, 0.2, seed=1)).with_model(
    C=10, kernel="poly", gamma=1, degree=2, coef0=0
)
CORNERS = two_classes(
    [(1, 1), (2, 1.5), (1.5, 2.25), (-1, -1.25), (-2, -1.5), (-1.25, -2.25)],
    [(1, -1.25), (2, -1.5), (1.25, -2.25), (-1, 1), (-2.25, 1.25), (-1.5, 2)],
    C=10,
    kernel="features",
    map="x1, x2, x1*x2",
)
# So few that the Gram matrix can be read, with whole coordinates so that it can be checked by hand.
SIX = two_classes([(-2, 1), (-1, 1), (2, -1)], [(1, 1), (0, -1), (-1, -1)], C=2, kernel="rbf", gamma=0.4)
# Far enough apart that each bump stands clear and K is well conditioned.
ISLANDS = two_classes(
    [(-2, 1.5), (-1, 0.5), (-2.25, 0.25), (-1.5, 0.9), (1.5, -1.5), (2.25, -0.75), (2.25, -1.75), (2, -1.25)],
    [(0.5, 1), (1.5, 1.75), (1.75, 0.75), (1.25, 1.25), (0, -0.75), (-1.25, -1.5), (-0.25, -2), (-0.5, -1.4)],
    C=2,
    kernel="rbf",
    gamma=0.4,
).with_display(view=(-3.5, 3.5, -3.25, 3.25))
MOONS = generated(Source("moons", 40, 0.2, seed=2)).with_model(C=10, kernel="rbf", gamma=0.5)

EXAMPLES = {
    "middle": MIDDLE,
    "circles": CIRCLES,
    "corners": CORNERS,
    "six": SIX,
    "islands": ISLANDS,
    "moons": MOONS,
}

"""The scenes of the lesson on the path."""

from svmviz.model.presets import generated, two_classes
from svmviz.model.scene import Source

SIX = two_classes([(1, 3), (2, 0), (1, -2)], [(-1, -3), (2, 1), (-2, -3)], C=0.2)
SIX = SIX.with_display(overlays=["numbers"])
SEPARABLE = two_classes([(-2, 3), (1, 2), (2, 2)], [(2, 0), (-2, 1), (2, -3)], C=0.05)
SEPARABLE = SEPARABLE.with_display(overlays=["numbers"])
CLOUDS = generated(Source("overlapping", 40, 0.25, seed=4)).with_model(C=0.3)
NOISY_MOONS = generated(Source("moons", 60, 0.5, seed=0)).with_model(C=500, kernel="rbf", gamma=0.5)
FOUR = two_classes([(1, 1), (1, 3)], [(-1, 0), (0, -1)], lam=1).with_display(overlays=["alphas"])

EXAMPLES = {"six": SIX, "separable": SEPARABLE, "clouds": CLOUDS, "noisy_moons": NOISY_MOONS, "four": FOUR}

"""The scenes of the KKT lesson. Point 1 has a clear run along the x₁ axis, through all three cases."""

from svmviz.model import presets
from svmviz.model.presets import two_classes

_PLUS = [(3.5, 1.5), (3.5, -3.5)]
_MINUS = [(-2, 2), (-1.5, -2), (-3, 0.5), (-3, 3.5), (-3, -3)]

CLEAR_RUN = two_classes([(3.5, 0), (2, 2.5), (2.5, -2.5), *_PLUS], _MINUS, C=0.5)
CROWDED = two_classes(
    [(1, 0), (2.5, 2.5), (2.5, -2), *_PLUS, (0, 3)], [*_MINUS, (0.5, 2)], C=0.5
).with_display(overlays=["slack"])
FEW = two_classes([(1, 0), (3, 2.5), (3, -2)], [(-1, 1), (-2, -2), (-3, 2.5)], C=1).with_display(
    overlays=["numbers"]
)
STRAGGLER = two_classes([(-1, 0), (2, 1), (2.5, -2), (3, 3)], [(-2, 1.5), (-2, -1.5), (-3, 3)], C=0.2)

EXAMPLES = {"clear_run": CLEAR_RUN, "crowded": CROWDED, "few": FEW, "touching": presets.ZERO_ON_MARGIN}

"""The scenes of the lesson on variants."""

from svmviz.model import presets
from svmviz.model.presets import two_classes

# Point 1 is inside the margin and at its cap, so its weight, and the kind of its loss, both matter.
STRAY = two_classes(
    [(-0.5, 1), (2, 2.5), (2, -2), (3.5, 0.5), (4, -2.5), (4, 3)],
    [(-2, 2.5), (-1, -2), (-2.5, 0), (-4, 1.5), (-3.5, -2.5)],
    C=0.3,
)
# Far from the origin, a good boundary needs a large b.
OFF_CENTRE = presets.PENALISED_B.with_model(form="C", C=1, offset=True).with_display(view=(-1, 6.5, -1, 4.5))
SEPARABLE = two_classes(
    [(1, 2), (3, 1), (2, 3), (4, 3), (4, 0.5)], [(2, -2), (-2, 2), (-1, 0), (-3, -1), (0, -2)], form="hard"
)

EXAMPLES = {
    "stray": STRAY,
    "weighted": STRAY.with_weight(0, 2),
    "off_centre": OFF_CENTRE,
    "wave": presets.WAVE,
    "cloud": presets.ONE_CLASS,
    "separable": SEPARABLE.with_display(overlays=["numbers"]),
    "three_cases": presets.THREE_CASES,
}

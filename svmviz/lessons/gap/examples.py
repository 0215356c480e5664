"""The scenes of the lesson on the gap. Their optima lie on the sliders' and handles' own lattices."""

from svmviz.model.presets import two_classes

_VIEW = (-2.2, 2.4, -2.2, 2.4)

FIVE = two_classes([(-0.5, 1.5), (1, 0), (1.5, 1)], [(-1, 0.5), (0.5, -1.5)], C=1).with_display(view=_VIEW)
THREE = two_classes([(-1, 1), (1.5, 1)], [(0, -1)], C=1).with_display(view=(-2.2, 2.4, -2, 2))
TANGLED = two_classes([(-1.5, 1), (1.5, 1.5), (0.5, -1.5)], [(0, 0.5), (-1.5, -1)], C=1).with_display(
    view=_VIEW
)

EXAMPLES = {"five": FIVE, "three": THREE, "tangled": TANGLED}

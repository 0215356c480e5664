"""The scenes of the lesson on ν."""

from svmviz.model.presets import two_classes

# Eight against twelve, with hulls that overlap, so ν has a trivial range and an infeasible one.
UNEVEN = two_classes(
    [(-0.6, 0.2), (0.2, 2.6), (0.9, 1.3), (1.6, -0.4), (2.4, 1.1), (1.8, 3.2), (-1.1, 1.9), (2.7, 2.3)],
    [
        *[(0.7, 0.6), (-1.7, 0.9), (-0.3, -0.8), (1.1, -1.5), (-2.4, -0.3), (-1.4, -1.3)],
        *[(0.1, -2.2), (-2.6, -1.8), (-0.9, -2.9), (-1.9, -2.6), (2.1, -2.4), (-0.4, 1.2)],
    ],
    nu=0.45,
)
NO_OFFSET = UNEVEN.with_model(offset=False, nu=0.62)

EXAMPLES = {"uneven": UNEVEN, "no_offset": NO_OFFSET}

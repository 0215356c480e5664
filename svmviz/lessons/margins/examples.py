"""The scenes of the margins lesson."""

from svmviz.model.presets import two_classes

APART = two_classes(
    [(3, 1.5), (1, 2), (2, -1), (4, -0.5), (2.5, 3)],
    [(-1, -1), (-2.5, 1.5), (-1.5, -3), (-3, -2), (-4, 0)],
    form="hard",
)
OVERLAPPING = APART.with_points([*APART.points[:5], (2.5, 0.5), *APART.points[6:]], APART.labels)
MANY = two_classes(
    [*APART.points[:5], (3.5, 2.5), (4.5, 1), (3.2, 0.4), (4.5, 3), (4.6, -1.8), (3.5, 3.4), (5, 0)],
    [
        *APART.points[5:],
        (-2.8, -0.6),
        (-3.5, 2.2),
        (-4.3, -1.4),
        (-2.5, -3.2),
        (-4.5, 1.2),
        (-4, -3),
        (-3.3, 0.6),
    ],
    form="C",
    C=10,
    lam=1,  # large enough for some α to reach its cap, so that n matters in the λ form
)
STRAY = two_classes([*APART.points[:5], (0, -1.5)], [*APART.points[5:], (0.5, 0.5)], C=0.5).with_display(
    overlays=["slack"]
)

EXAMPLES = {"stray": STRAY, "apart": APART, "overlapping": OVERLAPPING, "many": MANY}

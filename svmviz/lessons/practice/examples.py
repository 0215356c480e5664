"""The scenes of the true-or-false exercises. Links name them, so they must not change."""

from svmviz.model.presets import two_classes

PLAIN = two_classes([(1, 1), (3, 0), (2, 3)], [(-1, -1), (-3, 0), (0, -3)], C=1)
MIXED = two_classes([(1, 1), (2, 0), (3, 2), (-1, -2)], [(-1, 0), (0, -2), (-3, -1), (-2, 1)], C=1)
CROSSED = two_classes([(-2, -1), (2, 1), (2, -1)], [(-1, 2), (1, -2), (-2, 1)], form="hard")
TOUCHING = two_classes([(1, 0), (1, 2)], [(-1, 0)], C=1)
PAIR = two_classes([(1, 1)], [(-1, -1)], C=0.25)
LOOSE_PAIR = PAIR.with_model(C=0.125)
ROWS = two_classes([(1, -1), (1, 0), (1, 1)], [(-1, -1), (-1, 0), (-1, 1)], C=1)
STRAGGLER = two_classes([(2, 0), (3, 1), (3, -1), (-1, 0)], [(-2, 1), (-2, -1), (-3, 0)], C=0.25)
NU = two_classes([(2, 1), (2, -1), (1, 0), (4, 1)], [(-2, 0), (-1, 2), (-3, -2), (-4, 1)], nu=0.4)
LAMBDA = two_classes([(1, 1), (3, 0)], [(-1, -1), (-3, 0)], lam=0.5)

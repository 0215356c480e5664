"""Problems that are small enough to solve by hand."""

from svmviz.model.presets import two_classes

_PROBLEMS = {
    "three": two_classes([(3, 3), (4, 3)], [(1, 1)], form="hard"),
    "corner": two_classes([(1, 3), (3, 5), (0, 5)], [(1, 0), (3, 1), (4, -1)], form="hard"),
    "stray": two_classes([(2, 0), (3, 2), (0, 1)], [(-2, 0), (-1, 1)], C=0.5),
    "rows": two_classes([(3, 0), (3, 1), (3, 2)], [(1, 0), (1, 2)], form="hard"),
}
EXAMPLES = {name: scene.with_display(overlays=["numbers"]) for name, scene in _PROBLEMS.items()}

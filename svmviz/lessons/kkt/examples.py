"""The scenes of the KKT lesson. Point 1 has a clear run along the x₁ axis, through all three cases."""

from typing import NamedTuple

from svmviz.model import presets
from svmviz.model.presets import two_classes
from svmviz.model.scene import Scene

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


class Oddity(NamedTuple):
    """A scene that refutes something that sounds true, and the point to look at."""

    name: str
    slip: str
    truth: str
    scene: Scene
    point: int


ODDITIES = {
    "touching": Oddity(
        "Idle touch",
        "A point on the margin has $α > 0$.",
        "Point 2 is on the margin with $α = 0$. The other two would hold the margin there without it.",
        presets.ZERO_ON_MARGIN,
        1,
    ),
    "no slack": Oddity(
        "No slack",
        "A point with $α = C$ is misclassified, or at least has $ξ > 0$.",
        "Both points have $α = C$ and lie exactly on their margins. $μ = 0$ allows slack, and forces none.",
        presets.BOUND_WITHOUT_SLACK,
        0,
    ),
    "no free point": Oddity(
        "Loose $b$",
        "Some point is always free, so $b$ is always determined.",
        "Both points have $α = C$, which only limits $b$. Every boundary in the dark band is optimal.",
        presets.B_INTERVAL,
        0,
    ),
    "many alphas": Oddity(
        "Many $α$",
        "Every solver finds the same number of support vectors.",
        "Here six points share the push. The middle two could take it all, with $α = 1/2$ each and the same "
        "$w$: two support vectors, and just as optimal.",
        presets.ALPHA_NOT_UNIQUE,
        1,
    ),
    "straggler": Oddity(
        "Given up",
        "If a line separates the classes, the soft margin separates them.",
        "A narrow margin would fit, but the slack of point 1 costs less. Raise $C$ to win it back.",
        STRAGGLER,
        0,
    ),
    "no boundary": Oddity(
        "$w = 0$",
        "Where there are support vectors, there is a boundary.",
        "All four have $α = C$ and their pushes cancel, so $w = 0$ and $f$ is constant.",
        presets.W_ZERO,
        0,
    ),
}

EXAMPLES = {"clear_run": CLEAR_RUN, "crowded": CROWDED, "few": FEW, "touching": ODDITIES["touching"].scene}

"""Statements about the cases to vote on. Each has a scene to try it on, and a test of any optimum."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmviz.explain.marking.optima import has_fewer_support_vectors
from svmviz.lessons.kkt.examples import CROWDED, FEW, STRAGGLER
from svmviz.model import presets
from svmviz.model.scene import Scene
from svmviz.solver import Optimum, certify


class Claim(NamedTuple):
    """A statement about the soft margin with the hinge loss and a free b."""

    statement: str
    is_true: bool
    reason: str  # on any scene
    fails: Callable[[Scene, Optimum], bool | np.bool | None]  # None: that is not decided
    scene: Scene
    point: int = 0  # to look at


def _separable_with_errors(scene: Scene, o: Optimum) -> bool | None:
    if not o.errors.any():
        return False
    by_a_line = certify(scene.converted(form="hard", kernel="linear"), time_limit=1)
    return by_a_line.status == "optimal" if by_a_line.certified else None


CLAIMS = {
    "touching": Claim(
        "A point on the edge of the margin has $α > 0$.",
        False,
        "A score of exactly 1 allows every weight from 0 to $C$. The other points may hold the edge in place "
        "without this one.",
        lambda scene, o: (o.on_margin & (o.cases == "zero")).any(),
        presets.ZERO_ON_MARGIN,
        1,
    ),
    "errors": Claim(
        "A misclassified point has $α = C$.",
        True,
        "Its score is at most 0, so $ξ ≥ 1$. Then $μξ = 0$ forces $μ = 0$, and $α + μ = C$ leaves $α = C$.",
        lambda scene, o: (o.errors & (o.cases != "bound")).any(),
        STRAGGLER,
    ),
    "no slack": Claim(
        "A point with $α = C$ has some slack, $ξ > 0$.",
        False,
        "$α = C$ means $μ = 0$. That allows slack, but it does not force any.",
        lambda scene, o: (o.on_margin & (o.cases == "bound")).any(),
        presets.BOUND_WITHOUT_SLACK,
    ),
    "no free point": Claim(
        "Some point is always free, so there is only one optimal $b$.",
        False,
        "Every weight can be 0 or $C$. Such points only limit $b$, and every boundary in the dark band is "
        "then optimal.",
        lambda scene, o: o.b_interval[0] != o.b_interval[1],
        presets.B_INTERVAL,
    ),
    "both classes": Claim(
        "If one class has a support vector, so has the other.",
        True,
        "Stationarity gives $Σ α_i y_i = 0$, so the weights of the two classes have the same total.",
        lambda scene, o: len(set(scene.y[o.support])) == 1,
        FEW,
    ),
    "many alphas": Claim(
        "Every solver finds the same number of support vectors.",
        False,
        "$w$ is unique, but $α$ need not be. The points in diamonds can trade weight without changing $w$, "
        "until some of them have none.",
        has_fewer_support_vectors,
        presets.ALPHA_NOT_UNIQUE,
        1,
    ),
    "free": Claim(
        "A free point is never misclassified.",
        True,
        "It has $μ > 0$, so $ξ = 0$, and $α > 0$, so its score is exactly 1, which is on its own side.",
        lambda scene, o: (o.errors & (o.cases == "free")).any(),
        CROWDED,
    ),
    "clear": Claim(
        "A point with a score above 1 has $α = 0$.",
        True,
        "Its constraint has room left, so complementary slackness makes its multiplier 0.",
        lambda scene, o: (~o.on_margin & ~o.inside & o.support).any(),
        CROWDED,
        3,
    ),
    "straggler": Claim(
        "If a line separates the classes, so does the soft margin's boundary.",
        False,
        "A narrow margin that separates them can cost more than a wide one with some slack. A large enough "
        "$C$ makes the slack too dear.",
        _separable_with_errors,
        STRAGGLER,
    ),
    "no boundary": Claim(
        "Where there are support vectors, there is a boundary.",
        False,
        "The terms of $w = Σ α_i y_i x_i$ can cancel. Then $w = 0$, and $f$ is the same everywhere.",
        lambda scene, o: o.support.any() and o.norm2 == 0,
        presets.W_ZERO,
    ),
}

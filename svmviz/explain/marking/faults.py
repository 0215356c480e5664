"""What is wrong with a wrong answer: the KKT condition that it breaks, and the point at which it does."""

from collections.abc import Iterator

import numpy as np

from svmviz.explain.marking.answer import Answer
from svmviz.explain.marking.boundary import has_boundary
from svmviz.explain.marking.conditions import Proposal, broken, no_multipliers
from svmviz.explain.marking.curve import Curve
from svmviz.explain.marking.rough import SOLVER_NOISE
from svmviz.explain.phrases import points_named
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import apart
from svmviz.solver import Optimum


def of_numbers(scene: Scene, o: Optimum, answer: Answer) -> Iterator[str]:
    """For a wrong w, b, ρ or α."""
    if not (answer.w or answer.alpha):
        yield _of_offset(scene, o, answer)
        return
    faults = broken(scene, answer)
    if first := next(faults, None):
        yield first
        yield from faults
    elif not answer.alpha:
        yield no_multipliers(Proposal(scene, answer))
    else:
        yield "Each KKT condition alone holds to within your rounding, but no optimum rounds to your numbers."


def _of_offset(scene: Scene, o: Optimum, answer: Answer) -> str:
    """With neither w nor α to go on, it moves the optimal margins by her b and ρ."""
    b = answer.offset(scene)
    shift = b.value - o.b if b else 0
    growth = answer.rho.value - o.level if answer.rho and scene.model.margin_is_rho else 0
    for i in range(scene.n):
        if scene.model.is_regression:
            room = o.level - abs(o.margins[i] - shift)
        else:
            room = o.margins[i] + int(scene.y[i]) * shift - o.level - growth
        opening = f"with the optimal $w$, your answer gives point {i + 1}"
        if room < 0 and not scene.model.is_soft:
            return f"Primal feasibility: {opening} a score below 1."
        if room < 0 and o.cases[i] != "bound" and scene.model.has_cap:
            return f"Complementary slackness: {opening} slack, although its $α$ is not at its limit."
        if room > 0 and o.cases[i] != "zero":
            return f"Complementary slackness: {opening} room to spare, although its $α$ is not 0."
    return "Stationarity in $b$: with the optimal $w$, another $b$ gives the primal a lower value."


def of_support(o: Optimum, support: frozenset[int]) -> Iterator[str]:
    """For a wrong set of support vectors."""
    is_named = np.isin(np.arange(len(o.cases)), list(support))
    extra, missing = is_named & ~o.support, ~is_named & o.support & ~o.alpha_varies
    mistakes = {
        "Complementary slackness: the optimal margin leaves room to spare at {}, so $α = 0$ there.": (
            extra & ~o.on_margin
        ),
        "Complementary slackness: the optimum has slack at {}, so $α$ is not 0 there.": missing & o.inside,
        "Stationarity: $w$ cannot be built without {}.": missing & ~o.inside,
        "Stationarity: the margin's edge passes through {}, but every optimum has $α = 0$ there. "
        "To lie on the edge is not enough to be a support vector.": extra & o.on_margin,
    }
    for sentence, points in mistakes.items():
        if points.any():
            yield sentence.format(points_named(np.flatnonzero(points)))
    if not (extra | missing).any():
        yield f"Stationarity: $w$ cannot be built with $α ≠ 0$ at exactly {points_named(support)}."


def of_boundary(scene: Scene, o: Optimum, curve: Curve) -> Iterator[str]:
    """For a wrong line or curve. It has no scale, so only what holds at every scale is tried."""
    if not has_boundary(scene, o):
        yield "Stationarity: this problem has $w = 0$, so $f$ is constant and there is no boundary."
        return
    if not scene.model.is_classifier:
        yield "Your curve is not the one that the optimal $w$ and offset give, at any scale."
        return
    scores = scene.y * curve(scene.places)
    if (scores < 0).sum() > (scores > 0).sum():
        scores = -scores
    if not scene.model.is_soft and (wrong := scores < -curve.rounding(scene.places)).any():
        named = points_named(np.flatnonzero(wrong))
        yield f"Primal feasibility: your boundary leaves {named} on the wrong side."
    elif (terms := curve.coefficients()) and max(map(sum, terms)) == 1 and scene.model.is_linear:
        slope = np.linalg.norm([float(c.value) for powers, c in terms.items() if any(powers)])
        yield _of_line(o, scores / slope)
    elif scene.model.is_linear:
        yield "With the linear kernel the boundary is straight, and yours is not that line."
    else:
        yield "Your curve is not $f(x) = 0$ for an optimal $f$. Give $α$ too, to learn which condition fails."


def _of_line(o: Optimum, distances: Array) -> str:
    """The points on the margin are all equally far from the boundary."""
    on = np.flatnonzero(o.on_margin & (o.cases == "free"))
    if len(on) and np.ptp(distances[on]) > SOLVER_NOISE * abs(distances).max():
        i, j = on[distances[on].argmin()], on[distances[on].argmax()]
        near, far = apart(distances[i], distances[j], 3)
        return (
            f"Complementary slackness: points {i + 1} and {j + 1} both hold up the margin, so they must be "
            f"equally far from the boundary. Their signed distances from your line are {near} and {far}."
        )
    return "Stationarity: at no scale is your line's $w$ a sum $Σ α_i y_i x_i$ that its own margin allows."

"""The KKT conditions of a linear hard or C form, in exact arithmetic.

The problem is convex with affine constraints, so (w, b, α) is optimal exactly when it breaks none.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from svmviz.model.scene import Scene
from svmviz.model.text import Number, decimal, number, subscript
from svmviz.solver import Optimum, Solution


class Candidate(NamedTuple):
    """Values for both problems' variables. The slack is the least that (w, b) needs."""

    w: tuple[Number, ...]
    b: Number
    alpha: tuple[Number, ...]


def optimum(solution: Solution) -> Optimum:
    """The optimum of a scene that is known to have one."""
    assert solution.optimum
    return solution.optimum


def candidate(solution: Solution) -> Candidate:
    """The solver's own answer."""
    o = optimum(solution)
    assert o.w is not None
    return Candidate(tuple(o.w), o.b, tuple(o.alpha))


def weighted_sum(scene: Scene, alpha: Sequence[Number]) -> tuple[Number, ...]:
    """Σ αᵢ yᵢ xᵢ."""
    terms = list(zip(alpha, scene.labels, scene.points, strict=True))
    return tuple(sum((a * y * decimal(x[k]) for a, y, x in terms), Fraction(0)) for k in (0, 1))


def margin(guess: Candidate, point: Sequence[float], label: int) -> Number:
    """y·f(x)."""
    return label * (guess.w[0] * decimal(point[0]) + guess.w[1] * decimal(point[1]) + guess.b)


def vector(w: Sequence[Number]) -> str:
    """(1, −1/2)."""
    return f"({', '.join(map(number, w))})"


def broken(scene: Scene, guess: Candidate) -> list[str]:
    """A sentence for each failure, which starts with the condition's name."""
    return [*_dual_feasibility(scene, guess), *_stationarity(scene, guess), *_at_each_point(scene, guess)]


def _dual_feasibility(scene: Scene, guess: Candidate) -> Iterator[str]:
    cap = scene.template.cap
    for i, alpha in enumerate(guess.alpha, 1):
        if alpha < 0 or (cap and alpha > cap):
            fault = "negative" if alpha < 0 else "above $C$"
            yield f"Dual feasibility: $α{subscript(i)}$ = {number(alpha)} is {fault}."


def _stationarity(scene: Scene, guess: Candidate) -> Iterator[str]:
    if balance := sum(a * y for a, y in zip(guess.alpha, scene.labels, strict=True)):
        yield f"Stationarity in $b$: $Σ α_i y_i$ is {number(balance)}, not 0."
    if (v := weighted_sum(scene, guess.alpha)) != guess.w:
        yield f"Stationarity in $w$: $Σ α_i y_i x_i$ is {vector(v)}, but $w$ is {vector(guess.w)}."


def _at_each_point(scene: Scene, guess: Candidate) -> Iterator[str]:
    cap = scene.template.cap
    for i, (x, y, alpha) in enumerate(zip(scene.points, scene.labels, guess.alpha, strict=True)):
        m = margin(guess, x, y)
        if m < 1 and cap is None:
            yield f"Primal feasibility: point {i + 1} has $y·f$ = {number(m)}, below 1."
        elif (m > 1 and alpha > 0) or (m < 1 and cap and alpha < cap):
            yield slackness(i, m)


def slackness(i: int, m: Number) -> str:
    """What complementary slackness demands of a point that is off the margin."""
    demand = "above 1, so its $α$ must be 0" if m > 1 else "below 1, so it has slack and its $α$ must be $C$"
    return f"Complementary slackness: point {i + 1} has $y·f$ = {number(m)}, {demand}."

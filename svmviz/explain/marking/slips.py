"""Likely slips. One is named only if undoing it makes the numbers in question right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from svmviz.explain.marking.answer import Answer
from svmviz.explain.marking.boundary import is_boundary, offsets
from svmviz.explain.marking.curve import Curve
from svmviz.explain.marking.optima import is_optimal, size_of_f
from svmviz.explain.marking.rough import Rough
from svmviz.model.kernels import Array
from svmviz.model.limits import MIN_PARAMETER
from svmviz.model.scene import Scene
from svmviz.model.text import decimal, number
from svmviz.solver import Optimum, certify

HALF = Fraction(1, 2)
SOLVED_AGAIN_UP_TO, SECONDS = 60, 1.0  # points, and the time for it
DRIFT = 6  # times her last digit's rounding, which is what rounding early or cutting digits off can cost


def likely_slips(scene: Scene, o: Optimum, answer: Answer, wrong: Sequence[str]) -> Iterator[str]:
    """At most one for each of the primal's unknowns, α and the boundary. `wrong` names the wrong parts."""
    numbers, searches = answer.numbers, []
    if {"w", "b", "rho"} & set(wrong):
        searches.append(_in_primal(scene, o, answer.only("w", "b", "rho"), "w" in wrong))
    if answer.alpha and "alpha" in wrong:
        searches.append(_in_alpha(scene, o, answer.alpha))
    if {"w", "alpha"} & set(wrong) and _solves_without_half(scene, numbers):
        yield "a missing ½. Your numbers are optimal for $‖w‖^2$ in the objective, where we have $½‖w‖^2$."
    elif searches and is_optimal(scene, o, numbers.with_numbers(lambda x: replace(x, rounding=_drift(x)))):
        yield "rounding too early, or cutting digits off. Only your last digit is out, so keep more of them."
    else:
        yield from filter(None, (next(search, None) for search in searches))
    if answer.boundary and "boundary" in wrong:
        yield from filter(None, [next(_in_boundary(scene, o, answer.boundary), None)])


def _drift(x: Rough) -> Fraction:
    """Only a number of several digits can be said to be out in just its last."""
    return DRIFT * x.rounding if 10 * DRIFT * x.rounding < abs(x.value) else x.rounding


def _in_primal(scene: Scene, o: Optimum, answer: Answer, w_is_wrong: bool) -> Iterator[str]:
    def fits(factor: Fraction | int) -> bool | None:
        return is_optimal(scene, o, answer.with_numbers(lambda x: x * factor))

    if w_is_wrong and answer.w and o.w is not None:
        turned = replace(answer.with_numbers(lambda x: x * -1), rho=answer.rho)
        if is_optimal(scene, o, turned) or is_optimal(scene, o, replace(turned, b=answer.b)):
            yield "the sign. Your $w$ points the wrong way: $f$ must grow towards the class $+1$."
        is_telling = len(answer.w) > 1 or answer.b is not None  # any one number is a multiple of another
        if (factor := _factor(answer.w, o.w)) and is_telling and fits(factor):
            yield (
                f"the scale. Your $w$ has the right direction, but is {number(1 / factor, 3)} times what it "
                "should be. The scale is not free: it sets where the margins are."
            )
    elif answer.b:
        if is_optimal(scene, o, replace(answer, b=answer.b * -1)):
            yield "the sign of $b$. Here $f(x) = ⟨w, x⟩ + b$, where some books subtract $b$."
        yield from _b_from_a_point(scene, o, answer.b)


def _b_from_a_point(scene: Scene, o: Optimum, b: Rough) -> Iterator[str]:
    """The b that would put a point on the margin, although it is not there."""
    size = size_of_f(o)
    for i in [*np.flatnonzero(o.inside), *np.flatnonzero(~o.inside & ~o.on_margin)]:
        if scene.model.is_regression:
            move = o.margins[i] - (o.level if o.margins[i] > 0 else -o.level)
        else:
            move = int(scene.y[i]) * (o.level - o.margins[i])
        if b.may_be(Rough.of(o.b + move, size)):
            kind = "is bound" if o.cases[i] == "bound" else "has slack" if o.inside[i] else "has $α = 0$"
            yield f"$b$ from point {i + 1}, which {kind}. Only one on the margin's edge gives $b$."


def _in_alpha(scene: Scene, o: Optimum, alpha: Sequence[Rough]) -> Iterator[str]:
    def fits(factors: Sequence[Fraction | int]) -> bool | None:
        return is_optimal(scene, o, Answer(alpha=tuple(a * k for a, k in zip(alpha, factors, strict=True))))

    n, unit = scene.n, scene.template.alpha_unit
    if fits([-1] * n):
        yield "the sign. Every $α$ is the negative of the right one."
    if fits(scene.y.tolist()):
        yield "the sign. These are the products $α_i y_i$, and the label is no part of $α_i$."
    if unit != 1 and fits([unit] * n):
        yield "the scale. These are the $α$ of the $C$ form, which are those of this form divided by $nλ$."
    if fits([HALF] * n):
        yield "a missing ½. Your $α$ are twice the right ones, as they are with $‖w‖^2$ for $½‖w‖^2$."
    if fits([2] * n):
        yield "a missing ½. Your $α$ are half the right ones, as when the dual's square term loses its ½."
    if (factor := _factor(alpha, o.alpha)) and factor > 0 and fits([factor] * n):
        times = number(1 / factor, 3)
        yield f"the scale. Your $α$ are in the right proportions, but {times} times the right ones."


def _factor(typed: Sequence[Rough], best: Array) -> Fraction | None:
    """What would bring the sum of the typed numbers' sizes to that of the right ones."""
    along = sum(x.value * (1 if right > 0 else -1) for x, right in zip(typed, best, strict=True) if right)
    return Fraction(abs(best).sum()) / along if along else None


def _solves_without_half(scene: Scene, answer: Answer) -> bool:
    """‖w‖² + C Σξ is twice ½‖w‖² + (C/2) Σξ, so it has that optimum, with α doubled."""
    C = decimal(scene.model.parameters.get("C", 0.0)) / 2
    if C < MIN_PARAMETER or scene.n > SOLVED_AGAIN_UP_TO:
        return False
    other = certify(scene.with_model(C=C), SECONDS)
    halved = replace(answer, alpha=answer.alpha and tuple(a * HALF for a in answer.alpha))
    return bool(other.proved and is_optimal(other.scene, other.proved, halved))


def _in_boundary(scene: Scene, o: Optimum, curve: Curve) -> Iterator[str]:
    low, high = offsets(o)
    if any(is_boundary(scene, o, curve, (low + shift, high + shift)) for shift in (o.level, -o.level)):
        yield f"this is an edge of the {'tube' if scene.model.is_regression else 'margin'}, not its middle."
    if is_boundary(scene, o, curve, (-high, -low)):
        yield "the sign of the constant, which changes when it moves to the other side of the equation."
    if is_boundary(scene, o, curve, (-np.inf, np.inf)):
        yield "the offset. Your equation has the right $w$, and only its constant is wrong."

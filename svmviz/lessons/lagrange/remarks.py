"""Sentences about the student's α, x and u. Each function gives one, or "" where there is nothing to say."""

import math

from svmviz.explain.phrases import vector
from svmviz.lessons.lagrange.answers import Answers
from svmviz.lessons.lagrange.duality import tidy
from svmviz.lessons.lagrange.options import Setting
from svmviz.model.kernels import Array
from svmviz.model.text import number, tex

NUDGE = 1e-5  # of u, to measure the slope of p*(u) on each side of 0
SAME_SLOPE = 1e-3  # far more than that measurement's error, and far less than any kink here


def point(x: Array | None) -> str:
    """2, or (0.5, 0.5)."""
    if x is None:
        return "–"
    return number(tidy(x[0]), 3) if len(x) == 1 else vector(map(tidy, x), 3)


def about_x(s: Setting, answers: Answers) -> str:
    if s.small.problem.violation(s.x) > 0 and tidy(s.small.problem.f1(s.x)):
        return "This $x$ is not feasible, so its value does not count."
    if tidy(s.small.problem.f0(s.x) - answers.p.value) == 0:
        return "This $x$ is feasible, and no feasible $x$ has a lower value."
    return "This $x$ is feasible, but another has a lower value."


def about_g(s: Setting, answers: Answers) -> str:
    if not s.small.problem.allows(s.alpha):
        return "A negative $α$ raises $L$ at feasible points, so $g$ need not stay below $p^*$."
    if answers.g.x is None:
        return f"$L$ has no lowest point: it falls towards {number(tidy(answers.g.value))} as $x$ runs off."
    return ""


def at_the_top(s: Setting, answers: Answers) -> str:
    """The verdict on the gap, once the student has found a best α, or if there is none to find."""
    is_best = s.small.problem.allows(s.alpha) and tidy(answers.g.value - answers.dual.value) == 0
    return about_gap(s, answers) if is_best or answers.dual.multiplier is None else ""


def about_gap(s: Setting, answers: Answers) -> str:
    best, gap = answers.dual, _gap(answers)
    opening = f"A gap of {number(gap)} remains" if gap else "There is no gap"
    if best.multiplier is None:
        return f"{opening}, but no $α$ is best: $g$ only approaches $d^*$."
    which = f"$α^* = {tex(best.multiplier)}$" if best.is_unique else f"any $α ≥ {tex(best.multiplier)}$"
    return f"{opening} at the best multiplier, {which}."


def about_wolfe(s: Setting, answers: Answers) -> str:
    problem, (value, x) = s.small.problem, answers.flat
    if x is None:
        return "$L$ is flat nowhere, so this $α$ is in no allowed pair."
    if not problem.allows(s.alpha):
        return "$α < 0$, so this pair is not allowed."
    if problem.is_convex:
        return "$L$ is convex, so its flat point is its lowest: the value is $g(α)$, at most $p^*$."
    if tidy(value - answers.p.value) > 0:
        return "$L$ is flat at its top, so the value is no bound. Here it even exceeds $p^*$."
    return "$L$ is flat at its top, so the value is no bound."


def about_slater(s: Setting, answers: Answers) -> str:
    problem, witness = s.small.problem, answers.witness
    if witness is None:
        return "No $x$ has $f_1 < 0$, as a square is never negative. Slater's condition fails."
    if problem.is_equality:
        return f"An affine constraint only has to hold, as it does at {point(witness)}."
    found = f"$x$ = {point(witness)} has $f_1 = {tex(tidy(problem.f1(witness)))} < 0$"
    if problem.is_convex:
        return f"{found}, so Slater's condition holds."
    return f"{found}. But $f_0$ is not convex, so that promises nothing."


def about_kkt(s: Setting, answers: Answers) -> str:
    problem = s.small.problem
    if any(answers.residuals or ()):
        is_hopeless = problem.is_convex and (answers.dual.multiplier is None or _gap(answers) > 0)
        return "Slater's condition fails, and no pair meets all four." if is_hopeless else ""
    if problem.is_convex:
        return f"All four hold and the problem is convex, so $x$ = {point(s.x)} is optimal."
    if tidy(problem.f0(s.x) - answers.p.value) == 0:
        return "All four hold and this $x$ is optimal, but without convexity they do not prove it."
    return "All four hold, yet this $x$ is not optimal."


def about_price(s: Setting, answers: Answers) -> str:
    """Whether −α* is the slope of p*(u) at 0 is measured: a gap alone does not settle it."""
    multiplier = answers.dual.multiplier
    if answers.moved.value == math.inf:
        return "Nothing is feasible any more."
    if multiplier is None:
        return "$p^*(u)$ is vertical at 0, so no finite price fits."
    slopes = [(s.small.problem.p(u).value - answers.p.value) / u for u in (-NUDGE, NUDGE)]
    if any(abs(slope + multiplier) > SAME_SLOPE for slope in slopes):
        return "$p^*(u)$ jumps at 0, so the multiplier is not the price."
    if _gap(answers):
        return (
            "The dashed line misses the curve by the gap. Here the two still have the same slope at 0, "
            "so the forecast is good for a small $u$, but with a gap nothing promises that."
        )
    return ""


def _gap(answers: Answers) -> float:
    return tidy(answers.p.value - answers.dual.value)

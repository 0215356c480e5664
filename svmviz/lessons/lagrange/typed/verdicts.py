"""What was proved about a typed problem, in sentences. What was not decided is said so."""

import math

from svmviz.explain.phrases import vector
from svmviz.lessons.lagrange.typed.algebraic import Exact, is_below
from svmviz.lessons.lagrange.typed.analysis import Analysis, are_close
from svmviz.lessons.lagrange.typed.formulas import as_number, stated
from svmviz.lessons.lagrange.typed.quadratic import Point, Problem
from svmviz.model.text import equals, number


def verdicts(analysis: Analysis) -> list[str]:
    """About the primal, the dual, Slater's condition and the KKT conditions."""
    return [_primal(analysis), _dual(analysis), _slater(analysis), _kkt(analysis)]


def reading(x: Exact) -> str:
    """A value for a read-out, with ≈ where it is rounded."""
    value = as_number(x)
    if isinstance(x, float):
        return number(x)
    return f"≈ {number(value)}" if isinstance(value, float) else equals(value).removeprefix("= ")


def dual_reading(analysis: Analysis) -> str:
    """d* for a read-out."""
    lower, upper, _ = analysis.dual
    if lower == upper or analysis.only_approaches:
        return reading(upper)
    return f"≈ {number(as_number(upper))}" if are_close(lower, upper) else "undecided"


def _primal(analysis: Analysis) -> str:
    value, x = analysis.primal
    if value == math.inf:
        return "No $x$ meets all the constraints, so $p^* = ∞$."
    if value == -math.inf:
        return "The objective falls without end on the feasible set, so $p^* = −∞$."
    if x is None:
        return f"{stated('p^*', [value])} is not attained: the objective only approaches it as $x$ runs off."
    return f"{stated('p^*', [value])}, at {_place(analysis, 'x^*', x)}."


def _dual(analysis: Analysis) -> str:
    lower, upper, alpha = analysis.dual
    if upper == -math.inf:
        beside = "" if analysis.primal.value == -math.inf else " The gap is infinite."
        return f"$g(α) = −∞$ for every allowed $α$, so $d^* = −∞$.{beside}"
    if lower == math.inf:
        return "$g$ rises without end, so $d^* = ∞$."
    if analysis.is_dual_attained:
        at = f", at {stated('α^*', alpha)}" if alpha else ""
        return (
            f"{stated('d^*', [lower])}{at}. {'There is a gap.' if analysis.has_gap else 'There is no gap.'}"
        )
    if analysis.only_approaches:
        return (
            f"{stated('d^*', [upper])}, as a convex quadratic problem has no gap. It is not attained: "
            f"$g$ only approaches it as $α$ grows.{_nearest(analysis)}"
        )
    gap = "There is a gap." if analysis.has_gap else "Whether there is a gap is not decided."
    if alpha and are_close(lower, upper):
        gap = gap if analysis.has_gap else "Any gap is too small to show in these digits."
        return f"$d^* ≈ {number(as_number(upper))}$, near $α = {vector(map(float, alpha))}$. {gap}"
    low, high = (number(as_number(end)) for end in (lower, upper))
    return f"$d^*$ is not decided: it lies between about ${low}$ and ${high}$. {gap}"


def _nearest(analysis: Analysis) -> str:
    """The evidence that there is no gap: how near to p* a computed g came."""
    lower = analysis.dual.lower
    if not is_below(-math.inf, lower):
        return ""
    return f" One $α$ that was tried falls short by only ${number(float(analysis.primal.value - lower), 1)}$."


def _slater(analysis: Analysis) -> str:
    problem = analysis.problem
    if not problem.is_convex:
        return f"Slater's theorem does not apply, as {_not_convex(problem)}."
    if analysis.primal.value == math.inf:
        return "The problem is convex, but Slater's condition fails, as nothing is feasible."
    if analysis.slater is None:
        why = "no feasible $x$ has room in all the constraints that are not affine"
        return f"The problem is convex, but Slater's condition fails: {why}."
    why = f"{_place(analysis, 'x', analysis.slater)} is feasible"
    if all(constraint.f.is_affine for constraint in problem.constraints):
        return f"The problem is convex, and Slater's condition holds: {why}, and no constraint needs room."
    return f"The problem is convex, and Slater's condition holds: {why}, with room where it is needed."


def _not_convex(problem: Problem) -> str:
    for i, constraint in enumerate(problem.constraints, 1):
        if not constraint.is_convex:
            fault = "an equation that is not affine" if constraint.is_equality else "not convex"
            return f"constraint {i} is {fault}"
    return "the objective is not convex"


def _kkt(analysis: Analysis) -> str:
    if analysis.primal.x is None:
        return "There is no $x^*$ at which to check the KKT conditions."
    if analysis.kkt is None:
        return "The KKT conditions fail at $x^*$, whatever the multipliers."
    multipliers = f", with {stated('α', analysis.kkt)}" if analysis.kkt else ""
    holds = f"The KKT conditions hold at $x^*${multipliers}."
    if analysis.problem.lagrangian(analysis.kkt).is_convex:
        return holds
    return f"{holds} But that $L$ is not convex, so $x^*$ is not its lowest point."


def _place(analysis: Analysis, name: str, x: Point) -> str:
    return stated(name, x[: analysis.problem.dimension])

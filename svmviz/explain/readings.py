"""A solution's headline values in words, for the app and the command line alike."""

from typing import NamedTuple

from svmviz.explain.phrases import vector
from svmviz.model.text import equals, headline, is_short, number, relation
from svmviz.solver import Solution
from svmviz.solver.solution import ROUNDING

DIGITS = 6  # of the primal and the dual
EVALUATED = "evaluated at the certified point"  # where cvxpy is not there to solve them


class Reading(NamedTuple):
    """A value, a few words beside it, and a line about it."""

    text: str
    aside: str = ""
    detail: str = ""


def objectives(solution: Solution) -> dict[str, Reading]:
    """The primal, the dual and the gap: as cvxpy found them, or without it as evaluated."""
    if solution.status == "infeasible":
        return {"primal": Reading("infeasible"), "dual": Reading("unbounded"), "gap": Reading("–")}
    if solution.status == "unbounded":
        return {"primal": Reading("unbounded"), "dual": Reading("infeasible"), "gap": Reading("–")}
    o, (primal, dual) = solution.optimum, _in_order(solution)
    exactly = f"the optimum is exactly {number(o.objective)}" if o and is_short(o.objective) else ""
    return {
        "primal": Reading(primal, "", _split(solution)),
        "dual": Reading(dual, "", exactly),
        "gap": _gap(solution),
    }


def coefficients(solution: Solution) -> list[str]:
    """w, b and ρ, where the model has them."""
    o, model = solution.proved, solution.scene.model
    if o is None:
        return []
    lines = []
    if o.w is not None:
        lines.append(f"$w$ {relation(*o.w)} {vector(o.w) if len(o.w) > 1 else number(o.w[0])}")
    if model.has_b:
        lines.append(f"$b$ {equals(o.b)}")
    if level := solution.rho_with_interval:
        lines.append(f"$ρ$ {equals(level[0])}")
    return lines


def _in_order(solution: Solution) -> tuple[str, str]:
    """The two values as text. Where they agree to rounding, so do the digits shown.

    Two such values can lie either side of a place where the last digit changes, as 0.1234565 does. One more
    digit then shows them to be the same. Neither is ever changed, and the gap beside them keeps its sign.
    """
    primal, dual = solution.primal, solution.dual
    if primal is None or dual is None:
        return _value(solution, primal, DIGITS), _value(solution, dual, DIGITS)
    agreeing = (d for d in (DIGITS, DIGITS + 1, DIGITS - 1) if number(primal, d) == number(dual, d))
    digits = DIGITS if solution.solver_is_off else next(agreeing, DIGITS)
    return _value(solution, primal, digits), _value(solution, dual, digits)


def _value(solution: Solution, x: float | None, digits: int) -> str:
    if x is None:
        return "–"
    if not solution.solver_is_off and abs(x) <= ROUNDING * solution.scale:
        return "0" if solution.primal == solution.dual == 0 else "≈ 0"
    return f"{x + 0.0:.{digits}g}"  # as a program reads numbers, since some read these off the page


def _split(solution: Solution) -> str:
    """The terms of the primal's value."""
    if (terms := solution.terms) is None:
        return ""
    norm, loss, reward = (headline(abs(term), solution.scale) for term in terms)
    split = f"norm {norm} + loss {loss}"
    if solution.scene.model.has_rho:
        split += f" {'+' if terms.reward > 0 else '−'} reward {reward}"
    return split


def _gap(solution: Solution) -> Reading:
    gap, source = solution.gap, EVALUATED if solution.evaluated else ""
    if not solution.solver_is_off:
        return Reading("–") if gap is None else Reading("≈ 0", f"rounding: {gap:.1e}", source)
    if gap is None:
        return Reading("–", "the solver is off", "float64 gave no answer")
    if solution.evaluated:
        return Reading(f"{gap:.3g}", "float64 is off", source)
    miss = f"cvxpy misses the optimum by {number(100 * solution.solver_error, 2)}%"
    return Reading(f"{gap:.3g}", "the solver is off", miss if solution.certified else "")

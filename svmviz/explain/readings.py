"""A solution's headline values in words, for the app and the command line alike."""

from typing import NamedTuple

from svmviz.model.text import equals, is_short, number
from svmviz.solver import Solution


class Reading(NamedTuple):
    """A value, a few words beside it, and a line about it."""

    text: str
    aside: str = ""
    detail: str = ""


def objectives(solution: Solution) -> dict[str, Reading]:
    """The primal, the dual and the gap, as cvxpy found them."""
    if solution.status == "infeasible":
        return {"primal": Reading("infeasible"), "dual": Reading("unbounded"), "gap": Reading("–")}
    if solution.status == "unbounded":
        return {"primal": Reading("unbounded"), "dual": Reading("infeasible"), "gap": Reading("–")}
    o, terms = solution.optimum, solution.terms
    primal, dual = (
        "–" if value is None else f"{value + 0.0:.6g}" for value in (solution.primal, solution.dual)
    )
    split = f"norm {number(terms.norm)} + loss {number(terms.loss)}" if terms else ""
    if terms and solution.scene.model.form == "nu":
        split += f" − reward {number(-terms.reward)}"
    exactly = f"the optimum is exactly {number(o.objective)}" if o and is_short(o.objective) else ""
    return {"primal": Reading(primal, "", split), "dual": Reading(dual, "", exactly), "gap": _gap(solution)}


def coefficients(solution: Solution) -> list[str]:
    """w, b and ρ, where the model has them."""
    o, model = solution.optimum, solution.scene.model
    if o is None or not o.certified:
        return []
    lines = []
    if o.w is not None:
        sign = "=" if all(equals(x)[0] == "=" for x in o.w) else "≈"
        lines.append(f"$w$ {sign} ({', '.join(map(number, o.w))})")
    return lines + [f"$b$ {equals(o.b)}"] * model.offset + [f"$ρ$ {equals(o.level)}"] * (model.form == "nu")


def _gap(solution: Solution) -> Reading:
    gap = solution.gap
    if not solution.solver_is_off:
        return Reading("–") if gap is None else Reading("≈ 0", f"rounding: {gap:.1e}")
    if gap is None:
        return Reading("–", "the solver is off", "cvxpy found no answer in float64")
    miss = (
        f"cvxpy misses the optimum by {number(100 * solution.solver_error, 2)}%" if solution.certified else ""
    )
    return Reading(f"{gap:.3g}", "the solver is off", miss)

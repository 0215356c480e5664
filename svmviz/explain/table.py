"""The KKT table: each point with its α, y·f, ξ and case. All cells are labels of `svmviz.model.text`."""

from collections.abc import Iterable

from svmviz.model.forms import CAP_SYMBOL, Form
from svmviz.model.text import Number, as_written, number
from svmviz.solver import Case, Solution

HEADER = ("$i$", "$x₁$", "$x₂$", "$y$", "$α$", "$y·f$", "$ξ$", "case")


def case_label(case: Case, form: Form) -> str:
    """The case as an inequality, with the form's own cap."""
    cap = CAP_SYMBOL[form]
    free = f"$0 < α < {cap}$" if cap else "$α > 0$"
    return {"zero": "$α = 0$", "free": free, "bound": f"$α = {cap}$", "undecided": "undecided"}[case]


def quantities(solution: Solution, i: int) -> tuple[str, str, str, str]:
    """α, y·f, ξ and the case of point i."""
    if (o := solution.optimum) is None:
        return "–", "–", "–", "–"
    cap = solution.scene.template.alpha_cap
    alpha = _apart(o.alpha[i], cap if o.cases[i] == "free" else None)
    margin = _apart(o.margins[i], None if o.on_margin[i] else o.level)
    case = case_label(o.cases[i], solution.scene.model.form) + ", can vary" * bool(o.alpha_varies[i])
    return alpha, margin, number(o.slack[i]), case


def rows(solution: Solution, points: Iterable[int]) -> list[list[str]]:
    """The table's rows for these points, which it numbers from 1."""
    scene = solution.scene
    return [
        [str(i + 1), *map(as_written, scene.points[i]), f"{scene.labels[i]:+d}", *quantities(solution, i)]
        for i in points
    ]


def _apart(x: Number, other: Number | None) -> str:
    """x with enough digits to tell it from a value that it does not equal."""
    if other is None:
        return number(x)
    digits = next((d for d in (4, 7, 10, 15) if number(float(x), d) != number(float(other), d)), None)
    return number(x, digits) if digits else f"≈ {number(x)}"

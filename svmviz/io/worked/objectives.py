"""The last check of a worked solution: the primal and the dual, evaluated term by term."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from svmviz.explain.formulas import Formulas
from svmviz.explain.numerals import DIGITS, Numeral, broken, fraction, terms
from svmviz.explain.written_out import ONE
from svmviz.io.worked import programs
from svmviz.io.worked.document import Block, Display
from svmviz.model.text import Number, decimal, number
from svmviz.solver import Optimum, Solution

SUM = r"\textstyle\sum_i"


class Part(NamedTuple):
    """One term of an objective: weight · symbol, and the symbol's value."""

    weight: Numeral
    symbol: str
    value: Number


def agreement(solution: Solution, o: Optimum, alpha: Sequence[Number]) -> Iterator[Block]:
    """P and D at a certified optimum."""
    result = fraction(o.objective)
    primal, dual = list(_primal(solution, o)), list(_dual(solution, o, alpha))
    yield "At this solution the two objectives are"
    yield Display([*_evaluated("P", primal, result), *_evaluated("D", dual, result)])
    yield "Both points are feasible and $P = D$, so by weak duality both are optimal."


def bounds(solution: Solution) -> Iterator[str]:
    """What is known of an optimum that is not certified."""
    if solution.gap is None:
        yield "The solver did not reach a feasible point of both problems."
    else:
        primal, dual = (number(value, DIGITS) for value in (solution.primal, solution.dual))
        yield f"The optimum lies between the dual's value $D ≈ {dual}$ and the primal's value $P ≈ {primal}$."


def _primal(solution: Solution, o: Optimum) -> Iterator[Part]:
    scene, model = solution.scene, solution.scene.model
    yield Part(programs.norm_weight(scene), "‖w‖²", o.norm2)
    if model.b_is_penalised:
        yield Part(programs.norm_weight(scene), "b^2", o.b**2)
    if rho := solution.rho_with_interval:
        yield Part(programs.rho_weight(scene), "ρ", rho[0])
    if model.is_soft:
        s, power = scene.exact_s or (1,) * scene.n, 2 if model.is_squared else 1
        loss = sum((s[i] * o.slack[i] ** power for i in range(scene.n) if o.inside[i]), Fraction(0))
        yield Part(programs.loss_weight(scene), r"\textstyle" + Formulas(scene).filled("$loss"), loss)


def _dual(solution: Solution, o: Optimum, alpha: Sequence[Number]) -> Iterator[Part]:
    scene, model, template = solution.scene, solution.scene.model, solution.scene.template
    if model.is_regression:
        yield Part(
            ONE, f"{SUM} t_i α_i", sum(decimal(t) * a for (_, t), a in zip(scene.points, alpha, strict=True))
        )
    total = f"{SUM} |α_i|" if model.is_regression else f"{SUM} α_i"
    yield Part(programs.total_weight(scene), total, sum(max(a, -a) for a in alpha))
    yield Part(programs.square_weight(scene), "αᵀQα", o.norm2 * template.alpha_unit**2)
    if model.b_is_penalised:
        balance = sum(a * y for a, y in zip(alpha, scene.y.tolist(), strict=True))
        yield Part(programs.square_weight(scene), f"({SUM} {Formulas(scene).signed_alpha})^2", balance**2)
    if template.diagonal:
        squares = sum(a**2 / s for a, s in zip(alpha, scene.exact_s or (Fraction(1),) * scene.n, strict=True))
        symbol = f"{SUM} α_i^2/s_i" if scene.is_weighted else f"{SUM} α_i^2"
        yield Part(fraction(-template.diagonal / 2), symbol, squares)


def _evaluated(name: str, parts: list[Part], result: Numeral) -> Iterator[str]:
    """A weighted sum in symbols, then in numbers, then its value. Rounded terms are joined by ≈."""
    parts = [part for part in parts if part.weight.tex != "0"]
    weights_exact = all(part.weight.exact for part in parts)
    exact = weights_exact and all(fraction(part.value).exact for part in parts)
    yield from broken(f"{name} &{'=' if weights_exact else '≈'}", terms(part[:2] for part in parts))
    numbers = terms((part.weight, _as_factor(part)) for part in parts)
    yield from broken(f"&{'=' if exact else '≈'}", [*numbers, result.stated if exact else f"≈ {result.tex}"])


def _as_factor(part: Part) -> str:
    value = fraction(part.value).tex
    if part.value < 0:
        value = f"({value})"
    return value if part.weight.tex.lstrip("−") == "1" else f"· {value}"

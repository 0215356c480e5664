"""The answer: the optimum, the KKT table, and primal = dual; or why there is no optimum."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from svmviz.explain.numerals import DIGITS, Numeral, broken, decimal_numeral, fraction, terms
from svmviz.explain.remarks import coincidences
from svmviz.explain.table import quantities
from svmviz.io.worked.document import Block, Display, Heading, Table
from svmviz.io.worked.problem import KKT_HEADER, dual_weights, loss_weight, norm_weight, point_rows
from svmviz.model.forms import CAP_SYMBOL
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import Number, decimal, number
from svmviz.solver import Optimum, Solution
from svmviz.solver.solution import Interval


def sections(solution: Solution) -> Iterator[Block]:
    scene, o = solution.scene, solution.optimum
    yield Heading("The solution")
    if o is None:
        yield _no_optimum(solution)
        return
    if not o.certified:
        yield (
            "The optimum could not be proved within the time limit. These numbers are estimates, "
            "and neither the cases nor uniqueness are known."
        )
    elif solution.status == "trivial":
        yield "The solution is trivial: $ν$ is so small that $w = 0$ and $ρ = 0$, so there is no boundary."
    yield from _optimum(solution, o)
    yield Heading("The KKT table")
    yield Table([KKT_HEADER, *(row + _cells(solution, o, i) for i, row in enumerate(point_rows(scene)))])
    yield from _coincidences(scene, o)
    yield Heading("Primal = dual" if o.certified else "Primal and dual")
    yield from _objectives(scene, o) if o.certified else _bounds(solution)


def _no_optimum(solution: Solution) -> str:
    scene = solution.scene
    if solution.status == "undecided":
        return (
            "The solver could not decide within the time limit whether there is an optimum, so none is given."
        )
    if solution.status == "unbounded":
        limit = rf"$2\min(n_+, n_-)/n {fraction(scene.nu_limit).stated}$"
        return (
            f"There is no optimum: as $ν$ exceeds {limit}, the dual is infeasible and the primal unbounded."
        )
    reason = "No $f$ of this kind separates the classes."
    if solution.common_point:
        x1, x2 = map(fraction, solution.common_point)
        point = f"$z_1 {x1.stated}$ and $z_2 {x2.stated}$"
        reason = (
            f"The point $z$ with {point} lies in the convex hulls of both classes, so no line separates them."
        )
    return f"There is no optimum: the primal is infeasible and the dual is unbounded. {reason}"


def _optimum(solution: Solution, o: Optimum) -> Iterator[Block]:
    scene, model = solution.scene, solution.scene.model
    if o.alpha_varies.any():
        yield f"The optimal $α$ is not unique: it can vary at {_points(o.alpha_varies)}. One optimum is"
    else:
        yield "The dual has the unique optimum" if o.certified else "The estimate of $α$ is"
    alphas = (rf"α_{{{i + 1}}} {_alpha(solution, o, i).stated}" for i in range(scene.n))
    yield _listed(list(alphas))
    factor = r"\tfrac{1}{nλ} " * (model.form == "lambda")
    feature = "x_i" if o.w is not None else "φ(x_i)"
    yield rf"Stationarity gives $w = {factor}\sum_i α_i y_i {feature}$, the same for every optimal $α$:"
    yield from _weights(scene, o)
    unknowns = [("b", o.b, o.b_interval)] * model.offset + [("ρ", o.level, o.level_interval)] * (
        model.form == "nu"
    )
    yield (
        " ".join(_unknown(*unknown, o.certified) for unknown in unknowns)
        + _partners(scene, o)
        + _width(scene, o)
    )


def _weights(scene: Scene, o: Optimum) -> Iterator[Block]:
    if o.w is not None:
        yield _listed([f"w_{k} {fraction(value).stated}" for k, value in enumerate(o.w, 1)])
        return
    beta = [_known_alpha(scene, o, i) * y / scene.template.alpha_unit for i, y in enumerate(scene.labels)]
    yield _equation("w", [(fraction(value), f"φ(x_{{{i}}})") for i, value in enumerate(beta, 1)])
    if o.is_exact:
        yield "At a point $z = (z_1, z_2)$, this is the polynomial"
        yield _equation("⟨w, φ(z)⟩", list(_monomials(scene, beta)))


def _monomials(scene: Scene, beta: Sequence[Number]) -> Iterator[tuple[Numeral, str]]:
    points = [(decimal(x1), decimal(x2)) for x1, x2 in scene.points]
    for (p, q), c in scene.model.kernel.monomials().items():
        symbol = "".join(f"z_{k}" + f"^{{{power}}}" * (power > 1) for k, power in ((1, p), (2, q)) if power)
        yield fraction(c * sum(b * x1**p * x2**q for b, (x1, x2) in zip(beta, points, strict=True))), symbol


def _unknown(symbol: str, value: Number, interval: Interval, certified: bool) -> str:
    """b or ρ, with all its optimal values."""
    noun, (low, high) = "offset" if symbol == "b" else "margin level", interval
    if not certified or (low is not None and low == high):
        return f"The {noun} is ${symbol} {fraction(value).stated}${', and it is unique' * certified}."
    digits = DIGITS if number(low) != number(high) else 15
    start, end = (
        sign + "∞" if x is None else fraction(x, digits).cell.strip("$").replace("≈", "{≈}")
        for sign, x in (("−", low), ("", high))
    )
    optimal = f"{'(' if low is None else '['}{start}, {end}{')' if high is None else ']'}"
    chosen = fraction(value, digits).stated
    return f"The {noun} is not unique: any ${symbol}$ in ${optimal}$ is optimal. Take ${symbol} {chosen}$."


def _partners(scene: Scene, o: Optimum) -> str:
    both_vary = o.b_interval[0] != o.b_interval[1] and o.level_interval[0] != o.level_interval[1]
    return " Each $ρ$ needs a $b$ to match." * bool(o.certified and both_vary)


def _width(scene: Scene, o: Optimum) -> str:
    if o.width is None:
        return " As $w = 0$, $f$ is constant and the margin has no width." * o.certified
    width: Number = o.width
    if isinstance(square := 4 * o.level**2 / o.norm2, Fraction):
        root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
        width = root if root**2 == square else width
    whose = "The" if o.level_interval[0] == o.level_interval[1] else "For this $ρ$, the"
    return f" {whose} margin's width is $2{'ρ' * (scene.model.form == 'nu')}/‖w‖ {fraction(width).stated}$."


def _known_alpha(scene: Scene, o: Optimum, i: int) -> Number:
    """A proved case makes α exact even where the kernel is not rational."""
    return {"zero": Fraction(0), "bound": scene.template.alpha_cap or 0.0}.get(o.cases[i], o.alpha[i])


def _alpha(solution: Solution, o: Optimum, i: int) -> Numeral:
    return _numeral(_known_alpha(solution.scene, o, i), quantities(solution, i)[0])


def _cells(solution: Solution, o: Optimum, i: int) -> list[str]:
    _, margin, slack, case = quantities(solution, i)
    on_unit_margin = o.on_margin[i] and solution.scene.model.form != "nu"
    numerals = (
        _alpha(solution, o, i),
        _numeral(Fraction(1) if on_unit_margin else o.margins[i], margin),
        _numeral(Fraction(0) if o.certified and not o.inside[i] else o.slack[i], slack),
    )
    return [*(numeral.cell for numeral in numerals), case]


def _numeral(x: Number, rounded: str) -> Numeral:
    """x exactly, or else as the app's table rounds it, which keeps it apart from what it does not equal."""
    return exact if (exact := fraction(x)).exact else Numeral(rounded.removeprefix("≈ "), False)


def _coincidences(scene: Scene, o: Optimum) -> Iterator[str]:
    for chosen, value in zip(coincidences(o), ("0", CAP_SYMBOL[scene.model.form]), strict=True):
        if chosen.any() and o.norm2 > 0:
            yield f"Exactly on the margin, although $α = {value}$: {_points(chosen)}."


def _objectives(scene: Scene, o: Optimum) -> Iterator[Block]:
    model, indices = scene.model, range(scene.n)
    norm, square = fraction(o.norm2), fraction(o.norm2 * scene.template.alpha_unit**2)
    slack = fraction(sum((o.slack[i] for i in indices if o.inside[i]), Fraction(0)))
    total = fraction(sum(_known_alpha(scene, o, i) for i in indices))
    primal = [(norm_weight(scene), "‖w‖²", norm)]
    primal += [(decimal_numeral(-decimal(model.nu)), "ρ", fraction(o.level))] * (model.form == "nu")
    primal += [(loss_weight(scene), r"\textstyle\sum_i ξ_i", slack)] * (model.form != "hard")
    dual = list(zip(dual_weights(scene), (r"\textstyle\sum_i α_i", "αᵀQα"), (total, square), strict=True))
    yield "At this solution the two objectives are"
    yield Display(
        [*_evaluated("P", primal, fraction(o.objective)), *_evaluated("D", dual, fraction(o.objective))]
    )
    yield "Both points are feasible and $P = D$, so by weak duality both are optimal."


def _evaluated(name: str, parts: list[tuple[Numeral, str, Numeral]], result: Numeral) -> Iterator[str]:
    """A weighted sum in symbols, then in numbers, then its value."""
    weights_exact = all(weight.exact for weight, _, _ in parts)
    exact = weights_exact and all(value.exact for weight, _, value in parts if weight.tex != "0")
    yield from broken(f"{name} &{'=' if weights_exact else '≈'}", terms(part[:2] for part in parts))
    numbers = terms(
        (weight, "· " * (weight.tex.lstrip("−") != "1") + value.tex) for weight, _, value in parts
    )
    yield from broken(f"&{'=' if exact else '≈'}", [*numbers, result.stated if exact else f"≈ {result.tex}"])


def _bounds(solution: Solution) -> Iterator[str]:
    primal, dual = (number(value, DIGITS) for value in (solution.primal, solution.dual))
    if solution.gap is None:
        yield "The solver did not reach a feasible point of both problems."
    else:
        yield f"The optimum lies between the dual's value $D ≈ {dual}$ and the primal's value $P ≈ {primal}$."


def _equation(left: str, products: Sequence[tuple[Numeral, str]]) -> Display:
    exact = all(coefficient.exact for coefficient, _ in products)
    return Display(list(broken(f"{left} &{'=' if exact else '≈'}", terms(products))))


def _listed(statements: list[str]) -> Display:
    return Display(list(broken("&", [*(rf"{each}, \quad" for each in statements[:-1]), statements[-1]], "&")))


def _points(chosen: Array) -> str:
    *others, last = (str(i + 1) for i in np.flatnonzero(chosen))
    return f"points {', '.join(others)} and {last}" if others else f"point {last}"

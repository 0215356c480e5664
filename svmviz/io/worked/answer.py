"""The answer: the optimum, the KKT table, and primal = dual; or why there is no optimum."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from svmviz.explain import table
from svmviz.explain.formulas import v_tex
from svmviz.explain.numerals import DIGITS, Numeral, broken, fraction
from svmviz.explain.phrases import points_named
from svmviz.explain.remarks import coincidences, margin_noun
from svmviz.explain.written_out import Term, WrittenOut, indexed
from svmviz.io.worked import objectives
from svmviz.io.worked.document import Block, Display, Heading, Table
from svmviz.io.worked.problem import TEST_POINTS_LISTED, kkt_header, point_rows
from svmviz.io.worked.programs import equation
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import Number, decimal, number
from svmviz.solver import Optimum, Solution
from svmviz.solver.solution import Interval

_ALL_DIGITS = 15  # for the ends of an interval that fewer would not tell apart


def sections(solution: Solution) -> Iterator[Block]:
    scene, o = solution.scene, solution.optimum
    yield Heading("The solution")
    if o is None:
        yield _no_optimum(solution)
        return
    if not o.certified:
        yield (
            "The optimum could not be proved. These numbers are estimates, "
            "and neither the cases nor uniqueness are known."
        )
    elif solution.status == "trivial" and scene.model.margin_is_rho:
        yield "The solution is trivial: at this $ν$, $w = 0$ and $ρ = 0$, so there is no boundary."
    alpha = [_known_alpha(scene, o, i) for i in range(scene.n)]
    rows = [_cells(solution, o, i) for i in range(scene.n)]
    yield from _multipliers(solution, o)
    yield from _weights(scene, o, alpha)
    yield " ".join(_offset_and_level(solution, o))
    yield Heading("The KKT table")
    yield Table(
        [kkt_header(scene), *(given + row for given, row in zip(point_rows(scene), rows, strict=True))]
    )
    yield from _coincidences(scene, o)
    if o.certified:
        yield Heading("Primal = dual")
        yield from objectives.agreement(solution, o, alpha)
        yield from _test_errors(solution)
    else:
        yield Heading("Primal and dual")
        yield from objectives.bounds(solution)


def _no_optimum(solution: Solution) -> str:
    if solution.status == "undecided":
        return (
            "The solver could not decide within the time limit whether there is an optimum, so none is given."
        )
    if solution.status == "unbounded":
        limit = rf"$2\min(n_+, n_-)/n {fraction(solution.scene.nu_limit).stated}$"
        return (
            f"There is no optimum: as $ν$ exceeds {limit}, the dual is infeasible and the primal unbounded."
        )
    reason = "No $f$ of this kind separates the classes."
    if solution.common_point:
        z = [fraction(x).stated for x in solution.common_point]
        point = f"$z$ with $z_1 {z[0]}$ and $z_2 {z[1]}$" if solution.scene.dimension == 2 else f"$z {z[0]}$"
        reason = (
            f"The point {point} lies in the convex hulls of both classes, so no linear $f$ separates them."
        )
    return f"There is no optimum: the primal is infeasible and the dual is unbounded. {reason}"


def _multipliers(solution: Solution, o: Optimum) -> Iterator[Block]:
    if o.alpha_varies.any():
        yield f"The optimal $α$ is not unique: it can vary at {_points(o.alpha_varies)}. One optimum is"
    else:
        yield "The dual has the unique optimum" if o.certified else "The estimate of $α$ is"
    yield _listed([f"{indexed('α', i)} {_alpha(solution, o, i).stated}" for i in range(solution.scene.n)])


def _weights(scene: Scene, o: Optimum, alpha: Sequence[Number]) -> Iterator[Block]:
    yield f"Stationarity gives $w = {v_tex(scene)}$, the same for every optimal $α$:"
    if o.w is not None:
        symbols = WrittenOut(scene, scene.n).w_symbols
        yield _listed(
            [f"{symbol} {fraction(value).stated}" for symbol, value in zip(symbols, o.w, strict=True)]
        )
        return
    beta = [a * y / scene.template.alpha_unit for a, y in zip(alpha, scene.y.tolist(), strict=True)]
    yield equation("w", [(fraction(value), f"φ({indexed('x', i)})") for i, value in enumerate(beta)])
    if o.is_exact and scene.model.kernel.is_polynomial:
        yield f"At a point ${'z = (z_1, z_2)' if scene.dimension == 2 else 'z'}$, this is the polynomial"
        yield equation("⟨w, φ(z)⟩", list(_monomials(scene, beta)))


def _monomials(scene: Scene, beta: Sequence[Number]) -> Iterator[Term]:
    variables = ("z_1", "z_2") if scene.dimension == 2 else ("z",)
    points = [list(map(decimal, point)) for point in scene.inputs]
    for powers, c in scene.model.kernel.monomials(scene.dimension).items():
        factors = [z if p == 1 else f"{z}^{{{p}}}" for z, p in zip(variables, powers, strict=True) if p]
        total = sum(b * math.prod(map(pow, x, powers)) for b, x in zip(beta, points, strict=True))
        yield fraction(c * total), "".join(factors)


def _offset_and_level(solution: Solution, o: Optimum) -> Iterator[str]:
    """Sentences on b, ρ and the margin's width."""
    model = solution.scene.model
    if model.has_b:
        yield _unknown("offset", "b", o.b, o.b_interval, o.certified)
    if rho := solution.rho_with_interval:
        noun = "margin level" if model.margin_is_rho else "level"
        yield _unknown(noun, "ρ", *rho, o.certified)
    level_varies = o.level_interval[0] != o.level_interval[1]
    if o.certified and level_varies and o.b_interval[0] != o.b_interval[1]:
        yield "Each $ρ$ needs a $b$ to match."
    if o.norm2 == 0 and o.certified:
        yield f"As $w = 0$, $f$ is constant{' and the margin has no width' if model.is_classifier else ''}."
    elif model.is_classifier and o.width is not None:
        whose = "For this $ρ$, the" if level_varies else "The"
        formula = "2ρ/‖w‖" if model.margin_is_rho else "2/‖w‖"
        yield f"{whose} margin's width is ${formula} {fraction(_exact_width(o) or o.width).stated}$."


def _unknown(noun: str, symbol: str, value: Number, interval: Interval, certified: bool) -> str:
    """b or ρ, with all its optimal values."""
    low, high = interval
    if not certified or (low is not None and low == high):
        return (
            f"The {noun} is ${symbol} {fraction(value).stated}${', and it is unique' if certified else ''}."
        )
    digits = DIGITS if number(low) != number(high) else _ALL_DIGITS

    def end(x: Number) -> str:
        return fraction(x, digits).cell.strip("$").replace("≈", "{≈}")

    optimal = ("(−∞" if low is None else f"[{end(low)}") + ", " + ("∞)" if high is None else f"{end(high)}]")
    chosen = fraction(value, digits).stated
    return f"The {noun} is not unique: any ${symbol}$ in ${optimal}$ is optimal. Take ${symbol} {chosen}$."


def _exact_width(o: Optimum) -> Fraction | None:
    """2·level/‖w‖, if it is rational."""
    if not isinstance(square := 4 * o.level**2 / o.norm2, Fraction):
        return None
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root**2 == square else None


def _known_alpha(scene: Scene, o: Optimum, i: int) -> Number:
    """A proved case makes α exact even where the kernel is not rational."""
    if o.cases[i] == "bound" and (cap := table.cap_of(scene, i)):
        return cap if o.alpha[i] > 0 else -cap
    return Fraction(0) if o.cases[i] == "zero" else o.alpha[i]


def _known_margin(scene: Scene, o: Optimum, i: int) -> Number:
    """So does being on the margin, unless that is at the unknown ρ."""
    if not o.on_margin[i] or scene.model.margin_is_rho:
        return o.margins[i]
    level = abs(scene.template.target)
    return level if o.margins[i] > 0 else -level


def _alpha(solution: Solution, o: Optimum, i: int) -> Numeral:
    return _numeral(_known_alpha(solution.scene, o, i), table.quantities(solution, i)[0])


def _cells(solution: Solution, o: Optimum, i: int) -> list[str]:
    _, margin, slack, case = table.quantities(solution, i)
    numerals = (
        _alpha(solution, o, i),
        _numeral(_known_margin(solution.scene, o, i), margin),
        _numeral(Fraction(0) if o.certified and not o.inside[i] else o.slack[i], slack),
    )
    return [*(numeral.cell for numeral in numerals), case]


def _numeral(x: Number, rounded: str) -> Numeral:
    """x exactly, or else as the app's table rounds it, which keeps it apart from what it does not equal."""
    return exact if (exact := fraction(x)).exact else Numeral(rounded.removeprefix("≈ "), False)


def _coincidences(scene: Scene, o: Optimum) -> Iterator[str]:
    for chosen, case in zip(coincidences(o), ("zero", "bound"), strict=True):
        if chosen.any() and o.norm2 > 0:
            yield f"Exactly on {margin_noun(scene)}, although {scene.case_names[case]}: {_points(chosen)}."


def _test_errors(solution: Solution) -> Iterator[Block]:
    if (wrong := solution.test_mistakes) is not None:
        which = f": {_points(wrong)}" if wrong.any() and len(wrong) <= TEST_POINTS_LISTED else ""
        yield Heading("The test points")
        yield f"A test point is wrong if $y·f ≤ 0$. That holds for {wrong.sum()} of {len(wrong):,}{which}."


def _listed(statements: list[str]) -> Display:
    return Display(list(broken("&", [*(rf"{each}, \quad" for each in statements[:-1]), statements[-1]], "&")))


def _points(chosen: Array) -> str:
    return points_named(np.flatnonzero(chosen).tolist(), up_to=len(chosen))

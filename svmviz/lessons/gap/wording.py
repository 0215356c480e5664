"""The gap page's read-outs, formulas and remarks, with the attempt's own numbers in them."""

import math

from svmviz.engine.widgets import Group, Readout, Text, formula
from svmviz.lessons.gap.programs import NOISE, Guess, Programs, Split
from svmviz.model.forms import CAP_SYMBOL
from svmviz.model.kernels import Array
from svmviz.model.text import number, tex

LEVEL = {False: "1", True: "ρ"}  # by whether the form is ν


def readouts(programs: Programs, guess: Guess, alpha: Array) -> Group:
    """P, D and their difference."""
    P, D = programs.primal(guess), programs.dual(alpha)
    gap = "≈ 0" if _is_rounding(P - D, P, D) else number(P - D)
    values = [
        Readout("primal $P$", number(P), testid="primal-value"),
        Readout("dual $D$", number(D), testid="dual-value"),
        Readout("gap", gap, testid="gap-value"),
    ]
    return Group([Group(values, "columns")], "card")


def primal_sum(programs: Programs, guess: Guess) -> Text:
    """P, term by term."""
    form, norm2, slack = programs.scene.model.form, float(guess.w @ guess.w), programs.slack(guess).sum()
    half, price = (r"\tfrac{λ}{2}" if form == "lambda" else r"\tfrac12"), "C" if form == "C" else r"\tfrac1n"
    terms = [(rf"{half}\lVert w\rVert^2", tex(programs.norm_weight * norm2 / 2))]
    if programs.is_soft:
        terms.append((rf"+ {price} \sum ξ_i", f"+ {tex(programs.weight * programs.cap * slack)}"))
    if programs.nu:
        terms.append(("- νρ", f"- {tex(programs.nu * guess.level)}"))
    return _equation("P", terms)


def dual_sum(programs: Programs, alpha: Array) -> Text:
    """D, term by term."""
    v, is_lambda = programs.v(alpha), programs.scene.model.form == "lambda"
    mean, half = (r"\tfrac1n", r"\tfrac{λ}{2}") if is_lambda else ("", r"\tfrac12")
    total = (rf"{mean}\sum α_i", tex(programs.weight * alpha.sum()))
    norm = (rf"- {half}\lVert v\rVert^2", f"- {tex(programs.norm_weight * float(v @ v) / 2)}")
    return _equation("D", [total] * programs.target + [norm])


def definition_of_v(programs: Programs) -> str:
    scale = r"\tfrac{1}{nλ}" * (programs.scene.model.form == "lambda")
    return rf"v = {scale}\sum α_i y_i " + (
        "x_i" if programs.scene.model.kernel.name == "linear" else "φ(x_i)"
    )


def identity(programs: Programs, guess: Guess, alpha: Array) -> Text:
    """The gap as the sum of its terms, each with its value and the condition that makes it vanish."""
    form, level, split = programs.scene.model.form, LEVEL[bool(programs.nu)], programs.split(guess, alpha)
    half, mean = (r"\tfrac{λ}{2}", r"\tfrac1n") if form == "lambda" else (r"\tfrac12", "")
    terms = [
        rf"{half}\lVert w - v\rVert^2",
        rf"{mean}\sum α_i (y_i f(x_i) - {level} + ξ_i)",
        rf"{mean}\sum ({CAP_SYMBOL[form] or '∞'} - α_i)\, ξ_i",
        r"ρ\,(\sum α_i - ν)",
    ][: 4 if programs.nu else 3]
    sizes = programs.primal(guess), programs.dual(alpha)
    values = ["≈ 0" if value and _is_rounding(value, *sizes) else tex(value, 3) for value in split.totals]
    braces = (
        rf"\underbrace{{{term}}}_{{\textstyle {value}}}" for term, value in zip(terms, values, strict=False)
    )
    return formula("P - D = " + " + ".join(braces))


def blame(programs: Programs, guess: Guess, alpha: Array, selected: int | None) -> str:
    """The KKT condition that the selected point breaks; or, if it breaks none, the worst one."""
    split, sizes = programs.split(guess, alpha), (programs.primal(guess), programs.dual(alpha))
    shares = split.margin + split.slack
    if selected is not None and not _is_rounding(shares[selected], *sizes):
        return _blame_point(programs, guess, split, selected)
    worst = max(split.stationarity, shares.max(), split.budget)
    if _is_rounding(worst, *sizes):
        return "Every KKT condition holds, so both sides are optimal."
    if worst == split.stationarity:
        return f"Stationarity is broken: $w$ should be ${definition_of_v(programs)}$."
    if worst == split.budget:
        return "$ρ > 0$ needs $Σα = ν$. Lower some $α$."
    return _blame_point(programs, guess, split, int(shares.argmax()))


def slater(programs: Programs, guess: Guess, slack: float) -> str:
    """Whether the guess, with this ξ for every point, is strictly feasible."""
    room = programs.room(guess, slack)
    i, limit = int(room.argmin()), LEVEL[bool(programs.nu)] + " - ξ" * programs.is_soft
    margin, needed = tex(programs.margins(guess)[i], 3), tex(guess.level - slack * programs.is_soft, 3)
    numbers = f"$y f = {margin}$ and ${limit} = {needed}$" if programs.is_soft else f"$y f = {margin}$"
    if room[i] < -NOISE:
        return f"Infeasible: point {i + 1} has {numbers}." + " There is no $ξ$ to help." * (
            not programs.is_soft
        )
    if room[i] <= NOISE or guess.level == 0 or (programs.is_soft and slack == 0):
        return "Feasible, but not strictly: a constraint holds with equality."
    return f"A Slater point: even the tightest constraint has room, with {numbers}."


def _blame_point(programs: Programs, guess: Guess, split: Split, i: int) -> str:
    margin, cap = tex(programs.margins(guess)[i], 3), CAP_SYMBOL[programs.scene.model.form]
    if split.margin[i] > 0:
        return f"Point {i + 1} is beyond its margin ($y f = {margin}$), so its $α$ should be 0."
    if cap is None:
        return f"Point {i + 1} breaks the hard margin ($y f = {margin}$), so the line is infeasible."
    return f"Point {i + 1} has slack ($y f = {margin}$), so its $α$ should be ${cap}$."


def _equation(name: str, terms: list[tuple[str, str]]) -> Text:
    symbols, values = (" ".join(side) for side in zip(*terms, strict=True))
    return formula(rf"\textstyle {name} = {symbols} = {values}")


def _is_rounding(value: float, *sizes: float) -> bool:
    return abs(value) <= NOISE * max((abs(size) for size in sizes if math.isfinite(size)), default=0)

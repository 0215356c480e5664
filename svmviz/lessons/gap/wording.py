"""The gap page's formulas and remarks, with the attempt's own numbers in them."""

from typing import NamedTuple

from svmviz.engine.widgets import Group, Readout, Text, Widget, formula
from svmviz.explain.formulas import Formulas, aligned, dual_objective_tex
from svmviz.explain.objectives import NOISE, Guess, Objectives, Outcome
from svmviz.lessons.gap.advice import Advice
from svmviz.lessons.gap.smo import Ascent
from svmviz.model.scene import Scene
from svmviz.model.text import number, plural, tex


class TermNames(NamedTuple):
    """What is wrong while each of the gap's terms is not 0. A model without the last has "" for it."""

    stationarity: str
    margin: str
    slack: str
    budget: str


def readouts(outcome: Outcome | None) -> Group:
    """P, D and their difference."""
    texts = ["–"] * 3
    if outcome:
        texts = [_value(outcome, value) for value in (outcome.primal, outcome.dual, outcome.gap)]
        if outcome.is_rounding(outcome.gap) and texts[0] != texts[1]:  # a tie must not print P below D
            texts[:2] = (_value(outcome, value, 5) for value in (outcome.primal, outcome.dual))
    names = {"primal $P$": "primal-value", "dual $D$": "dual-value", "gap": "gap-value"}
    row = [
        Readout(name, text, testid=testid) for (name, testid), text in zip(names.items(), texts, strict=True)
    ]
    return Group([Group(row, "columns")], "card")


def primal_parts(objectives: Objectives, outcome: Outcome) -> list[Widget]:
    """P's formula, and the values of what is in it."""
    scene, guess = objectives.scene, outcome.guess
    parts = [rf"$\lVert w\rVert^2$ = {number(float(guess.w @ guess.w))}"]
    if scene.model.is_soft:
        slack = objectives.slack(guess)
        slack[slack < NOISE * guess.level] = 0
        loss = float(scene.s @ (slack**2 if scene.model.is_squared else slack))
        parts.append(f"${Formulas(scene).blanks['loss']}$ = {number(loss)}")
    return [Text(f"$P = {Formulas(scene).primal_objective}$"), Text("\u2003".join(parts))]


def dual_parts(objectives: Objectives, outcome: Outcome) -> list[Widget]:
    """D's formula, and the values of what is in it."""
    v, scene = objectives.v(outcome.alpha), objectives.scene
    v[abs(v) < NOISE * (outcome.alpha @ abs(objectives.features)) / objectives.alpha_unit] = 0  # it cancelled
    total, norm2 = number(float(outcome.alpha.sum())), number(float(v @ v))
    return [
        Text(f"$D = {dual_objective_tex(scene)}$"),
        Text(rf"$\sum_i α_i$ = {total}" + "\u2003" + rf"$\lVert v\rVert^2$ = {norm2}"),
    ]


def term_names(scene: Scene) -> TermNames:
    if scene.model.is_squared:
        slack = "$α$ does not match $ξ$"
    else:
        slack = f"slack, yet $α < {scene.cap_symbol}$" if scene.model.is_soft else "breaks the margin"
    return TermNames(
        "$w ≠ v$", "clear of the margin, yet $α > 0$", slack, "$Σα > ν$" if scene.model.has_rho else ""
    )


def identity(objectives: Objectives, outcome: Outcome) -> Text:
    """The gap's terms, each with its value."""
    values = (_value(outcome, total, 3).removeprefix("≈ ") for total in outcome.split.totals)
    lines = [
        rf"\textstyle {term} &≈ {value}" for term, value in zip(_terms(objectives), values, strict=False)
    ]
    return formula(aligned(lines))


def diagnosis(objectives: Objectives, outcome: Outcome, selected: int | None) -> str:
    """The KKT condition that the selected point breaks; or, if it breaks none, the worst broken one."""
    split = outcome.split
    if outcome.is_rounding(outcome.gap):
        return "Every KKT condition holds, so both sides are optimal."
    if selected is not None and not outcome.is_rounding(split.shares[selected]):
        return _about_point(objectives, outcome, selected)
    worst = max(split.stationarity, split.shares.max(), split.budget)
    if worst == split.stationarity:
        if objectives.model.b_is_penalised:
            return "Stationarity is broken: $w$ is not $v$, or $b$ is not $v_b$, the value that $α$ gives it."
        return "Stationarity is broken: $w$ is not $v$."
    if worst == split.budget:
        return "$ρ > 0$, yet $Σα$ is above $ν$."
    return _about_point(objectives, outcome, int(split.shares.argmax()))


def recommendation(outcome: Outcome, advice: Advice | None) -> str:
    """The move, and the gap that it leaves."""
    if advice:
        after = _value(outcome, advice.gap, 3)
        return f"Weighing all the terms together: {advice.words}, and the gap falls to {after}."
    return "" if outcome.is_rounding(outcome.gap) else "No move was found that lowers the gap by much."


def progress(run: Ascent, k: int) -> str:
    """What step k of SMO did, and whether it was the last."""
    changes = {i + 1: change for i, change in enumerate(run.change(k)) if change}
    parts = [
        f"$α_{{{i}}}$ {'rose' if by > 0 else 'fell'} by {number(abs(by), 3)}" for i, by in changes.items()
    ]
    sentences = []
    if len(parts) > 2:
        sentences.append("Every $α$ shrank, until $Σα = ν$.")
    elif parts:
        sentences.append(f"{' and '.join(parts)}.")
    if k == run.steps:
        sentences.append(
            "$D$ has stopped rising." if run.converged else f"$D$ still rises after {plural(k, 'step')}."
        )
    return " ".join(sentences)


def slater(objectives: Objectives, guess: Guess, slack: float) -> str:
    """Whether the guess, with this ξ for every point, is strictly feasible."""
    model, margins = objectives.model, objectives.margins(guess)
    i, needed = int(margins.argmin()), guess.level - slack
    numbers = f"$y·f = {tex(margins[i], 3)}$"
    if model.is_soft:
        numbers += f" and ${model.level_symbol} - ξ = {tex(needed, 3)}$"
    if margins[i] < needed - NOISE:
        no_help = "" if model.is_soft else " There is no $ξ$ to help."
        return f"Infeasible: point {i + 1} has {numbers}.{no_help}"
    if margins[i] <= needed + NOISE or guess.level == 0 or (model.has_cap and slack == 0):
        return "Feasible, but not strictly: a constraint holds with equality."
    return f"A Slater point: even the tightest constraint has room, with {numbers}."


def _terms(objectives: Objectives) -> list[str]:
    """The gap's terms in TeX, with the factors of the form's own units as numbers."""
    model, price = objectives.model, Formulas(objectives.scene).price or r"\infty"
    half = r"\tfrac12" if objectives.norm_weight == 1 else tex(objectives.norm_weight / 2)
    weight = "" if objectives.point_weight == 1 else tex(objectives.point_weight)
    apart, slack = r"\lVert w - v\rVert^2", rf"({price} - α_i)\, ξ_i"
    if model.b_is_penalised:
        apart = rf"\big({apart} + (b - v_b)^2\big)"
    if model.is_squared:
        slack = f"(α_i - 2{price} ξ_i)^2 / (4{price})"
    terms = [half + apart, rf"{weight}\sum α_i (m_i - {model.level_symbol} + ξ_i)", rf"{weight}\sum {slack}"]
    return [*terms, r"ρ\,(\sum α_i - ν)"] if model.has_rho else terms


def _about_point(objectives: Objectives, outcome: Outcome, i: int) -> str:
    model, margin = objectives.model, f"($m = {tex(objectives.margins(outcome.guess)[i], 3)}$)"
    if outcome.split.margin[i] > 0 and not outcome.is_rounding(outcome.split.margin[i]):
        return f"Point {i + 1} is clear of the margin {margin}, yet its $α$ is not 0."
    if not model.is_soft:
        return f"Point {i + 1} breaks the hard margin {margin}, so $P = ∞$."
    if model.is_squared:
        wanted = objectives.slack(outcome.guess)[i] / objectives.diagonal[i]
        return f"The slack of point {i + 1} calls for $α = {tex(wanted, 3)}$, and its $α$ is not that."
    return f"Point {i + 1} has slack {margin}, yet its $α$ is below ${objectives.scene.cap_symbol}$."


def _value(outcome: Outcome, value: float, digits: int = 4) -> str:
    if value and outcome.is_rounding(value):
        return "≈ 0"
    return number(value, digits)

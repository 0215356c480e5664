"""The question: the data, the Gram matrix, and the primal and the dual written out in the scene's numbers."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

import numpy as np

from svmviz.explain.formulas import dual_tex, kernel_tex, primal_tex
from svmviz.explain.numerals import Numeral, broken, decimal_numeral, fraction, negated, terms
from svmviz.explain.table import HEADER
from svmviz.figure.paper.tex import SOFT_BREAK
from svmviz.io.worked.document import Block, Display, Heading, Steps, Table
from svmviz.model.forms import PARAMETER, SYMBOL
from svmviz.model.scene import Scene
from svmviz.model.text import decimal, literal, plural

ONE = Numeral("1", True)
MINIMISE, MAXIMISE, SUBJECT = (
    rf"\text{{{words}}} \quad &" for words in ("minimise", "maximise", "subject to")
)
# xᵢ is a point here, so its coordinates need two indices.
KKT_HEADER = (HEADER[0], "$x_{i1}$", "$x_{i2}$", *HEADER[3:])
_ROUNDED = (
    "Coefficients that are too long to print are rounded here, so this is only close to the true problem."
)


def name(words: str) -> str:
    """A user's words as a label, with places to break a word that is longer than a line."""
    return literal(re.sub(r"\S{20}(?=\S)", rf"\g<0>{SOFT_BREAK}", words))


def point_rows(scene: Scene) -> list[list[str]]:
    """Each point's number, coordinates and label."""
    return [
        [str(i), *(decimal_numeral(decimal(x)).cell for x in point), f"${y:+d}$"]
        for i, (point, y) in enumerate(zip(scene.points, scene.labels, strict=True), 1)
    ]


def statement(scene: Scene) -> Iterator[Block]:
    """The data and the model."""
    model, display = scene.model, scene.display
    yield Heading("The problem")
    sentences = [
        f"The training set has {plural(scene.n, 'point')} $x_i = (x_{{i1}}, x_{{i2}})$ with labels $y_i$."
    ]
    if display.axes:
        sentences.append("The coordinates are “{}” and “{}”.".format(*map(name, display.axes)))
    if display.classes:
        sentences.append("Class $+1$ is “{}” and class $−1$ is “{}”.".format(*map(name, display.classes)))
    yield " ".join(sentences)
    yield Table(list(zip(("$i$", *KKT_HEADER[1:3], "$y_i$"), *point_rows(scene), strict=True)))
    own = PARAMETER[model.form]
    margin = (
        f"a soft margin at ${SYMBOL[own]} {decimal_numeral(decimal(getattr(model, own))).stated}$"
        if own
        else "a hard margin"
    )
    offset = "an offset $b$" if model.offset else "no offset"
    features = "" if model.kernel.name == "linear" else ", whose features are $φ$"
    yield f"The SVM has {margin}, {offset}, and the kernel ${kernel_tex(model)}${features}. Its primal is"
    yield _program(primal_tex(model))
    yield "and its dual is"
    yield _program(dual_tex(model))


def tasks(scene: Scene) -> Iterator[Block]:
    """The homework's questions. They are the same whatever the answers are."""
    unknowns = ["$α$", "$w$", *["$b$"] * scene.model.offset, *["$ρ$"] * (scene.model.form == "nu")]
    yield Heading("Tasks")
    yield Steps(
        [
            "Compute the Gram matrix $K_{ij} = K(x_i, x_j)$.",
            "Write out the primal and the dual in these numbers.",
            f"Find {', '.join(unknowns[:-1])} and {unknowns[-1]}, and say which of them are unique. "
            "If there is no optimum, show why.",
            "Fill in the table, and check the KKT conditions for each point.",
            "Check that the primal and the dual have the same value.",
        ]
    )
    yield Table([KKT_HEADER, *([*row, *[r"$\qquad\quad$"] * 4] for row in point_rows(scene))])


def gram_matrix(scene: Scene) -> Iterator[Block]:
    indices = range(scene.n)
    yield "Row $i$ and column $j$ hold $K_{ij} = K(x_i, x_j)$."
    rows = (
        [f"$x_{{{i + 1}}}$", *(decimal_numeral(_kernel(scene, i, j)).cell for j in indices)] for i in indices
    )
    yield Table([["$K$", *(f"$x_{{{j + 1}}}$" for j in indices)], *rows])


def primal(scene: Scene) -> Iterator[Block]:
    """In w for the linear kernel, and otherwise in the coefficients that the representer theorem gives."""
    model, indices, linear = scene.model, range(scene.n), scene.model.kernel.name == "linear"
    if linear:
        norm = "(w_1^2 + w_2^2)"
        rows = [
            [(decimal_numeral(y * decimal(x)), f"w_{k}") for k, x in enumerate(point, 1)]
            for point, y in zip(scene.points, scene.labels, strict=True)
        ]
        yield r"With $w = (w_1, w_2)$, the primal is"
    else:
        norm = "βᵀKβ"
        rows = [[(_scaled(scene, i, j, scene.labels[i]), f"β_{{{j + 1}}}") for j in indices] for i in indices]
        yield r"By the representer theorem $w = \sum_j β_j φ(x_j)$, so $‖w‖² = βᵀKβ$ and the primal is"
    half = norm_weight(scene)
    slack = _sum("ξ", scene.n)
    reward = [(decimal_numeral(-decimal(model.nu)), "ρ")] * (model.form == "nu")
    loss = [] if model.form == "hard" else [(loss_weight(scene), f"({slack})" if scene.n > 1 else slack)]
    lines = list(broken(MINIMISE, terms([(half, norm), *reward, *loss])))
    for i, row in enumerate(rows):
        level = {"hard": "1", "nu": f"ρ − ξ_{{{i + 1}}}"}.get(model.form, f"1 − ξ_{{{i + 1}}}")
        offset = [(fraction(Fraction(scene.labels[i])), "b")] * model.offset
        lines += broken("&" if i else SUBJECT, [*terms(row + offset), f"≥ {level}"])
    if model.form != "hard":
        lines.append(r"& ξ_i ≥ 0 \text{ for all } i" + r", \quad ρ ≥ 0" * (model.form == "nu"))
    yield Display(lines)
    if not (half.exact and all(coefficient.exact for row in rows for coefficient, _ in row)):
        yield _ROUNDED


def dual(scene: Scene) -> Iterator[Block]:
    """The objective with its double sum expanded, each pair once."""
    model, y, n = scene.model, scene.labels, scene.n
    alphas = [f"α_{{{i + 1}}}" for i in range(n)]
    square = [(_scaled(scene, i, i, 1), f"{alphas[i]}^2") for i in range(n)]
    square += [
        (_scaled(scene, i, j, 2 * y[i] * y[j]), alphas[i] + alphas[j]) for i, j in combinations(range(n), 2)
    ]
    yield "Let $Q_{ij} = y_i y_j K_{ij}$. The double sum is then"
    exact = all(coefficient.exact for coefficient, _ in square)
    yield Display(list(broken(f"αᵀQα &{'=' if exact else '≈'}", terms(square))))
    total, weights = _sum("α", n), dual_weights(scene)
    objective = terms([(weights[0], total if weights[0] == ONE else f"({total})"), (weights[1], "αᵀQα")])
    cap = scene.template.alpha_cap
    box = (
        "α_i ≥ 0"
        if cap is None
        else f"0 ≤ α_i ≤ {(decimal_numeral if model.form == 'C' else fraction)(cap).tex}"
    )
    lines = [*broken(MAXIMISE, objective), rf"{SUBJECT} {box} \text{{ for all }} i"]
    if model.offset:
        lines += broken("&", [*terms((fraction(Fraction(y[i])), alphas[i]) for i in range(n)), "= 0"])
    if model.form == "nu":
        lines.append(f"& {total} ≥ {decimal_numeral(decimal(model.nu)).tex}")
    yield from ("and the dual is", Display(lines))
    if not weights[1].exact:
        yield _ROUNDED


def norm_weight(scene: Scene) -> Numeral:
    """The weight of ‖w‖² in the primal."""
    return fraction(scene.template.objective_unit / 2)


def loss_weight(scene: Scene) -> Numeral:
    """The weight of Σξ in the primal."""
    return (
        decimal_numeral(decimal(scene.model.C)) if scene.model.form == "C" else fraction(Fraction(1, scene.n))
    )


def dual_weights(scene: Scene) -> tuple[Numeral, Numeral]:
    """The weights of Σα and αᵀQα in the dual."""
    t = scene.template
    return fraction(t.objective_unit * t.target / t.alpha_unit), fraction(
        -t.objective_unit / 2 / t.alpha_unit**2
    )


def _program(aligned: str) -> Display:
    return Display(aligned.removeprefix(r"\begin{aligned} ").removesuffix(r" \end{aligned}").split(r" \\ "))


def _sum(symbol: str, n: int) -> str:
    each = [f"{symbol}_{{{i + 1}}}" for i in range(n)]
    return " + ".join(each if n <= 6 else [*each[:2], r"\dots", each[-1]])


def _kernel(scene: Scene, i: int, j: int) -> Fraction | float:
    """K(xᵢ, xⱼ), as a Fraction where it is rational."""
    if not scene.model.kernel.is_polynomial:
        return math.exp(-exponent) if (exponent := _exponent(scene, i, j)) else Fraction(1)
    u, v = (decimal(x) * decimal(z) for x, z in zip(scene.points[i], scene.points[j], strict=True))
    return sum((c * u**p * v**q for (p, q), c in scene.model.kernel.monomials().items()), Fraction(0))


def _exponent(scene: Scene, i: int, j: int) -> Fraction:
    x, z = (np.array([[decimal(t) for t in scene.points[k]]]) for k in (i, j))
    return decimal(scene.model.kernel.gamma) * scene.model.kernel.distances(x, z).item()


def _scaled(scene: Scene, i: int, j: int, factor: int) -> Numeral:
    """factor · K(xᵢ, xⱼ). A power of e stays one, and so stays exact."""
    if isinstance(value := _kernel(scene, i, j), Fraction):
        return decimal_numeral(factor * value)
    exponent = decimal_numeral(-_exponent(scene, i, j))
    power = Numeral(f"{abs(factor) if abs(factor) > 1 else ''}e^{{{exponent.tex}}}", exponent.exact)
    return power if factor > 0 else negated(power)

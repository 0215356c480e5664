"""The Gram matrix, the primal, the derivation and the dual, written out in the scene's numbers."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from svmviz.explain.derivation import derivation
from svmviz.explain.formulas import MAXIMISE, MINIMISE, SUBJECT, Formulas
from svmviz.explain.numerals import Numeral, broken, decimal_numeral, fraction, negated, terms
from svmviz.explain.written_out import ONE, Term, WrittenOut, indexed
from svmviz.io.worked.document import Block, Display, Heading, Table
from svmviz.model.scene import Scene
from svmviz.model.text import decimal

_PLAIN_SUM_UP_TO = 6  # past this, ξ₁ + ξ₂ + … + ξₙ says it all
_ROUNDED = "Some coefficients are rounded here, so this is only close to the true problem."


def sections(scene: Scene) -> Iterator[Block]:
    out = WrittenOut(scene, up_to=scene.n)
    yield from (Heading("The Gram matrix"), *_gram_matrix(out))
    yield from (Heading("The primal"), *_primal(out))
    yield from (Heading("From the primal to the dual"), *_derivation(scene))
    yield from (Heading("The dual"), *_dual(out))


def norm_weight(scene: Scene) -> Numeral:
    """The weight of ‖w‖² in the primal, and of a penalised b²."""
    return fraction(scene.template.objective_unit / 2)


def rho_weight(scene: Scene) -> Numeral:
    """The weight of ρ in the primal."""
    return decimal_numeral(-(scene.template.nu or scene.template.balance))


def loss_weight(scene: Scene) -> Numeral:
    """The weight of the slack in the primal."""
    return as_stated(scene, (scene.template.cost or 0) * scene.template.objective_unit)


def square_weight(scene: Scene) -> Numeral:
    """The weight of αᵀQα in the dual."""
    return fraction(-scene.template.objective_unit / 2 / scene.template.alpha_unit**2)


def total_weight(scene: Scene) -> Numeral:
    """The weight of Σα in the dual, or in regression of Σ|α|."""
    template = scene.template
    return as_stated(scene, template.objective_unit * template.target / template.alpha_unit)


def as_stated(scene: Scene, x: Fraction) -> Numeral:
    """A decimal where x is one of the model's own parameters, and otherwise a fraction."""
    is_parameter = abs(x) in map(decimal, scene.model.parameters.values())
    return decimal_numeral(x) if is_parameter else fraction(x)


def _gram_matrix(out: WrittenOut) -> Iterator[Block]:
    names = [f"${indexed('x', i)}$" for i in out.shown]
    yield "Row $i$ and column $j$ hold $K_{ij} = K(x_i, x_j)$."
    rows = ([names[i], *(decimal_numeral(out.kernel_value(i, j)).cell for j in out.shown)] for i in out.shown)
    yield Table([["$K$", *names], *rows])


def _primal(out: WrittenOut) -> Iterator[Block]:
    """In w where its coordinates are known, and otherwise in the representer theorem's coefficients."""
    scene, model = out.scene, out.model
    if not model.kernel.shows_w:
        squares = ["βᵀKβ"]
        yield r"By the representer theorem $w = \sum_j β_j φ(x_j)$, so $‖w‖² = βᵀKβ$ and the primal is"
    else:
        squares = [f"{symbol}^2" for symbol in out.w_symbols]
        w = f"$w = ({', '.join(out.w_symbols)})$" if len(squares) > 1 else "the one weight $w$"
        yield f"With {w}, the primal is"
    if model.b_is_penalised:
        squares.append("b^2")
    objective = [(norm_weight(scene), _bracketed(squares))]
    if model.has_rho:
        objective.append((rho_weight(scene), "ρ"))
    if model.is_soft:
        objective += _loss(out)
    lines = list(broken(MINIMISE, terms(objective)))
    for i in out.shown:
        lines += broken("&" if i else SUBJECT, _constraint(out, i))
    if model.has_cap:
        lines.append(r"& ξ_i ≥ 0 \text{ for all } i" + (r", \quad ρ ≥ 0" if model.margin_is_rho else ""))
    yield Display(lines)
    yield from _if_rounded([*objective, *(term for i in out.shown for term in out.f(i))])


def _loss(out: WrittenOut) -> list[Term]:
    scene, template = out.scene, out.scene.template
    slacks = [indexed("ξ", i) + ("^2" if out.model.is_squared else "") for i in out.shown]
    if not scene.is_weighted:
        return [(loss_weight(scene), _bracketed(_shortened(slacks)))]
    unit = template.objective_unit / template.alpha_unit
    return [(decimal_numeral(unit * out.price(i)), slack) for i, slack in enumerate(slacks)]


def _constraint(out: WrittenOut, i: int) -> list[str]:
    slack, left = indexed("ξ", i), terms(out.f(i, out.y[i]))
    if out.model.is_regression:
        epsilon = decimal(out.model.epsilon)
        low, high = (decimal_numeral(out.target(i) + side * epsilon).tex for side in (-1, 1))
        return [f"{low} − {slack} ≤", *left, f"≤ {high} + {slack}"]
    level = out.model.level_symbol
    return [*left, f"≥ {level} − {slack}" if out.model.is_soft else f"≥ {level}"]


def _derivation(scene: Scene) -> Iterator[Block]:
    """All but the first move, as the primal stands just above."""
    _, *moves, last = derivation(scene, up_to=scene.n).values()
    for move in moves:
        yield from (Heading(move.title, minor=True), move.words, Display(move.lines))
        if move.numbers:
            yield from ("In this problem's numbers:", Display(move.numbers))
    yield from (Heading("What is left", minor=True), last.words, Display(last.lines))


def _dual(out: WrittenOut) -> Iterator[Block]:
    """The objective with its double sum expanded, each pair once."""
    scene, model, y = out.scene, out.model, out.y
    alphas = [indexed("α", i) for i in out.shown]
    square = [(out.kernel_multiple(i, i, 1), f"{alphas[i]}^2") for i in out.shown]
    pairs = combinations(out.shown, 2)
    square += [(out.kernel_multiple(i, j, 2 * y[i] * y[j]), alphas[i] + alphas[j]) for i, j in pairs]
    yield f"Let $Q_{{ij}} = {'y_i y_j ' if model.is_classifier else ''}K_{{ij}}$. Then"
    yield equation("αᵀQα", square)

    if model.is_regression:
        objective = [(decimal_numeral(out.target(i)), alphas[i]) for i in out.shown]
        objective.append((total_weight(scene), _bracketed(_shortened([f"|{alpha}|" for alpha in alphas]))))
    else:
        total, weight = _shortened(alphas), total_weight(scene)
        objective = [(weight, " + ".join(total) if weight == ONE else _bracketed(total))]
    objective.append((square_weight(scene), "αᵀQα"))
    if model.b_is_penalised:
        objective.append((square_weight(scene), rf"(\textstyle\sum_i {Formulas(scene).signed_alpha})^2"))
    if model.is_squared:
        objective += [(fraction(-1 / (4 * out.price(i))), f"{alphas[i]}^2") for i in out.shown]
    first, *others = _bounds_on_alpha(out)
    lines = [*broken(MAXIMISE, terms(objective)), f"{SUBJECT} {first}", *(f"& {line}" for line in others)]
    if model.b_is_free:
        lines += broken("&", [*out.signed_alphas(), "= 0"])
    if model.has_rho:
        sign = "≥" if model.margin_is_rho else "="
        lines.append(f"& {' + '.join(_shortened(alphas))} {sign} {negated(rho_weight(scene)).tex}")
    yield from ("and the dual is", Display(lines))
    yield from _if_rounded(objective)


def _bounds_on_alpha(out: WrittenOut) -> list[str]:
    def box(alpha: str, cap: Numeral) -> str:
        return f"|{alpha}| ≤ {cap.tex}" if out.model.is_regression else f"0 ≤ {alpha} ≤ {cap.tex}"

    if not out.model.has_cap:
        return [r"α_i ≥ 0 \text{ for all } i"]
    if out.scene.is_weighted:
        return [box(indexed("α", i), decimal_numeral(out.price(i))) for i in out.shown]
    return [box("α_i", as_stated(out.scene, out.price(0))) + r" \text{ for all } i"]


def equation(left: str, products: list[Term]) -> Display:
    """left = the sum, with ≈ if a coefficient is rounded."""
    exact = all(coefficient.exact for coefficient, _ in products)
    return Display(list(broken(f"{left} &{'=' if exact else '≈'}", terms(products))))


def _shortened(summands: list[str]) -> list[str]:
    return summands if len(summands) <= _PLAIN_SUM_UP_TO else [*summands[:2], r"\dots", summands[-1]]


def _bracketed(summands: list[str]) -> str:
    return f"({' + '.join(summands)})" if len(summands) > 1 else summands[0]


def _if_rounded(products: Iterable[Term]) -> list[str]:
    return [] if all(coefficient.exact for coefficient, _ in products) else [_ROUNDED]

"""The algebra of each step, as it stands above the picture and in full below it."""

from collections.abc import Callable, Iterable

from svmviz.engine.widgets import Group, Text, formula
from svmviz.explain.derivation import Move, derivation
from svmviz.explain.formulas import MINIMISE, SUBJECT, aligned
from svmviz.explain.numerals import Numeral, broken, decimal_numeral, terms
from svmviz.explain.written_out import MINUS_ONE, ONE, Term, WrittenOut, indexed
from svmviz.lessons.dual.bench import Bench
from svmviz.model.scene import Scene
from svmviz.model.text import number

UP_TO = 3  # points whose terms are all written out
ROOM = 50  # digits in a line
MOST_LINES = 5  # above the picture


def is_as_in_the_text(scene: Scene) -> bool:
    """Whether the model is the one that the lesson's words derive: the linear soft margin, unchanged."""
    model = scene.model
    is_c_form = model.is_classifier and model.definition.cap_symbol == "C"
    return is_c_form and model.has_cap and model.b_is_free and model.is_linear and not scene.is_weighted


def board(bench: Bench, *names: str) -> Group:
    """These moves in the scene's numbers. Where the text does not give the symbols, they come first."""
    moves = derivation(bench.scene, UP_TO, ROOM)
    chosen = [moves[name] for name in names if name in moves]
    symbols, numbers = [move.lines for move in chosen], [move.numbers for move in chosen if move.numbers]
    if is_as_in_the_text(bench.scene):
        if write := _IN_NUMBERS.get(bench.state.options.picture):
            numbers = [write(bench, WrittenOut(bench.scene, UP_TO))]
        if not bench.state.switches.presenter:
            symbols = [] if numbers else symbols
    if symbols and sum(map(len, symbols + numbers)) > MOST_LINES:
        numbers = []
    return Group([_display(lines) for lines in symbols + numbers], "card")


def whole(scene: Scene) -> Group:
    """Every move, for the scene's own model."""
    moves = derivation(scene, UP_TO, ROOM).values()
    return Group([Text("The whole derivation, for this model", "heading"), *map(_card, moves)])


def _card(move: Move) -> Group:
    displays = [_display(lines) for lines in (move.lines, move.numbers) if lines]
    return Group([Text(move.title, "heading"), Text(move.words), Group(displays, "columns")], "card")


def _display(lines: list[str]) -> Text:
    return formula(aligned(lines, small_sums=True))


# The text's own model, term by term


def _primal(bench: Bench, out: WrittenOut) -> list[str]:
    constraints = out.each(lambda i: [rf"& {_sum(out.f(i, out.y[i]))} ≥ 1 - {indexed('ξ', i)}"])
    constraints[0] = SUBJECT + constraints[0].removeprefix("&")
    return [rf"{MINIMISE} {_objective(out)}, \quad ξ_i ≥ 0", *constraints]


def _lagrangian(bench: Bench, out: WrittenOut) -> list[str]:
    def charge(i: int) -> list[str]:
        room = _sum([*out.f(i, out.y[i]), (MINUS_ONE, ""), (ONE, indexed("ξ", i))])
        return [rf"& - {indexed('α', i)}\,[{room}] - {indexed('μ', i)} {indexed('ξ', i)}"]

    return [rf"L = {{}} & {_objective(out)}", *out.each(charge)]


def _collecting(bench: Bench, out: WrittenOut) -> list[str]:
    price = _price(out)
    in_w = [rf"- ({v})\,{w}" for v, w in zip(_v(out), out.w_symbols, strict=True)]
    in_b = rf"- ({' '.join(out.signed_alphas())})\,b"
    in_slack = out.summed(
        lambda i: (ONE, rf"({price} - {indexed('α', i)} - {indexed('μ', i)})\,{indexed('ξ', i)}")
    )
    return _lines("L", [_norm(out), *in_w, in_b, f"+ {in_slack[0]}", *in_slack[1:], f"+ {_total(out)}"])


def _regrouping(bench: Bench, out: WrittenOut) -> list[str]:
    """One square for each coordinate, at the student's α."""
    lines, v = [], bench.L.beta @ bench.scene.X
    for w, value in zip(out.w_symbols, v, strict=True):
        shift = Numeral(number(-value), True)
        left, square = _sum([(ONE, rf"\tfrac12 {w}^2"), (shift, w)]), _sum([(ONE, w), (shift, "")])
        lines.append(rf"{left} &= \tfrac12 ({square})^2 - \tfrac12 \cdot {number(abs(value))}^2")
    return lines


def _in_b(bench: Bench, out: WrittenOut) -> list[str]:
    return [rf"\text{{the slope in }} b &= -({' '.join(out.signed_alphas())})"]


def _slack(bench: Bench, out: WrittenOut) -> list[str]:
    price = _price(out)
    i = bench.i
    return [rf"\text{{the slope in }} {indexed('ξ', i)} &= {price} - {indexed('α', i)} - {indexed('μ', i)}"]


def _cap(bench: Bench, out: WrittenOut) -> list[str]:
    alpha, price = indexed("α", bench.i), _price(out)
    return [rf"{indexed('μ', bench.i)} = {price} - {alpha} ≥ 0 &\iff {alpha} ≤ {price}"]


def _left(bench: Bench, out: WrittenOut) -> list[str]:
    objective = _lines("g", [_total(out), *(rf"- \tfrac12 ({v})^2" for v in _v(out))])
    cap = _price(out)
    return [*objective, rf"& \text{{if }} {' '.join(out.signed_alphas())} = 0 \text{{ and }} 0 ≤ α_i ≤ {cap}"]


def _v(out: WrittenOut) -> list[str]:
    """Each coordinate of v."""

    def coordinate(k: int) -> str:
        return " ".join(out.summed(lambda i: (out.feature(i, k, out.y[i]), indexed("α", i))))

    return [coordinate(k) for k in range(len(out.w_symbols))]


def _norm(out: WrittenOut) -> str:
    return " + ".join(rf"\tfrac12 {w}^2" for w in out.w_symbols)


def _price(out: WrittenOut) -> str:
    return decimal_numeral(out.price(0)).tex


def _objective(out: WrittenOut) -> str:
    slacks = " ".join(out.summed(lambda i: (ONE, indexed("ξ", i))))
    return rf"{_norm(out)} + {_price(out)}\,({slacks})"


def _total(out: WrittenOut) -> str:
    return " ".join(out.summed(lambda i: (ONE, indexed("α", i))))


def _sum(products: Iterable[Term]) -> str:
    return "{" + " ".join(terms(products)) + "}"  # as a group, a leading minus is not spaced as a difference


def _lines(left: str, pieces: list[str]) -> list[str]:
    return list(broken(f"{left} = {{}} &", pieces, "& {}", ROOM))


_IN_NUMBERS: dict[str, Callable[[Bench, WrittenOut], list[str]]] = {
    "primal": _primal,
    "lagrangian": _lagrangian,
    "collecting": _collecting,
    "regrouping": _regrouping,
    "b": _in_b,
    "slack": _slack,
    "cap": _cap,
    "left": _left,
}

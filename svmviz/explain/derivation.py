"""The dual, derived from the primal one move at a time, in symbols and in a scene's own numbers.

Nothing here needs the solution, so a derivation gives no answer away. `lagrangian` evaluates its pieces.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from svmviz.explain.formulas import Formulas
from svmviz.explain.numerals import ROOM, broken, decimal_numeral, fraction, terms
from svmviz.explain.written_out import MINUS_ONE, ONE, Term, WrittenOut, indexed
from svmviz.model.checking import listed
from svmviz.model.scene import Scene
from svmviz.model.text import decimal


class Move(NamedTuple):
    """One move. Its lines are TeX, each with an & to align at, for `formulas.aligned`."""

    name: str
    title: str
    words: str  # a label
    lines: list[str]
    numbers: list[str]  # the same in the scene's own numbers, where they show something more


def derivation(scene: Scene, up_to: int = 6, room: int = ROOM) -> dict[str, Move]:
    """The moves by name: primal, multipliers, lagrangian, collecting, regrouping, w, b, slack, rho, dual.

    A model without b, slack or ρ lacks that move. Sums are written out in full for `up_to` points, in
    lines of about `room` digits.
    """
    steps = _Derivation(scene, up_to, room)
    moves = [steps.primal(), steps.multipliers(), steps.lagrangian()]
    moves += [steps.collecting(), steps.regrouping(), steps.in_w()]
    if scene.model.has_b:
        moves.append(steps.in_b())
    if scene.model.is_soft:
        moves.append(steps.in_slack())
    if scene.model.has_rho:
        moves.append(steps.in_rho())
    moves.append(steps.dual())
    return {move.name: move if scene.n else move._replace(numbers=[]) for move in moves}


class _Derivation:
    """Each method is one move."""

    def __init__(self, scene: Scene, up_to: int, room: int) -> None:
        self.scene, self.model, self.form, self.room = scene, scene.model, scene.model.definition, room
        self.tex, self.own, self.out = (
            Formulas(scene),
            Formulas(scene, numbers=True),
            WrittenOut(scene, up_to),
        )
        self.L = self.form.magnified_by + "L"
        self.half = rf"\tfrac{{{self.form.stiffness or 1}}}{{2}}"  # the weight of ‖w‖² in that
        self.depth = rf"\tfrac{{1}}{{2{self.form.stiffness}}}"  # and of ‖v‖² at the bottom of its bowl
        self.balance = rf"\sum_i {self.tex.signed_alpha}"
        self.push = "α_i^+ - α_i^-" if self.model.is_regression else "α_i"  # what α takes from ξ's price

    def primal(self) -> Move:
        unknowns = ["the weights $w$"]
        if self.model.has_b:
            unknowns.append("the offset $b$")
        if self.model.is_soft:
            unknowns.append("a slack $ξ_i$ for each point")
        if self.model.has_rho:
            unknowns.append("the level $ρ$")
        words = f"The unknowns are {listed(unknowns)}."
        if not self.model.is_linear:
            words += " The features $φ(x)$ are those of the kernel: $K(x, z) = ⟨φ(x), φ(z)⟩$."
        if self.scene.is_weighted:
            words += " Point $i$ has the weight $s_i$."
        return Move(
            "primal", "The primal", words, self.tex.primal(), _if_other(self.own.primal(), self.tex.primal())
        )

    def multipliers(self) -> Move:
        words = (
            "Write each constraint as something that must be at least 0, and give it a multiplier that is "
            "at least 0. The multiplier is the price of breaking that constraint."
        )
        if self.model.is_regression:
            words += " The tube has an upper and a lower edge, so each point has two constraints."
        if self.model.is_squared:
            words += " No $ξ_i ≥ 0$ is needed: a negative slack would cost more, and help nothing."
        pairs = self._constraints()
        lines = [rf"{multiplier} ≥ 0 \quad \text{{for}} \quad & {room} ≥ 0" for multiplier, room in pairs]
        numbers = self.out.each(self._constraints_of) if self.model.kernel.shows_w else []
        return Move("multipliers", "A multiplier for each constraint", words, lines, numbers)

    def lagrangian(self) -> Move:
        words = (
            "The Lagrangian $L$ is the objective, less each constraint times its multiplier. Where the "
            "constraints hold, what is taken away is at least 0, so $L$ is at most the objective. The "
            "least value of $L$, with no constraints at all, is therefore a lower bound on the primal."
        )
        objective = self.tex.primal_objective
        if self.form.magnified_by:
            words += f" We work with ${self.L}$, and measure the multipliers to match."
            objective = self.tex.filled(rf"$loss + {self.half} $norm")
        taken = [_taken_away(multiplier, room) for multiplier, room in self._constraints()]
        return Move("lagrangian", "The Lagrangian", words, self._equation(self.L, [objective, *taken]), [])

    def collecting(self) -> Move:
        words = (
            "Multiply out the brackets, and collect the terms of each unknown. The vector "
            rf"$v = \sum_i {self.tex.signed_alpha} {self.tex.feature}$ depends on the multipliers alone. "
            "No term now holds two unknowns, so each unknown can be minimised by itself."
        )
        if self.model.is_regression:
            words = f"Write $α_i = α_i^+ - α_i^-$. {words}"
        pieces = [rf"{self.half} \lVert w\rVert^2 - \langle w, v\rangle"]
        if self.model.b_is_penalised:
            pieces.append(f"+ {self.half} b^2")
        if self.model.has_b:
            pieces.append(f"- b {self.balance}")
        if self.model.is_squared:
            pieces.append(rf"+ \sum_i ({self.tex.price}\,ξ_i^2 - α_i ξ_i)")
        elif self.model.is_soft:
            pieces.append(rf"+ \sum_i {self._piece_in_slack()}")
        if self.model.has_rho:
            pieces.append(f"+ {self._line_in_rho()}")
        lines = self._equation(self.L, [*pieces, *self._constant()])
        return Move("collecting", "Collecting terms", words, lines, [])

    def regrouping(self) -> Move:
        words = (
            "Where an unknown appears squared, complete the square. The square is then a bowl whose least "
            "value is 0, and what was added to complete it is taken away again at the end."
        )
        pieces = [self._bowl_in_w()]
        if self.model.has_b:
            pieces.append(self._piece_in_b())
        if self.model.is_soft:
            pieces.append(rf"+ \sum_i {self._piece_in_slack()}")
        if self.model.has_rho:
            pieces.append(f"+ {self._line_in_rho()}")
        lines = self._equation(self.L, [*pieces, *self._constant(), *self._depths()])
        return Move("regrouping", "Completing the square", words, lines, [])

    def in_w(self) -> Move:
        words = f"In $w$, ${self.L}$ is the bowl ${self._bowl_in_w()}$. Its least value is 0, at its bottom:"
        line = f"w &= {self.tex.w}"
        return Move("w", "The bowl in $w$", words, [line], list(self._own_w()) if self.scene.n else [])

    def in_b(self) -> Move:
        piece = self._piece_in_b().removeprefix("+ ")
        if self.model.b_is_penalised:
            words = (
                f"As $b$ is penalised, ${self.L}$ has the bowl ${piece}$ in $b$, just as in $w$. "
                "It has a bottom whatever the multipliers are, so it puts no constraint on them:"
            )
            numbers = self._equation(f"{self._own_stiffness()}b", self.out.signed_alphas())
            return Move("b", "The bowl in $b$", words, [f"b &= {self.form.w_factor} {self.balance}"], numbers)
        words = (
            f"In $b$, ${self.L}$ is the straight line ${piece}$. A line that slopes runs down to $−∞$, "
            "which is a useless bound. So the multipliers must make it level:"
        )
        numbers = self._broken("&", [*self.out.signed_alphas(), "= 0"])
        return Move("b", "The line in $b$", words, [f"& {self.balance} = 0"], numbers)

    def in_slack(self) -> Move:
        if self.model.is_squared:
            words = (
                f"In each $ξ_i$, $L$ is the bowl ${self._piece_in_slack()}$. It has a bottom however large "
                "$α_i$ is, so $α_i$ has no cap, and is in proportion to the slack:"
            )
            numbers = self._for_each_price(
                lambda a, xi, price: f"{a} &= {terms([(decimal_numeral(2 * price), xi)])[0]}"
            )
            return Move("slack", "The bowls in $ξ$", words, [rf"α_i &= 2 {self.tex.price}\,ξ_i"], numbers)
        push = "α_i^+ + α_i^-" if self.model.is_regression else "α_i"
        words = (
            f"In each $ξ_i$, ${self.L}$ is the straight line ${self._piece_in_slack()}$, which must be "
            f"level too. As $μ_i ≥ 0$ appears nowhere else, all that this leaves is a cap on ${push}$:"
        )
        line = rf"{push} + μ_i &= {self.tex.price}, \quad \text{{so}} \quad {push} ≤ {self.tex.price}"
        size = "|{}|" if self.model.is_regression else "{}"
        numbers = self._for_each_price(
            lambda a, xi, price: f"{size.format(a)} &≤ {decimal_numeral(price).tex}"
        )
        return Move("slack", "The lines in $ξ$", words, [line], numbers)

    def in_rho(self) -> Move:
        words = f"In $ρ$, $L$ is the straight line ${self._line_in_rho()}$, which must be level too"
        if self.model.margin_is_rho:
            words += ". As $δ ≥ 0$ appears nowhere else, that leaves an inequality"
        total = self.form.total or ""
        alphas = self.out.summed(lambda i: (ONE, indexed("α", i)))
        numbers = self._broken("&", [*alphas, self.own.filled(total.removeprefix("$total "))])
        return Move("rho", "The line in $ρ$", words + ":", [f"& {self.tex.filled(total)}"], numbers)

    def dual(self) -> Move:
        words = (
            "With every bowl at its bottom and every line level, only the terms without an unknown are left. "
            "They are a lower bound on the primal, and the dual looks for the highest such bound. "
            "Multiplying out $‖v‖²$ gives a double sum, in which the points appear only through "
            + ("their inner products." if self.model.is_linear else "the kernel.")
        )
        if self.model.b_is_penalised:
            words += f" The bowl in $b$ left the square of ${self.balance}$, which adds 1 to each of them."
        if self.model.is_regression:
            words += (
                " Lowering $α_i^+$ and $α_i^-$ together keeps $α_i$ and never lowers the bound, "
                "so we may take one of them to be 0. Their sum is then $|α_i|$."
            )
        return Move("dual", "The dual", words, self.tex.dual(), _if_other(self.own.dual(), self.tex.dual()))

    # The parts of L, in symbols

    def _constraints(self) -> list[tuple[str, str]]:
        """Each kind of constraint: its multiplier, and what must be at least 0."""
        slack = " + ξ_i" if self.model.is_soft else ""
        if self.model.is_regression:
            pairs = [("α_i^+", f"{self.tex.f} - t_i + ε{slack}"), ("α_i^-", f"t_i - {self.tex.f} + ε{slack}")]
        else:
            margin = self.tex.filled("$margin" if self.model.is_classifier else "$f")
            pairs = [("α_i", f"{margin} - {self.model.level_symbol}{slack}")]
        if self.model.has_cap:
            pairs.append(("μ_i", "ξ_i"))
        if self.model.margin_is_rho:
            pairs.append(("δ", "ρ"))
        return pairs

    def _bowl_in_w(self) -> str:
        return rf"{self.half} \lVert w - {self.form.w_factor} v\rVert^2"

    def _piece_in_b(self) -> str:
        if self.model.b_is_penalised:
            return rf"+ {self.half} \Big(b - {self.form.w_factor} {self.balance}\Big)^2"
        return f"- b {self.balance}"

    def _piece_in_slack(self) -> str:
        price = self.tex.price
        if self.model.is_squared:
            return rf"{price} \Big(ξ_i - \frac{{α_i}}{{2 {price}}}\Big)^2"
        return rf"({price} - {self.push} - μ_i)\,ξ_i"

    def _line_in_rho(self) -> str:
        return rf"\Big(\sum_i α_i - {'ν - δ' if self.model.margin_is_rho else '1'}\Big)\,ρ"

    def _constant(self) -> Iterator[str]:
        """The terms of the constraints that hold no unknown."""
        if self.model.is_regression:
            yield r"+ \sum_i t_i α_i - ε \sum_i (α_i^+ + α_i^-)"
        elif not self.model.has_rho:
            yield r"+ \sum_i α_i"

    def _depths(self) -> Iterator[str]:
        """What completing the squares takes away."""
        yield rf"- {self.depth} \lVert v\rVert^2"
        if self.model.b_is_penalised:
            yield rf"- {self.depth} \Big({self.balance}\Big)^2"
        if self.model.is_squared:
            yield f"- {self.tex.slack_term}"

    # The same in the scene's own numbers

    def _constraints_of(self, i: int) -> Iterator[str]:
        slack: list[Term] = [(ONE, indexed("ξ", i))] if self.model.is_soft else []
        rows = {"^+": 1, "^-": -1} if self.model.is_regression else {"": self.out.y[i]}
        for mark, sign in rows.items():
            if self.model.is_regression:
                level = (decimal_numeral(decimal(self.model.epsilon) - sign * self.out.target(i)), "")
            else:
                level = (MINUS_ONE, "ρ" if self.model.has_rho else "")
            products = [*self.out.f(i, sign), level, *slack]
            start = rf"{indexed('α', i)}{mark} \quad \text{{for}} \quad &"
            yield from self._broken(start, [*terms(products), "≥ 0" + _rounded(products)])

    def _own_w(self) -> Iterator[str]:
        out, left = self.out, self._own_stiffness()
        if not self.model.kernel.shows_w:
            features = out.summed(
                lambda i: (fraction(Fraction(out.y[i])), f"{indexed('α', i)} φ({indexed('x', i)})")
            )
            yield from self._equation(f"{left}w", features)
            return
        for k, symbol in enumerate(out.w_symbols):
            products = {i: (out.feature(i, k, out.y[i]), indexed("α", i)) for i in out.shown}
            exact = all(coefficient.exact for coefficient, _ in products.values())
            yield from self._equation(left + symbol, out.summed(products.__getitem__), exact)

    def _own_stiffness(self) -> str:
        return decimal_numeral(self.scene.template.alpha_unit).tex + r"\," if self.form.stiffness else ""

    def _for_each_price(self, line: Callable[[str, str, Fraction], str]) -> list[str]:
        """A line in α, ξ and the price of slack: one for all points, or with weights one for each."""
        if self.scene.is_weighted:
            return self.out.each(lambda i: [line(indexed("α", i), indexed("ξ", i), self.out.price(i))])
        return [line("α_i", "ξ_i", self.out.price(0))]

    def _equation(self, left: str, pieces: Iterable[str], exact: bool = True) -> list[str]:
        return self._broken(f"{left} &{'=' if exact else '≈'}", pieces)

    def _broken(self, start: str, pieces: Iterable[str]) -> list[str]:
        return list(broken(start, pieces, room=self.room))


def _taken_away(multiplier: str, room: str) -> str:
    """A constraint's term in L."""
    total = r"\sum_i " if "_i" in multiplier else ""
    return rf"- {total}{multiplier} \big[{room}\big]" if " " in room else f"- {total}{multiplier} {room}"


def _rounded(products: list[Term]) -> str:
    return "" if all(coefficient.exact for coefficient, _ in products) else r" \quad \text{(rounded)}"


def _if_other(numbers: list[str], symbols: list[str]) -> list[str]:
    return [] if numbers == symbols else numbers

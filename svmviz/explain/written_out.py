"""The sums of a scene's primal and dual, term by term in its own numbers."""

import math
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache

import numpy as np

from svmviz.explain.numerals import Numeral, decimal_numeral, fraction, negated, terms
from svmviz.model.expressions.surds import rationals
from svmviz.model.scene import Scene
from svmviz.model.text import Number, decimal
from svmviz.solver.numbers import as_fractions

Term = tuple[Numeral, str]  # a coefficient, and the symbol that it multiplies

ONE = Numeral("1", True)
MINUS_ONE = negated(ONE)


def indexed(symbol: str, i: int) -> str:
    """The symbol of the point with index i, which a reader counts from 1."""
    return f"{symbol}_{{{i + 1}}}"


class WrittenOut:
    """The terms of each sum. Past `up_to` points, a sum over them keeps its first terms and its last."""

    def __init__(self, scene: Scene, up_to: int) -> None:
        self.scene, self.model, self.kernel = scene, scene.model, scene.model.kernel
        self.is_whole = scene.n <= up_to
        self.shown = list(range(scene.n)) if self.is_whole else [0, 1, scene.n - 1]
        self.y = scene.y.tolist()
        self._features = cache(self._features_of)

    def summed(self, term: Callable[[int], Term]) -> list[str]:
        """The signed terms of a sum over the points."""
        if self.is_whole:
            return terms(map(term, self.shown))
        *first, last = map(term, self.shown)
        return terms([*first, (ONE, r"\dots"), last])

    def each(self, lines: Callable[[int], Iterable[str]]) -> list[str]:
        """The lines of a display that has some for each point."""
        groups = [list(lines(i)) for i in self.shown]
        if not self.is_whole:
            groups.insert(-1, [r"& \vdots"])
        return [line for group in groups for line in group]

    def signed_alphas(self) -> list[str]:
        """Σ αᵢyᵢ."""
        return self.summed(lambda i: (fraction(Fraction(self.y[i])), indexed("α", i)))

    def price(self, i: int) -> Fraction:
        """What a unit of point i's slack costs, in α's units."""
        template, s = self.scene.template, self.scene.exact_s
        return (template.cost or 0) * template.alpha_unit * (s[i] if s else 1)

    def target(self, i: int) -> Fraction:
        """tᵢ in a regression."""
        return decimal(self.scene.points[i][1])

    @property
    def w_symbols(self) -> list[str]:
        """w's coordinates, where the user knows the features."""
        count = len(self._features(0))
        return ["w"] if count == 1 else [f"w_{k}" if k < 10 else f"w_{{{k}}}" for k in range(1, count + 1)]

    def feature(self, i: int, k: int, factor: int = 1) -> Numeral:
        """factor · φₖ(xᵢ), with its root where it has one."""
        value, radicand = self._features(i)[k]
        if radicand == 1:
            return decimal_numeral(factor * value)
        size = decimal_numeral(abs(factor * value))
        root = Numeral(rf"{'' if size == ONE else size.tex}\sqrt{{{radicand}}}", size.exact)
        return root if factor * value > 0 else negated(root)

    def f(self, i: int, sign: int = 1) -> list[Term]:
        """sign · f(xᵢ): in w where the user knows the features, or else in the β of w = Σ βⱼ φ(xⱼ)."""
        if self.kernel.shows_w:
            products = [(self.feature(i, k, sign), symbol) for k, symbol in enumerate(self.w_symbols)]
        else:
            products = [(self.kernel_multiple(i, j, sign), indexed("β", j)) for j in range(self.scene.n)]
        return [*products, (fraction(Fraction(sign)), "b")] if self.model.has_b else products

    def kernel_value(self, i: int, j: int) -> Number:
        """K(xᵢ, xⱼ), as a Fraction where it is known to be rational."""
        if not self.kernel.has_finite_features:
            exponent = self._exponent(i, j)
            return math.exp(-exponent) if exponent else Fraction(1)
        pairs = zip(self._features(i), self._features(j), strict=True)
        return sum(
            (u * v * (r if r == s else math.sqrt(r * s)) for (u, r), (v, s) in pairs if u and v), Fraction(0)
        )

    def kernel_multiple(self, i: int, j: int, factor: int) -> Numeral:
        """factor · K(xᵢ, xⱼ). A power of e stays one, and so stays exact."""
        value = self.kernel_value(i, j)
        if isinstance(value, Fraction) or self.kernel.has_finite_features:
            return decimal_numeral(factor * value)
        exponent = decimal_numeral(-self._exponent(i, j))
        raised = re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"\1/\2", exponent.tex)  # too tall for an exponent
        power = Numeral(f"{abs(factor) if abs(factor) > 1 else ''}e^{{{raised}}}", exponent.exact)
        return power if factor > 0 else negated(power)

    def _exponent(self, i: int, j: int) -> Fraction:
        x, z = (np.array([[decimal(value) for value in self.scene.inputs[k]]]) for k in (i, j))
        return decimal(self.kernel.gamma) * self.kernel.distances(x, z).item()

    def _features_of(self, i: int) -> list[tuple[Number, Fraction | int]]:
        """φ(xᵢ) as pairs (q, r) for q√r. q is a float where the feature is not of that kind."""
        point = self.scene.inputs[i]
        if self.kernel.is_polynomial:
            x, monomials = list(map(decimal, point)), self.kernel.monomials(len(point))
            return [(math.prod(map(pow, x, powers), start=Fraction(1)), c) for powers, c in monomials.items()]
        values: list[tuple[Number, Fraction | int]] = []
        for feature in self.kernel.expressions(len(point)):
            if (exact := feature.exact(rationals([point]))) is None:
                values.append((feature.floats(self.scene.X[[i]]).item(), 1))
            else:
                values.append((as_fractions(exact.rational)[0], exact.radicand))
        return values

"""Formulas that users type, such as 2x1^2 − sqrt(2)*x2. They are parsed, and never run as code.

>>> parse("x1^2 + 1/3", ("x1", "x2")).floats(np.array([[3.0, 0.0]]))
array([9.33333333])
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svmviz.model.expressions import evaluation, polynomials, syntax, typesetting
from svmviz.model.expressions.polynomials import Polynomial
from svmviz.model.expressions.surds import Surd
from svmviz.model.expressions.syntax import split
from svmviz.model.expressions.tree import Node, Variable, walk

__all__ = ["Expression", "Polynomial", "Surd", "parse", "parse_relation", "split"]


@dataclass(frozen=True)
class Expression:
    """A parsed formula. Each X has a row for each point, and a column for each of the variables."""

    text: str
    variables: tuple[str, ...]
    root: Node

    @cached_property
    def used(self) -> tuple[str, ...]:
        """The variables that appear in it."""
        return tuple(name for name in self.variables if Variable(name) in walk(self.root))

    @cached_property
    def may_be_undefined(self) -> bool:
        """Whether it divides, or takes a root or a logarithm, in a way that depends on the variables."""
        return evaluation.may_be_undefined(self.root)

    @cached_property
    def tex(self) -> str:
        return typesetting.tex(self.root)

    def times_itself_tex(self, others: Mapping[str, str]) -> str:
        """The TeX of its product with itself in other variables, as a term of a kernel."""
        return typesetting.times_itself(self.root, others)

    def floats(self, X: NDArray) -> NDArray:
        """Its values in floats: NaN or infinite where it is undefined."""
        with np.errstate(all="ignore"):
            return evaluation.in_floats(self.root, self._columns(X)) + np.zeros(len(X))

    def exact(self, X: NDArray) -> Surd | None:
        """Its values as rationals times one root, or None if they are not all such. X holds FLINT's fmpq."""
        values = evaluation.certified(self.root, self._columns(X), or_balls=False)
        return values.spread(len(X)) if isinstance(values, Surd) else None

    def balls(self, X: NDArray) -> NDArray:
        """Its values in FLINT's balls at the working precision, from X in fmpq. NaN where it is undefined."""
        values = evaluation.certified(self.root, self._columns(X), or_balls=True)
        return np.broadcast_to(evaluation.as_balls(values), len(X)).copy()

    def is_defined(self, X: NDArray) -> NDArray:
        """For each row of X, in fmpq, whether it is proved to have a value there."""
        if not self.may_be_undefined:
            return np.ones(len(X), dtype=bool)
        return np.array([ball.is_finite() for ball in self.balls(X)], dtype=bool)

    def polynomial(self) -> Polynomial | None:
        """Its non-zero coefficients by the variables' exponents, if it is a polynomial with rational ones."""
        return polynomials.expanded(self.root, self.variables)

    def _columns(self, X: NDArray) -> dict[str, NDArray]:
        return dict(zip(self.variables, X.T, strict=True))


def parse(text: str, variables: Sequence[str]) -> Expression:
    """The formula in these variables, or an InputError that names the mistake."""
    root = syntax.formula(text, tuple(variables))
    evaluation.check_constants(root)
    return Expression(text.strip(), tuple(variables), root)


def parse_relation(text: str, variables: Sequence[str]) -> tuple[Expression, str, Expression]:
    """The two sides of a relation such as x1 + x2 ≥ 4, and between them "=", "<=" or ">="."""
    left, relation, right = syntax.sides(text)
    return parse(left, variables), relation, parse(right, variables)

"""What a formula can do. Each operation is said in three arithmetics: floats, exact surds, and balls."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from svmviz.model.expressions.surds import NotExact, Surd


class Arithmetics(NamedTuple):
    """One operation on columns of floats, on Surds, and on single balls."""

    arity: int
    floats: Callable[..., Any]
    surds: Callable[..., Surd]
    balls: Callable[..., Any]


def _rational_at(argument: int, value: int) -> Callable[[Surd], Surd]:
    """For exp, log, sin, cos and tanh, which are transcendental at every algebraic number but one."""

    def exactly(x: Surd) -> Surd:
        if x.as_fraction() != argument:
            raise NotExact
        return Surd.constant(value)

    return exactly


def _irrational() -> Surd:
    raise NotExact


def _on_common_root(operation: Callable[..., Any]) -> Callable[[Surd, Surd], Surd]:
    return lambda a, b: a.combined(b, operation)


def _ball_power(base: Any, exponent: Any) -> Any:
    """A whole power by products, which also holds where the ball reaches over 0."""
    if not exponent.is_integer():
        return base**exponent
    product = arb(1)
    for _ in range(abs(int(exponent.unique_fmpz()))):
        product *= base
    return product if exponent >= 0 else 1 / product


OPERATORS = {
    "+": Arithmetics(2, operator.add, _on_common_root(operator.add), operator.add),
    "-": Arithmetics(2, operator.sub, _on_common_root(operator.sub), operator.sub),
    "*": Arithmetics(2, operator.mul, operator.mul, operator.mul),
    "/": Arithmetics(2, np.divide, operator.truediv, operator.truediv),
    "^": Arithmetics(2, operator.pow, operator.pow, _ball_power),
    "negative": Arithmetics(1, operator.neg, operator.neg, operator.neg),
}
FUNCTIONS = {
    "sqrt": Arithmetics(1, np.sqrt, Surd.sqrt, arb.sqrt),
    "abs": Arithmetics(1, abs, abs, abs),
    "exp": Arithmetics(1, np.exp, _rational_at(0, 1), arb.exp),
    "log": Arithmetics(1, np.log, _rational_at(1, 0), arb.log),
    "sin": Arithmetics(1, np.sin, _rational_at(0, 0), arb.sin),
    "cos": Arithmetics(1, np.cos, _rational_at(0, 1), arb.cos),
    "tanh": Arithmetics(1, np.tanh, _rational_at(0, 0), arb.tanh),
    "min": Arithmetics(2, np.minimum, _on_common_root(np.minimum), arb.min),
    "max": Arithmetics(2, np.maximum, _on_common_root(np.maximum), arb.max),
}
CONSTANTS = {
    "pi": Arithmetics(0, lambda: np.float64(np.pi), _irrational, arb.pi),
    "e": Arithmetics(0, lambda: np.float64(np.e), _irrational, arb.const_e),
}
OPERATIONS = OPERATORS | FUNCTIONS | CONSTANTS

"""The value of a formula at many points at once: in floats, or certified."""

from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb
from numpy.typing import NDArray

from svmviz.model.expressions.operations import OPERATIONS
from svmviz.model.expressions.surds import NotExact, Surd
from svmviz.model.expressions.tree import Node, Number, Operation, Variable, is_constant, walk
from svmviz.model.limits import MAX_FEATURE_VALUE, InputError

Columns = dict[str, NDArray]  # the values of each variable

MAX_POWER = 20
MAX_TOTAL_DEGREE = 60  # of powers of powers and their products, which bounds the size of exact values


def in_floats(node: Node, columns: Columns) -> Any:
    if isinstance(node, Number):
        return np.float64(node.value)
    if isinstance(node, Variable):
        return columns[node.name]
    return OPERATIONS[node.name].floats(*(in_floats(argument, columns) for argument in node.arguments))


def certified(node: Node, columns: Columns, or_balls: bool) -> Surd | NDArray | None:
    """The values exactly, as far up the tree as they can be, and from there in balls or else as None."""
    if isinstance(node, Number):
        return Surd.constant(node.value)
    if isinstance(node, Variable):
        return Surd(columns[node.name])
    operation = OPERATIONS[node.name]
    arguments = [certified(argument, columns, or_balls) for argument in node.arguments]
    if all(isinstance(argument, Surd) for argument in arguments):
        try:
            return operation.surds(*arguments)
        except NotExact:
            pass
    if not or_balls:
        return None
    if not arguments:
        return np.array([operation.balls()], dtype=object)

    def where_defined(*balls: Any) -> Any:
        return operation.balls(*balls) if all(ball.is_finite() for ball in balls) else arb.nan()

    with np.errstate(all="ignore"):  # FLINT leaves the processor's flags set, which NumPy would report
        return np.frompyfunc(where_defined, len(arguments), 1)(*map(as_balls, arguments))


def as_balls(values: Any) -> NDArray:
    return values.balls() if isinstance(values, Surd) else values


def rational_value(node: Node) -> Fraction | None:
    """The value of a constant, if it is rational."""
    values = certified(node, {}, or_balls=False) if is_constant(node) else None
    if isinstance(values, Surd) and (values.radicand == 1 or values.is_zero):
        return values.as_fraction()
    return None


def may_be_undefined(root: Node) -> bool:
    """Whether some point could fall outside the formula's domain."""
    for node in walk(root):
        match node:
            case Operation("/", (_, argument)) | Operation("sqrt" | "log", (argument,)):
                if not is_constant(argument):
                    return True
            case Operation("^", (base, exponent)) if not is_constant(base):
                power = rational_value(exponent)
                if power is None or power < 0 or power.denominator > 1:
                    return True
    return False


def check_constants(node: Node) -> float:
    """Refuse a constant part that is undefined or huge, and powers that are too high. Gives the degree.

    It works from the leaves up, so that nothing is computed before its parts are known to be small.
    """
    if not isinstance(node, Operation):
        return 1
    degrees = [check_constants(argument) for argument in node.arguments]
    degree = sum(degrees) if node.name in ("*", "/") else max(degrees, default=1)
    if node.name == "^":
        with np.errstate(all="ignore"):
            power = abs(float(in_floats(node.arguments[1], {})))
        if not power <= MAX_POWER:
            raise InputError(f"A power must be between −{MAX_POWER} and {MAX_POWER}.")
        degree = degrees[0] * max(power, 1)
    if degree > MAX_TOTAL_DEGREE:
        raise InputError(f"The powers and products multiply out to a degree above {MAX_TOTAL_DEGREE}.")
    if node.name == "/" and is_constant(node.arguments[1]):
        _check_value(Operation("/", (Number(Fraction(1), "1"), node.arguments[1])))
    if is_constant(node):
        _check_value(node)
    return degree


def _check_value(constant: Operation) -> None:
    (value,) = as_balls(certified(constant, {}, or_balls=True))
    if not value.is_finite():
        faults = {"/": "divides by zero", "log": "takes the logarithm of a number that is not positive"}
        raise InputError(
            f"The formula {faults.get(constant.name, 'has a root or power with no real value')}."
        )
    if not abs(value) < MAX_FEATURE_VALUE:
        raise InputError(f"A number in the formula is beyond the limit of ±{MAX_FEATURE_VALUE:g}.")

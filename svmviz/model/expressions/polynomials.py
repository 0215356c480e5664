"""A formula multiplied out, where it is a polynomial with rational coefficients."""

from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from svmviz.model.expressions.evaluation import rational_value
from svmviz.model.expressions.operations import OPERATIONS
from svmviz.model.expressions.surds import NotExact
from svmviz.model.expressions.tree import Node, Operation, Variable

Polynomial = dict[tuple[int, ...], Fraction]  # x₁²x₂ − 3 is {(2, 1): 1, (0, 0): −3}


def expanded(root: Node, variables: tuple[str, ...]) -> Polynomial | None:
    """The polynomial that the formula is, or None if it is none."""
    ring = fmpq_mpoly_ctx.get(("v", len(variables)))

    def expand(node: Node) -> Any:
        if (value := rational_value(node)) is not None:
            return ring.constant(fmpq(value.numerator, value.denominator))
        match node:
            case Variable(name):
                return ring.gen(variables.index(name))
            case Operation("+" | "-" | "*" | "negative" as name, arguments):
                return OPERATIONS[name].floats(*map(expand, arguments))
            case Operation("/", (top, bottom)) if divisor := rational_value(bottom):
                return expand(top) * fmpq(divisor.denominator, divisor.numerator)
            case Operation("^", (base, exponent)):
                power = rational_value(exponent)
                if power is not None and power >= 0 and power.denominator == 1:
                    return expand(base) ** int(power)
        raise NotExact

    try:
        terms = expand(root).to_dict()
    except NotExact:
        return None
    return {tuple(map(int, powers)): Fraction(int(c.p), int(c.q)) for powers, c in terms.items()}

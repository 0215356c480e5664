"""From what the student types to a problem."""

import re
from fractions import Fraction
from itertools import pairwise

from flint import fmpq

from svmviz.lessons.lagrange.typed.quadratic import POWERS, ZERO, Constraint, Problem, Quadratic
from svmviz.model.checking import quoted
from svmviz.model.expressions import Expression, parse, parse_relation, split
from svmviz.model.limits import InputError
from svmviz.solver.numbers import rational

MAX_CONSTRAINTS = 4  # each has a slider, and all must fit beside the picture
MAX_DIGITS = 9  # in a coefficient's numerator or denominator
VARIABLES = ("x1", "x2", "x", "y")  # the last two are other names for the first two


def read_problem(objective: str, constraints: str) -> Problem:
    """The constraints are parted by new lines, semicolons or commas, and may be chained as in 0 <= x <= 1."""
    lines = [line for line in re.split(r"[\n;]", constraints) if line.strip()]
    relations = [link for line in lines for part in split(line) for link in _links(part)]
    if len(relations) > MAX_CONSTRAINTS:
        raise InputError(f"There are {len(relations)} constraints, and the limit is {MAX_CONSTRAINTS}.")
    try:
        f0 = _quadratic(parse(objective, VARIABLES))
    except InputError as error:
        raise InputError(f"The objective: {error}") from None
    return Problem(f0, tuple(_constraint(text, i) for i, text in enumerate(relations, 1)))


def exactly(x: float) -> fmpq:
    """The simplest fraction that a float stands for, so that a typed 2/3 is 2/3 again."""
    simple = Fraction(x).limit_denominator(10**6)
    return rational(simple if float(simple) == x else Fraction(repr(float(x))))


def _links(text: str) -> list[str]:
    """a <= b <= c as a <= b and b <= c."""
    parts = re.split(r"([<>=≤≥]+)", text)
    sides, signs = pairwise(parts[::2]), parts[1::2]
    return [left + sign + right for (left, right), sign in zip(sides, signs, strict=True)] or [text]


def _constraint(text: str, i: int) -> Constraint:
    """With everything moved to the side that must be 0 or less."""
    try:
        left, sign, right = parse_relation(text, VARIABLES)
        small, large = map(_quadratic, (right, left) if sign == ">=" else (left, right))
    except InputError as error:
        raise InputError(f"Constraint {i}: {error}") from None
    return Constraint(small.added(-1, large), sign == "=")


def _quadratic(expression: Expression) -> Quadratic:
    terms = expression.polynomial()
    if terms is None:
        raise InputError(f"{quoted(expression.text)} is not a polynomial with fractions as its coefficients.")
    coefficients = dict.fromkeys(POWERS, ZERO)
    for (x1, x2, x, y), value in terms.items():
        if x1 + x2 + x + y > 2:
            raise InputError(f"{quoted(expression.text)} has a degree above 2.")
        if max(abs(value.numerator), value.denominator) > 10**MAX_DIGITS:
            raise InputError(f"{quoted(expression.text)} has a coefficient of more than {MAX_DIGITS} digits.")
        coefficients[x1 + x, x2 + y] += rational(value)
    return Quadratic(*coefficients.values())

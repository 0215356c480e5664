"""A formula in TeX that both KaTeX and LaTeX read, with no more brackets than it needs."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import reduce

from svmviz.model.expressions.evaluation import rational_value
from svmviz.model.expressions.tree import Node, Number, Operation, Variable, is_constant, renamed

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly a part holds together


def tex(node: Node) -> str:
    return _typeset(node)[0]


def times_itself(node: Node, others: Mapping[str, str]) -> str:
    """φ(x)·φ(z), with constant factors multiplied out: √2 x₁x₂ gives 2 x₁x₂ z₁z₂."""
    factors = _factors(node)
    varying = [factor for factor in factors if not is_constant(factor)]
    constants = [factor for factor in factors if is_constant(factor)]
    parts = varying + [renamed(factor, dict(others)) for factor in varying]
    if constants:
        square = Operation("^", (_product(constants), Number(Fraction(2), "2")))
        value = rational_value(square)
        if value != 1:
            parts.insert(0, square if value is None else _fraction(value))
    return _at_least(PRODUCT, _product(parts)) if parts else "1"


def _factors(node: Node) -> list[Node]:
    """The factors of a product, up to sign."""
    match node:
        case Operation("*" | "negative", arguments):
            return [factor for argument in arguments for factor in _factors(argument)]
    return [node]


def _product(factors: list[Node]) -> Node:
    return reduce(lambda left, right: Operation("*", (left, right)), factors)


def _fraction(x: Fraction) -> Node:
    top, bottom = (Number(Fraction(part), str(part)) for part in x.as_integer_ratio())
    return top if x.denominator == 1 else Operation("/", (top, bottom))


def _at_least(tightness: int, node: Node) -> str:
    text, own = _typeset(node)
    return text if own >= tightness else _bracketed(text)


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"


def _typeset(node: Node) -> tuple[str, int]:
    match node:
        case Number(_, written):
            mantissa, _, exponent = written.partition("e")
            return (rf"{mantissa} \cdot 10^{{{int(exponent)}}}", PRODUCT) if exponent else (mantissa, ATOM)
        case Variable(name):
            return re.sub(r"[0-9]+$", r"_{\g<0>}", name), ATOM
        case Operation("+" | "-" as sign, (left, right)):
            return f"{tex(left)} {sign} {_at_least(PRODUCT, right)}", SUM
        case Operation("negative", (argument,)):
            return f"-{_at_least(PRODUCT, argument)}", SUM
        case Operation("*", (Operation("negative", (left,)), right)):
            return f"-{tex(Operation('*', (left, right)))}", SUM
        case Operation("*", (left, right)):
            second = _at_least(PRODUCT, right)
            link = r" \cdot " if re.match(r"[0-9.]|\\frac", second) else r"\,"
            return _at_least(PRODUCT, left) + link + second, PRODUCT
        case Operation("/", (top, bottom)):
            return rf"\frac{{{tex(top)}}}{{{tex(bottom)}}}", PRODUCT
        case Operation("^", (base, exponent)):
            return f"{_at_least(ATOM, base)}^{{{tex(exponent)}}}", POWER
        case Operation("sqrt", (argument,)):
            return rf"\sqrt{{{tex(argument)}}}", POWER
        case Operation("abs", (argument,)):
            return rf"\lvert {tex(argument)}\rvert", ATOM
        case Operation(name, ()):
            return (r"\pi" if name == "pi" else name), ATOM
    assert isinstance(node, Operation)
    return f"\\{node.name}" + _bracketed(", ".join(map(tex, node.arguments))), POWER

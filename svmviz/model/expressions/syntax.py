"""From typed text to a tree, with a message that names each mistake."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any

from svmviz.model.checking import listed, quoted
from svmviz.model.expressions.operations import CONSTANTS, FUNCTIONS
from svmviz.model.expressions.tree import Node, Number, Operation, Variable, is_constant
from svmviz.model.limits import MAX_FORMULA_LENGTH, InputError

MAX_NESTING = 12  # of brackets
MAX_DEPTH = 60  # of operations within operations
MAX_DIGITS = 30  # of a number, before or after the point

# A product may leave out its sign, as in 2x1, unless a number comes second.
_GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
        | product factor -> juxtapose
?signed: power | "-" signed -> negate | "+" signed
?power: factor | number | number "^" signed -> raise_to
?factor: atom | atom "^" signed -> raise_to
number: NUMBER
?atom: NAME -> name | "(" sum ")" -> bracket | FUNCTION "(" sum ("," sum)* ")" -> call
     | "√" (atom | number) -> root

NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?/
FUNCTION.2: /%s/
NAME: /(%s)(?![0-9])/
%%ignore /\s+/
"""
_PLAIN = str.maketrans("−–×·⋅÷[]{}₀₁₂₃₄₅₆₇₈₉", "--***/()()0123456789", "_")
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SYNONYMS = {"**": "^", "π": "pi", "ln": "log"}
_RELATIONS = {"=": "=", "==": "=", "<=": "<=", "≤": "<=", ">=": ">=", "≥": ">="}


def formula(text: str, variables: tuple[str, ...]) -> Node:
    """The tree of a formula in these variables."""
    from lark import UnexpectedInput

    if len(text) > MAX_FORMULA_LENGTH:
        raise InputError(f"The formula is longer than the limit of {MAX_FORMULA_LENGTH} characters.")
    plain = _in_plain_signs(text)
    if not plain:
        raise InputError("The formula is empty.")
    _check_brackets(plain)
    try:
        return _node(_parser(variables).parse(plain), depth=0)
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        position = len(plain) if at_end else error.pos_in_stream or 0
        raise InputError(_mistake(plain, position, variables)) from None


def split(text: str) -> list[str]:
    """The formulas in a list with commas, semicolons or line breaks between them."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character in ",;\n" and depth <= 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def sides(text: str) -> tuple[str, str, str]:
    """The text on the left of a relation, the relation, and the text on its right."""
    parts = re.split(r"([<>=≤≥]+)", text, maxsplit=2)
    if len(parts) != 3:
        raise InputError("Write two sides with one =, <= or >= between them.")
    left, sign, right = parts
    if sign not in _RELATIONS:
        raise InputError(f"{quoted(sign)} cannot be used here. Write =, <= or >=.")
    if not left.strip() or not right.strip():
        raise InputError(f"One side of the {sign} is empty.")
    return left, _RELATIONS[sign], right


@lru_cache(maxsize=16)
def _parser(variables: tuple[str, ...]) -> Any:
    from lark import Lark

    names = sorted([*variables, *CONSTANTS], key=len, reverse=True)
    grammar = _GRAMMAR % ("|".join(FUNCTIONS), "|".join(map(re.escape, names)))
    return Lark(grammar, start="sum", parser="lalr", lexer="basic")


def _in_plain_signs(text: str) -> str:
    """x₁² − |x₂| as x1^(2) - abs(x2)."""
    text = re.sub(r"_\{([0-9]+)\}", r"\1", text).translate(_PLAIN)
    text = re.sub("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"^({power[0].translate(_RAISED)})", text)
    for synonym, usual in _SYNONYMS.items():
        text = text.replace(synonym, usual)
    return re.sub(r"\|([^|]*[^|\s+\-*/^(,]\s*)\|", r" abs(\1)", text).strip()


def _check_brackets(text: str) -> None:
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            raise InputError('There is a ")" with no "(" before it.')
        if depth > MAX_NESTING:
            raise InputError(f"The brackets are nested more than the limit of {MAX_NESTING} deep.")
    if depth:
        raise InputError('A "(" is never closed.')


def _node(tree: Any, depth: int) -> Node:
    """Lark's tree as ours."""
    if depth > MAX_DEPTH:
        raise InputError(f"The formula has more than the limit of {MAX_DEPTH} operations in a row.")
    word = str(tree.children[0]) if isinstance(tree.children[0], str) else ""
    parts = tuple(_node(child, depth + 1) for child in tree.children if not isinstance(child, str))
    match tree.data:
        case "number":
            return _number(word)
        case "name":
            return Operation(word) if word in CONSTANTS else Variable(word)
        case "bracket":
            return parts[0]
        case "call":
            return _call(word, parts)
        case "raise_to" if not is_constant(parts[1]):
            return _exponential(*parts)
        case "juxtapose" if _ends_in_doubtful_quotient(tree.children[0], parts[0]):
            raise InputError("A product after / could be above the bar or below it. Add brackets, or a *.")
    names = {
        "add": "+",
        "subtract": "-",
        "divide": "/",
        "raise_to": "^",
        "negate": "negative",
        "root": "sqrt",
    }
    return Operation(names.get(tree.data, "*"), parts)


def _ends_in_doubtful_quotient(tree: Any, node: Node) -> bool:
    """1/2 x is half of x to everyone, but x1/2x2 is read in two ways."""
    return tree.data == "divide" and not is_constant(node)


def _number(written: str) -> Number:
    mantissa, _, exponent = written.lower().partition("e")
    if len(mantissa) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise InputError(f"The number {quoted(written)} has more than the limit of {MAX_DIGITS} digits.")
    return Number(Fraction(written), written.lower())


def _call(name: str, arguments: tuple[Node, ...]) -> Node:
    if FUNCTIONS[name].arity == 1 and len(arguments) > 1:
        raise InputError(
            f"{name} takes one argument, not {len(arguments)}. Decimals are written with a point."
        )
    if FUNCTIONS[name].arity == 2 and len(arguments) == 1:
        raise InputError(f"{name} takes two or more arguments, with commas between them.")
    if len(arguments) > 2:
        return _call(name, (Operation(name, arguments[:2]), *arguments[2:]))
    return Operation(name, arguments)


def _exponential(base: Node, exponent: Node) -> Node:
    """aˣ as exp(x log a), so that every power in a tree is a constant."""
    if base != Operation("e"):
        exponent = Operation("*", (exponent, Operation("log", (base,))))
    return Operation("exp", (exponent,))


def _mistake(text: str, position: int, variables: tuple[str, ...]) -> str:
    """Why the text cannot be read on from this position."""
    before, rest = text[:position].rstrip(), text[position:]
    known = "|".join(sorted([*variables, *CONSTANTS, *FUNCTIONS], key=len, reverse=True))
    for word in re.findall(r"(?<![0-9.])[^\W\d]\w*|(?<=[0-9.])(?![eE][-+]?[0-9])[^\W\d]\w*", text):
        if not re.fullmatch(f"({known})+", word):
            if re.search(re.escape(word) + r"\s*\(", text) and len(word) > 2:
                return f"There is no function {quoted(word)}. The functions are {listed(FUNCTIONS)}."
            return f"There is no variable {quoted(word)} here. Use {listed(variables or ['numbers'])}."
    if function := next((name for name in FUNCTIONS if before.endswith(name)), None):
        return f"{function} needs brackets around its argument, as in {function}(2)."
    if not rest:
        return f"The formula ends too soon, after {quoted(before[-1])}."
    if rest[0] in "0123456789.":
        return f"A sign such as * or ^ is missing between {quoted(before[-12:])} and {quoted(rest[:12])}."
    if rest[0] == ",":
        return "A comma can only part the arguments of min and max. Decimals are written with a point."
    if rest[0] not in "+-*/^()":
        return f"The sign {quoted(rest[0])} cannot be used in a formula."
    place = f"after {quoted(before[-12:])}" if before else "at the start"
    return f"Something is missing {place}, before {quoted(rest[0])}."

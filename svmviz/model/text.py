"""Numbers and labels as people read them.

A label is text in which `$…$` holds mathematics, written in Unicode: "width $2/‖w‖$". Prose and
formulas may use TeX commands there too; a figure's labels may not, because Plotly has no TeX.
Users' words enter a label through `literal`, so that they stay text.
"""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from svmviz.model.exact import Ratio as Ratio
from svmviz.model.exact import datum as datum
from svmviz.model.exact import decimal as decimal
from svmviz.model.exact import to_json_number as to_json_number
from svmviz.model.limits import InputError

Number = float | Fraction
Notation = Literal["w", "beta"]

NOISE = 1e-12  # float64 keeps 16 digits, and a long sum loses a few of them
_FLOAT_DIGITS = 15

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SEGMENT = re.compile(r"\$([^$]*)\$|((?:\\.|[^$\\])+)", re.DOTALL)
# In mathematics: what is not a symbol (a command, its words, a word, a name in a script), or else a symbol.
_SYMBOL = re.compile(
    r"""
    \\(?:text\w*|math(?:rm|it|sf|tt)|mbox|operatorname|begin|end|color)\{[^}]*\} | \\[a-zA-Z]+
    | [a-zA-Z]{3,} | [_^]\{[a-zA-Z]{2}\}
    | (?P<script>[_^])? (?P<symbol>[wβ]|b(?:_(?:\{(?P<index>[^{}]*)\}|(?P<digit>[a-zA-Z0-9])))?)
    """,
    re.VERBOSE,
)
# Statistics takes β for w, so the kernel expansion's coefficients need another letter.
_STATISTICS = {"w": "β", "b": "β₀", "β": "θ"}


def is_short(x: Number) -> bool:
    """Whether x is a fraction that reads at a glance."""
    exact = x.exact if type(x) is Ratio else x
    return type(exact) is Fraction and exact.denominator < 200 and abs(exact.numerator) < 10_000


def number(x: Number | None, digits: int = 4) -> str:
    """x in Unicode: −2, 15/26, 0.3077 or 2.5×10⁻⁷. Long fractions give way to decimals."""
    if x is None or x != x:
        return "–"
    if is_short(x):
        return str(x).replace("-", "−")
    if math.isinf(x := to_float(x)):
        return "∞" if x > 0 else "−∞"
    if 10**digits <= abs(x) < 1e7:
        return f"{x:.0f}".replace("-", "−")
    mantissa, _, exponent = f"{x + 0.0:.{digits}g}".partition("e")
    power = f"×10{str(int(exponent)).translate(_SUPERSCRIPTS)}" if exponent else ""
    return mantissa.replace("-", "−") + power


def is_unrounded(x: Number, shown: str) -> bool:
    """Whether the digits shown are all that x has."""
    return is_short(x) or shown == as_written(to_float(x)).replace("-", "−")


def equals(x: Number, shown: str | None = None) -> str:
    """The text = 1/4, or ≈ 0.3147 where the digits shown are not all there are."""
    shown = (shown or number(x)).removeprefix("≈ ")
    return f"{'=' if is_unrounded(x, shown) else '≈'} {shown}"


def relation(*values: Number, digits: int = 4) -> str:
    """The sign for an equation that shows these numbers: = only if none of them is rounded."""
    return "=" if all(is_unrounded(x, number(x, digits)) for x in values) else "≈"


def worked(value: Number, pattern: str, *terms: Number, digits: int = 4, in_tex: bool = False) -> str:
    """A sum and its result, joined by ≈ unless it adds up as printed.

    >>> worked(2 / 3, "2 · {}/{}", 0.1, 0.3, digits=3)
    '2 · 0.1/0.3 ≈ 0.667'
    """
    *shown, result = ((tex if in_tex else number)(x, digits) for x in (*terms, value))
    return f"{pattern.format(*shown)} {relation(*terms, value, digits=digits)} {result}"


def apart(x: Number, other: Number, digits: int = 4) -> tuple[str, str]:
    """Two different numbers, with enough digits to show which is the larger, if a float has that many."""
    for enough in range(digits, _FLOAT_DIGITS + 1):
        if number(to_float(x), enough) != number(to_float(other), enough):
            return number(x, enough), number(other, enough)
    return number(x, digits), number(other, digits)


def headline(x: Number | None, scale: float, digits: int = 4) -> str:
    """`number`, but ≈ 0 for a float that is only the rounding of numbers as large as `scale`."""
    return "≈ 0" if isinstance(x, float) and 0 < abs(x) < NOISE * scale else number(x, digits)


def tex(x: Number | None, digits: int = 4) -> str:
    """`number` in TeX, with a short fraction stacked."""
    if x is not None and is_short(x) and decimal(x).denominator > 1:
        return _stacked(decimal(x))
    return number(x, digits).replace("–", r"\text{–}")


def as_written(x: float) -> str:
    """An input, unrounded: 2, 0.1, 1e-07 or 2/9."""
    return str(x) if isinstance(x, Ratio) else repr(float(x) + 0.0).removesuffix(".0")


def exact_tex(x: float) -> str:
    """An input, unrounded, in TeX."""
    if isinstance(x, Ratio) and x.exact.denominator > 1:
        return _stacked(x.exact)
    mantissa, _, exponent = as_written(x).partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def _stacked(x: Fraction) -> str:
    return rf"{'-' if x < 0 else ''}\tfrac{{{abs(x.numerator)}}}{{{x.denominator}}}"


def typed_number(text: str) -> float:
    """The number that a user typed: 0.5, 0,5, −2/9 or 1e-3. A fraction stays exact."""
    cleaned = text.strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", cleaned):
        raise InputError(
            f"{cleaned} could mean two numbers. Use a decimal point, and no comma for thousands."
        )
    return datum(cleaned.replace(",", "."))


def to_float(x: Number) -> float:
    """The nearest float, or ±∞ beyond their range."""
    try:
        return float(x)
    except OverflowError:
        return math.inf if x > 0 else -math.inf


def subscript(i: int) -> str:
    """12 as ₁₂."""
    return str(i).translate(_SUBSCRIPTS)


def plural(count: int, noun: str) -> str:
    """1 point, 2 points."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def literal(words: str) -> str:
    """A label that shows the user's words as they are."""
    return words.replace("\\", "\\\\").replace("$", "\\$")


def segments(label: str) -> Iterator[tuple[bool, str]]:
    """The label's parts, as (is mathematics, content)."""
    for maths, words in _SEGMENT.findall(label):
        yield (True, maths) if maths else (False, re.sub(r"\\(.)", r"\1", words))


def plain(label: str) -> str:
    """The label without its markup, for a terminal or a spreadsheet."""
    return "".join(content for _, content in segments(label))


def in_notation(label: str, notation: Notation) -> str:
    """The label with w and b written as β and β₀, if the notation asks for that."""
    if notation == "w":
        return label

    return _SEGMENT.sub(lambda segment: segment[2] or _SYMBOL.sub(_renamed, segment[0]), label)


def _renamed(found: re.Match[str]) -> str:
    """One symbol as statistics writes it. As β₀ has an index already, TeX takes no second one beside it."""
    if not found["symbol"]:
        return found[0]
    index = found["index"] or found["digit"]
    symbol = f"β_{{0,{index}}}" if index else _STATISTICS[found["symbol"][0]]
    return f"{found['script']}{{{symbol}}}" if found["script"] else symbol

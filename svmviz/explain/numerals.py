"""Numbers and sums in TeX that know whether they are exact. A Fraction is exact, and a float is not."""

import re
from collections.abc import Iterable, Iterator
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from typing import NamedTuple

from svmviz.model.text import Number, number, to_float

DIGITS = 6  # of a rounded number
LONGEST = 12  # digits above or below a fraction's bar
ROOM = 70  # for a line of a display, in digits


class Numeral(NamedTuple):
    """A number as printed."""

    tex: str
    exact: bool

    @property
    def stated(self) -> str:
        """With = or ≈ before it."""
        return f"{'=' if self.exact else '≈'} {self.tex}"

    @property
    def cell(self) -> str:
        """As a label, with ≈ if it is rounded."""
        return f"${self.tex if self.exact else self.stated}$"


def fraction(x: Number, digits: int = DIGITS) -> Numeral:
    """x as a fraction if that can be read, or else as a decimal."""
    if isinstance(x, Fraction) and max(abs(x.numerator), x.denominator) < 10**LONGEST:
        size = str(abs(x)) if x.denominator == 1 else rf"\tfrac{{{abs(x.numerator)}}}{{{x.denominator}}}"
        return Numeral(f"−{size}" if x < 0 else size, True)
    return _terminating(x) or Numeral(number(to_float(x), digits), False)


def decimal_numeral(x: Number) -> Numeral:
    """x as a decimal if one is exact, as the scene's own numbers are."""
    return _terminating(x) or fraction(x)


def _terminating(x: Number) -> Numeral | None:
    if not isinstance(x, Fraction):
        return None
    context = Context(prec=17)  # enough for any float as written
    value = context.divide(Decimal(x.numerator), Decimal(x.denominator)).normalize(context)
    if context.flags[Inexact]:
        return None
    written = f"{value:f}" if -DIGITS <= value.adjusted() < LONGEST else f"{value:e}"
    mantissa, _, exponent = written.replace("-", "−").partition("e")
    return Numeral(f"{mantissa}×10^{{{exponent.lstrip('+')}}}" if exponent else mantissa, True)


def negated(x: Numeral) -> Numeral:
    return x if x.tex == "0" else x._replace(tex=x.tex[1:] if x.tex[0] == "−" else "−" + x.tex)


def terms(products: Iterable[tuple[Numeral, str]]) -> list[str]:
    """The signed terms of a sum of coefficients times symbols, without those that are 0."""
    signed = []
    for coefficient, symbol in products:
        if coefficient != ("0", True):
            size = coefficient.tex.removeprefix("−")
            product = symbol if size == "1" and symbol else r"\,".join(filter(None, (size, symbol)))
            signed.append(f"{'+' if size == coefficient.tex else '−'} {product}")
    first, *others = signed or ["0"]
    return [first.removeprefix("+ ").replace("− ", "−", 1), *others]


def width(tex: str) -> float:
    """About how many digits wide this is, erring on the wide side."""
    tex = re.sub(r"\\t?frac\{(\d+)\}\{(\d+)\}", lambda parts: max(parts.groups(), key=len), tex)
    shown = re.sub(r"\\[a-zA-Z]+", "=", tex)
    return len(re.sub(r"[{}$^_&\\ ]", "", shown)) + 1.3 * len(re.findall("[-+−=≈<×]", shown))


def broken(
    start: str, pieces: Iterable[str], restart: str = r"& \qquad {}", room: int = ROOM
) -> Iterator[str]:
    """Lines of a display that begin with `start`, which holds the &, and break between the pieces."""
    line = start
    for piece in pieces:
        if width(line.partition("&")[2] + piece) > room:
            yield line
            line = restart
        if line.endswith("&") and piece.startswith("−"):
            piece = "{−}" + piece[1:]  # or TeX would space it as a difference
        line += " " + piece
    yield line

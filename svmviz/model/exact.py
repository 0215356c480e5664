"""The numbers of a scene, which mean just what was written: 0.1 is 1/10, and "2/9" is 2/9.

Each is held as a float, so that arrays of them are cheap. `decimal` gives the exact value.
"""

from fractions import Fraction
from numbers import Real
from typing import Any, Self

from svmviz.model.checking import quoted
from svmviz.model.limits import MAX_FRACTION_DIGITS, InputError


class Ratio(float):
    """A fraction that no decimal says: the nearest float, which remembers its exact value.

    Arithmetic on it is a float's, and rounds. It equals no float, so that no cache takes one for the other.
    """

    __slots__ = ("exact",)
    exact: Fraction

    def __new__(cls, exact: Fraction) -> Self:
        ratio = super().__new__(cls, exact)
        ratio.exact = exact
        return ratio

    def __eq__(self, other: object) -> bool:
        if isinstance(other, float):
            return isinstance(other, Ratio) and self.exact == other.exact
        return self.exact == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.exact)

    def __repr__(self) -> str:
        return str(self.exact)

    def __reduce__(self) -> tuple[type, tuple[Fraction]]:
        return Ratio, (self.exact,)


def decimal(x: float | Fraction) -> Fraction:
    """The exact value of a number as written: 0.1 is 1/10."""
    if isinstance(x, Ratio):
        return x.exact
    return x if isinstance(x, Fraction) else Fraction(repr(float(x)))


def datum(value: Any, name: str = "The value") -> float:
    """A number, a Fraction or a text such as "2/9", as a scene holds it. `name` is for the message."""
    if type(value) in (float, Ratio):
        return value
    if isinstance(value, bool) or not isinstance(value, Real | str):
        raise InputError(f'{name} must be a number, or a fraction in quotes such as "2/9".')
    try:
        exact = _read(value) if isinstance(value, str) else value
        if not isinstance(exact, Fraction) or decimal(float(exact)) == exact:
            return float(exact)
    except OverflowError:
        raise InputError(f"{name} is too large.") from None
    if max(abs(exact.numerator), exact.denominator) >= 10**MAX_FRACTION_DIGITS:
        raise InputError(f"{name} has more than the limit of {MAX_FRACTION_DIGITS} digits for a fraction.")
    return Ratio(exact)


def to_json_number(x: float) -> float | str:
    """The number as a scene's JSON has it."""
    return f"{x.exact.numerator}/{x.exact.denominator}" if isinstance(x, Ratio) else x


def _read(text: str) -> Fraction:
    """A decimal, or one over another. Whole numbers in a fraction keep all their digits."""
    top, slash, bottom = text.replace("−", "-").partition("/")
    try:
        return _whole_or_decimal(top) / _whole_or_decimal(bottom) if slash else decimal(float(top))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{quoted(text)} is not a number. Type one such as 0.5, -1/4 or 1e-3.") from None


def _whole_or_decimal(text: str) -> Fraction:
    return Fraction(int(text)) if text.strip().lstrip("+-").isdecimal() else decimal(float(text))

"""The numbers that forms and kernels take: each one's symbol, its limits and its slider."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from svmviz.model.exact import Ratio, datum, decimal
from svmviz.model.limits import (
    MAX_COORDINATE,
    MAX_DEGREE,
    MAX_PARAMETER,
    MIN_PARAMETER,
    InputError,
    check_range,
)


class SliderRange(NamedTuple):
    """The values worth sliding through. On a logarithmic slider the step is in decades."""

    low: float
    high: float
    step: float
    log: bool = False


@dataclass(frozen=True)
class Parameter:
    """One number of a model, under the name that it has in JSON."""

    name: str
    symbol: str
    slider: SliderRange
    low: float = MIN_PARAMETER
    high: float = MAX_PARAMETER
    is_whole: bool = False

    @property
    def label(self) -> str:
        """The symbol as mathematics, unless it is a word."""
        return f"${self.symbol}$" if len(self.symbol) == 1 else self.symbol

    def read(self, value: Any) -> float:
        """A user's value as a model holds it."""
        number = datum(value, self.name)
        if self.is_whole and not number.is_integer():
            raise InputError(f"{self.name} must be a whole number, not {number}.")
        return int(number) if self.is_whole else number

    def check(self, value: float) -> None:
        """Refuse a value outside the limits."""
        check_range(self.name, value, self.low, self.high)
        if isinstance(value, Ratio) and not decimal(self.low) <= value.exact <= decimal(self.high):
            raise InputError(f"{self.name} is just outside its limits, {self.low:g} and {self.high:g}.")


PARAMETERS = {
    parameter.name: parameter
    for parameter in (
        Parameter("C", "C", SliderRange(1e-3, 1e4, 0.02, log=True)),
        Parameter("lam", "λ", SliderRange(1e-5, 1e2, 0.02, log=True)),
        Parameter("nu", "ν", SliderRange(0.01, 1, 0.01), high=1),
        Parameter("epsilon", "ε", SliderRange(0, 2, 0.01), low=0, high=MAX_COORDINATE),
        Parameter("gamma", "γ", SliderRange(1e-3, 1e2, 0.02, log=True)),
        Parameter("degree", "degree", SliderRange(1, 6, 1), low=1, high=MAX_DEGREE, is_whole=True),
        Parameter("coef0", "coef0", SliderRange(0, 5, 0.1), low=0),
    )
}

"""The four forms of the SVM, as one template.

    minimise    ½‖w‖² + cap·Σξ − νρ            maximise    target·Σα − ½ αᵀQα
    subject to  mᵢ ≥ target + ρ − ξᵢ           subject to  0 ≤ α ≤ cap,  Σα ≥ ν
                ξ ≥ 0,  ρ ≥ 0                              Σ αᵢyᵢ = 0  (with the offset b)

Here mᵢ = yᵢ f(xᵢ) and Q = [yᵢ yⱼ K(xᵢ, xⱼ)]. Only the ν form has ρ.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Form = Literal["hard", "C", "lambda", "nu"]

PARAMETER: dict[Form, str | None] = {"hard": None, "C": "C", "lambda": "lam", "nu": "nu"}
CAP_SYMBOL: dict[Form, str | None] = {"hard": None, "C": "C", "lambda": "1", "nu": "1/n"}
SYMBOL = {"C": "C", "lam": "λ", "nu": "ν", "gamma": "γ", "degree": "degree", "coef0": "coef0"}


@dataclass(frozen=True)
class Template:
    """A form's constants in the template, and the factors that take answers back to its own units."""

    cap: Fraction | None = None  # None: the hard margin, with no slack
    target: int = 1
    nu: Fraction | None = None
    alpha_unit: Fraction = Fraction(1)
    objective_unit: Fraction = Fraction(1)

    @property
    def alpha_cap(self) -> Fraction | None:
        """The cap in the form's own units: C, 1 or 1/n."""
        return self.cap and self.cap * self.alpha_unit


def template(form: Form, value: Fraction, n: int) -> Template:
    """The template for n points, where `value` is the form's C, λ or ν."""
    match form:
        case "hard":
            return Template()
        case "C":
            return Template(cap=value)
        case "lambda":
            return Template(cap=1 / (n * value), alpha_unit=n * value, objective_unit=value)
        case "nu":
            return Template(cap=Fraction(1, n), target=0, nu=value)

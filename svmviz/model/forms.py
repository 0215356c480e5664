"""The forms of the SVM. Each is one definition, and all are one program over rows:

    minimise    ½‖w‖² + cost·Σ sξ − νρ + balance·b       maximise    τᵀa − ½ aᵀ(Q + D)a
    subject to  sign·f(x) ≥ τ + ρ − ξ                    subject to  0 ≤ a ≤ cap·s,  Σa ≥ ν
                ξ ≥ 0,  ρ ≥ 0                                        Σ a·sign = balance  (with a free b)

Here f = ⟨w, φ⟩ + b, Q = [signᵢ signⱼ K(xᵢ, xⱼ)], s is a point's weight, and only the ν form has ν and ρ.
A labelled point is one row, whose sign is its label. A regression point (x, t) is two rows of opposite
sign, with τ = sign·t − ε. In the one-class SVM every sign is +1, and b stands for −ρ.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:  # `svmviz --help` reads the forms, and should not wait for NumPy
    from numpy.typing import NDArray

Form = str  # a key of FORMS
Task = Literal["classification", "regression", "one-class"]


class Rows(NamedTuple):
    """For each row of the program, the index of its point, and its sign."""

    point: "NDArray"
    sign: "NDArray"


@dataclass(frozen=True)
class Template:
    """A model's constants in the program, and the factors that take answers back to its own units."""

    cost: Fraction | None = None  # None: the hard margin, with no slack
    target: Fraction = Fraction(1)  # τ, or in regression τ − sign·t
    nu: Fraction | None = None
    balance: Fraction = Fraction(0)
    alpha_unit: Fraction = Fraction(1)
    objective_unit: Fraction = Fraction(1)
    is_squared: bool = False  # the primal pays cost·Σ sξ²
    offset: Literal["free", "none", "penalised"] = "free"  # a penalised b adds ½b² to the primal, and 1 to K

    @property
    def cap(self) -> Fraction | None:
        """The bound on a row of weight 1. The hard margin and squared slack have none."""
        return None if self.is_squared else self.cost

    @property
    def diagonal(self) -> Fraction | None:
        """D = diagonal/s, which squared slack brings in place of the caps."""
        return 1 / (2 * self.cost) if self.cost and self.is_squared else None

    @property
    def alpha_cap(self) -> Fraction | None:
        """The cap in the form's own units, such as C, 1 or 1/n."""
        return self.cap and self.cap * self.alpha_unit


@dataclass(frozen=True, kw_only=True)
class FormDefinition:
    """All that svmviz knows of a form. `explain.formulas` fills in each $name of its TeX."""

    title: str  # as in "the SVM has …"
    label: str  # on a button
    task: Task = "classification"
    parameters: tuple[str, ...] = ()
    constants: Callable[..., Template]  # takes n, then the parameters

    primal: str
    constraint: str  # the one that each point has
    dual: str
    cap: str | None = None  # the bound on α in TeX, which is also the price of slack in α's units
    total: str | None = None  # the dual's constraint on Σα

    cap_symbol: str | None = None  # the bound on α in a label
    magnified_by: str = ""  # the multipliers α are those of the objective times this
    stiffness: str = ""  # the weight of ½‖w‖² after that, if it is not 1
    level_symbol: str = "1"  # y·f on the margin
    case_names: tuple[str, str, str] = ("$α = 0$", "$0 < α < {cap}$", "$α = {cap}$")

    takes_offset: bool = True
    takes_weights: bool = False
    takes_squared_slack: bool = False

    @property
    def w_factor(self) -> str:
        """The TeX before the sum in w = Σ αy φ(x)."""
        return rf"\tfrac{{1}}{{{self.stiffness}}}" if self.stiffness else ""

    @property
    def takes_class_weights(self) -> bool:
        return self.takes_weights and self.task == "classification"


_HARD = FormDefinition(
    title="a hard margin",
    label="hard",
    constants=lambda n: Template(),
    primal=r"\tfrac12 $norm",
    constraint=r"$margin \ge 1",
    dual=r"$total - \tfrac12 $square",
)
_C = replace(
    _HARD,
    title="a soft margin",
    label="$C$",
    parameters=("C",),
    constants=lambda n, C: Template(cost=C),
    primal=r"\tfrac12 $norm + $C$times$loss",
    constraint=r"$margin \ge 1 - \xi_i",
    cap="$C",
    cap_symbol="C",
    takes_weights=True,
    takes_squared_slack=True,
)
_LAMBDA = replace(
    _C,
    label="$λ$",
    parameters=("lam",),
    constants=lambda n, lam: Template(cost=1 / (n * lam), alpha_unit=n * lam, objective_unit=lam),
    primal=r"\tfrac{1}{$n} $loss + \tfrac{$lam}{2} $norm",
    dual=r"\tfrac{1}{$n} \Big[$total - \tfrac{1}{2$times$n$times$lam} $square\Big]",
    cap="1",
    cap_symbol="1",
    magnified_by="n",
    stiffness="nλ",
    takes_squared_slack=False,
)
_NU = FormDefinition(
    title="a soft margin",
    label="$ν$",
    parameters=("nu",),
    constants=lambda n, nu: Template(cost=Fraction(1, n), target=Fraction(0), nu=nu),
    primal=r"\tfrac12 $norm - $nu\,\rho + \tfrac{1}{$n} $loss",
    constraint=r"$margin \ge \rho - \xi_i",
    dual=r"-\tfrac12 $square",
    cap=r"\tfrac{1}{$n}",
    total=r"$total \ge $nu",
    cap_symbol="1/n",
    level_symbol="ρ",
)
_REGRESSION = FormDefinition(
    title="a regression tube",
    label="regression",
    task="regression",
    parameters=("C", "epsilon"),
    constants=lambda n, C, epsilon: Template(cost=C, target=-epsilon),
    primal=_C.primal,
    constraint=r"\lvert t_i - $f\rvert \le $epsilon + \xi_i",
    dual=r"\sum_i t_i \alpha_i - $epsilon$times\sum_i \lvert\alpha_i\rvert - \tfrac12 $square",
    cap="$C",
    cap_symbol="C",
    level_symbol="ε",
    case_names=("$α = 0$", "$0 < |α| < {cap}$", "$|α| = {cap}$"),
    takes_weights=True,
)
_ONE_CLASS = FormDefinition(
    title="one class",
    label="one-class",
    task="one-class",
    parameters=("nu",),
    constants=lambda n, nu: Template(cost=1 / (nu * n), target=Fraction(0), balance=Fraction(1)),
    primal=r"\tfrac12 $norm - \rho + \tfrac{1}{$nu$times$n} $loss",
    constraint=r"$f \ge \rho - \xi_i",
    dual=_NU.dual,
    cap=r"\tfrac{1}{$nu$times$n}",
    total="$total = 1",
    cap_symbol="1/(νn)",
    level_symbol="ρ",
    takes_offset=False,
)

FORMS: dict[Form, FormDefinition] = {
    "hard": _HARD,
    "C": _C,
    "lambda": _LAMBDA,
    "nu": _NU,
    "regression": _REGRESSION,
    "one-class": _ONE_CLASS,
}

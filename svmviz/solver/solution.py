"""What solving a scene gives. All values are in the units of the scene's form, and in the scene's order."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from flint import fmpq

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import Number, to_float
from svmviz.solver.decision import Decision

# "undecided" only past the time limit, and only where neither counting nor cvxpy's bounds settle it.
# "hidden" stands in for an answer that a lecturer has hidden. It holds nothing but the scene.
Status = Literal["optimal", "infeasible", "unbounded", "trivial", "undecided", "hidden"]
Case = Literal["zero", "free", "bound", "undecided"]
Interval = tuple[Number | None, Number | None]  # None is infinite

CASES: tuple[Case, ...] = ("zero", "free", "bound", "undecided")
ROUNDING = 1e-7  # a relative error below this is rounding


class PrimalTerms(NamedTuple):
    """The primal's value at cvxpy's point is the sum of these."""

    norm: float  # ½‖w‖², or (λ/2)‖w‖²
    loss: float  # C Σξ, or (1/n) Σξ
    reward: float  # −νρ


class Hint(NamedTuple):
    """Where a solution's margins lie, which is all that a nearby solve takes from it."""

    f: Decision
    level: float


@dataclass(frozen=True, eq=False)
class Optimum:
    """The optimal point. For linear and poly its numbers are Fractions, in arrays of objects.

    Where `certified` is false, the numbers are float64 estimates and every case is "undecided".
    """

    certified: bool
    objective: Number
    norm2: Number  # ‖w‖²
    w: Array | None  # for the linear kernel
    b: Number  # the value drawn, from the interval of all optimal ones
    b_interval: Interval
    level: Number  # the margins are f = ±level: 1, or ρ in the ν form
    level_interval: Interval
    alpha: Array
    margins: Array  # yᵢ f(xᵢ)
    slack: Array  # ξᵢ
    cases: Array  # "zero" and "bound" mean: in every optimal α
    alpha_varies: Array
    on_margin: Array
    inside: Array  # ξᵢ > 0, however little
    f: Decision

    @property
    def is_exact(self) -> bool:
        return isinstance(self.objective, Fraction)

    @property
    def width(self) -> float | None:
        """2·level/‖w‖, or None where w = 0."""
        return 2 * to_float(self.level**2 / self.norm2) ** 0.5 if self.norm2 > 0 else None

    @property
    def support(self) -> Array:
        """Whether each point is a support vector."""
        return (self.cases == "free") | (self.cases == "bound")

    @cached_property
    def errors(self) -> Array:
        """Whether each point is a training error: y·f ≤ 0."""
        return np.asarray(self.margins <= 0, dtype=bool)


@dataclass(frozen=True, eq=False)
class Solution:
    """cvxpy's two bounds, and the optimum that the finish certified."""

    scene: Scene
    status: Status
    optimum: Optimum | None = None
    terms: PrimalTerms | None = None
    dual: float | None = None
    common_point: tuple[Fraction, Fraction] | None = None  # in both hulls of an infeasible linear scene
    scale: float = 1.0  # what the objectives' errors are relative to
    has_bounds: bool = False  # whether `with_bounds` has been here
    evaluated: bool = False  # cvxpy is missing, so both objectives were evaluated at the certified point

    @property
    def primal(self) -> float | None:
        return None if self.terms is None else sum(self.terms)

    @property
    def gap(self) -> float | None:
        return None if self.primal is None or self.dual is None else self.primal - self.dual

    @property
    def certified(self) -> bool:
        """Whether the status and all cases are proved."""
        return self.optimum.certified if self.optimum else self.status not in ("undecided", "hidden")

    @property
    def shown(self) -> "Solution":
        """What may be drawn or written of it: nothing, if its scene hides the answer."""
        return Solution(self.scene, "hidden") if self.scene.display.hide_answer else self

    @property
    def solver_error(self) -> float:
        """How far cvxpy's worse side is from the optimum, relative to it. ∞ if a side has no answer."""
        if self.primal is None or self.dual is None:
            return math.inf if self.optimum else 0.0
        truth = [to_float(self.optimum.objective)] if self.optimum and self.optimum.certified else []
        values = [self.primal, self.dual, *truth]
        return (max(values) - min(values)) / self.scale

    @property
    def solver_is_off(self) -> bool:
        """Whether float64 failed cvxpy by more than rounding."""
        return not self.solver_error <= ROUNDING

    @property
    def cases(self) -> Array:
        """Each point's case; "undecided" too where the problem has no optimum."""
        return self.optimum.cases if self.optimum else np.full(self.scene.n, "undecided")

    @property
    def hint(self) -> Hint | None:
        o = self.optimum
        return Hint(o.f, to_float(o.level)) if o and o.norm2 > 0 and o.level > 0 else None

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values. A key that does not apply is None."""
        result: dict[str, Any] = {
            "status": self.status,
            "primal": self.primal,
            "dual": self.dual,
            "gap": self.gap,
        }
        result |= dict.fromkeys(_OPTIMUM_KEYS) | {"common_point": _plain(self.common_point)}
        if self.status == "undecided":
            result["cases"] = self.cases.tolist()
        if o := self.optimum:
            result |= {key: _plain(getattr(o, key, None)) for key in _OPTIMUM_KEYS}
            if self.scene.model.form == "nu":
                result |= {"rho": _plain(o.level), "rho_interval": _plain(o.level_interval)}
            if o.is_exact:
                result["objective_exact"] = _fraction_text(Fraction(o.objective))
            if not o.certified:
                result |= dict.fromkeys(
                    ("objective", "b_interval", "rho_interval", "alpha_varies", "on_margin")
                )
        return result


_OPTIMUM_KEYS = (
    *("objective", "objective_exact", "w", "b", "b_interval", "rho", "rho_interval"),
    *("alpha", "slack", "cases", "alpha_varies", "on_margin"),
)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | tuple):
        return [_plain(item) for item in (value.tolist() if isinstance(value, np.ndarray) else value)]
    if isinstance(value, Fraction | float):
        return number + 0.0 if math.isfinite(number := to_float(value)) else None
    return value


def _fraction_text(x: Fraction) -> str:
    """Python's own str refuses integers of more than 4,300 digits."""
    return str(fmpq(x.numerator, x.denominator))

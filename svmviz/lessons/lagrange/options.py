"""What the student has chosen on the Lagrange page, as its link carries it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine.state import Options, State
from svmviz.lessons.lagrange.small_problems import PROBLEMS, ProblemName, SmallProblem
from svmviz.lessons.lagrange.typed.examples import EXAMPLES
from svmviz.lessons.lagrange.typed.reading import MAX_CONSTRAINTS
from svmviz.model.kernels import Array

LARGEST_VALUE = 1e6
DECIMALS = 6  # of α and u; with more, L's lowest point could lie beyond what `duality` takes for infinity

Picture = Literal["problem", "lagrangian", "dual", "wolfe", "values", "slater", "kkt", "price", "typed"]
Value = Annotated[float, Meta(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]
Formula = Annotated[str, Meta(max_length=500)]
Which = Annotated[int, Meta(ge=0, lt=MAX_CONSTRAINTS)]


class LagrangeOptions(Options, frozen=True):
    problem: ProblemName = "active"
    picture: Picture = "lagrangian"
    multiplier: Value = 0.5
    x: Annotated[tuple[Value, ...], Meta(max_length=2)] = ()  # empty: the problem's first guess
    shift: Value = 0.0  # u in f₁(x) ≤ u

    # The typed problem
    objective: Formula = EXAMPLES["three half-planes"][0]
    constraints: Formula = EXAMPLES["three half-planes"][1]
    multipliers: Annotated[tuple[Value, ...], Meta(max_length=MAX_CONSTRAINTS)] = ()
    varied: Which = 0  # the multiplier along which g is drawn
    panel: Literal["lagrangian", "verdict"] = "lagrangian"


LagrangeState = State[LagrangeOptions]


@dataclass(frozen=True)
class Setting:
    """One of the small problems, with the student's α, x and u. A typed α or u may lie beyond its slider."""

    small: SmallProblem
    alpha: float
    x: Array
    u: float

    @classmethod
    def of(cls, options: LagrangeOptions) -> "Setting":
        small = PROBLEMS[options.problem]
        alpha, u = round(options.multiplier, DECIMALS), round(options.shift, DECIMALS)
        return cls(small, alpha, small.inside(options.x), u)

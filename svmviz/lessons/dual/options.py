"""What the student has set while she derives the dual, as a link carries it."""

from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine.state import Options, State

MAX_POINTS = 300  # a link carries three numbers for each
LARGEST = 1e30  # a product of a few such numbers is still a float

Picture = Literal[
    "primal",
    "multipliers",
    "lagrangian",
    "collecting",
    "regrouping",
    "w",
    "b",
    "slack",
    "cap",
    "left",
    "dual",
]
Value = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Values = Annotated[tuple[Value, ...], Meta(max_length=MAX_POINTS)]


class DualOptions(Options, frozen=True):
    """The multipliers, and a trial value of each unknown. A list of the wrong length starts afresh."""

    of_the_points = ("alpha", "mu", "w", "b", "slack", "rho")

    picture: Picture = "primal"
    alpha: Values = ()
    mu: Values = ()
    w: Values = ()
    b: Value = 0.0
    slack: Values = ()
    rho: Value = 0.0


DualState = State[DualOptions]

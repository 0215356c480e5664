"""What the student has set on the gap page, as its link carries it."""

from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine.state import Options, State
from svmviz.lessons.gap.smo import MAX_STEPS

MAX_POINTS = 300  # SMO's run is redone for each frame
LARGEST = 1e60  # its square, summed over the points, is still a float

Picture = Literal["primal", "dual", "split", "ascent", "polygon", "slater"]
Value = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Size = Annotated[float, Meta(ge=0, le=LARGEST)]


class GapOptions(Options, frozen=True):
    """A value that is None or empty starts from one that suits the scene."""

    of_the_points = ("w", "b", "rho", "grip", "alpha", "iteration", "playing")

    picture: Picture = "primal"
    w: Annotated[tuple[Value, ...], Meta(max_length=2)] | None = None
    b: Value | None = None
    rho: Size | None = None
    grip: tuple[Value, Value] | None = None  # w's arrow starts at the boundary's nearest point to this
    alpha: Annotated[tuple[Size, ...], Meta(max_length=MAX_POINTS)] = ()  # and where SMO starts
    slack: Size = 2.0  # every ξ of the Slater point
    iteration: Annotated[int, Meta(ge=0, le=MAX_STEPS)] = 0
    playing: bool = False
    chart: Literal["values", "gap"] = "values"  # of SMO's run


GapState = State[GapOptions]

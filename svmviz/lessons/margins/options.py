"""The margins lesson's own values."""

from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine.state import Options, State
from svmviz.model.limits import MAX_COORDINATE, MAX_POINTS

Picture = Literal["distance", "contest", "scale", "hulls", "soft", "sparsity", "probe"]
Coordinate = Annotated[float, Meta(ge=-1000 * MAX_COORDINATE, le=1000 * MAX_COORDINATE)]
Place = tuple[Coordinate, Coordinate]
Indices = Annotated[tuple[Annotated[int, Meta(ge=0, lt=MAX_POINTS)], ...], Meta(max_length=MAX_POINTS)]


class MarginOptions(Options, frozen=True):
    """Which picture shows, and each one's own values."""

    of_the_points = ("line", "removed", "remove_zeros", "probe")

    picture: Picture = "distance"
    line: tuple[Place, Place] | None = None  # two places on the user's line; None is across the view
    norm: Annotated[float, Meta(ge=1e-100, le=1e100)] = 2.0  # its ‖w‖
    show_optimum: bool = False
    ray_length: Annotated[float, Meta(ge=0, le=1e6)] = 1.0
    removed: Indices = ()
    remove_zeros: bool = False
    probe: Place | None = None  # None is near the view's centre


MarginState = State[MarginOptions]

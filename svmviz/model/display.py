"""The parts of a scene that do not change its solution: how it is shown, and where its points came from."""

from typing import Annotated, Literal

import msgspec

from svmviz.model import limits
from svmviz.model.limits import InputError
from svmviz.model.text import Notation

Box = tuple[float, float, float, float]  # left, right, bottom, top
Overlay = Literal["size", "numbers", "alphas", "slack", "w", "width"]
Name = Annotated[str, msgspec.Meta(max_length=limits.MAX_NAME_LENGTH)]

_FARTHEST_VIEW = 100 * limits.MAX_COORDINATE
_NARROWEST_VIEW = 1e-13  # relative to its distance from 0, below which floats cannot tell pixels apart


class Display(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a scene is shown. None of this changes its solution."""

    title: Name = ""
    axes: tuple[Name, Name] | None = None
    classes: tuple[Name, Name] | None = None  # the names of +1 and −1
    view: Box | None = None  # None: fit the points
    overlays: tuple[Overlay, ...] = ()
    hide_answer: bool = False
    notation: Notation = "w"

    def __post_init__(self) -> None:
        for low, high in (self.view[:2], self.view[2:]) if self.view else ():
            reach = max(abs(low), abs(high), 1e-30)
            if not (reach <= _FARTHEST_VIEW and high - low > _NARROWEST_VIEW * reach):
                raise InputError(
                    "The view must be [left, right, bottom, top], neither too small nor too far."
                )


class Source(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The call to `datasets.generate` that made the points, so that a fresh sample can be drawn."""

    name: Name = "overlapping"
    n: int = 40
    noise: float = 0.25
    seed: int = 0

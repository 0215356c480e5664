"""What the student has typed, which her link holds."""

from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine.state import Options
from svmviz.explain.marking import NAMES
from svmviz.explain.marking.answer import MAX_LENGTH

Typed = Annotated[str, Meta(max_length=MAX_LENGTH)]


class Attempt(Options, frozen=True):
    """Each part of the answer as text, and how far she has gone with it."""

    of_the_points = (*NAMES, "stage")

    w: Typed = ""
    b: Typed = ""
    rho: Typed = ""
    alpha: Typed = ""
    support: Typed = ""
    boundary: Typed = ""
    stage: Literal["open", "checked", "shown"] = "open"
    checked: str = ""  # the fingerprint of the problem that the stage is about

"""The playground's own values."""

from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine.state import Options, State
from svmviz.explain.judging import MAX_SEED

MAX_FOLDS = 20

Judge = Literal["", "test", "folds", "leave_one_out"]


class PlaygroundOptions(Options, frozen=True):
    """How the model is judged, if it is, and whether its features are drawn."""

    judge: Judge = ""
    adds_test: bool = False  # a click places a test point
    share: Annotated[float, Meta(ge=0.05, le=0.9)] = 0.3  # to hold out
    folds: Annotated[int, Meta(ge=2, le=MAX_FOLDS)] = 5
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 0
    hides_features: bool = False


Playground = State[PlaygroundOptions]

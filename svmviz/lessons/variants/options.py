"""The lesson's own values."""

from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine.state import Options, State
from svmviz.lessons.variants.learners import MAX_MISTAKES

Change = Literal["weights", "squared", "penalised", "regression", "one-class"]
Picture = Literal[Change, "logistic", "perceptron", "leave-one-out", "all"]


class VariantsOptions(Options, frozen=True):
    """Which picture shows, the student's prediction, and how far the perceptron has come."""

    of_the_points = ("first", "mistakes")

    picture: Picture = "weights"
    prediction: Annotated[int, Meta(ge=0, le=3)] | None = None  # one of the question's four choices
    first: Annotated[int, Meta(ge=1)] = 1  # the number of the point that the perceptron visits first
    mistakes: Annotated[int, Meta(ge=0, le=MAX_MISTAKES)] = MAX_MISTAKES


VariantsState = State[VariantsOptions]

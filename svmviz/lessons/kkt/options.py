"""The KKT lesson's own values."""

from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine.state import Options, State

Picture = Literal["push", "step", "chain", "hinge", "offset", "checklist", "oddities"]


class KktOptions(Options, frozen=True):
    """Which picture shows, how far the checklist's values are from the optimum, and the vote on a claim."""

    picture: Picture = "push"
    alpha_nudge: Annotated[float, Meta(ge=-0.5, le=0.5)] = 0.0  # of the selected point, in caps
    b_nudge: Annotated[float, Meta(ge=-1, le=1)] = 0.0  # in margins
    claim: Annotated[str, Meta(max_length=40)] = ""  # "" is the claim whose scene this is
    vote: bool | None = None


KktState = State[KktOptions]

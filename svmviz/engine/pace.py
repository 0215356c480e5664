"""How much time one request may take."""

import math
from dataclasses import dataclass


class TooSlow(BaseException):
    """This request needs a process of its own. It is no error, so nothing that handles errors catches it."""


@dataclass
class Pace:
    """`settled` is false during a gesture, when a frame should leave out what is slow."""

    settled: bool = True
    alone: bool = True  # in a process of its own, where slow work holds up nobody else
    is_idle: bool = True  # the user has paused, so a long run may take a turn
    defers_values: bool = False  # cvxpy's values may follow the picture
    patience: float = math.inf  # seconds; a picture that has taken longer leaves its values to another turn
    is_unfinished: bool = False  # a long run wants another turn, which any edit overtakes

    def take_time(self) -> None:
        """Go on only in a process of our own. The whole request starts again there."""
        if not self.alone:
            raise TooSlow

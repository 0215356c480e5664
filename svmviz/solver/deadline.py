"""A time limit that long loops check as they go."""

import time


class OutOfTime(Exception):
    """The deadline has passed."""


class Deadline:
    """A moment some seconds from now."""

    def __init__(self, seconds: float) -> None:
        self.end = time.monotonic() + seconds

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self.end

    def share(self, fraction: float) -> "Deadline":
        """An earlier deadline, after that fraction of the time that is left."""
        return Deadline(fraction * (self.end - time.monotonic()))

    def check(self) -> None:
        if self.passed:
            raise OutOfTime

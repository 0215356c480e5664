"""What one connection keeps between frames. It saves time, and losing it loses no work."""

from dataclasses import dataclass, field
from typing import Any

from svmviz.solver import Solution


@dataclass
class Memory:
    """Results by name, each with the key for which it holds. All of it must pickle."""

    solutions: dict[str, tuple[Solution, bool]] = field(default_factory=dict)  # and whether each is settled
    results: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    valued: Solution | None = None  # the last picture for which cvxpy's values arrived
    owed: tuple[int, Solution] | None = None  # a request, and its picture whose values are to follow
    slow_solves: int = 0  # in a row; one may only have been compiling

    def remembers(self, name: str, key: Any) -> bool:
        return name in self.results and self.results[name][0] == key

    def last(self, name: str) -> tuple[Any, Any]:
        """The key and the result that were last kept, or two Nones."""
        return self.results.get(name, (None, None))

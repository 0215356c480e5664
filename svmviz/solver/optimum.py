"""The optimal point of a scene. All values are in the units of the scene's form, and in the scene's order."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import Number, to_float
from svmviz.solver.decision import Decision

Interval = tuple[Number | None, Number | None]  # None is infinite

MOST_MOVED = 4  # points; if more have moved since the last frame, this is another scene


class Hint(NamedTuple):
    """A solution's face, from which the search can start for a scene that is nearly the same."""

    places: Array
    a: Array  # of each of the scene's rows, over its weight: 1 at the cap
    outside: Array  # how far each row is outside its margin
    is_ray: bool = False  # there was no optimum, and a is 1 for rows that were enough to show it

    def suits(self, scene: Scene) -> bool:
        if self.places.shape != scene.places.shape or len(self.a) != len(scene.rows[0]):
            return False
        moved = np.count_nonzero((self.places != scene.places).any(axis=1))
        return bool(moved <= MOST_MOVED and np.isfinite(self.a).all())


@dataclass(frozen=True, eq=False)
class Optimum:
    """The optimal point. With rational features its numbers are Fractions, in arrays of objects.

    Where `certified` is false, the numbers are float64 estimates and every case is "undecided".
    """

    certified: bool
    is_trivial: bool  # w = 0 and ρ = 0, so there is no boundary
    objective: Number
    norm2: Number  # ‖w‖², without a penalised b
    w: Array | None  # for the linear kernel and a typed map; a coordinate with a root in it is a float
    b: Number  # the value drawn, from the interval of all optimal ones; for one class, −ρ
    b_interval: Interval
    level: Number  # the margins are f = ±level: 1, ρ in the ν form, 0 for one class; in regression, ε
    level_interval: Interval
    alpha: Array  # with a sign in regression
    values: Array  # f(xᵢ)
    margins: Array  # yᵢ f(xᵢ), where y is 1 for one class; in regression, tᵢ − f(xᵢ)
    slack: Array  # ξᵢ
    cases: Array  # "zero" and "bound" mean: in every optimal α
    alpha_varies: Array
    on_margin: Array
    inside: Array  # ξᵢ > 0, however little
    errors: Array  # a classifier's training errors, y·f ≤ 0; in the other models, ξᵢ > 0
    f: Decision
    hint: Hint
    is_far: bool = False  # an estimate from a search that did not arrive, whose f may be anything
    is_hurried: bool = False  # it is for a frame of a gesture, and a settled one will follow

    @property
    def is_exact(self) -> bool:
        return isinstance(self.objective, Fraction)

    @property
    def width(self) -> float | None:
        """2·level/‖w‖, or None where w = 0."""
        return 2 * to_float(self.level**2 / self.norm2) ** 0.5 if self.norm2 > 0 else None

    @property
    def support(self) -> Array:
        """Whether each point is a support vector."""
        return (self.cases == "free") | (self.cases == "bound")

"""One classifier, solved at many values of its C, λ or ν."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from svmviz.model.exact import datum
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.parameters import PARAMETERS, Parameter
from svmviz.model.scene import Scene
from svmviz.model.text import Number, to_float
from svmviz.solver import Solution, certify, floats
from svmviz.solver.deadline import Deadline

SWEEPS_UP_TO = 1000  # points
ROUGH_SAMPLES_UP_TO = {150: 7, SWEEPS_UP_TO: 5}  # points, and how many solves of so many fit in a frame
SOLVE_SECONDS = 1.0  # so that one hard value does not use up the time of all

Measures = dict[str, float]  # NaN for what does not exist
Measure = Callable[[Solution], Measures]
Warm = Callable[[Scene, str], Solution]  # solves from the last frame's solution in the slot of that name


class Effort(NamedTuple):
    """How long a sweep may take. A rough one is for a frame of a drag, and solves at only a few values."""

    seconds: float
    warm: Warm | None = None

    @property
    def is_rough(self) -> bool:
        return self.warm is not None


THOROUGH = Effort(seconds=6.0)


@dataclass(frozen=True)
class Sweep:
    """The proved solves, one a row, at increasing values."""

    values: Array
    share: Array  # α over its cap
    cases: Array
    measures: list[Measures]
    is_complete: bool  # no solve was undecided or left out for lack of time

    @property
    def curves(self) -> dict[str, Array]:
        """The rows (value, measure) of each measure."""
        return {
            name: np.column_stack([self.values, [row[name] for row in self.measures]])
            for name in (self.measures[0] if self.measures else ())
        }

    def joined(self, other: "Sweep") -> "Sweep":
        """With the rows of another sweep among its own."""
        values, measures = np.append(self.values, other.values), self.measures + other.measures
        order = np.argsort(values)
        share, cases = np.vstack([self.share, other.share]), np.vstack([self.cases, other.cases])
        return Sweep(
            values[order], share[order], cases[order], [measures[k] for k in order], self.is_complete
        )


def parameter(scene: Scene) -> Parameter:
    """A soft form's own parameter: C, λ or ν."""
    return PARAMETERS[scene.model.definition.parameters[0]]


def value(scene: Scene) -> float:
    """The scene's C, λ or ν."""
    return scene.model.parameters[parameter(scene).name]


def at(scene: Scene, new_value: Number) -> Scene:
    """The scene at another C, λ or ν."""
    return scene.with_model(**{parameter(scene).name: new_value})


def storable(x: Fraction) -> float:
    """x as a scene can hold it: exactly, unless it has more digits than a fraction may."""
    try:
        return datum(x)
    except InputError:
        return float(x)


def share(solution: Solution) -> Array:
    """Each α over its own cap."""
    cap, optimum = solution.scene.template.alpha_cap, solution.optimum
    assert optimum and cap
    return floats(optimum.alpha) / (to_float(cap) * solution.scene.s)


def no_measures(solution: Solution) -> Measures:
    return {}


def rough_count(scene: Scene) -> int:
    """At how many values a rough sweep solves, besides the scene's own."""
    return next(count for most, count in ROUGH_SAMPLES_UP_TO.items() if scene.n <= most)


def sweep(
    scene: Scene,
    values: Iterable[float],
    deadline: Deadline,
    measure: Measure = no_measures,
    warm: Warm | None = None,
) -> Sweep:
    """Solve at each value: `warm` from the same place in the last frame's list, or from the value below."""
    slots = {v: f"sample {k}" for k, v in enumerate(values)}
    hint, is_complete = None, True
    solved, shares, cases, measures = [], [], [], []
    for v in sorted(slots):
        if deadline.passed:
            is_complete = False
            break
        if warm:
            solution = warm(at(scene, v), slots[v])
        else:
            solution = certify(at(scene, v), SOLVE_SECONDS, hurry=True, hint=hint)
        if not solution.certified:
            is_complete = False
        elif solution.optimum:
            hint = solution.hint
            solved.append(v)
            shares.append(share(solution))
            cases.append(solution.cases)
            measures.append(measure(solution))
    shape = len(solved), scene.n
    return Sweep(np.array(solved), np.reshape(shares, shape), np.reshape(cases, shape), measures, is_complete)


def measured(**values: Number | None) -> Measures:
    """Floats for a chart, in which what does not exist leaves a gap."""
    return {name: math.nan if x is None else to_float(x) for name, x in values.items()}

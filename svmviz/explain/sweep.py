"""One scene, solved at many values of its C, λ or ν."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmviz.model.datasets import generate
from svmviz.model.forms import PARAMETER
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene, Source
from svmviz.model.text import to_float
from svmviz.solver import Solution, floats, solve
from svmviz.solver.deadline import Deadline

SWEEPS_UP_TO = 1000  # points
TOTAL_SECONDS, SOLVE_SECONDS = 6.0, 1.0
FRESH_POINTS = 2000


@dataclass(frozen=True)
class Sweep:
    """The certified solves, one a row."""

    values: Array
    share: Array  # α over its cap
    cases: Array
    measures: list[dict[str, float]]
    complete: bool  # no solve was undecided or left out for lack of time

    @property
    def curves(self) -> dict[str, Array]:
        """The rows (value, measure) of each measure."""
        return {
            name: np.column_stack([self.values, [row[name] for row in self.measures]])
            for name in (self.measures[0] if self.measures else ())
        }


def parameter(scene: Scene) -> str:
    """The name of a soft form's own parameter: C, lam or nu."""
    return str(PARAMETER[scene.model.form])


def value(scene: Scene) -> float:
    """The scene's C, λ or ν."""
    return scene.model.parameters[parameter(scene)]


def at(scene: Scene, new_value: float) -> Scene:
    """The scene at another C, λ or ν."""
    return scene.with_model(**{parameter(scene): new_value})


def sweep(scene: Scene, values: Iterable[float], errors: bool = False) -> Sweep:
    """Solve at each value, each solve starting from the last."""
    deadline, hint, complete = Deadline(TOTAL_SECONDS), None, True
    solved, shares, cases, measures = [], [], [], []
    for v in values:
        solution = None if deadline.passed else solve(at(scene, v), SOLVE_SECONDS, hurry=True, hint=hint)
        if solution is None or not solution.certified:
            complete = False
        elif solution.optimum:
            hint = solution.hint
            solved.append(v)
            shares.append(share(solution))
            cases.append(solution.cases)
            measures.append(measure(solution, errors))
    shape = len(solved), scene.n
    return Sweep(np.array(solved), np.reshape(shares, shape), np.reshape(cases, shape), measures, complete)


def share(solution: Solution) -> Array:
    """Each α over its cap: C, 1 or 1/n."""
    cap, o = solution.scene.template.alpha_cap, solution.optimum
    assert o and cap
    return floats(o.alpha) / to_float(cap)


def measure(solution: Solution, errors: bool = False) -> dict[str, float]:
    """What the charts follow, with NaN for what does not exist. `errors` also tries a fresh sample."""
    scene, o = solution.scene, solution.optimum
    if o is None or not o.certified:
        return {}
    fresh, rho = fresh_sample(scene.source) if errors else None, to_float(o.level)
    measures = {
        "primal": solution.primal,
        "dual": solution.dual,
        "width": o.width,
        "rho": rho,
        "equivalent C": 1 / (scene.n * rho) if rho > 0 else None,
        "support": o.support.sum(),
        "support fraction": o.support.mean(),
        "inside fraction": o.inside.mean(),
        "total": floats(o.alpha).sum(),
        "training error": o.errors.mean(),
        "fresh error": (fresh[1] * o.f(fresh[0]) <= 0).mean() if fresh else None,
    }
    return {name: math.nan if x is None else float(x) for name, x in measures.items()}


@lru_cache(maxsize=16)
def fresh_sample(source: Source | None) -> tuple[Array, Array] | None:
    """New points and labels from the scene's generator, if it has one."""
    try:
        return generate(source.name, FRESH_POINTS, source.noise, source.seed ^ 2**31) if source else None
    except InputError:  # a file can name any generator
        return None

"""One sentence for each thing that is special about a solution: what is going on, and what to try."""

from collections.abc import Iterator

import numpy as np

from svmviz.model.forms import CAP_SYMBOL
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import number
from svmviz.solver import Optimum, Solution
from svmviz.solver.solution import Interval

NAMED_UP_TO = 6  # a remark names at most this many points


def remarks(solution: Solution) -> list[str]:
    """The remarks, as labels, the most important first."""
    scene, o = solution.scene, solution.optimum
    if solution.status == "hidden":
        return []
    if not scene.n:
        return ["There are no points yet. Add some of each class."]
    if not solution.certified:
        return ["The cases are not proved. If that lasts, time ran out: try a smaller $C$ or fewer points."]
    if o is None:
        return [_no_optimum(scene, solution.status)]
    if solution.status == "trivial":
        return ["$ν$ is too small: the reduced hulls overlap, so $w = 0$ and $ρ = 0$. Raise $ν$."]
    if scene.model.offset and len(set(scene.labels)) == 1:
        return [
            "There is only one class, so $w = 0$ and $b$ alone puts every point right. Add the other class."
        ]
    return list(_degeneracies(scene, o))


def coincidences(o: Optimum) -> tuple[Array, Array]:
    """Which points are on the margin though α = 0, and which though α is at its cap."""
    return o.on_margin & (o.cases == "zero"), o.on_margin & (o.cases == "bound")


def _no_optimum(scene: Scene, status: str) -> str:
    if status == "unbounded":
        if not scene.nu_limit:
            return "With only one class no $ν$ is feasible, and the primal is unbounded. Add the other class."
        limit = f"{scene.nu_limit.numerator}/{scene.nu_limit.denominator}"
        return f"$ν$ is too large for any $α$ to meet. The largest feasible $ν$ is {limit}."
    if len(set(scene.points)) < len(set(zip(scene.points, scene.labels, strict=True))):
        cause, cure = "one place has both labels, which no kernel separates", "Move one of the two"
    elif scene.model.kernel.name != "linear":
        cause, cure = "no polynomial of this kind separates the classes", "Raise the degree"
    elif scene.model.offset:
        cause, cure = "the marked point is in both hulls, so no line separates them", "Pull them apart"
    else:
        cause, cure = "no line through the origin separates the classes", "Turn on the offset $b$"
    return f"The hard margin is infeasible and its dual unbounded: {cause}. {cure}, or use a soft margin."


def _degeneracies(scene: Scene, o: Optimum) -> Iterator[str]:
    cap = CAP_SYMBOL[scene.model.form]
    zero_on_margin, bound_on_margin = coincidences(o)
    if o.norm2 == 0:
        yield "$w = 0$: no boundary does better than a constant $f$. Move a point, or try another kernel."
    if o.b_interval[0] != o.b_interval[1]:
        band = " The shaded band holds all those boundaries." * bool(o.norm2 > 0)
        cause = "A class has no free point" if scene.model.form == "nu" else "No free point pins $b$"
        yield f"{cause}, so any $b$ in {_interval(o.b_interval)} is optimal.{band}"
    if o.level_interval[0] != o.level_interval[1]:
        partner = ", each with a $b$ to match" * scene.model.offset
        yield f"Any $ρ$ in {_interval(o.level_interval)} is optimal{partner}, so the width is not unique."
    if o.alpha_varies.any():
        yield "$α$ is not unique: the points in diamonds can trade it and keep $w$. One optimum is shown."
    if zero_on_margin.any():
        yield f"{_name(zero_on_margin)} on the margin with $α = 0$: touching it is not supporting it."
    if bound_on_margin.any():
        yield f"{_name(bound_on_margin)} on the margin with $α = {cap}$ and $ξ = 0$: no slack is implied."
    if o.w is not None and o.w[1] == 0 and o.norm2 > 0:
        yield "The boundary is vertical: $w₂ = 0$, so $x₂$ plays no part. Move a support vector to tilt it."


def _interval(interval: Interval) -> str:
    low, high = interval
    digits = 4 if number(low) != number(high) else 12
    left = "(−∞" if low is None else f"[{number(low, digits)}"
    return f"{left}, " + ("∞)" if high is None else f"{number(high, digits)}]")


def _name(chosen: Array) -> str:
    *others, last = (str(i + 1) for i in np.flatnonzero(chosen))
    if len(others) >= NAMED_UP_TO:
        return f"{len(others) + 1} points lie"
    return f"Points {', '.join(others)} and {last} lie" if others else f"Point {last} lies"

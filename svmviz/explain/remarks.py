"""One sentence for each thing that is special about a solution: what is going on, and what to try."""

from collections.abc import Iterator

import numpy as np

from svmviz.explain.phrases import points_named, vector
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import apart, decimal, number
from svmviz.solver import Optimum, Solution
from svmviz.solver.solution import Interval


def remarks(solution: Solution, beside_picture: bool = True) -> list[str]:
    """The remarks, as labels, the most important first. Without a picture, none points to its marks."""
    scene, model, o = solution.scene, solution.scene.model, solution.optimum
    if solution.status == "hidden":
        return []
    if not scene.n:
        return [f"There are no points yet. Add some{' of each class' if model.is_classifier else ''}."]
    if not solution.certified:
        return [_unproved(solution)]
    if o is None:
        is_unbounded = solution.status == "unbounded"
        return [_too_large_nu(scene) if is_unbounded else _infeasible(solution, beside_picture)]
    if solution.status == "trivial" and model.margin_is_rho:
        return [_trivial(scene)]
    if model.b_is_free and len(set(scene.labels)) == 1:
        return [
            "There is only one class, so $w = 0$ and $b$ alone puts every point right. Add the other class."
        ]
    if model.is_one_class and o.norm2 == 0:
        return [
            "$w = 0$: the features surround the origin, so nothing parts them from it. Try the RBF kernel."
        ]
    return [*_not_unique(solution, o, beside_picture), *_coincidences(scene, o)]


def coincidences(o: Optimum) -> tuple[Array, Array]:
    """Which points are on the margin though α = 0, and which though α is at its cap."""
    return o.on_margin & (o.cases == "zero"), o.on_margin & (o.cases == "bound")


def margin_noun(scene: Scene) -> str:
    """Where a free point lies."""
    if scene.model.is_regression:
        return "the tube's edge"
    return "the margin" if scene.model.is_classifier else "the boundary"


def _trivial(scene: Scene) -> str:
    if decimal(scene.model.nu) == scene.nu_limit:
        return (
            "The reduced hulls overlap even at the largest $ν$, so $w = 0$ and $ρ = 0$. Try another kernel."
        )
    return "$ν$ is too small: the reduced hulls overlap, so $w = 0$ and $ρ = 0$. Raise $ν$."


def _too_large_nu(scene: Scene) -> str:
    if not scene.nu_limit:
        return "With only one class no $ν$ is feasible, and the primal is unbounded. Add the other class."
    return f"$ν$ is too large for any $α$ to meet. The largest feasible $ν$ is {scene.nu_limit}."


def _infeasible(solution: Solution, beside_picture: bool) -> str:
    scene, model = solution.scene, solution.scene.model
    divider = "line" if scene.dimension == 2 else "threshold"
    if len(set(scene.points)) < len(set(zip(scene.points, scene.labels, strict=True))):
        cause, cure = "one place has both labels, which no kernel separates", "Move one of the two"
    elif model.kernel.has_map:
        cause, cure = "no weighted sum of these features separates the classes", "Add a feature"
    elif not model.is_linear:
        cause, cure = "no polynomial of this kind separates the classes", "Raise the degree"
    elif not model.has_b:
        cause, cure = "no boundary through the origin separates the classes", "Turn on the offset $b$"
    elif solution.common_point:
        point = "the marked point" if beside_picture else f"the point {vector(solution.common_point)}"
        cause, cure = f"{point} is in both hulls, so no {divider} separates them", "Pull them apart"
    else:
        cause, cure = f"no {divider} separates the classes", "Pull them apart"
    return f"The hard margin is infeasible and its dual unbounded: {cause}. {cure}, or use a soft margin."


def _unproved(solution: Solution) -> str:
    if solution.margin_vanishes:
        return (
            "The cases are not proved. The margin all but vanishes, as it does when the classes overlap more "
            "than $ν$ allows for. If that lasts, try a larger $ν$, or fewer points."
        )
    return (
        "The cases are not proved. If that lasts, time ran out, or a point is too near a tie to tell: "
        "try fewer points, or other parameters."
    )


def _not_unique(solution: Solution, o: Optimum, beside_picture: bool) -> Iterator[str]:
    model = solution.scene.model
    if o.norm2 == 0:
        if model.is_regression:
            yield "$w = 0$: no curve does better than a constant $f$. Move a point, or lower $ε$."
        else:
            yield "$w = 0$: no boundary does better than a constant $f$. Move a point, or try another kernel."
    if model.has_b and o.b_interval[0] != o.b_interval[1]:
        cause = "A class has no free point" if model.margin_is_rho else "No free point pins $b$"
        has_band = beside_picture and o.norm2 > 0 and model.is_classifier
        band = " The shaded band holds all those boundaries." if has_band else ""
        yield f"{cause}, so any $b$ in {_interval(o.b_interval)} is optimal.{band}"
    if (rho := solution.rho_with_interval) and (levels := rho[1])[0] != levels[1]:
        partner = ", each with a $b$ to match" if model.has_b else ""
        result = "width" if model.margin_is_rho else "boundary"
        yield f"Any $ρ$ in {_interval(levels)} is optimal{partner}, so the {result} is not unique."
    if o.alpha_varies.any():
        points = "the points in diamonds" if beside_picture else points_named(np.flatnonzero(o.alpha_varies))
        yield f"$α$ is not unique: {points} can trade it and keep $w$. One optimum is shown."


def _coincidences(scene: Scene, o: Optimum) -> Iterator[str]:
    zero_on_margin, bound_on_margin = coincidences(o)
    margin = margin_noun(scene)
    if zero_on_margin.any():
        yield f"{_points_lie(zero_on_margin)} on {margin} with $α = 0$: touching it is not supporting it."
    if bound_on_margin.any():
        at_cap = scene.case_names["bound"]
        yield f"{_points_lie(bound_on_margin)} on {margin} with {at_cap} and $ξ = 0$: no slack is implied."
    if scene.model.is_linear and scene.dimension == 2 and o.w is not None and o.w[1] == 0 and o.norm2 > 0:
        yield "The boundary is vertical: $w₂ = 0$, so $x₂$ plays no part. Move a support vector to tilt it."


def _interval(interval: Interval) -> str:
    low, high = interval
    start, end = (number(low), number(high)) if low is None or high is None else apart(low, high)
    return ("(−∞" if low is None else f"[{start}") + ", " + ("∞)" if high is None else f"{end}]")


def _points_lie(chosen: Array) -> str:
    return f"{points_named(np.flatnonzero(chosen)).capitalize()} {'lie' if chosen.sum() > 1 else 'lies'}"

"""Reading a solved exercise. Each has a linear kernel and small whole numbers, so its optimum is exact."""

from collections.abc import Sequence
from fractions import Fraction

from svmviz.explain.marking import Answer
from svmviz.explain.marking.conditions import broken
from svmviz.model.scene import Scene
from svmviz.model.text import Number, decimal
from svmviz.solver import Optimum, Solution


def optimum(solution: Solution) -> Optimum:
    """The optimum of a scene that is known to have one."""
    assert solution.optimum
    return solution.optimum


def w_of(solution: Solution) -> tuple[Number, ...]:
    w = optimum(solution).w
    assert w is not None
    return tuple(w)


def alpha_of(solution: Solution) -> tuple[Number, ...]:
    return tuple(optimum(solution).alpha)


def has_same_f(one: Solution, other: Solution) -> bool:
    return w_of(one) == w_of(other) and optimum(one).b == optimum(other).b


def faults(scene: Scene, solution: Solution, alpha: Sequence[Number]) -> list[str]:
    """The KKT conditions of a scene that are broken by a solution's w and b, with this α."""
    return list(broken(scene, Answer.of(w_of(solution), optimum(solution).b, alpha)))


def weighted_sum(scene: Scene, alpha: Sequence[Number]) -> tuple[Number, ...]:
    """Σ αᵢ yᵢ xᵢ."""
    terms = list(zip(alpha, scene.labels, scene.points, strict=True))
    return tuple(sum((a * y * decimal(x[k]) for a, y, x in terms), Fraction(0)) for k in (0, 1))

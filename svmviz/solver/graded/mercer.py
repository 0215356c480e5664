"""Mercer's features of the Gaussian kernel. Each is the product of a Hermite function for either axis."""

from collections.abc import Callable

import numpy as np

from svmviz.model.kernels import Array
from svmviz.solver.problem import Problem

MOST_DEGREE = 150
NARROWING = 4  # of the points' variance; it is the crowded middle that needs the finest features
FREE_B = 1e4  # a constant feature of this size makes b as good as free


def factors(problem: Problem, convert: Callable[[Array], Array] = np.asarray) -> list[Array]:
    """For two axes, [degree, row], in the number type that `convert` gives. Degree −1 stands for b."""
    constant = FREE_B**0.5 if problem.b_is_free else float(problem.b_is_penalised)
    tables = [_hermite_functions(convert(x - x.mean()), x.var(), problem.kernel.gamma) for x in problem.X.T]
    ones = convert(np.ones((1, problem.n)))
    return [np.vstack([table, constant * ones]) for table in [*tables, ones][:2]]


def largest(first: Array, second: Array, count: int) -> tuple[Array, Array]:
    """The two degrees of the constant feature, and of each of the others that are largest at these rows."""
    sizes = first[:-1] ** 2 @ second[:-1].T ** 2
    i, j = np.unravel_index(np.argsort(-sizes, axis=None)[:count], sizes.shape)
    return np.r_[-1, i], np.r_[-1, j]


def _hermite_functions(x: Array, variance: float, gamma: float) -> Array:
    """exp(−γ(x − z)²) = Σ φₖ(x) φₖ(z), with φₖ(x) ∝ qᵏᐟ² exp(−δx²) Hₖ(βx).

    They are orthogonal under a normal distribution that lies among the points, and so far from dependent.
    """
    weight = NARROWING / (variance or 1.0)
    beta2 = (weight * (weight + 4 * gamma)) ** 0.5
    delta = 2 * gamma * weight / (beta2 + weight)
    q = gamma / (weight + delta + gamma)
    phi = [0 * x, np.exp(x * x * -delta) * (beta2 / (weight + delta + gamma)) ** 0.25]
    for k in range(MOST_DEGREE):
        rising, falling = (2 * q * beta2 / (k + 1)) ** 0.5, q * (k / (k + 1)) ** 0.5
        phi.append(phi[-1] * x * rising - phi[-2] * falling)
    return np.array(phi[1:])

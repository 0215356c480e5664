"""The few points of the plane among which a minimiser must be, if there is one.

At a minimiser of f₀, either no constraint is active and ∇f₀ = 0; or one is, and its curve touches a contour
of f₀; or two curves meet. Each of these is two equations of degree at most two, which elimination solves.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, count

from flint import fmpq_mpoly, fmpq_poly

from svmviz.lessons.lagrange.typed.algebraic import Exact, real_roots
from svmviz.lessons.lagrange.typed.quadratic import ONE, RING, ZERO, Lowest, Point, Problem, Quadratic

X1, X2, T = RING.gens()
SQUARED_LENGTH = Quadratic(a=ONE, c=ONE)
OFF_CENTRE = Quadratic(a=ONE, c=ONE, d=-2 * ONE)  # ‖x − (1, 0)‖² − 1, which no circle about 0 keeps level


def landmarks(problem: Problem) -> Iterator[Point]:
    """Points, feasible or not, that include a minimiser if the problem has any."""
    if isinstance(bottom := problem.objective.lowest(), Lowest):
        yield bottom.x
    curves = curves_of(problem)
    for curve in curves:
        # Where f₀ is level along the whole curve, any points of it will do: take its nearest to a centre.
        conditions = (_tangency(f.polynomial, curve) for f in (problem.objective, SQUARED_LENGTH, OFF_CENTRE))
        yield from meetings(curve, next(touch for touch in conditions if touch % curve != 0))
    for pair in combinations(curves, 2):
        yield from meetings(*pair)


def limits_at_infinity(problem: Problem) -> list[Exact]:
    """Values that include each limit of f₀ along a constraint's curve, as that runs off to infinity.

    Eliminating x₂ leaves a polynomial in x₁ whose roots are where f₀ = t on the curve. A root can run off
    only as the leading coefficient goes to 0.
    """
    limits = []
    for curve in curves_of(problem):
        _, (curve, level) = next(_shears([curve, problem.objective.polynomial - T]))
        leading = _coefficients(curve.resultant(level, "x2"), 0)[-1]
        limits += real_roots(_univariate(leading, 2))
    return limits


def meetings(p: fmpq_mpoly, q: fmpq_mpoly) -> list[Point]:
    """The real solutions of p = q = 0, where p and q have no common factor."""
    if q.is_constant():
        return []
    for k, sheared in _shears([p, q]):
        roots = real_roots(_univariate(sheared[0].resultant(sheared[1], "x2"), 0))
        heights: list[Exact] = [_common_root(*(_above(curve, u) for curve in sheared)) for u in roots]
        if all(x2 is not None for x2 in heights):
            return [(u + k * x2, x2) for u, x2 in zip(roots, heights, strict=True)]
    raise AssertionError("Only a few shears can put one solution above another.")


def curves_of(problem: Problem) -> list[fmpq_mpoly]:
    """The distinct irreducible factors of the constraints. No two of them share more than four points."""
    curves = []
    for constraint in problem.constraints:
        for factor, _ in constraint.f.polynomial.factor()[1]:
            if (curve := factor / factor.leading_coefficient()) not in curves:
                curves.append(curve)
    return curves


def _tangency(f: fmpq_mpoly, g: fmpq_mpoly) -> fmpq_mpoly:
    """det(∇f, ∇g), which is 0 where the two gradients are parallel."""
    return f.derivative("x1") * g.derivative("x2") - f.derivative("x2") * g.derivative("x1")


def _shears(polynomials: Sequence[fmpq_mpoly]) -> Iterator[tuple[int, list[fmpq_mpoly]]]:
    """The polynomials with x₁ + k·x₂ for x₁, for each k that gives x₂ their full degree in x."""
    for k in count():
        sheared = [p.compose(X1 + k * X2, X2, T) for p in polynomials]
        if all(p.degrees()[1] == max(i + j for i, j, _ in p.monoms()) for p in sheared):
            yield k, sheared


def _above(curve: fmpq_mpoly, u: Exact) -> list[Exact]:
    """The coefficients of 1, x₂ and x₂² in the curve's polynomial, at x₁ = u."""
    parts = [_univariate(part, 0) for part in _coefficients(curve, 1)]
    values = [part[0] + u * (part[1] + u * part[2]) for part in parts]
    return [*values, ZERO][:3]


def _common_root(p: list[Exact], q: list[Exact]) -> Exact | None:
    """The root that two lines or parabolas are known to share, or None if they share two."""
    for constant, linear, square in (p, q):
        if square == 0:
            return -constant / linear
    constant, linear = (q[2] * p[k] - p[2] * q[k] for k in (0, 1))
    if linear != 0:
        return -constant / linear
    return -p[1] / (2 * p[2]) if p[1] * p[1] - 4 * p[0] * p[2] == 0 else None


def _coefficients(p: fmpq_mpoly, variable: int) -> list[fmpq_mpoly]:
    """The polynomials that multiply each power of one variable, lowest first."""
    parts: list[dict[tuple[int, ...], Exact]] = [{} for _ in range(p.degrees()[variable] + 1)]
    for powers, value in p.terms():
        parts[powers[variable]][(*powers[:variable], 0, *powers[variable + 1 :])] = value
    return [RING.from_dict(part) for part in parts]


def _univariate(p: fmpq_mpoly, variable: int) -> fmpq_poly:
    """A polynomial that holds only this variable, as FLINT's type for such."""
    return fmpq_poly([part[0, 0, 0] for part in _coefficients(p, variable)])

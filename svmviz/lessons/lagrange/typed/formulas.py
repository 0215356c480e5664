"""A typed problem's numbers, Lagrangian and dual function in TeX."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from svmviz.explain.phrases import vector
from svmviz.lessons.lagrange.typed.algebraic import Exact, Irrational
from svmviz.lessons.lagrange.typed.quadratic import Problem, Quadratic
from svmviz.model.text import Number, is_unrounded, number

MAX_TERMS = 16  # in a formula for g that is still worth reading


def as_number(x: Exact) -> Number:
    return float(x) if isinstance(x, Irrational | float) else Fraction(int(x.p), int(x.q))


def stated(name: str, values: Sequence[Exact]) -> str:
    """name = 4/5, or name ≈ (0.7071, 1) where the digits are not all there are."""
    numbers = [as_number(value) for value in values]
    is_exact = all(isinstance(x, Fraction) and is_unrounded(x, number(x)) for x in numbers)
    return (
        f"${name} {'=' if is_exact else '≈'} {number(numbers[0]) if len(numbers) == 1 else vector(numbers)}$"
    )


def lagrangian_tex(problem: Problem) -> str:
    """L = f₀ + α₁ (f₁) + …, which also shows how each constraint was rearranged."""
    names = ("x_1", "x_2", "t") if problem.dimension == 2 else ("x", "", "")
    f0, *others = (_polynomial_tex(f.polynomial, names) for f in problem.functions)
    return " + ".join([f"L = {f0}", *(rf"α_{i}\,({f})" for i, f in enumerate(others, 1))])


def dual_function(problem: Problem) -> str:
    """g(α) = r − ¼ qᵀP⁺q written out, and where that holds, as a sentence."""
    names, L = [f"α_{i}" for i in range(1, len(problem.constraints) + 1)], symbolic_lagrangian(problem)
    drop, divisor, positive, zero = completed_squares(L)
    is_never_bowl = any(p.is_constant() and p.leading_coefficient() < 0 for p in positive)
    is_never_level = any(p.is_constant() and p != 0 for p in zero)
    if is_never_bowl or is_never_level:
        return "$g(α) = −∞$ for every $α$."
    value = f"$g(α) = {_difference_tex(L.r, drop, divisor, names)}$"
    inequalities = [f"${_polynomial_tex(p, names)} > 0$" for p in positive if not p.is_constant()]
    equations = [f"${_polynomial_tex(p, names)} = 0$" for p in zero if p != 0]
    where = " and ".join(dict.fromkeys(inequalities + equations))
    if inequalities:  # on that set's edge L may still have a floor, so nothing is said of the rest
        return f"{value} where {where}."
    return f"{value} where {where}, and is $−∞$ elsewhere." if equations else f"{value}."


def symbolic_lagrangian(problem: Problem) -> Quadratic:
    """L, with polynomials in α as its coefficients."""
    ring = fmpq_mpoly_ctx.get(("a", len(problem.constraints)), "deglex")
    return Quadratic(*(ring.constant(0) + coefficient for coefficient in problem.lagrangian(ring.gens())))


def completed_squares(L: Quadratic) -> tuple[fmpq_mpoly, fmpq_mpoly, list[fmpq_mpoly], list[fmpq_mpoly]]:
    """¼ qᵀP⁺q as numerator and denominator; and what must be positive, and what 0, for L to have a floor."""
    a, b, c, d, e, _ = L
    if b != 0 and a * c == 0:  # a saddle, except where b is 0
        drop, divisor, positive, zero = completed_squares(L._replace(b=a * c))
        return drop, divisor, positive, [b, *zero]
    if (determinant := 4 * a * c - b * b) != 0:
        positive = [a, c] if b == 0 else [a, determinant]
        return c * d * d - b * d * e + a * e * e, determinant, positive, []
    if a != 0:  # a trough, whose floor must be level
        return d * d, 4 * a, [a], [e if b == 0 else 2 * a * e - b * d]
    if c != 0:
        return e * e, 4 * c, [c], [d]
    return a, a + 1, [], [d, e]  # a plane, with a = 0


def _difference_tex(r: fmpq_mpoly, top: fmpq_mpoly, bottom: fmpq_mpoly, names: Sequence[str]) -> str:
    """r − top/bottom in lowest terms."""
    common = top.gcd(bottom)
    top, bottom = top / common, bottom / common
    if bottom.is_constant():
        return _polynomial_tex(r - top / bottom, names)
    unit = reduce(fmpq.gcd, [*top.coeffs(), *bottom.coeffs()])  # leaves whole numbers with no common factor
    top, bottom = top / unit, bottom / unit
    if len(top) + len(bottom) > MAX_TERMS:
        return r"r - \tfrac14 q^\top P^{-1} q"
    fraction = rf"\dfrac{{{_polynomial_tex(top, names)}}}{{{_polynomial_tex(bottom, names)}}}"
    return f"-{fraction}" if r == 0 else f"{_polynomial_tex(r, names)} - {fraction}"


def _polynomial_tex(p: fmpq_mpoly, names: Sequence[str]) -> str:
    """Its terms, the highest degree first, with exact coefficients."""
    written = []
    for powers, value in sorted(p.terms(), key=lambda term: -sum(term[0])):
        factors = [name if k == 1 else f"{name}^{k}" for name, k in zip(names, powers, strict=True) if k]
        size = abs(value)
        coefficient = str(size) if size.q == 1 else rf"\tfrac{{{size.p}}}{{{size.q}}}"
        written += [
            "-" if value < 0 else "+",
            "".join(factors if factors and size == 1 else [coefficient, *factors]),
        ]
    return " ".join(written).removeprefix("+ ") or "0"

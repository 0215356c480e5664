"""d* = sup g, enclosed from both sides. Floats only suggest where to look: each bound is computed exactly.

From below, d* ≥ g(α) for any allowed α. From above, g(α) ≤ L(x, α) for any x, and g(α) is finite only if L
does not bend down in any direction. For a list of points and directions these are linear conditions on α, so
a linear program gives the most that g could be, and where. Looking at g there adds a point or a direction to
the list, until the two bounds meet. This is Kelley's cutting-plane method.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from flint import fmpq

from svmviz.lessons.lagrange.typed.algebraic import Exact, Irrational, is_below
from svmviz.lessons.lagrange.typed.landmarks import landmarks
from svmviz.lessons.lagrange.typed.quadratic import ONE, ORIGIN, ZERO, Lowest, Point, Problem, Quadratic
from svmviz.lessons.lagrange.typed.simplex import Column, Simplex
from svmviz.solver.numbers import rational

LARGEST_MULTIPLIER = fmpq(10**9)  # the search stays within this; an upper bound that leans on it is dropped
MODEST_MULTIPLIER = fmpq(10)  # a start within this is usually far nearer the best α
MAX_ROUNDS = 120  # of about a millisecond each
MAX_BITS = 2000  # in one multiplier, beyond which rounds get slow
EXTRA_BEND = fmpq(1, 1000)  # of the objective's size: enough to be reached in a few rounds
DENOMINATORS = (1, 12, 1000, 10**6)  # of the simple fractions that are tried in place of a long α
COMPASS = [(fmpq(i), fmpq(j)) for i, j in ((1, 0), (0, 1), (1, 1), (1, -1))]


class Enclosure(NamedTuple):
    """lower ≤ d* ≤ upper, where the floats ±∞ may stand, and an α with g(α) = lower."""

    lower: Exact = -math.inf
    upper: Exact = math.inf
    alpha: Sequence[Exact] | None = None


def enclosures(problem: Problem, limit: fmpq = LARGEST_MULTIPLIER) -> Iterator[Enclosure]:
    """Ever closer bounds on d*, which make no use of p*."""
    program, walls = _program(problem, limit)
    anchor = _well_inside(problem, MODEST_MULTIPLIER) or _well_inside(problem, limit)
    best = Enclosure()
    for _ in range(MAX_ROUNDS):
        ceiling, prices, used = program.solve()
        if not any(column is wall for column in used for wall in walls):
            best = best._replace(upper=-math.inf if ceiling is None else ceiling)
        if ceiling is None:
            break
        # The hoped α is often just outside the set where g is finite. Half-way to the anchor may be inside.
        hoped = [-price for price in prices[:-1]]
        tried = hoped if anchor is None else _halfway(problem, hoped, anchor)
        for alpha in (*_simplified(hoped), hoped, tried):
            if is_below(best.lower, g := problem.lagrangian(alpha).least):
                best = best._replace(lower=g, alpha=alpha)
        yield best
        if is_below(-math.inf if anchor is None else problem.lagrangian(anchor).least, g):
            anchor = tried
        cuts = [cut for cut in _cuts(problem, tried, ceiling) if cut not in program.columns]
        is_stuck = not cuts and anchor is not tried  # the next round would be this one again
        if is_stuck or best.lower == ceiling or any(a.height_bits() > MAX_BITS for a in tried):
            break
        program.columns += cuts
    yield best


def _halfway(problem: Problem, alpha: Sequence[fmpq], other: Sequence[fmpq]) -> list[fmpq]:
    """The midpoint, with few digits unless g needs them all to be finite."""
    middle = [(a + b) / 2 for a, b in zip(alpha, other, strict=True)]
    rounded = [rational(float(a)) for a in middle]
    return rounded if isinstance(problem.g(rounded), Lowest) else middle


def _well_inside(problem: Problem, limit: fmpq) -> list[fmpq] | None:
    """An α around which g is finite, if one turns up.

    Cutting planes come at that set from outside. So they are aimed at a smaller one, that of an objective
    which bends down a little more in every direction in which anything bends.
    """
    f0 = problem.objective
    squares = [(a * a + b * b / 4, b * (a + c), c * c + b * b / 4) for a, b, c, *_ in problem.functions]
    a, b, c = (sum(column) for column in zip(*squares, strict=True))
    share = EXTRA_BEND * (max(map(abs, f0)) or 1) / (a + c or 1)
    aim, halfway = (
        replace(problem, objective=f0._replace(a=f0.a - k * a, b=f0.b - k * b, c=f0.c - k * c))
        for k in (share, share / 2)
    )
    program, _ = _program(aim, limit)
    for _ in range(MAX_ROUNDS // 4):
        ceiling, prices, _ = program.solve()
        if ceiling is None:
            break
        hoped = [-price for price in prices[:-1]]
        if isinstance(halfway.g(hoped), Lowest):
            return hoped
        program.columns += _cuts(aim, hoped, ceiling)
    return None


def _program(problem: Problem, limit: fmpq) -> tuple[Simplex, list[Column]]:
    """The linear program with its first columns, and those of them that keep |α| within the limit.

    It mixes points so that each constraint holds on average, at the least average f₀. Its prices are −α.
    """
    origin, m = _point(problem, ORIGIN), len(problem.constraints)
    basis, others, walls = [origin], [], []
    for i, constraint in enumerate(problem.constraints):
        unit = [fmpq(int(row == i)) for row in range(m + 1)]
        up = Column(limit if constraint.is_equality else ZERO, unit)
        down = Column(limit, [-entry for entry in unit])
        walls += [up, down] if constraint.is_equality else [down]
        basis.append(down if origin.entries[i] > 0 else up)
        others.append(up if origin.entries[i] > 0 else down)
    program = Simplex(basis, [*[ZERO] * m, ONE])
    corners = [x for x in landmarks(problem) if not any(isinstance(part, Irrational) for part in x)]
    program.columns += [*others, *(_point(problem, x) for x in corners)]
    program.columns += [_direction(problem, direction) for direction in COMPASS]
    return program, walls


def _point(problem: Problem, x: Point) -> Column:
    """The condition g(α) ≤ L(x, α)."""
    f0, *others = (f(x) for f in problem.functions)
    return Column(f0, [*others, ONE])


def _direction(problem: Problem, direction: Point) -> Column:
    """The condition that L does not bend down that way; or if nothing bends at all, that it does not fall."""
    rates = [f.curvature(direction) for f in problem.functions]
    f0, *others = rates if any(rates) else [f.slope(direction) for f in problem.functions]
    return Column(f0, [*others, ZERO])


def _cuts(problem: Problem, alpha: Sequence[fmpq], ceiling: fmpq) -> list[Column]:
    """Conditions which show that g(α) is no more than it is."""
    L = problem.lagrangian(alpha)
    g = L.lowest()
    if isinstance(g, Lowest):
        return [_point(problem, _short(g.x))]
    if L.curvature(g.direction) < 0:
        return [_direction(problem, _most_bent(L))]
    # L falls along a straight line, so far enough along it L is well below the ceiling.
    far = (abs(L.r - ceiling) + abs(ceiling) + 1) / -L.slope(g.direction)
    x = (far * g.direction[0], far * g.direction[1])
    heading = [part / max(map(abs, x)) for part in x]
    *_, (d1, d2) = _simplified(heading)
    return [_point(problem, _short(x)), _direction(problem, (d1, d2))]


def _most_bent(L: Quadratic) -> Point:
    """Nearly the eigenvector of the least eigenvalue of L's curvature."""
    size = max(abs(L.a), abs(L.b), abs(L.c))
    a, b, c = (float(coefficient / size) for coefficient in L[:3])
    return _short(np.linalg.eigh([[a, b / 2], [b / 2, c]]).eigenvectors[:, 0].tolist())


def _short(x: Sequence[Exact]) -> Point:
    """A point nearby with few digits, so that the linear program's numbers stay small."""
    return rational(float(x[0])), rational(float(x[1]))


def _simplified(alpha: Sequence[fmpq]) -> Iterator[list[fmpq]]:
    """Simple fractions near α. The best α is often one of them, and g may be −∞ all around it."""
    fractions = [Fraction(float(a)) for a in alpha]
    for denominator in DENOMINATORS:
        yield [rational(a.limit_denominator(denominator)) for a in fractions]

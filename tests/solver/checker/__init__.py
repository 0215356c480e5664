"""An independent judge of a result. It shares no code, no threshold and no arithmetic with the solver.

It reads only JSON. It takes the claimed cases, solves their equations itself, and checks the KKT conditions
and that no other optimum has other cases. Then it compares every number of the result with its own.
"""

import json
from contextlib import suppress
from fractions import Fraction
from itertools import product

from mpmath import iv

from tests.solver.checker.algebra import can_cancel, can_reach, dependent, negative
from tests.solver.checker.face import Face
from tests.solver.checker.reals import NeedsDigits
from tests.solver.checker.statement import Statement, exact

DIGITS = (60, 250, 1500, 6000)
PROMISED = Fraction(1, 10**7)  # the relative error that the manual allows a result's numbers
UNDERFLOW, OVERFLOW = Fraction(1, 10**300), 10**308  # float64's range


class CannotJudge(Exception):
    """Some sign is too hard for the checker, so the result is neither right nor wrong."""


def check(solution, numbers=True):
    """`judge`, on the JSON of a solution and of its scene."""
    judge(*json.loads(json.dumps([solution.scene.to_dict(), solution.to_dict()])), numbers)


def judge(scene, result, numbers=True):
    """Raise AssertionError unless the result is right. Without `numbers`, only its status and cases count."""
    assert result["status"] != "undecided" and "undecided" not in (result["cases"] or ()), "undecided"
    for iv.dps in DIGITS:
        with suppress(NeedsDigits):
            _judge(scene, result, numbers)
            return
    raise CannotJudge


def _judge(scene, result, numbers):
    s = Statement(scene)
    assert (result["status"] == "unbounded") == s.nu_is_too_large, "status"
    if result["status"] == "infeasible":
        _check_infeasible(s, result["common_point"])
    elif result["status"] != "unbounded":
        test = scene.get("test") or {}
        tests = [(tuple(map(exact, x)), y) for x, y in zip(test.get("points", ()), test.get("labels") or ())]
        face = Face(s, result, [x for x, _ in tests])
        _check_kkt(face)
        _check_optimal_set(face, flags=numbers or result["on_margin"] is not None)
        is_trivial = s.nu and _objective(face) == 0
        assert result["status"] == ("trivial" if is_trivial else "optimal"), "status"
        if numbers:
            _check_alpha(face)
            _check_values(face)
        if numbers and tests and result.get("test_errors") is not None:
            b = _offset(face, face.theta) - face.penalised_b
            assert result["test_errors"] == sum((face.inner[x] + b) * y <= 0 for x, y in tests), "test_errors"


def _check_infeasible(s, point):
    assert s.form == "hard" and can_cancel([s.column(row) for row in s.rows]), "status"
    if s.kernel["name"] == "linear" and s.has_free_b:
        rounding = max(abs(v) for x in s.X for v in x) / 10**15
        corners = list(product(*((Fraction(v) - rounding, Fraction(v) + rounding) for v in point)))
        for label in (1, -1):
            members = [x for x, y in zip(s.X, s.y) if y == label]
            hull = [[u - v for u, v in zip(x, corner)] for x in members for corner in corners]
            assert can_cancel(hull), "common_point"


def _check_kkt(face):
    s = face.statement
    assert all(face.excess(group) == 0 for group in range(len(s.totals))), "the dual's equalities"
    moves = dependent([s.column(row) for row in face.free]) if len(face.basis) < len(face.free) else ()
    movable = [row for row, can_move in zip(face.free, moves) if can_move]
    outside = [row for row in face.free if not _is_inside(face.a[row], row)]
    assert set(outside) <= set(movable), "a free α is not between its bounds"
    assert not outside or _can_move_inside(face, movable), "no optimum has all free α between their bounds"
    for row, slope in face.slope.items():
        allowed = {"low": (0, 1), "free": (0,), "cap": (-1, 0)}[face.state[row]]
        assert slope.sign() in allowed, "complementary slackness"


def _is_inside(a, row):
    return a > row.low and (row.cap is None or a < row.cap)


def _can_move_inside(face, rows):
    """Whether some a strictly between the bounds has the same Σ a·column.

    Scaled by some k, its distances p from `low` and q from `cap` are all at least 1. The unknowns are
    p − 1, q − 1 and k − 1.
    """
    columns, capped = [face.statement.column(row) for row in rows], [row for row in rows if row.cap]
    heights = [(face.a[row] - row.low).value for row in rows]
    total = [sum(height * entry for height, entry in zip(heights, entries)) for entries in zip(*columns)]
    unknowns = [column + [int(row is other) for other in capped] for row, column in zip(rows, columns)]
    unknowns += [[0] * len(total) + [int(row is other) for other in capped] for row in capped]
    unknowns.append(negative(total + [row.cap - row.low for row in capped]))
    return can_reach(unknowns, [-sum(entries) for entries in zip(*unknowns)])


def _check_optimal_set(face, flags):
    """No optimal α takes a "zero" or "bound" point off its bound, and just the marked α's vary."""
    s, result = face.statement, face.result
    tied = [row for row in s.rows if face.slope[row] == 0]
    varying = [] if s.is_squared else _varying(face, tied)
    on_margin = [row for row in tied if not (row.ridge and row in face.free)]
    for key, rows in {"alpha_varies": varying, "on_margin": on_margin}.items() if flags else ():
        assert result[key] == [any(i in row.points for row in rows) for i in range(s.n)], key
    for row in face.free:
        if row.low:  # ε = 0
            case = "zero" if face.a[row] == 0 and row not in varying else "free"
            assert {result["cases"][i] for i in row.points} == {case}, "cases"


def _varying(face, tied):
    s = face.statement
    free = [s.column(row) for row in face.free]
    either_way = free + [negative(column) for column in free]
    inward = [s.column(row) for row in tied if face.state[row] == "low"]
    inward += [negative(s.column(row)) for row in tied if face.state[row] == "cap"]
    surplus = []
    if s.form == "nu" and face.result["status"] == "trivial":  # then Σα may exceed ν
        surplus = [[0] * (len(s.column(s.rows[0])) - len(s.totals)) + [-1] * len(s.totals)]
    assert not can_cancel(inward, either_way + surplus), "a case does not hold in every optimum"
    moves = dependent(free + (surplus if can_cancel(surplus, either_way) else []))
    return [row for row, can_move in zip(face.free, moves) if can_move or len(row.points) > 1]


def _objective(face):
    """The dual's value. By the slopes' definition, aᵀ(Q + D)a = Σ a·(slope + target) − Σ θ·total."""
    s = face.statement
    linear = sum((face.a[row] * row.target for row in s.rows), face.zero)
    at_bounds = sum(face.slope[row] * getattr(row, at) for row, at in face.state.items() if at != "free")
    quadratic = linear + at_bounds - sum(theta * total for theta, total in zip(face.theta, s.totals))
    return (linear - quadratic / 2) / (s.n if s.form == "lambda" else 1)


def _offset(face, theta):
    if not face.statement.has_free_b:
        return face.penalised_b
    return _mean(theta[0], theta[1], -1) if face.statement.nu else theta[0]


def _mean(p, q, sign=1):
    return None if p is None or q is None else (p + q * sign) / 2


def _check_alpha(face):
    """Where α varies, the rounding of the rows that were taken from the result carries over to the basis."""
    s, alpha = face.statement, face.result["alpha"]
    for row in s.rows:
        if any(alpha[i] is None for i in row.points):
            _assert_near(None, face.a[row], "α")
            continue
        relation = face.relations.get(face.free.index(row), ()) if row in face.free else ()
        carried = sum(abs(float(r) * face.claimed(other)) for r, other in zip(relation, face.free) if r)
        _assert_near(face.claimed(row), face.a[row], "α", PROMISED * Fraction(carried))
    for i, a in enumerate(alpha):
        assert a is None or a >= 0 or s.form == "regression", "α"
        assert s.cap(i) is None or abs(a) <= s.cap(i) * (1 + PROMISED), "α"


def _check_values(face):
    s, result = face.statement, face.result
    _assert_near(result["objective"], _objective(face), "objective")
    if (text := result["objective_exact"]) and len(text) < 4000:  # Python reads no longer integer
        assert _objective(face) == Fraction(text), "objective_exact"
    for i in range(s.n):
        rows = [row for row in s.rows if i in row.points]
        slack = sum((_slack(face, row) for row in rows), face.zero)
        _assert_near(result["slack"][i], slack, "slack")
    for got, want in zip(result["w"] or (), face.w, strict=True):
        _assert_near(got, want, "w")

    lows, highs = ([interval[end] for interval in face.intervals] for end in (0, 1))
    offsets = [face.theta, [*lows[:1], *highs[1:]], [*highs[:1], *lows[1:]]]
    values = {"b": [_offset(face, theta) for theta in offsets]} if s.form != "one-class" else {}
    if s.nu:
        means = (_mean(theta[0], theta[-1]) for theta in (face.theta, highs, lows))
        values["rho"] = [None if mean is None else -mean for mean in means]
    # b is a difference of numbers as large as the margins' level, so it may carry their rounding.
    rounding = Fraction(abs(result["rho"] or 0) if s.nu else 1) / 10**12
    for key, wanted in values.items():
        for got, want in zip([result[key], *result[f"{key}_interval"]], wanted, strict=True):
            _assert_near(got, want, key, rounding)


def _slack(face, row):
    if row.ridge:
        return face.a[row] * row.ridge
    if face.state[row] == "low":
        return face.slope[row] if row.low else face.zero
    return -face.slope[row]


def _assert_near(got, want, what, allowance=0):
    if want is None:
        assert got is None, what
    elif got is None:
        assert not want.is_near(0, OVERFLOW), what
    else:
        assert want.is_near(Fraction(got), abs(Fraction(got)) * PROMISED + allowance + UNDERFLOW), what

"""An independent judge of a solution. It shares no code with the solver, and no arithmetic library.

For linear and poly it checks the claimed α, b and ρ against the KKT conditions in Fractions. For RBF and
Laplace it takes only the claimed cases, solves their equations with mpmath, and checks every inequality.
"""

from collections import Counter
from fractions import Fraction
from math import isclose

import mpmath


class NeedsDigits(Exception):
    pass


class Statement:
    """A scene's JSON, read afresh."""

    def __init__(self, scene):
        model = scene["model"]
        self.X = [tuple(Fraction(repr(float(v))) for v in point) for point in scene["points"]]
        self.y, self.n = list(scene["labels"]), len(self.X)
        self.form, self.offset, self.kernel = model["form"], model["offset"], model["kernel"]
        self.exact = self.kernel["name"] in ("linear", "poly")
        value = Fraction(str(model.get({"lambda": "lam"}.get(self.form, self.form), 1)))
        self.nu = value if self.form == "nu" else None
        self.cap = {"hard": None, "C": value, "lambda": Fraction(1), "nu": Fraction(1, self.n)}[self.form]
        self.to_w = 1 / (self.n * value) if self.form == "lambda" else Fraction(1)  # w = to_w · v(α)

    def K(self, x, z):
        k = self.kernel
        if k["name"] == "linear":
            return x[0] * z[0] + x[1] * z[1]
        gamma = Fraction(str(k["gamma"]))
        if k["name"] == "poly":
            return (gamma * (x[0] * z[0] + x[1] * z[1]) + Fraction(str(k["coef0"]))) ** k["degree"]
        power = 2 if k["name"] == "rbf" else 1
        return mpmath.exp(-real(gamma * (abs(x[0] - z[0]) ** power + abs(x[1] - z[1]) ** power)))

    def column(self, i):
        """Point i's part in w and in Σαy, in any basis: Σ dᵢ·column(i) = 0 is what keeps both."""
        (u, v), k = self.X[i], self.kernel
        if self.exact:
            top = k["degree"] if k["name"] == "poly" else 1
            degrees = range(top + 1) if k["name"] == "poly" and k["coef0"] else [top]
            features = [u ** (d - j) * v**j for d in degrees for j in range(d + 1)]
        else:
            features = [Fraction(place == self.X[i]) for place in sorted(set(self.X))]
        return [self.y[i] * f for f in [*features, Fraction(self.offset)]]


def real(x):
    return mpmath.mpf(x.numerator) / x.denominator


def check(solution):
    """Raise AssertionError unless everything in the solution's result is right."""
    s, result = Statement(solution.scene.to_dict()), solution.to_dict()
    too_large = s.nu and s.offset and s.nu > Fraction(2 * min(s.y.count(1), s.y.count(-1)), s.n)
    assert (result["status"] == "unbounded") == bool(too_large), "status"
    if result["status"] == "infeasible":
        _check_infeasible(s, solution.common_point)
    elif result["status"] == "trivial" and not s.exact:
        alpha = [Fraction(a).limit_denominator(10**9) for a in result["alpha"]]
        assert not any(_combination(s, alpha)), "w = 0"
        _check_optimum(s, result, alpha, [0] * s.n, 0, 0, Fraction, 0)
        _check_optimal_set(s, result, alpha)
    elif s.exact and not too_large:
        o = solution.optimum
        v = [sum(a * y * s.K(x, z) for a, y, z in zip(o.alpha, s.y, s.X) if a) * s.to_w for x in s.X]
        objective = _check_optimum(s, result, list(o.alpha), v, o.b, o.level, Fraction, 0)
        assert o.objective == objective
        assert len(result["objective_exact"]) > 4000 or Fraction(result["objective_exact"]) == objective
        _check_optimal_set(s, result, list(o.alpha))
    elif not too_large:
        _check_in_high_precision(s, result)


def _check_optimum(s, result, alpha, v, b, level, number, tie):
    """The four KKT conditions, where v[i] = ⟨w, φ(xᵢ)⟩; then every number of the result."""
    cap = None if s.cap is None else number(s.cap)
    outside = [y * (f + b) - level for y, f in zip(s.y, v)]
    cases = ["zero" if abs(a) <= tie else "bound" if cap and abs(a - cap) <= tie else "free" for a in alpha]
    assert result["cases"] == cases, "cases"
    assert all(a >= -tie and (cap is None or a <= cap + tie) for a in alpha), "dual feasibility"
    assert abs(sum(a * y for a, y in zip(alpha, s.y))) <= tie if s.offset else b == 0, "stationarity in b"
    assert (level >= 0 and abs(sum(alpha) - number(s.nu)) <= tie) if s.nu else level == 1, "stationarity in ρ"
    for case, g in zip(cases, outside):
        assert (case == "bound" or g >= -tie) and (case == "zero" or g <= tie), "complementary slackness"

    half_norm = sum(a * y * f for a, y, f in zip(alpha, s.y, v)) / 2
    objective = -half_norm if s.nu else (sum(alpha) - half_norm) / (s.n if s.form == "lambda" else 1)
    assert (result["status"] == "trivial") == bool(s.nu and objective == 0), "status"
    assert result["on_margin"] == [abs(g) <= tie for g in outside], "on_margin"
    _assert_close([result["objective"], *result["alpha"]], [objective, *alpha], 1e-300, "objective and α")
    _assert_close(result["slack"], [max(-g, 0) for g in outside], 1e-300, "slack")
    _assert_close([result["b"], result["rho"] or 0], [b, level if s.nu else 0], 1e-15 * level, "b and ρ")
    for key, interval in _intervals(s, cases, v).items():
        _assert_close(result[key], interval, 1e-12 * level, key)
    if s.kernel["name"] == "linear":
        _assert_close(result["w"], [s.to_w * c for c in _combination(s, alpha)[:2]], 0, "w")
    return objective


def _intervals(s, cases, v):
    """All b, and ρ, that the KKT inequalities allow."""

    def allowed(label, level):
        """The t with y·v + y·t ≥ level below the cap and ≤ level above 0, over one class or all."""
        points = [(y, y * level - f, c) for y, f, c in zip(s.y, v, cases) if label in (y, None)]
        lows = [t for y, t, c in points if c != ("bound" if y > 0 else "zero")]
        highs = [t for y, t, c in points if c != ("zero" if y > 0 else "bound")]
        return max(lows, default=None), min(highs, default=None)

    def mean(p, q, sign=1):
        return None if p is None or q is None else (p + sign * q) / 2

    if not s.nu:
        return {"b_interval": allowed(None, 1) if s.offset else (0, 0)}
    if not s.offset:
        low = max(y * f for y, f, c in zip(s.y, v, cases) if c != "zero")
        high = min((y * f for y, f, c in zip(s.y, v, cases) if c != "bound"), default=None)
        return {"b_interval": (0, 0), "rho_interval": (low, high)}
    (p0, p1), (q0, q1) = allowed(1, 0), allowed(-1, 0)  # b − ρ and b + ρ
    return {"b_interval": (mean(p0, q0), mean(p1, q1)), "rho_interval": (mean(q0, p1, -1), mean(q1, p0, -1))}


def _check_optimal_set(s, result, alpha):
    """No optimal α takes a "zero" or "bound" point off its bound, and just the marked α's vary."""
    column = [[*s.column(i), Fraction(bool(s.nu))] for i in range(s.n)]
    free = [i for i in range(s.n) if result["cases"][i] == "free"]
    inward = [
        column[i] if alpha[i] == 0 else _negative(column[i])
        for i in range(s.n)
        if result["on_margin"][i] and i not in free
    ]
    either_way = [c for i in free for c in (column[i], _negative(column[i]))]
    surplus = [[0] * (len(column[0]) - 1) + [-1]] if result["status"] == "trivial" else []  # Σα − ν ≥ 0
    assert not (inward and _cancel(inward, either_way + surplus)), "a case does not hold in every optimum"
    growth = surplus if surplus and _cancel(surplus, either_way) else []
    dependent = _dependent([column[i] for i in free] + growth)
    assert result["alpha_varies"] == [i in free and dependent[free.index(i)] for i in range(s.n)], "varies"


def _check_infeasible(s, point):
    assert s.form == "hard" and _cancel([s.column(i) for i in range(s.n)], []), "status"
    if s.kernel["name"] == "linear" and s.offset:
        for label in (1, -1):
            hull = [[x[0] - point[0], x[1] - point[1]] for x, y in zip(s.X, s.y) if y == label]
            assert _cancel(hull, []), "common_point"


def _check_in_high_precision(s, result):
    for digits in (80, 400, 1400, 5000):
        with mpmath.workdps(digits):
            try:
                _solve_and_check(s, result, digits)
                return
            except (NeedsDigits, ZeroDivisionError, AssertionError):
                if digits == 5000:
                    raise


def _solve_and_check(s, result, digits):
    """Solve the claimed cases' equations for the free α, b and ρ."""
    cases, places = result["cases"], list(zip(s.X, s.y))
    copies, known = Counter(places), {}
    assert "undecided" not in cases
    assert result["alpha_varies"] == [c == "free" and copies[p] > 1 for c, p in zip(cases, places)], "varies"

    def K(x, z):
        key = tuple(sorted((abs(x[0] - z[0]), abs(x[1] - z[1]))))
        return known[key] if key in known else known.setdefault(key, s.K(x, z) * real(s.to_w))

    free = sorted({p for p, case in zip(places, cases) if case == "free"})
    alpha = [real(s.cap) if case == "bound" else mpmath.mpf(0) for case in cases]

    def values():
        return [mpmath.fsum(a * y * K(x, z) for a, (z, y) in zip(alpha, places) if a) for x in s.X]

    # Unknown thresholds: b for all points; or, in the ν form, one for each class or one for both.
    if s.nu:
        groups = [(1,), (-1,)] if s.offset else [(1, -1)]
        rows = [[int(y in group) for y in s.y] for group in groups]
        totals = [real(s.nu) / len(groups)] * len(groups)
    else:
        rows, totals = ([s.y], [0]) if s.offset else ([], [])
    at, v, target = [places.index(p) for p in free], values(), 0 if s.nu else 1
    pinned = [k for k, row in enumerate(rows) if any(row[i] for i in at)]
    system = [
        [y * yz * K(x, z) for z, yz in free] + [rows[k][i] for k in pinned] + [target - y * v[i]]
        for i, (x, y) in zip(at, free)
    ] + [
        [rows[k][i] for i in at] + [0] * len(pinned) + [totals[k] - mpmath.fdot(rows[k], alpha)]
        for k in pinned
    ]
    unknowns = _gauss([[mpmath.mpf(entry) for entry in row] for row in system])
    alpha = [unknowns[free.index(p)] / copies[p] if p in free else a for p, a in zip(places, alpha)]
    v = values()

    thresholds = []
    for row in rows:  # the middle of what the inequalities allow, or its finite end
        members = [(r, (target - y * f) * r, c) for r, y, f, c in zip(row, s.y, v, cases) if r]
        lows = [t for r, t, c in members if c != ("bound" if r > 0 else "zero")]
        highs = [t for r, t, c in members if c != ("zero" if r > 0 else "bound")]
        ends = [pick(side) for pick, side in ((max, lows), (min, highs)) if side]
        thresholds.append(sum(ends) / len(ends))
    if s.nu:
        b, level = (thresholds[0] - thresholds[-1]) / 2, -(thresholds[0] + thresholds[-1]) / 2
    else:
        b, level = sum(thresholds), 1
    # With few digits the tolerance is wide. That only makes ties of strict claims, and so fails them.
    corners = [tuple(pick(axis) for axis in zip(*s.X)) for pick in (min, max)]
    limit = mpmath.mpf(10) ** -int(min(max(100 - mpmath.log(s.K(*corners)), 1000), 4500))  # as documented
    tie = max(limit, mpmath.mpf(10) ** (-digits // 2 if digits < 1400 else 150 - digits))
    _check_optimum(s, result, alpha, v, b, level, real, tie)
    claimed_ties = any(on and case != "free" for on, case in zip(result["on_margin"], cases))
    if claimed_ties and tie > limit:
        raise NeedsDigits


def _assert_close(actual, expected, tolerance, what):
    for got, want in zip(actual, expected, strict=True):
        if want is None or abs(want) > 1e308:
            assert got is None, what
        else:
            assert isclose(got, float(want), rel_tol=1e-7, abs_tol=float(tolerance)), what


def _combination(s, alpha):
    return [sum(a * c for a, c in zip(alpha, row)) for row in zip(*map(s.column, range(s.n)))]


def _negative(column):
    return [-c for c in column]


def _pivot(rows, r, c):
    rows[r] = [entry / rows[r][c] for entry in rows[r]]
    for i, row in enumerate(rows):
        if i != r and row[c]:
            rows[i] = [entry - row[c] * pivot for entry, pivot in zip(row, rows[r])]


def _gauss(rows):
    for c in range(len(rows)):
        r = max(range(c, len(rows)), key=lambda i: abs(rows[i][c]))
        rows[c], rows[r] = rows[r], rows[c]
        _pivot(rows, c, c)
    return [row[-1] for row in rows]


def _dependent(columns):
    """Whether each column takes part in some linear dependency."""
    rows, pivots = [[Fraction(c) for c in row] for row in zip(*columns)], {}
    for c in range(len(columns)):
        r = next((r for r, row in enumerate(rows) if row[c] and r not in pivots.values()), None)
        if r is not None:
            _pivot(rows, r, c)
            pivots[c] = r
    return [c not in pivots or sum(map(bool, rows[pivots[c]])) > 1 for c in range(len(columns))]


def _cancel(needed, optional):
    """Whether weights ≥ 0, with sum 1 on `needed`, add the columns up to 0: the simplex's phase 1."""
    columns = [[*c, 1] for c in needed] + [[*c, 0] for c in optional]
    rows = [[Fraction(c) for c in row] for row in zip(*columns, [0] * len(needed[0]) + [1])]
    basis = list(range(-len(rows), 0))
    rows.append([sum(column) for column in zip(*rows)])
    while (c := next((c for c in range(len(columns)) if rows[-1][c] > 0), None)) is not None:
        _, _, r = min((row[-1] / row[c], basis[r], r) for r, row in enumerate(rows[:-1]) if row[c] > 0)
        _pivot(rows, r, c)
        basis[r] = c
    return rows[-1][-1] == 0

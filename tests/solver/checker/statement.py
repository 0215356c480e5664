"""A scene's JSON, read afresh as one program over rows.

    maximise  Σ target·a − ½ ‖Σ a·sign·φ(x)‖² − ½ Σ ridge·a²    over  low ≤ a ≤ cap,
    where each group of rows has a fixed Σ part·a

A point gives one row, or in regression two of opposite sign. Equal rows are merged, and share their caps.
"""

import ast
import operator
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from tests.solver.checker import reals

OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
FUNCTIONS = {"abs": abs, "min": min, "max": max}
FUNCTIONS |= {name: getattr(reals, name) for name in ("sqrt", "exp", "log", "sin", "cos")}


def exact(number):
    """0.1 is 1/10, and "2/9" is 2/9."""
    return Fraction(str(number))


@dataclass(eq=False)
class Row:
    points: list[int]
    x: tuple
    sign: int
    target: Fraction
    low: Fraction
    cap: Fraction | None
    ridge: Fraction
    group: int | None
    part: int


class Statement:
    """The rows of a scene, and its kernel."""

    def __init__(self, scene):
        model = self.model = scene["model"]
        self.form, self.kernel = model["form"], model.get("kernel", {"name": "linear"})
        self.X = [tuple(map(exact, point)) for point in scene["points"]]
        self.n, self.y = len(self.X), scene.get("labels") or [1] * len(self.X)
        if self.form == "regression":
            self.X, self.t = [point[:1] for point in self.X], [point[1] for point in self.X]
        offset = self.form != "one-class" and model.get("offset", True)
        self.has_free_b, self.has_penalised_b = offset is True, offset == "penalised"
        self.nu = exact(model["nu"]) if self.form in ("nu", "one-class") else None
        self.to_w = 1 / (self.n * exact(model["lam"])) if self.form == "lambda" else Fraction(1)
        self.is_squared = self.form == "C" and model.get("loss") == "squared"
        self.weights = self._weights(scene)
        self.features = cache(self._features)
        self.totals = self._totals()
        self.rows = self._rows()

    @property
    def nu_is_too_large(self):
        smaller = min(self.y.count(1), self.y.count(-1))
        return self.form == "nu" and self.has_free_b and self.nu > Fraction(2 * smaller, self.n)

    @property
    def has_w(self):
        return self.kernel["name"] in ("linear", "features")

    def K(self, x, z):
        """(c, d) such that K(x, z) = c·e^(−d)."""
        name = self.kernel["name"]
        if self.has_w:
            return sum(u * v for u, v in zip(self.features(x), self.features(z))), 0
        gamma = exact(self.kernel["gamma"])
        if name == "poly":
            inner = sum(u * v for u, v in zip(x, z))
            return (gamma * inner + exact(self.kernel["coef0"])) ** self.kernel["degree"], 0
        return 1, gamma * sum(abs(u - v) ** {"rbf": 2, "laplace": 1}[name] for u, v in zip(x, z))

    def column(self, row):
        """The row's part in w and in the groups' sums: Σ d·column = 0 is what keeps them all."""
        features = [*self.features(row.x), int(self.has_penalised_b)]
        parts = [row.part if row.group == group else 0 for group in range(len(self.totals))]
        return [row.sign * feature for feature in features] + parts

    def cap(self, i):
        if self.form == "hard" or self.is_squared:
            return None
        if self.nu:
            return Fraction(1, self.n) if self.form == "nu" else 1 / (self.nu * self.n)
        return self.weights[i] * (1 if self.form == "lambda" else exact(self.model["C"]))

    def _features(self, x):
        """φ(x); or, where there is no w, coordinates with the same linear dependencies."""
        name = self.kernel["name"]
        if name == "linear":
            return x
        if name == "features":
            variables = {"x": x[0], "x1": x[0], "x2": x[-1]}
            trees = (ast.parse(text.replace("^", "**"), mode="eval") for text in self.kernel["map"])
            return [_evaluate(tree.body, variables) for tree in trees]
        if name == "poly":
            top = self.kernel["degree"]
            degrees = range(top + 1) if exact(self.kernel["coef0"]) else [top]
            if len(x) == 1:
                return [x[0] ** d for d in degrees]
            return [x[0] ** (d - j) * x[1] ** j for d in degrees for j in range(d + 1)]
        return [int(place == x) for place in dict.fromkeys(self.X)]  # distinct places are independent

    def _weights(self, scene):
        of_class = self.model.get("class_weights") if self.form != "regression" else None
        positive, negative = map(exact, of_class or (1, 1))
        weights = map(exact, scene.get("weights") or [1] * self.n)
        return [weight * (positive if y > 0 else negative) for weight, y in zip(weights, self.y)]

    def _totals(self):
        """Σαy = 0; or Σα = ν, which with b is ν/2 in each class; or Σα = 1."""
        if self.form == "nu":
            return [self.nu / 2] * 2 if self.has_free_b else [self.nu]
        if self.form == "one-class":
            return [1]
        return [0] if self.has_free_b else []

    def _sides(self, i):
        """The sign and the target of each row of point i."""
        if self.form != "regression":
            return [(self.y[i], 0 if self.nu else 1)]
        epsilon = exact(self.model["epsilon"])
        return [(sign, sign * self.t[i] - epsilon) for sign in ((1, -1) if epsilon else (1,))]

    def _rows(self):
        alike = defaultdict(list)
        for i, x in enumerate(self.X):
            for sign, target in self._sides(i):
                alike[x, sign, target, i if self.is_squared else None].append(i)
        return [self._row(points, x, sign, target) for (x, sign, target, _), points in alike.items()]

    def _row(self, points, x, sign, target):
        cap = self.cap(points[0]) and sum(map(self.cap, points))
        # With ε = 0 the dual has no kink at α = 0, so one row runs from −cap to cap.
        low = -cap if self.form == "regression" and not exact(self.model["epsilon"]) else 0
        ridge = 1 / (2 * exact(self.model["C"]) * self.weights[points[0]]) if self.is_squared else 0
        group = 1 if len(self.totals) == 2 and sign < 0 else 0 if self.totals else None
        return Row(points, x, sign, target, low, cap, ridge, group, 1 if self.nu else sign)


def _evaluate(node, variables):
    match node:
        case ast.Constant(value):
            return exact(value)
        case ast.Name(name):
            return variables[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand, variables)
        case ast.BinOp(left, ast.Pow(), right):
            return _evaluate(left, variables) ** int(ast.unparse(right))
        case ast.BinOp(left, operation, right):
            return OPERATORS[type(operation)](_evaluate(left, variables), _evaluate(right, variables))
        case ast.Call(ast.Name(name), arguments):
            return FUNCTIONS[name](*(_evaluate(argument, variables) for argument in arguments))
    raise NotImplementedError(ast.unparse(node))

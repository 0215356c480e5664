"""A typed feature map φ, such as x1^2, sqrt(2)*x1*x2, x2^2."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from svmviz.model import expressions
from svmviz.model.checking import quoted
from svmviz.model.expressions import Expression
from svmviz.model.expressions.surds import rationals
from svmviz.model.limits import MAX_FEATURE_VALUE, MAX_FEATURES, MAX_FORMULA_LENGTH, InputError
from svmviz.model.points import Point, Points, as_array
from svmviz.model.text import as_written

VARIABLES = {1: ("x",), 2: ("x1", "x2")}
FIRST_MAP = {1: ("x", "x^2"), 2: ("x1", "x2", "x1^2 + x2^2")}  # for a user who has typed none yet


def read_map(value: Any) -> tuple[str, ...]:
    """The features in a list of formulas, or in one text with commas between them."""
    formulas = _formulas_in(value) if isinstance(value, str) else value
    if not isinstance(formulas, list | tuple) or not all(isinstance(text, str) for text in formulas):
        raise InputError('The map must be a list of formulas, such as ["x1", "x2^2"].')
    return tuple(text.encode(errors="replace").decode() for text in formulas)


def _formulas_in(text: str) -> list[str]:
    """The list may stand in brackets, as books write it: (x1^2, x2^2)."""
    text = text.strip()
    depths = list(accumulate((sign in "([") - (sign in ")]") for sign in text))
    is_enclosed = len(text) > 2 and all(depths[:-1]) and not depths[-1]
    inside = expressions.split(text[1:-1]) if is_enclosed else []
    return inside if len(inside) > 1 else expressions.split(text)


def check_size(formulas: Sequence[str], needed: bool) -> None:
    if needed and not formulas:
        raise InputError('The features kernel needs a "map" of at least one feature, such as x1^2.')
    if len(formulas) > MAX_FEATURES:
        raise InputError(f"{len(formulas)} features are more than the limit of {MAX_FEATURES}.")
    for k, text in enumerate(formulas, 1):
        if len(text) > MAX_FORMULA_LENGTH:
            raise InputError(f"Feature {k} is longer than the limit of {MAX_FORMULA_LENGTH} characters.")


@lru_cache(maxsize=64)
def parse_map(formulas: tuple[str, ...], dimension: int) -> tuple[Expression, ...]:
    """The features, in x on a line and in x1 and x2 in the plane."""
    features = []
    for k, text in enumerate(formulas, 1):
        try:
            features.append(expressions.parse(text, VARIABLES[dimension]))
        except InputError as error:
            raise InputError(f"Feature {k}: {error}") from None
    return tuple(features)


def check_defined(features: tuple[Expression, ...], points: tuple[Point, ...], noun: str) -> None:
    """Refuse a feature that has no value at one of the points, and name both."""
    if not features or not points:
        return
    points = Points.checked(points, noun)
    vetted_for, moved = points.vetted
    if rows := moved if vetted_for == features else range(len(points)):
        _check_rows(features, points, rows, noun)
    points.vetted = features, ()


def _check_rows(features: tuple[Expression, ...], points: Points, rows: Sequence[int], noun: str) -> None:
    inputs = [points[i][: len(features[0].variables)] for i in rows]  # without a regression's targets
    X = as_array(inputs)
    exact_X = rationals(inputs) if any(feature.may_be_undefined for feature in features) else None
    for k, feature in enumerate(features, 1):
        # Floats alone would miss 1/(x − 0.1 − 0.2) at 0.3, which they round to a finite number.
        values = feature.floats(X)
        undefined = np.isnan(values)
        if exact_X is not None:
            undefined |= ~feature.is_defined(exact_X)
        for i in np.flatnonzero(undefined | (abs(values) > MAX_FEATURE_VALUE))[:1]:
            fault = "is undefined" if undefined[i] else f"is beyond the limit of ±{MAX_FEATURE_VALUE:g}"
            place = ", ".join(map(as_written, inputs[i]))
            where = f"{noun} {rows[i] + 1}, ({place})"
            raise InputError(f"Feature {k}, {quoted(feature.text)}, {fault} at {where}.")


def kernel_tex(features: Sequence[Expression]) -> str:
    """The kernel that the map induces, Σ φₖ(x) φₖ(z)."""
    return " + ".join(feature.times_itself_tex({"x": "z", "x1": "z1", "x2": "z2"}) for feature in features)

"""A scene's parts from what a scikit-learn user has to hand: arrays, DataFrames, any two labels."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from svmviz.model.checking import listed, quoted
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_NAME_LENGTH, InputError
from svmviz.model.points import Point, as_array, read_points
from svmviz.model.svm import Model, implied_form

LabelValue = bool | int | float | str
LabelValues = tuple[LabelValue, LabelValue]  # what the user calls +1, and −1

_CLASSES_NAMED = 5  # in the message about too many


def parts(X: Any, y: Any, keywords: dict[str, Any]) -> dict[str, Any]:
    """The fields of the scene that `Scene.from_arrays` describes."""
    points, axes = inputs(X), _column_names(X)
    keywords = implied_form(keywords)
    form = Model(keywords.get("form", Model().form))
    if y is None and not form.is_one_class:
        raise InputError(f'The {form.form} form needs y. For points without labels, give form="one-class".')
    values = label_values(y) if form.is_classifier else None
    labels = signs(y, values) if form.is_classifier else ()
    if "class_weights" in keywords:
        keywords |= {"class_weights": _class_weights(keywords["class_weights"], labels, values)}
    model = Model().changed(**resolved(keywords, as_array(points)))
    if form.is_regression:
        points, axes = _with_targets(points, y), axes[:1] + _column_names(y)
    display = {
        "axes": (*axes, "")[:2] if any(axes) else None,
        "classes": None if values is None or values == (1, 0) else tuple(map(_name, values)),
    }
    return {"points": points, "labels": labels, "model": model, "label_values": values, "display": display}


def inputs(X: Any, noun: str = "point") -> tuple[Point, ...]:
    """The rows of X. A flat list is points on a line."""
    values = _values(X, "X")
    return read_points(values[:, None] if values.ndim == 1 and not _is_ragged(values) else values, noun)


def resolved(keywords: dict[str, Any], X: Array) -> dict[str, Any]:
    """The model's keywords, with C = ∞ and the γ that scikit-learn takes from the data spelt out."""
    keywords = dict(keywords)
    if isinstance(keywords.get("C"), Real) and keywords["C"] == math.inf:
        if keywords.get("form", "C") not in ("C", "hard"):
            raise InputError(f"C = inf means a hard margin, which the {keywords['form']} form cannot have.")
        del keywords["C"]
        keywords["form"] = "hard"
    gamma = keywords.get("gamma")
    if isinstance(gamma, str) and gamma in ("scale", "auto"):
        variance = X.var() if X.size and gamma == "scale" else 1.0
        keywords["gamma"] = 1 / (X.shape[1] * variance) if variance > 0 else 1.0
    return keywords


def label_values(y: Any) -> LabelValues | None:
    """The two labels in y, or None if they are ±1. The later one in sorted order is +1."""
    labels = _labels(y)
    try:
        found = sorted(set(labels))
    except TypeError:
        raise InputError("The labels must be all numbers or all text, with none missing.") from None
    if any(label != label for label in found):
        raise InputError("A label is missing: y holds NaN.")
    if set(found) <= {1, -1}:
        return None
    if set(found) <= {0, 1}:
        kind = type(found[0])
        return kind(1), kind(0)
    if len(found) != 2 or not all(isinstance(label, LabelValue) for label in found):
        named = listed(map(quoted, found[:_CLASSES_NAMED]))
        raise InputError(
            f"y must hold two classes, as numbers or text. It has {len(found)}, such as {named}."
        )
    return found[1], found[0]


def signs(y: Any, values: LabelValues | None) -> tuple[int, ...]:
    """The user's labels as ±1."""
    sign_of = dict(zip(values or (1, -1), (1, -1), strict=True))
    try:
        return tuple(sign_of[label] for label in _labels(y))
    except KeyError as stranger:
        raise InputError(f"The label {quoted(stranger.args[0])} is not one of the two classes.") from None


def _labels(y: Any) -> list[Any]:
    return _column(y, "y must be one label for each point.")


def _column(y: Any, message: str) -> list[Any]:
    values = _values(y, "y")
    if values.shape[1:] not in ((), (1,)) or _is_ragged(values):
        raise InputError(message)
    return [item.item() if isinstance(item, np.generic) else item for item in values.ravel().tolist()]


def _with_targets(points: tuple[Point, ...], y: Any) -> tuple[Point, ...]:
    targets = _column(y, "y must be one target for each point.")
    if points and len(points[0]) != 1:
        raise InputError("A regression has one input, so X must have one column.")
    if len(points) != len(targets):
        raise InputError(f"There are {len(points)} points but {len(targets)} targets.")
    return read_points([(x, t) for (x,), t in zip(points, targets, strict=True)])


def _class_weights(given: Any, labels: tuple[int, ...], values: LabelValues | None) -> Any:
    """Two weights, +1 first, also from "balanced" or from a dict by label."""
    if isinstance(given, str) and given == "balanced":
        return [f"{len(labels)}/{2 * labels.count(y)}" if y in labels else 1 for y in (1, -1)]
    if isinstance(given, Mapping):
        by_sign = dict(zip(signs(list(given), values), given.values(), strict=True))
        return [by_sign.get(y, 1) for y in (1, -1)]
    return given


def _values(array: Any, name: str) -> Array:
    """Lists stay objects, so that Fractions and texts keep their meaning."""
    try:
        values = np.asarray(array, dtype=None if hasattr(array, "__array__") else object)
    except ValueError:
        values = np.array(None)
    if not values.ndim:
        raise InputError(f"{name} must be a list, a dense array or a DataFrame.")
    return values


def _is_ragged(values: Array) -> bool:
    return values.dtype == object and any(isinstance(item, list | tuple | np.ndarray) for item in values.flat)


def _column_names(table: Any) -> tuple[str, ...]:
    """A DataFrame's or a Series' names, with "" for a column that has none."""
    names = getattr(table, "columns", [getattr(table, "name", None)])
    return tuple(_name(name) if isinstance(name, str) else "" for name in names)


def _name(value: Any) -> str:
    return str(value)[:MAX_NAME_LENGTH]

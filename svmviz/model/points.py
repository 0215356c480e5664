"""Lists of points, labels and weights: reading them from users' values, and checking them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Self, cast

import msgspec
import numpy as np
from msgspec.structs import force_setattr
from numpy.typing import NDArray

from svmviz.model import limits
from svmviz.model.checking import check_keys, require
from svmviz.model.exact import Ratio, datum, to_json_number
from svmviz.model.limits import InputError, check_range

Point = tuple[float, ...]  # (x₁, x₂), or (x,) on a line, or (x, t) in regression


class Points(tuple[Point, ...]):
    """Checked points, with what follows from them alone.

    A slider makes a new scene for every frame. All of them share this one object, and so its array.
    """

    array: NDArray  # n × 1 or n × 2
    with_fractions: frozenset[int]  # the points that have a typed fraction
    vetted: tuple[object, tuple[int, ...]] = None, ()  # the last map found defined here, and who moved since

    @classmethod
    def checked(cls, points: Sequence[Point], noun: str = "point", columns: int = 2) -> "Points":
        """`columns` is for where there are no points to tell it."""
        if isinstance(points, Points) and points:
            return points
        made = cls(points)
        made.array = as_array(points, noun, columns)
        check_coordinates(made.array, noun)
        rows = enumerate(points) if _has_fractions(chain.from_iterable(points)) else ()
        made.with_fractions = frozenset(i for i, point in rows if _has_fractions(point))
        return made

    def moved(self, i: int, point: Point) -> "Points":
        """A copy with point i elsewhere, for which the others are not read again."""
        points, array = list(self), self.array.copy()
        points[i] = array[i] = point
        check_coordinates(array)
        made = Points(points)
        made.array = frozen(array)
        made.with_fractions = (
            self.with_fractions | {i} if _has_fractions(point) else self.with_fractions - {i}
        )
        features, moved = self.vetted
        made.vetted = features, tuple(sorted({*moved, i}))
        return made

    @cached_property
    def first_coordinates(self) -> tuple[Point, ...]:
        return tuple(point[:1] for point in self)

    def to_json(self) -> Sequence[Sequence[float | str]]:
        if not self.with_fractions:
            return self
        points: list[Sequence[float | str]] = list(self)
        for i in self.with_fractions:
            points[i] = [to_json_number(x) for x in self[i]]
        return points


class Labels(tuple[int, ...]):
    """Checked labels ±1, which copies of a scene share as they do its `Points`."""

    @classmethod
    def checked(cls, labels: Sequence[int], n: int, noun: str = "point") -> "Labels":
        if n != len(labels):
            raise InputError(f"There are {n} {noun}s but {len(labels)} labels.")
        if isinstance(labels, Labels):
            return labels
        if strangers := set(labels) - {1, -1}:
            raise InputError(f"Labels must be 1 or -1, not {str(strangers.pop())[:20]}.")
        return cls(labels)

    @cached_property
    def array(self) -> NDArray:
        return frozen(np.array(self, dtype=int))


class Test(msgspec.Struct, frozen=True, dict=True):
    """Labelled points that are judged, and never fitted."""

    __test__ = False  # pytest takes any class of this name for its own

    points: tuple[Point, ...]
    labels: tuple[int, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "labels", Labels.checked(self.labels, self.n, "test point"))
        force_setattr(self, "points", Points.checked(self.points, "test point"))

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def X(self) -> NDArray:
        """The points, n × 1 or n × 2."""
        return cast(Points, self.points).array

    @property
    def y(self) -> NDArray:
        return cast(Labels, self.labels).array

    @cached_property
    def places(self) -> NDArray:
        """Where the points are drawn, n × 2."""
        return as_places(self.X)

    @classmethod
    def of(cls, points: Any, labels: Any) -> Self | None:
        """The test set of users' values, or None if it is empty."""
        test = cls(read_points(points, "test point"), read_labels(labels))
        return test if test.n else None

    @classmethod
    def from_dict(cls, fields: Any) -> Self | None:
        require(fields, "test set", "points", "labels")
        check_keys(fields, "test set", cls.__struct_fields__)
        return cls.of(fields["points"], fields["labels"])

    def to_dict(self) -> dict[str, Any]:
        return {"points": cast(Points, self.points).to_json(), "labels": self.labels}


def read_points(values: Any, noun: str = "point") -> tuple[Point, ...]:
    """Points from an array, or from lists of numbers, Fractions and texts such as "2/9"."""
    rows = _as_list(values, f"The {noun}s")
    try:
        return msgspec.convert(rows, tuple[Point, ...])  # quick, where all are plain numbers
    except msgspec.ValidationError:
        return tuple(_read_point(row, f"{noun} {i}") for i, row in enumerate(rows, 1))


def read_labels(values: Any) -> tuple[int, ...]:
    """Labels as whole numbers. `Labels` sees that they are ±1."""
    labels = _as_list(values, "The labels")
    try:
        return msgspec.convert(labels, tuple[int, ...])
    except msgspec.ValidationError:
        numbers = [datum(label, f"Label {i}") for i, label in enumerate(labels, 1)]
    return tuple(int(x) if x.is_integer() else x for x in numbers)  # type: ignore[misc]


def read_weights(values: Any, noun: str = "Weight") -> tuple[float, ...] | None:
    """Weights from an array or a list, or None for none."""
    if values is None:
        return None
    weights = _as_list(values, f"The {noun.lower()}s")
    try:
        return msgspec.convert(weights, tuple[float, ...])
    except msgspec.ValidationError:
        return tuple(datum(weight, f"{noun} {i}") for i, weight in enumerate(weights, 1))


def as_array(points: Sequence[Point], noun: str = "point", columns: int = 2) -> NDArray:
    """The points as floats. `columns` is for where there are no points to tell it."""
    columns = len(points[0]) if points else columns
    if columns not in (1, 2):
        raise InputError(f"The {noun}s must be n × 2, or n × 1 on a line, not {len(points)} × {columns}.")
    if set(map(len, points)) - {columns}:
        odd = next(i for i, point in enumerate(points, 1) if len(point) != columns)
        raise InputError(f"{noun.capitalize()} {odd} does not have as many coordinates as {noun} 1.")
    return frozen(np.fromiter(chain.from_iterable(points), float).reshape(len(points), columns))


def as_places(X: NDArray) -> NDArray:
    """Points on a line are drawn at height 0."""
    return X if X.shape[1] == 2 else frozen(np.column_stack([X, np.zeros(len(X))]))


def check_coordinates(X: NDArray, noun: str = "point") -> None:
    if len(X) > limits.MAX_POINTS:
        raise InputError(f"{len(X):,} {noun}s are more than the limit of {limits.MAX_POINTS:,}.")
    if not (is_within := abs(X) <= limits.MAX_COORDINATE).all():
        i, axis = np.argwhere(~is_within)[0]
        name = f"Coordinate {axis + 1} of {noun} {i + 1}"
        check_range(name, X[i, axis], -limits.MAX_COORDINATE, limits.MAX_COORDINATE)


def check_weights(weights: Sequence[float], noun: str = "Weight") -> None:
    s = np.array(weights, dtype=float)
    for i in np.flatnonzero(~((s >= limits.MIN_PARAMETER) & (s <= limits.MAX_PARAMETER)))[:1]:
        check_range(f"{noun} {i + 1}", weights[i], limits.MIN_PARAMETER, limits.MAX_PARAMETER)


def weights_to_json(weights: Sequence[float]) -> list[float | str]:
    return list(map(to_json_number, weights) if _has_fractions(weights) else weights)


def frozen(array: NDArray) -> NDArray:
    array.flags.writeable = False
    return array


def _has_fractions(numbers: Iterable[float]) -> bool:
    return Ratio in set(map(type, numbers))


def _read_point(row: Any, name: str) -> Point:
    coordinates = _as_list(row, name.capitalize())
    return tuple(datum(x, f"Coordinate {k} of {name}") for k, x in enumerate(coordinates, 1))


def _as_list(values: Any, name: str) -> Sequence[Any]:
    if hasattr(values, "__array__"):
        values = np.asarray(values).tolist()
    if not isinstance(values, list | tuple | range):
        raise InputError(f"{name} must be a list.")
    return values

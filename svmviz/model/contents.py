"""What a scene holds, checked, and what follows from it: arrays, weights, and the program's constants."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import cast

import msgspec
import numpy as np
from msgspec.structs import force_setattr
from numpy.typing import ArrayLike

from svmviz.model import feature_maps, points
from svmviz.model.arrays import LabelValues
from svmviz.model.display import Display, Source
from svmviz.model.exact import decimal
from svmviz.model.forms import Rows, Template
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.points import Labels, Point, Points, Test, frozen
from svmviz.model.svm import Model
from svmviz.model.text import plural


class Contents(msgspec.Struct, frozen=True, dict=True):
    """The fields of a `Scene`, and all that can be asked of them. `Scene` adds the ways to make one."""

    points: tuple[Point, ...] = ()
    labels: tuple[int, ...] = ()
    model: Model = Model()
    display: Display = Display()
    source: Source | None = None
    weights: tuple[float, ...] | None = None
    test: Test | None = None
    dimension: int = 2  # of x. The points decide it, where there are any
    label_values: LabelValues | None = None  # what `from_arrays` was given for +1 and −1

    def __post_init__(self) -> None:
        model = self.model
        columns = 2 if model.is_regression else self.dimension
        force_setattr(self, "points", Points.checked(self.points, columns=columns))
        columns = self._coordinates.shape[1]
        if model.is_regression and columns != 2:
            raise InputError("In regression each point must be [x, t]: the input, then the target.")
        force_setattr(self, "dimension", 1 if model.is_regression else columns)
        if model.is_classifier:
            force_setattr(self, "labels", Labels.checked(self.labels, self.n))
        elif self.labels:
            raise InputError(f"The {model.form} form has no labels. Leave them out.")
        if self.weights is not None:
            self._check_weights(self.weights)
        feature_maps.check_defined(model.kernel.expressions(self.dimension), self.points, "point")
        if self.test:
            self._check_test(self.test)

    def __repr__(self) -> str:
        counts = [plural(self.n, "point") + (" on a line" if self._coordinates.shape[1] == 1 else "")]
        if self.weights is not None:
            counts.append("weighted")
        if self.test:
            counts.append(plural(self.test.n, "test point"))
        return f"Scene({', '.join(counts)}, {self.model.summary})"

    def _check_weights(self, weights: tuple[float, ...]) -> None:
        self.model.check_takes("weights", lambda form: form.takes_weights)
        if len(weights) != self.n:
            raise InputError(f"There are {self.n} points but {len(weights)} weights.")
        points.check_weights(weights)

    def _check_test(self, test: Test) -> None:
        self.model.check_takes("test points", lambda form: form.task == "classification")
        if test.X.shape[1] != self.dimension:
            raise InputError("The test points must have as many coordinates as the scene's points.")
        feature_maps.check_defined(self.model.kernel.expressions(self.dimension), test.points, "test point")

    # The data

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def _points(self) -> Points:
        return cast(Points, self.points)

    @property
    def _coordinates(self) -> Array:
        return self._points.array

    @property
    def inputs(self) -> tuple[Point, ...]:
        """Each point's x, without a target. `decimal` gives the exact value of a coordinate."""
        return self._points.first_coordinates if self.model.is_regression else self.points

    @cached_property
    def X(self) -> Array:
        """The inputs as floats, n × dimension."""
        return self._coordinates[:, :1] if self.model.is_regression else self._coordinates

    @cached_property
    def places(self) -> Array:
        """Where the points are drawn, n × 2: (x₁, x₂), or (x, 0) on a line, or (x, t) in regression."""
        return points.as_places(self._coordinates)

    @cached_property
    def y(self) -> Array:
        """The labels. Where the model has none, every point counts as +1."""
        return cast(Labels, self.labels).array if self.labels else frozen(np.ones(self.n, dtype=int))

    @property
    def t(self) -> Array | None:
        """The targets of a regression."""
        return self._coordinates[:, 1] if self.model.is_regression else None

    @property
    def has_fractions(self) -> bool:
        """Whether some coordinate is a typed fraction, so that two points may share their floats."""
        return bool(self._points.with_fractions)

    def labels_of(self, signs: ArrayLike) -> Array:
        """The signs ±1 as the labels that the scene was made from."""
        return np.where(np.asarray(signs) > 0, *(self.label_values or (1, -1)))

    @property
    def is_weighted(self) -> bool:
        return self.weights is not None or self.model.class_weights is not None

    @cached_property
    def s(self) -> Array:
        """Each point's weight times that of its class, as floats."""
        positive, negative = self.model.class_weights or (1.0, 1.0)
        return frozen(np.where(self.y > 0, positive, negative) * np.array(self.weights or 1.0))

    @cached_property
    def exact_s(self) -> tuple[Fraction, ...] | None:
        """The same exactly, or None in a scene without weights."""
        if not self.is_weighted:
            return None
        return _products(self.weights or (1.0,) * self.n, self.labels, self.model.class_weights or (1.0, 1.0))

    # The program

    @property
    def problem(self) -> Hashable:
        """All that decides the answer, as a key for a cache."""
        return self.model, self.dimension, self.labels, self.weights, self.points

    @cached_property
    def template(self) -> Template:
        """The model's constants in the one program that all forms share."""
        return self.model.template(self.n)

    @cached_property
    def rows(self) -> Rows:
        """The program's rows: one a point, or in regression all with sign +1 and then all with −1."""
        if self.model.is_regression:
            return Rows(np.tile(np.arange(self.n), 2), np.repeat([1, -1], self.n))
        return Rows(np.arange(self.n), self.y)

    @property
    def nu_limit(self) -> Fraction:
        """The largest feasible ν: 2·min(n₊, n₋)/n with a free b, and 1 otherwise."""
        if not self.n:
            return Fraction(0)
        smaller = min(np.count_nonzero(self.y == sign) for sign in (1, -1))
        return Fraction(2 * int(smaller), self.n) if self.model.b_is_free else Fraction(1)

    @property
    def cap_symbol(self) -> str | None:
        """The bound on α, such as C, or C·s with weights. None if there is none."""
        symbol = self.model.definition.cap_symbol if self.model.has_cap else None
        if symbol and self.is_weighted:
            return "s" if symbol == "1" else f"{symbol}·s"
        return symbol

    @property
    def case_names(self) -> dict[str, str]:
        """The label of each KKT case that a point of this scene can have."""
        zero, free, bound = (name.format(cap=self.cap_symbol) for name in self.model.definition.case_names)
        capped = {"free": free, "bound": bound} if self.model.has_cap else {"free": "$α > 0$"}
        return {"zero": zero, **capped, "undecided": "undecided"}


@lru_cache(maxsize=4)  # a gesture makes many scenes with the same weights
def _products(
    weights: tuple[float, ...], labels: tuple[int, ...], class_weights: tuple[float, ...]
) -> tuple[Fraction, ...]:
    of_class = dict(zip((1, -1), class_weights, strict=True))
    pairs = list(zip(weights, labels or (1,) * len(weights), strict=True))
    products = {(weight, y): decimal(weight) * decimal(of_class[y]) for weight, y in set(pairs)}
    return tuple(products[pair] for pair in pairs)
